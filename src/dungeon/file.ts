import type { Cell, Facing, Rect } from "../core/base/geometry.ts";
import type { RoomId } from "../core/runtime.ts";

/** How a map is read. */
export type MapOptions = {
  solid?: string | number | boolean | (string | number | boolean)[];
  /** By symbol: "solid", "floor", "door", "secret", "exit", "start" or "mark". */
  legend?: Record<string, string>;
  minRoomSide?: number;
  /** Whether a diagonal step connects floor. */
  diagonals?: boolean;
  /** Whether a wall stands on every edge between a room and anything else. Any `side` implies it. */
  thinWalls?: boolean;
  /** The types of room that are passage, such as a corridor or a staircase that is a prefab. */
  passages?: string[];
};

/** A cell or a rectangle may name its storey. */
export type OnStorey<Place> = Place & { z?: number };

type Rows = string[] | (string | number | boolean)[][];

/** One side of a cell, or of a run of cells from its north-west one. */
export type Edge = OnStorey<Cell> & { side: Facing; width?: number };

/** What a door may have beside its place. */
export interface DoorKind {
  type?: string;
  lock?: string | string[];
  /** On an edge, `true` means toward its `side`. */
  oneWay?: Facing | boolean;
}

export type RoomEntry = OnStorey<Partial<Rect>> & {
  id: RoomId;
  parts?: OnStorey<Rect>[];
  /** How many storeys tall it is. */
  storeys?: number;
  type?: string | number;
  values?: Record<string, number>;
  keys?: string[];
};

/** A screen's open sides: letters such as "NE", a bit mask, a flag for each, or a list of their names or steps. */
export type OpenSides = string | number | boolean[] | (Facing | Cell)[] | null;

/** A dungeon as a game writes it. */
export interface DungeonFile extends MapOptions {
  /** A room or a cell. Without it, the tiles mark the cell with `@` or `<`, or the preset chooses it. */
  start?: RoomId | OnStorey<Cell>;
  /** Without them, they are found in the tiles. */
  rooms?: RoomEntry[];
  corridors?: {
    from?: RoomId | OnStorey<Cell>;
    to?: RoomId | OnStorey<Cell>;
    segments?: OnStorey<Rect>[];
    type?: string;
    lock?: string | string[];
    oneWay?: boolean;
  }[];
  tiles?: Rows;
  /** In place of the tiles: those of each storey, from the lowest up. */
  layers?: Rows[];
  /** Rows of rooms of one cell each. `sides` is the order of the bits in a mask, "NESW" by default. */
  screens?: (OpenSides | (Partial<RoomEntry> & { sides: OpenSides }))[][];
  sides?: string;
  /** Where the first tile or screen lies. */
  origin?: OnStorey<Cell>;
  doors?: ((OnStorey<Cell> | Edge) & DoorKind)[];
  walls?: Edge[];
  /** The cells on which the game has put something that the tiles do not show. */
  marks?: OnStorey<Cell>[];
  /** The keys that are used up by the lock that they open. */
  spent?: string[];
  /** The facts `map.NAME`. */
  values?: Record<string, number>;
}
