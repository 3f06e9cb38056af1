import {
  divide,
  type Fields,
  InputError,
  type int,
  type Json,
  largestCount,
  numberText,
  real,
  wholes,
} from "../runtime.ts";
import { type Lock, NO_LOCK } from "./lock.ts";
import { NO_TILES, type Tileset } from "./tileset.ts";

/** In place of a room, a doorway or any other position in a list. */
export const NONE = -1;

export const UNSTATED = -2;

export const MAX_ROOMS = 10_000;
export const MAX_CELLS = 16_000_000;

/** x grows east and y south. */
export interface Cell {
  x: int;
  y: int;
}

/** Whole cells. */
export interface Rect {
  x: int;
  y: int;
  width: int;
  height: int;
}

/**
 * Its rectangle bounds its parts, if it has any, and is all zeros in a map without geometry. Its type, its keys and the
 * names of its values are in lower case.
 */
export interface Room extends Rect {
  id: Json;
  /** Empty if it has none. */
  type: string;
  values: Map<string, number>;
  parts: Rect[];
  keys: string[];
  /** Its entry in the map, which has those names as they were written. */
  entry: Fields;
}

/** What keeps a way from being simply open. */
export interface Gated {
  secret: boolean;
  lock: Lock;
  /** The side toward which alone a door can be passed, or FORWARD for a corridor. NONE if it leads both ways. */
  oneWay: int;
}

/** From a corridor's `from` to its `to`. */
export const FORWARD = 4;

/** With no segments it is a link taken on trust. */
export interface Corridor extends Gated {
  /** NONE for an end that is not named, or is one of the `ends`. */
  from: int;
  to: int;
  segments: Rect[];
  /** Those of a link's ends that are cells, `from` first. */
  ends: Cell[];
}

/** A secret, locked or one-way door. */
export interface GateCell extends Gated {
  x: int;
  y: int;
}

/**
 * A cell that the game must change.
 * @json LevelEdit
 */
export interface Edit {
  x: int;
  y: int;
  /** "wall" or "floor". */
  to: "wall" | "floor";
}

/** A checked map. Here and in all that is derived from it, a room is named by its position in `rooms`. */
export interface Dungeon {
  /** NONE where the map gives only the `startCell`, and UNSTATED where it gives neither. */
  start: int;
  startCell: Cell;
  rooms: Room[];
  /** With which those were found in the tiles. 0 where the map lists them. */
  minRoomSide: int;
  corridors: Corridor[];
  /** `#` and space are solid, whatever the map's own characters. */
  tiles: string[];
  tileset: Tileset;
  /** Where the first tile lies. */
  origin: Cell;
  gates: GateCell[];
  /** The map's own plain doors. */
  doors: Cell[];
  /** Stairs and ways out. */
  exits: Cell[];
  /** The cells on which something else stands, by the tiles or by the map's own list. */
  marks: Cell[];
  /** From mending. They go over all the rest. */
  edits: Edit[];
  /** Whether a diagonal step connects floor. */
  diagonals: boolean;
  /** The keys that are used up by the lock that they open. */
  spent: string[];
  /** The map's own, by names in lower case. */
  values: Map<string, number>;
}

export function dungeonWith(start: int, rooms: Room[], corridors: Corridor[], origin: Cell): Dungeon {
  return {
    start,
    startCell: origin,
    rooms,
    minRoomSide: 0,
    corridors,
    tiles: [],
    tileset: NO_TILES,
    origin,
    gates: [],
    doors: [],
    exits: [],
    marks: NO_CELLS,
    edits: [],
    diagonals: false,
    spent: NO_KEYS,
    values: NO_VALUES,
  };
}

export function hasFoundRooms(dungeon: Dungeon): boolean {
  return dungeon.minRoomSide > 0;
}

export function withEdits(dungeon: Dungeon, edits: Edit[]): Dungeon {
  const { start, startCell, rooms, minRoomSide, corridors, tiles, tileset, origin } = dungeon;
  const { gates, doors, exits, marks, diagonals, spent, values } = dungeon;
  return {
    start,
    startCell,
    rooms,
    minRoomSide,
    corridors,
    tiles,
    tileset,
    origin,
    gates,
    doors,
    exits,
    marks,
    edits,
    diagonals,
    spent,
    values,
  };
}

export const SOLID_TILE = 35;
export const BLANK_TILE = 32;

// Most rooms have none of these, and share the empty ones.
export const NO_VALUES: Map<string, number> = new Map();
export const NO_RECTS: Rect[] = [];
export const NO_KEYS: string[] = [];
export const NO_CELLS: Cell[] = [];
const NO_FIELDS: Fields = {};

/** In place of a table that is worked out when it is first asked for. */
export const NOT_YET: Int32Array = wholes(0, NONE);

export function plainCorridor(from: int, to: int, segments: Rect[]): Corridor {
  return { secret: false, lock: NO_LOCK, oneWay: NONE, from, to, segments, ends: NO_CELLS };
}

/** Whether corridors say how the rooms are joined. Stairs and teleporters only add to that. */
export function hasCorridors(dungeon: Dungeon): boolean {
  for (const corridor of dungeon.corridors) if (corridor.ends.length === 0) return true;
  return false;
}

export function plainRoom(id: Json, x: int, y: int, width: int, height: int): Room {
  return { x, y, width, height, id, type: "", values: NO_VALUES, parts: NO_RECTS, keys: NO_KEYS, entry: NO_FIELDS };
}

export function hasGeometry(dungeon: Dungeon): boolean {
  return dungeon.rooms[0].width > 0;
}

export function isGated(way: Gated): boolean {
  return way.secret || way.lock.id !== "" || way.oneWay !== NONE;
}

/** One number for two rooms, whichever way round they come. */
export function pairKey(one: int, other: int): int {
  return one < other ? one * MAX_ROOMS + other : other * MAX_ROOMS + one;
}

export function widthOf(tiles: string[]): int {
  let widest = 0;
  for (const row of tiles) widest = Math.max(widest, row.length);
  return widest;
}

export function requireWithinLimit(width: number, height: number): void {
  if (width * height > MAX_CELLS) {
    const span = `${numberText(width)} by ${numberText(height)}`;
    throw new InputError(`the map spans ${span} cells; the limit is 16 million cells.`);
  }
}

/** Refuses a frame whose cells this engine cannot count. Only Godot 3 has such a limit. */
export function requireCountable(frame: Rect): void {
  const { x, y, width, height } = frame;
  const across = Math.max(Math.abs(real(x)), Math.abs(real(x) + width));
  const down = Math.max(Math.abs(real(y)), Math.abs(real(y) + height));
  if (Math.max(across, down) >= largestCount())
    throw new InputError("the map lies more than 16 million cells from (0, 0), which is the limit in this engine.");
  if (real(width) * height >= largestCount())
    throw new InputError(
      "with its outer wall the map has more than 16 million cells, which is the limit in this engine.",
    );
}

/** A box that grows. */
export interface Bounds {
  west: int;
  north: int;
  east: int;
  south: int;
}

export function boundsAt(x: int, y: int): Bounds {
  return { west: x, north: y, east: x, south: y };
}

export function cover(bounds: Bounds, x: int, y: int, width: int, height: int): void {
  if (x < bounds.west) bounds.west = x;
  if (y < bounds.north) bounds.north = y;
  if (x + width > bounds.east) bounds.east = x + width;
  if (y + height > bounds.south) bounds.south = y + height;
}

/** Refuses one that is past the limit. */
export function rectWithin(bounds: Bounds): Rect {
  const { west, north, east, south } = bounds;
  requireWithinLimit(real(east) - west, real(south) - north);
  return { x: west, y: north, width: east - west, height: south - north };
}

// A position counts the cells of a rectangle, the frame, in reading order.

export function positionOf(frame: Rect, x: int, y: int): int {
  return (y - frame.y) * frame.width + (x - frame.x);
}

export function cellAt(frame: Rect, position: int): Cell {
  const row = divide(position, frame.width);
  return { x: frame.x + position - row * frame.width, y: frame.y + row };
}

/** The box around at least one position. */
export function boxAround(frame: Rect, positions: int[]): Rect {
  const stride = frame.width;
  let west = stride;
  let east = 0;
  let north = frame.height;
  let south = 0;
  for (const here of positions) {
    const row = divide(here, stride);
    const column = here - row * stride;
    if (column < west) west = column;
    if (column > east) east = column;
    if (row < north) north = row;
    if (row > south) south = row;
  }
  return { x: frame.x + west, y: frame.y + north, width: east - west + 1, height: south - north + 1 };
}

/** Positions in reading order as few rectangles: runs along the rows, joined downward where they are alike. */
export function rectanglesOf(frame: Rect, positions: int[]): Rect[] {
  const rects: Rect[] = [];
  const lastInColumn: Map<int, int> = new Map();
  let at = 0;
  while (at < positions.length) {
    const { x, y } = cellAt(frame, positions[at]);
    const most = Math.min(positions.length - at, frame.x + frame.width - x);
    let width = 1;
    while (width < most && positions[at + width] === positions[at] + width) width++;
    at += width;
    const above = lastInColumn.get(x) ?? NONE;
    if (above !== NONE && rects[above].width === width && rects[above].y + rects[above].height === y) {
      rects[above].height++;
    } else {
      lastInColumn.set(x, rects.length);
      rects.push({ x, y, width, height: 1 });
    }
  }
  return rects;
}

/** The sides, clockwise from north. Elsewhere a side is its position in this list. */
export const FACINGS: Facing[] = ["north", "east", "south", "west"];
export const EAST_OF: int[] = [0, 1, 0, -1];
export const SOUTH_OF: int[] = [-1, 0, 1, 0];
export type Facing = "north" | "east" | "south" | "west";

/** How a position changes with a step to each side, in a frame of this width. */
export function stepsAround(stride: int): int[] {
  return [0 - stride, 1, stride, -1];
}

/** The same, and then the diagonal steps if those count. */
export function stepsTaken(stride: int, diagonals: boolean): int[] {
  if (!diagonals) return stepsAround(stride);
  return [0 - stride, 1, stride, -1, -1 - stride, 1 - stride, stride - 1, stride + 1];
}
