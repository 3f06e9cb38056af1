import type { Memory } from "../../core/runtime.ts";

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
    memory: Memory,
  ) {
    this.wordsPerRow = (width + 31) >> 5;
    this.words = memory.wholes(this.wordsPerRow * height + 1).fill(0);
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

  /** Whether a cell lies within the bounds, and is not in the set. */
  lacks(x: number, y: number): boolean {
    if ((x | y | (this.width - x - 1) | (this.height - y - 1)) < 0) return false;
    return ((this.words[y * this.wordsPerRow + (x >> 5)] >>> x) & 1) === 0;
  }

  add(x: number, y: number, width: number, height: number): void {
    for (; width > 32; x += 32, width -= 32) this.add(x, y, 32, height);
    const { words, wordsPerRow } = this;
    const near = nearBits(x, width);
    const far = farBits(x, width);
    for (let at = y * wordsPerRow + (x >> 5); height > 0; height--, at += wordsPerRow) {
      words[at] |= near;
      words[at + 1] |= far;
    }
  }
}
