import {
  type Cell,
  type Dungeon,
  FACINGS,
  type Facing,
  type Gated,
  hasGeometry,
  isGated,
  NO_KEYS,
  NO_VALUES,
  NONE,
  type Rect,
  type Room,
} from "../core/base/dungeon.ts";
import { hasLineWalls } from "../core/read/legend.ts";
import { OWN_SOLID } from "../core/read/tiles.ts";
import { asRoomId, type RoomId } from "../core/runtime.ts";

/** How tiles are read. */
export type TileKeys = {
  solid?: string | number | boolean | (string | number | boolean)[];
  /** By symbol: "solid", "floor", "door", "secret", "exit" or "start". */
  legend?: Record<string, string>;
  minRoomSide?: number;
  /** Whether a diagonal step connects floor. */
  diagonals?: boolean;
};

/** A dungeon as a game writes it. */
export interface DungeonFile extends TileKeys {
  /** A room or a cell. Without it, the tiles mark the cell with `@` or `<`, or the preset chooses it. */
  start?: RoomId | Cell;
  /** Without them, they are found in the tiles. */
  rooms?: (Partial<Rect> & {
    id: RoomId;
    parts?: Rect[];
    type?: string | number;
    values?: Record<string, number>;
    keys?: string[];
  })[];
  corridors?: {
    from?: RoomId | Cell;
    to?: RoomId | Cell;
    segments?: Rect[];
    type?: string;
    lock?: string;
    oneWay?: boolean;
  }[];
  tiles?: string[] | (string | number | boolean)[][];
  /** Where the first tile lies. */
  origin?: Cell;
  doors?: (Cell & { type?: string; lock?: string; oneWay?: Facing })[];
  /** The keys that are used up by the lock that they open. */
  spent?: string[];
  /** The facts `map.NAME`. */
  values?: Record<string, number>;
}

export const unlessEmpty = <Own extends { length: number }>(own: Own) => (own.length > 0 ? own : undefined);

/** With what is empty left out. */
export const writtenRoom = ({ id, x, y, width, height, type, values, parts, keys }: Room) => ({
  id: asRoomId(id),
  x,
  y,
  width,
  height,
  type: unlessEmpty(type),
  values: values === NO_VALUES ? undefined : Object.fromEntries(values),
  parts: unlessEmpty(parts),
  keys: keys === NO_KEYS ? undefined : keys,
});

export const writtenOrigin = ({ origin }: Dungeon) => (origin.x === 0 && origin.y === 0 ? undefined : origin);

export const writtenWalking = ({ diagonals, spent }: Dungeon) => ({
  diagonals: diagonals || undefined,
  spent: unlessEmpty(spent),
});

/** Those of some cells that the tiles do not show by a mark. */
export const unmarked = ({ tiles, origin }: Dungeon, cells: Cell[], mark: string): Cell[] =>
  cells.filter(({ x, y }) => tiles[y - origin.y]?.[x - origin.x] !== mark);

/** `start` is for a dungeon that gives only a cell. */
export function toFile(dungeon: Dungeon, start = dungeon.start): DungeonFile {
  const { corridors, tiles, gates } = dungeon;
  const rooms = dungeon.rooms.map(writtenRoom);
  const marks = (way: Gated) =>
    isGated(way) ? { type: way.secret ? "secret" : undefined, lock: unlessEmpty(way.lock) } : undefined;
  return {
    start: start === NONE ? dungeon.startCell : rooms[start]?.id,
    rooms: hasGeometry(dungeon) ? rooms : rooms.map(({ id, type, values, keys }) => ({ id, type, values, keys })),
    corridors: corridors.map((corridor) => ({
      from: rooms[corridor.from]?.id ?? corridor.ends[0],
      to: rooms[corridor.to]?.id ?? corridor.ends.at(-1),
      segments: corridor.segments,
      ...marks(corridor),
      oneWay: corridor.oneWay === NONE ? undefined : true,
    })),
    tiles: unlessEmpty(tiles),
    // Without this, tiles that have no "#" or look like lines would be refused.
    ...(tiles.length > 0 && (hasLineWalls(tiles) || !tiles.some((row) => row.includes("#"))) && { solid: OWN_SOLID }),
    origin: writtenOrigin(dungeon),
    doors: unlessEmpty([
      ...gates.map((gate) => ({ x: gate.x, y: gate.y, ...marks(gate), oneWay: FACINGS[gate.oneWay] })),
      ...unmarked(dungeon, dungeon.doors, "+").map((door) => ({ ...door, type: "door" })),
      ...unmarked(dungeon, dungeon.exits, ">").map((exit) => ({ ...exit, type: "exit" })),
    ]),
    ...writtenWalking(dungeon),
    values: dungeon.values.size > 0 ? Object.fromEntries(dungeon.values) : undefined,
  };
}
