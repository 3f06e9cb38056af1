import type { Fields, int, Json } from "../runtime.ts";
import type { Cell, Facing, Rect } from "./geometry.ts";
import { boxAroundRects } from "./geometry.ts";
import { type Lock, NO_LOCK } from "./lock.ts";
import { NONE } from "./numbers.ts";
import type { PanelStack } from "./panels.ts";
import { NO_PANELS } from "./panels.ts";
import { BLANK_TILE, NO_TILES, SOLID_TILE, type Tileset } from "./tileset.ts";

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

/** One side of a cell. */
export interface CellEdge extends Cell {
  side: int;
}

/** The edge that lies so many cells east or south of another, along the same wall. */
export function edgeAlong(x: int, y: int, side: int, cells: int): CellEdge {
  return (side & 1) === 0 ? { x: x + cells, y, side } : { x, y: y + cells, side };
}

/** A door on one side of a run of cells, from its north-west one. */
export interface EdgeDoor extends Gated {
  x: int;
  y: int;
  side: int;
  width: int;
  /** "door", "exit", or empty for any other. */
  type: string;
}

/** A storey of a tall room, above its lowest. */
export interface UpperStorey {
  room: int;
  rects: Rect[];
  /** From each of its cells to the one below, on the room's next lower storey. */
  down: Cell;
}

/**
 * A cell that the game must change.
 * @json LevelEdit
 */
export interface Edit {
  x: int;
  y: int;
  z?: int;
  /** With thin walls: only the edge on this side changes, and the cell stays as it is. */
  side?: Facing;
  /** "wall" or "floor". */
  to: "wall" | "floor";
}

/**
 * A checked map, in the flat cells of `panels.ts`. Here and in all that is derived from it, a room is named by its position
 * in `rooms`.
 */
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
  stack: PanelStack;
  upperStoreys: UpperStorey[];
  /** Whether walls stand on the edges of cells. Only then does it list doors and walls there. */
  thinWalls: boolean;
  edgeDoors: EdgeDoor[];
  walls: CellEdge[];
  /** The listed rooms whose type makes them passage: one for each of their storeys. */
  passagePieces: Room[];
  /**
   * 2 for a map with thin walls once it is doubled, so that each edge is a cell too. `beforeDoubling` then has the map as it
   * was read. Tiles are never doubled, and nor is their origin.
   */
  stride: int;
  beforeDoubling: Dungeon[];
  /** The map's fields as they were written, and the `MAP_OPTIONS` by which they were read. */
  written: Fields;
  options: Fields;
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
    stack: NO_PANELS,
    upperStoreys: [],
    thinWalls: false,
    edgeDoors: [],
    walls: [],
    passagePieces: [],
    stride: 1,
    beforeDoubling: [],
    written: NO_FIELDS,
    options: NO_FIELDS,
  };
}

/** The map as it was read, with one cell for each of its own. */
export function asRead(dungeon: Dungeon): Dungeon {
  return dungeon.stride === 1 ? dungeon : dungeon.beforeDoubling[0];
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

export function isGatedAlike(one: Gated, other: Gated): boolean {
  return one.secret === other.secret && one.lock.id === other.lock.id && one.oneWay === other.oneWay;
}

export const UNGATED: Gated = { secret: false, lock: NO_LOCK, oneWay: NONE };

/** One number for two rooms, whichever way round they come. */
export function pairKey(one: int, other: int): int {
  return one < other ? one * MAX_ROOMS + other : other * MAX_ROOMS + one;
}

export function rectsOf(room: Room): Rect[] {
  if (room.parts.length > 0) return room.parts;
  return [room];
}

/** Gives a room the cells of at least one rectangle. */
export function setParts(room: Room, parts: Rect[]): void {
  const { x, y, width, height } = boxAroundRects(parts);
  room.x = x;
  room.y = y;
  room.width = width;
  room.height = height;
  room.parts = parts.length > 1 ? parts : NO_RECTS;
}

export function isFloorTile(dungeon: Dungeon, x: int, y: int): boolean {
  const { tiles, origin } = dungeon;
  if (y < origin.y || y >= origin.y + tiles.length || x < origin.x) return false;
  const row = tiles[y - origin.y];
  const at = x - origin.x;
  return at < row.length && row.charCodeAt(at) !== SOLID_TILE && row.charCodeAt(at) !== BLANK_TILE;
}
