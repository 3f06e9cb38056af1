import type { Corridor, Rect, Room } from "../../dungeon/dungeon.ts";

/** A generator's building ground: what has been placed so far, and one bit for each cell that it took. */
export class Site {
  readonly rooms: Room[] = [];
  readonly corridors: Corridor[] = [];
  readonly #taken: Int32Array;
  readonly #wordsPerRow: number;
  static #ground = new Int32Array(0);

  /** Sites share their ground, so only the newest can be built on. */
  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.#wordsPerRow = (width >> 5) + 1;
    const words = this.#wordsPerRow * height;
    if (Site.#ground.length < words) Site.#ground = new Int32Array(words);
    this.#taken = Site.#ground.fill(0, 0, words);
  }

  /** Whether the cells lie on the site and are all free. */
  isFree(x: number, y: number, width: number, height: number): boolean {
    if (x < 0 || y < 0 || x + width > this.width || y + height > this.height) return false;
    const taken = this.#taken;
    const stride = this.#wordsPerRow;
    for (let word = x >> 5; word << 5 < x + width; word++) {
      const mask = bitsWithin(word, x, x + width);
      for (let row = y; row < y + height; row++) if (taken[row * stride + word] & mask) return false;
    }
    return true;
  }

  /** The room that holds a cell, or -1. */
  roomAt(x: number, y: number): number {
    const { rooms } = this;
    for (let room = 0; room < rooms.length; room++) {
      const own = rooms[room];
      // One test for all four sides: a cell outside makes a difference negative.
      if (((x - own.x) | (y - own.y) | (own.x + own.width - 1 - x) | (own.y + own.height - 1 - y)) >= 0) return room;
    }
    return -1;
  }

  areJoined(a: number, b: number): boolean {
    for (const { from, to } of this.corridors) if ((from === a && to === b) || (from === b && to === a)) return true;
    return false;
  }

  addRoom(x: number, y: number, width: number, height: number): number {
    const room: Room = { id: this.rooms.length, x, y, width, height, type: undefined, values: undefined };
    this.#take(room);
    return this.rooms.push(room) - 1;
  }

  addCorridor(from: number, to: number, segments: Rect[]): void {
    for (const segment of segments) this.#take(segment);
    this.corridors.push({ from, to, segments });
  }

  #take({ x, y, width, height }: Rect): void {
    const taken = this.#taken;
    const stride = this.#wordsPerRow;
    for (let word = x >> 5; word << 5 < x + width; word++) {
      const mask = bitsWithin(word, x, x + width);
      for (let row = y; row < y + height; row++) taken[row * stride + word] |= mask;
    }
  }
}

/** The bits of a row's word that stand for the columns from `west` up to `east`. */
function bitsWithin(word: number, west: number, east: number): number {
  const first = word << 5;
  return (-1 << Math.max(0, west - first)) & (-1 >>> Math.max(0, first + 32 - east));
}
