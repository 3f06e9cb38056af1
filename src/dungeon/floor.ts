import { InputError, quote } from "../base/errors.ts";
import type { Dungeon, Rect, Room } from "./dungeon.ts";

const MAX_CELLS = 16_000_000;
const MAX_SEGMENT_CELLS = 4 * MAX_CELLS;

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

/** `repaint` must give the floor again, with whatever the caller goes on to write in its cells. */
export function paintFloor(dungeon: Dungeon, repaint: () => Floor): Floor {
  const floor = new Floor(bounds(dungeon), repaint);
  paintRooms(floor, dungeon);
  for (const corridor of dungeon.corridors) for (const segment of corridor.segments) paintSegment(floor, segment);
  if (dungeon.tiles) {
    paintTiles(floor, dungeon.tiles);
    joinTouchingRooms(floor, dungeon);
  }
  if (floor.openings.length > 1) floor.openings = [...new Map(floor.openings.map((o) => [`${o}`, o])).values()];
  return floor;
}

function bounds({ rooms, corridors, tiles }: Dungeon): Rect {
  let { x: west, y: north } = rooms[0];
  let east = west;
  let south = north;
  const cover = (rect: Rect) => {
    if (rect.x < west) west = rect.x;
    if (rect.y < north) north = rect.y;
    if (rect.x + rect.width > east) east = rect.x + rect.width;
    if (rect.y + rect.height > south) south = rect.y + rect.height;
  };
  let segmentCells = 0;
  for (const room of rooms) cover(room);
  for (const corridor of corridors) {
    for (const segment of corridor.segments) {
      cover(segment);
      segmentCells += segment.width * segment.height;
    }
  }
  if (tiles) {
    const width = tiles.reduce((widest, row) => Math.max(widest, row.length), 0);
    const stray = rooms.find((r) => r.x < 0 || r.y < 0 || r.x + r.width > width || r.y + r.height > tiles.length);
    if (stray) {
      throw new InputError(
        `room ${quote(stray.id)} lies outside the ${width} by ${tiles.length} tiles, whose first cell is (0, 0).`,
      );
    }
    cover({ x: 0, y: 0, width, height: tiles.length });
  }
  if ((east - west) * (south - north) > MAX_CELLS) {
    throw new InputError(`the map spans ${east - west} by ${south - north} cells; the limit is 16 million cells.`);
  }
  if (segmentCells > MAX_SEGMENT_CELLS) {
    throw new InputError(`the map's segments add up to ${segmentCells} cells; the limit is 64 million.`);
  }
  return { x: west - 1, y: north - 1, width: east - west + 2, height: south - north + 2 };
}

function paintRooms(floor: Floor, { rooms }: Dungeon): void {
  const { cells, width: stride } = floor;
  for (let room = 0; room < rooms.length; room++) {
    const { x, y, width, height } = rooms[room];
    const label = roomCell(room);
    let taken = SOLID;
    for (let row = 0, first = positionOf(floor, x, y); row < height; row++, first += stride) {
      for (let here = first, end = first + width; here < end; here++) {
        taken |= cells[here];
        cells[here] = label;
      }
    }
    if (taken !== SOLID) throw overlap(rooms, rooms[room]);
  }
}

function overlap(rooms: Room[], b: Room): InputError {
  const a = rooms.find(
    (r) => r.x < b.x + b.width && b.x < r.x + r.width && r.y < b.y + b.height && b.y < r.y + r.height,
  ) as Room;
  const where = `(${Math.max(a.x, b.x)}, ${Math.max(a.y, b.y)})`;
  return new InputError(`rooms ${quote(a.id)} and ${quote(b.id)} overlap at ${where}. A cell has one room at most.`);
}

function paintSegment(floor: Floor, { x, y, width, height }: Rect): void {
  const { cells, loose, width: stride } = floor;
  for (let row = 0, first = positionOf(floor, x, y); row < height; row++, first += stride) {
    for (let here = first; here < first + width; here++) {
      if (cells[here] === SOLID) {
        cells[here] = LOOSE;
        loose.push(here);
      } else if (cells[here] > 0) {
        // A segment that crosses from one room straight into another cuts the wall between them.
        if (here > first) join(floor, here - 1, here);
        if (row > 0) join(floor, here - stride, here);
      }
    }
  }
}

const HASH = "#".charCodeAt(0);
const SPACE = " ".charCodeAt(0);

function paintTiles(floor: Floor, tiles: string[]): void {
  const { cells, loose } = floor;
  for (let y = 0; y < tiles.length; y++) {
    const row = tiles[y];
    const first = positionOf(floor, 0, y);
    for (let x = 0; x < row.length; x++) {
      const tile = row.charCodeAt(x);
      if (tile !== HASH && tile !== SPACE && cells[first + x] === SOLID) {
        cells[first + x] = LOOSE;
        loose.push(first + x);
      }
    }
  }
}

function joinTouchingRooms(floor: Floor, { rooms }: Dungeon): void {
  const stride = floor.width;
  for (const { x, y, width, height } of rooms) {
    const corner = positionOf(floor, x, y);
    for (let here = corner; here < corner + width; here++) join(floor, here - stride, here);
    for (let here = corner; here < corner + height * stride; here += stride) join(floor, here - 1, here);
  }
}

function join({ cells, openings }: Floor, outside: number, inside: number): void {
  if (cells[outside] <= 0 || cells[outside] === cells[inside]) return;
  const last = openings.at(-1);
  const [a, b] = [roomAt(cells[outside]), roomAt(cells[inside])];
  if (last?.[0] !== a || last[1] !== b) openings.push([a, b]);
}
