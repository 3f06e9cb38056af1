import type { Cell, Gate, Rect } from "./dungeon.ts";
import type { Workspace } from "./workspace.ts";

export const SOLID = 0;
/** Floor outside all rooms that has not been given to a passage yet. */
export const LOOSE = -1;
export const roomCell = (room: number): number => room + 1;
export const passageCell = (passage: number): number => -2 - passage;
export const roomAt = (cell: number): number => cell - 1;
export const passageAt = (cell: number): number => -2 - cell;

const NO_CELLS = new Int32Array(0);
const NOTHING = new Map<never, never>();

/** A map as cells, with a solid rim: positive in rooms, negative in passages. */
export class Floor implements Rect {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  /**
   * The cells, but for those inside the edge of a rectangular room, which may be blank. They are most of the floor,
   * and no passage touches them.
   */
  readonly outlines: Int32Array;
  /** The positions of the floor cells outside all rooms. */
  loose: Int32Array = NO_CELLS;
  /** Pairs of rooms whose floors run into each other with no passage between. */
  openings: [number, number][] = [];
  /** The rooms that are not their whole rectangle: the positions of their cells, in reading order, and the box around those. */
  shapes: ReadonlyMap<number, { cells: Int32Array; box: Rect }> = NOTHING;
  /** The cells of secret doors and of locks that are shut, by position. They count as solid. */
  gates: ReadonlyMap<number, Gate> = NOTHING;
  #filled = false;

  constructor(
    { x, y, width, height }: Rect,
    readonly rooms: Rect[],
    workspace: Workspace,
  ) {
    this.x = x;
    this.y = y;
    this.width = width;
    this.height = height;
    this.outlines = workspace.wholes(width * height).fill(SOLID);
  }

  get cells(): Int32Array {
    if (!this.#filled) for (let room = 0; room < this.rooms.length; room++) this.fillIn(room);
    this.#filled = true;
    return this.outlines;
  }

  /** Gives a room all of its cells in `outlines`. */
  fillIn(room: number): void {
    if (this.shapes.has(room)) return;
    const { outlines, width: stride } = this;
    const { x, y, width, height } = this.rooms[room];
    for (let row = 2, first = positionOf(this, x, y + 1); row < height; row++, first += stride)
      for (let here = first + 1; here < first + width - 1; here++) outlines[here] = roomCell(room);
  }
}

export const positionOf = (floor: Floor, x: number, y: number): number => (y - floor.y) * floor.width + x - floor.x;

export const cellAt = ({ x, y, width }: Floor, position: number): Cell => ({
  x: x + (position % width),
  y: y + Math.floor(position / width),
});

/** How a position changes with a step north, east, south and west. */
export const stepsAround = ({ width }: Floor): number[] => [0 - width, 1, width, -1];

/** One of those, worked out with no list and no branch. */
export const stepToward = (side: number, width: number): number =>
  Math.imul(1 + ((width - 1) & ((side & 1) - 1)), ((side + 1) & 2) - 1);
