import type { int, RoomId, TileRow } from "../runtime.ts";
import type { Edit } from "./dungeon.ts";
import type { Facing } from "./geometry.ts";

// What the game gets.

/**
 * A map's start, final room, roles, locks and doors.
 * @json
 */
export interface Level {
  start: RoomId;
  /** Null when the start reaches no room. */
  finalRoom: RoomId | null;
  /** The neighbour that the final room's entrance faces. */
  entranceFrom: RoomId | null;
  bucket: string;
  /** What is broken, the preset's goals that it misses, and its empty roles. If there are any, make another map. */
  missed: string[];
  /** The rule's conditions that would have left no room. */
  skipped: string[];
  /** The rooms of each of the preset's roles: none, if it could not be filled. */
  roles: Record<string, RoomId[]>;
  /** From the start to the final room. */
  mainPath: RoomId[];
  faults: Fault[];
  /** In the map's order. */
  rooms: LevelRoom[];
  doorways: PlacedDoorway[];
  /** Links that are taken on trust have no doorways. These are the ones that the game must drop, or lock. */
  links: Link[];
  /** Floor that nobody can reach, once the doorways are sealed. */
  deadCells: LevelCell[];
  /** The cells that mending changes. */
  edits: Edit[];
  /** For a map with tiles: its own rows with the edits made, and with sealed doorways and dead cells walled. */
  tiles?: TileRow[];
  /** The cell of the first of those tiles. */
  origin?: LevelCell;
  /** In place of the tiles, for a map with layers: the same for each storey. */
  layers?: TileRow[][];
  /** For a map with thin walls: each edge of its floor that nobody can pass, once. Sealed doorways are among them. */
  walls?: LevelWall[];
  /** For a preset with things: each one, kind by kind. */
  things?: LevelThing[];
}

/**
 * A monster, a potion or the like.
 * @json
 */
export interface LevelThing {
  /** Its name in the preset. */
  kind: string;
  /** Its cell. Screens and graphs have none. */
  x?: int;
  y?: int;
  z?: int;
  /** Null in a corridor. */
  room: RoomId | null;
}

/** @json */
export interface LevelCell {
  x: int;
  y: int;
  /** The storey. Here and elsewhere it is present on a map that has storeys. */
  z?: int;
}

/**
 * A wall on one side of a cell of floor.
 * @json
 */
export interface LevelWall {
  x: int;
  y: int;
  z?: int;
  /** "north", "east", "south" or "west". */
  side: Facing;
}

/** @json */
export interface LevelRect {
  x: int;
  y: int;
  z?: int;
  width: int;
  height: int;
}

/** @json */
export interface LevelRoom {
  id: RoomId;
  /** Hops from the start, by way of the keys: -1 if it is hidden or cannot be reached. */
  depth: int;
  /** "start", "final", the name of one of the preset's roles, or null. */
  role: string | null;
  /** Its cells, where the map has geometry. */
  parts?: LevelRect[];
  /** A free cell in its middle, on which to put the player, the boss or a key. A room that marks cover has none, and gets no role. */
  spot?: LevelCell;
}

export type DoorState = "open" | "door" | "sealed";

/**
 * A run of cells along one side of a room, from its north-west cell. With thin walls, the door or the seal stands on their edge.
 * @json Doorway
 */
export interface PlacedDoorway {
  room: RoomId;
  x: int;
  y: int;
  z?: int;
  width: int;
  cells: LevelCell[];
  /** Into the room: "north", "east", "south" or "west". */
  facing: Facing;
  /** Only a sound doorway can hold a door or a wall. */
  sound: boolean;
  /** "open", "door", or "sealed", which means wall it up. */
  state: DoorState;
  entrance: boolean;
  /** The rooms on its other side, in the map's order: 100 at most. */
  leadsTo: RoomId[];
  /** The first key that its door needs, and all of them. */
  lock?: string;
  needs?: string[];
  /** Where one of the map's one-way doors or corridors lies in it: the one direction in which it can be passed. */
  oneWay?: Facing;
  /** True for a secret door that is sealed, and for a lock of the map's own whose key the map lacks. Other such doors are not listed. */
  secret?: boolean;
  /** Present when the state is "door". */
  door?: Door;
}

/**
 * What an engine needs to hang a door. Lengths are in metres.
 * @json
 */
export interface Door {
  centre: DoorCentre;
  /** The doorway's facing, in degrees clockwise from north. */
  yaw: int;
  /** "out" into the corridor, or "slide" where the leaf has no space. */
  swing: "out" | "slide";
  collider: DoorCollider;
}

/** @json */
export interface DoorCentre {
  x: number;
  y: number;
}

/** @json */
export interface DoorCollider {
  width: number;
  thickness: number;
}

/** @json */
export interface Link {
  from: RoomId;
  /** The room that it leads into. */
  to: RoomId;
  /** "sealed", or "door" with a lock. */
  state: "sealed" | "door";
  /** The first key that it needs, and all of them. */
  lock?: string;
  needs?: string[];
  /** For stairs and teleporters: the cells at which they end. */
  cells?: LevelCell[];
}

export type FaultKind = "corner" | "along-wall" | "unwalkable" | "unclosable" | "unsolvable" | "bypassed" | "crowded";

/** @json */
export interface Fault {
  /** "corner" and "along-wall" are the two kinds of unsound doorway. */
  kind: FaultKind;
  room: RoomId;
  x: int;
  y: int;
  z?: int;
  message: string;
  /** For "crowded": the kind of thing that found too few cells, and the condition or key that is to blame. */
  thing?: string;
  cause?: string;
}

/** @json */
export interface RoomFacts {
  id: RoomId;
  candidate: boolean;
  /** Every fact that the map can supply. */
  facts: Record<string, number>;
}
