import type { Workspace } from "./workspace.ts";

/** The position of the lowest bit that is set. */
export const lowestBit = (bits: number): number => 31 - Math.clz32(bits & (0 - bits));

/** So many low bits, and all 32 at most. */
const lowBits = (count: number) => (count >= 32 ? -1 : ~(-1 << count));

/**
 * A set of cells from (0, 0), a bit each. A rectangle is taken in strips of 32 columns, each of which lies across two
 * words of a row, so that a room costs a step for each row and not for each cell.
 */
export class Bitmap {
  readonly words: Int32Array;
  readonly wordsPerRow: number;

  constructor(width: number, height: number, workspace: Workspace) {
    this.wordsPerRow = (width + 31) >> 5;
    this.words = workspace.wholes(this.wordsPerRow * height + 1).fill(0);
  }

  has(x: number, y: number): boolean {
    return ((this.words[y * this.wordsPerRow + (x >> 5)] >> x) & 1) === 1;
  }

  hasNone(x: number, y: number, width: number, height: number): boolean {
    return this.#isAll(0, x, y, width, height);
  }

  hasAll(x: number, y: number, width: number, height: number): boolean {
    return this.#isAll(-1, x, y, width, height);
  }

  /** Returns whether all of the cells were new. */
  add(x: number, y: number, width: number, height: number): boolean {
    const { words, wordsPerRow } = this;
    let again = 0;
    for (let west = x; west < x + width; west += 32) {
      const strip = lowBits(x + width - west);
      const near = strip << west;
      const far = (strip >>> 1) >>> ~west;
      for (let row = 0, at = y * wordsPerRow + (west >> 5); row < height; row++, at += wordsPerRow) {
        again |= (words[at] & near) | (words[at + 1] & far);
        words[at] |= near;
        words[at + 1] |= far;
      }
    }
    return again === 0;
  }

  #isAll(bits: number, x: number, y: number, width: number, height: number): boolean {
    const { words, wordsPerRow } = this;
    for (let west = x; west < x + width; west += 32) {
      const strip = lowBits(x + width - west);
      const near = strip << west;
      const far = (strip >>> 1) >>> ~west;
      for (let row = 0, at = y * wordsPerRow + (west >> 5); row < height; row++, at += wordsPerRow)
        if (((words[at] ^ bits) & near) | ((words[at + 1] ^ bits) & far)) return false;
    }
    return true;
  }
}
