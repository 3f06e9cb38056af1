import type { Cell, Gate, Rect } from "./dungeon.ts";

export const SOLID = 0;
/** Floor outside all rooms that has not been given to a passage yet. */
export const LOOSE = -1;
export const roomCell = (room: number): number => room + 1;
export const passageCell = (passage: number): number => -2 - passage;
export const roomAt = (cell: number): number => cell - 1;
export const passageAt = (cell: number): number => -2 - cell;

/** A map as cells, with a solid rim: positive in rooms, negative in passages. */
export class Floor implements Rect {
  /** All small floors are painted on one buffer. This is the one that has it now. */
  static #latest: Floor | undefined;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  /** The positions of the floor cells outside all rooms. */
  readonly loose: number[] = [];
  /** Pairs of rooms whose floors run into each other with no passage between. */
  openings: [number, number][] = [];
  /** The rooms that are not their whole rectangle: the positions of their cells, in reading order, and the box around those. */
  readonly shapes = new Map<number, { cells: Int32Array; box: Rect }>();
  /** The cells of secret doors and of locks that are shut, by position. They count as solid. */
  readonly gates = new Map<number, Gate>();
  #cells: Int32Array | undefined;
  readonly #repaint: () => Floor;

  constructor({ x, y, width, height }: Rect, repaint: () => Floor) {
    this.x = x;
    this.y = y;
    this.width = width;
    this.height = height;
    this.#repaint = repaint;
    if (Floor.#latest) Floor.#latest.#cells = undefined;
    Floor.#latest = this;
    this.#cells = blankCells(width * height);
  }

  /** A floor that has lost the buffer to a later one is painted again, and then keeps a copy of its own. */
  get cells(): Int32Array {
    this.#cells ??= this.#repaint().cells.slice(0, this.width * this.height);
    return this.#cells;
  }
}

export const positionOf = (floor: Floor, x: number, y: number): number => (y - floor.y) * floor.width + x - floor.x;

export const cellAt = ({ x, y, width }: Floor, position: number): Cell => ({
  x: x + (position % width),
  y: y + Math.floor(position / width),
});

/** How a position changes with a step north, east, south and west. */
export const stepsAround = ({ width }: Floor): number[] => [0 - width, 1, width, -1];

/**
 * The searches over cells gather the sides worth a look as four bits, and then take those one by one. Testing each
 * side in turn is plainer, but which way a corridor runs is a branch that the processor cannot guess.
 */
export const lowestBit = (bits: number): number => 31 - Math.clz32(bits & (0 - bits));

/** Hands out zeroed buffers. Allocating one costs as much as analysing a small map, so small ones are reused. */
export function scratchCells(): (size: number) => Int32Array {
  const shared = new Int32Array(1 << 18);
  return (size) => (size > shared.length ? new Int32Array(size) : shared.fill(0, 0, size));
}

const blankCells = scratchCells();
