import type { Fields, int, Json } from "../runtime.ts";
import type { Cell, Rect } from "./geometry.ts";
import { type Lock, NO_LOCK } from "./lock.ts";
import { NONE } from "./numbers.ts";
import { NO_TILES, type Tileset } from "./tileset.ts";

/** The `start` of a map that gives none. */
export const UNSTATED = -2;

export const MAX_ROOMS = 10_000;

/**
 * A room's rectangle bounds its parts, if it has any, and is all zeros in a map without geometry. Its type, its keys and
 * the names of its values are in lower case.
 */
export interface Room extends Rect {
  id: Json;
  /** Empty for a room without a type. */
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

/** The direction of a one-way corridor: from its `from` to its `to`. */
export const FORWARD = 4;

/** A corridor without segments is a link, which is taken on trust. */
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
  /** The narrowest room that was looked for in the tiles. 0 where the map lists its rooms. */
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
  /** The changes that mending made. They override the tiles and the corridors. */
  edits: Edit[];
  /** Whether a diagonal step connects floor. */
  diagonals: boolean;
  /** The keys that are used up by the lock that they open. */
  spent: string[];
  /** The map's values, by their names in lower case. */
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

// Most rooms have none of these, and share the empty ones.
export const NO_VALUES: Map<string, number> = new Map();
export const NO_RECTS: Rect[] = [];
export const NO_KEYS: string[] = [];
export const NO_CELLS: Cell[] = [];
const NO_FIELDS: Fields = {};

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
