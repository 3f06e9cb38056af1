import type { Workspace } from "./workspace.ts";

/** The position of the lowest bit that is set. */
export const lowestBit = (bits: number): number => 31 - Math.clz32(bits & (0 - bits));

/** Of a row's cells from `x` on, so many (1 to 32) as bits of the word that `x` lies in, and of the word after it. */
const nearBits = (x: number, count: number) => (-1 >>> (32 - count)) << x;
const farBits = (x: number, count: number) => ((-1 >>> (32 - count)) >>> 1) >>> ~x;

/** A set of cells from (0, 0), a bit each, so that a room costs a step for each row and not for each cell. */
export class Bitmap {
  readonly words: Int32Array;
  readonly wordsPerRow: number;

  constructor(
    readonly width: number,
    readonly height: number,
    workspace: Workspace,
  ) {
    this.wordsPerRow = (width + 31) >> 5;
    this.words = workspace.wholes(this.wordsPerRow * height + 1).fill(0);
  }

  has(x: number, y: number): boolean {
    return ((this.words[y * this.wordsPerRow + (x >> 5)] >> x) & 1) === 1;
  }

  /** Whether a rectangle of at most 32 columns lies within the bounds, and has none of the cells. */
  isFree(x: number, y: number, width: number, height: number): boolean {
    if ((x | y | (this.width - x - width) | (this.height - y - height)) < 0) return false;
    const { words, wordsPerRow } = this;
    const near = nearBits(x, width);
    const far = farBits(x, width);
    for (let at = y * wordsPerRow + (x >> 5); height > 0; height--, at += wordsPerRow)
      if ((words[at] & near) | (words[at + 1] & far)) return false;
    return true;
  }

  hasAll(x: number, y: number, width: number, height: number): boolean {
    if (width > 32) return this.#inStrips(this.hasAll, x, y, width, height);
    const { words, wordsPerRow } = this;
    const near = nearBits(x, width);
    const far = farBits(x, width);
    for (let at = y * wordsPerRow + (x >> 5); height > 0; height--, at += wordsPerRow)
      if ((~words[at] & near) | (~words[at + 1] & far)) return false;
    return true;
  }

  /** Returns whether all of the cells were new. */
  add(x: number, y: number, width: number, height: number): boolean {
    if (width > 32) return this.#inStrips(this.add, x, y, width, height);
    const { words, wordsPerRow } = this;
    const near = nearBits(x, width);
    const far = farBits(x, width);
    let again = 0;
    for (let at = y * wordsPerRow + (x >> 5); height > 0; height--, at += wordsPerRow) {
      again |= (words[at] & near) | (words[at + 1] & far);
      words[at] |= near;
      words[at + 1] |= far;
    }
    return again === 0;
  }

  #inStrips(method: Bitmap["add"], x: number, y: number, width: number, height: number): boolean {
    let all = true;
    for (let west = x; west < x + width; west += 32)
      all = method.call(this, west, y, Math.min(32, x + width - west), height) && all;
    return all;
  }
}
