import { type Dungeon, type Gated, hasGeometry, NO_KEYS, NO_VALUES, type Room } from "../core/base/dungeon.ts";
import { oneOrMore } from "../core/base/fields.ts";
import { type Cell, FACINGS, type Facing, type Rect } from "../core/base/geometry.ts";
import { NONE } from "../core/base/numbers.ts";
import { hasLineWalls } from "../core/read/legend.ts";
import { nameOf, writtenName } from "../core/read/room-entries.ts";
import { asRoomId, type RoomId } from "../core/runtime.ts";

/** How tiles are read. */
export type TileOptions = {
  solid?: string | number | boolean | (string | number | boolean)[];
  /** By symbol: "solid", "floor", "door", "secret", "exit", "start" or "mark". */
  legend?: Record<string, string>;
  minRoomSide?: number;
  /** Whether a diagonal step connects floor. */
  diagonals?: boolean;
};

/** A dungeon as a game writes it. */
export interface DungeonFile extends TileOptions {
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
    lock?: string | string[];
    oneWay?: boolean;
  }[];
  tiles?: string[] | (string | number | boolean)[][];
  /** Where the first tile lies. */
  origin?: Cell;
  doors?: (Cell & { type?: string; lock?: string | string[]; oneWay?: Facing })[];
  /** The cells on which the game has put something that the tiles do not show. */
  marks?: Cell[];
  /** The keys that are used up by the lock that they open. */
  spent?: string[];
  /** The facts `map.NAME`. */
  values?: Record<string, number>;
}

export const unlessEmpty = <Sized extends { length: number }>(listOrText: Sized) =>
  listOrText.length > 0 ? listOrText : undefined;

/** A room's type and keys as its map spells them. */
export const namesAsWritten = ({ type, keys, entry }: Room) => ({
  type: nameOf(entry.type) === type ? writtenName(entry.type) : type,
  keys: entry.keys === undefined ? keys : oneOrMore(entry.keys).map(writtenName).filter(Boolean),
});

/** A room as a file has it, with what is empty left out. */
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

const tileAt = ({ tiles, origin }: Dungeon, { x, y }: Cell): string | undefined => tiles[y - origin.y]?.[x - origin.x];

/** Those of some cells that do not have this tile. */
export const notDrawnAs = (dungeon: Dungeon, cells: Cell[], tile: string): Cell[] =>
  cells.filter((cell) => tileAt(dungeon, cell) !== tile);

/** All that says how the map's own rows are read. Secret doors and marks are listed apart, so here they are floor. */
export const writtenTileOptions = ({ tileset: { solid, legend } }: Dungeon): TileOptions => ({
  solid,
  legend: Object.fromEntries(
    Object.entries(legend).map(([symbol, meaning]) => [
      symbol,
      meaning === "secret" || meaning === "mark" ? "floor" : `${meaning}`,
    ]),
  ),
});

function writtenTiles(dungeon: Dungeon): Partial<DungeonFile> {
  const { tiles, tileset } = dungeon;
  if (tiles.length === 0) return {};
  const isUsual = tileset.wallKinds === tiles && tileset.wall === "#" && !hasLineWalls(tiles);
  return { tiles: tileset.rows as DungeonFile["tiles"], ...(!isUsual && writtenTileOptions(dungeon)) };
}

/** The marks that the tiles do not show. */
const writtenMarks = (dungeon: Dungeon): Cell[] =>
  dungeon.marks.filter((cell) => ["#", " ", ".", dungeon.tileset.floor].includes(tileAt(dungeon, cell) ?? "."));

/** A dungeon as a game would write it. `start` is the room to name, for a dungeon that gives only a cell. */
export function toFile(dungeon: Dungeon, start = dungeon.start): DungeonFile {
  const { corridors, gates } = dungeon;
  const rooms = dungeon.rooms.map((room) => writtenRoom({ ...room, ...namesAsWritten(room) }));
  const gateOf = ({ secret, lock: { names } }: Gated) => ({
    type: secret ? "secret" : undefined,
    lock: names.length > 1 ? names : names[0],
  });
  return {
    start: start === NONE ? dungeon.startCell : rooms[start]?.id,
    rooms: hasGeometry(dungeon) ? rooms : rooms.map(({ id, type, values, keys }) => ({ id, type, values, keys })),
    corridors: corridors.map((corridor) => ({
      from: rooms[corridor.from]?.id ?? corridor.ends[0],
      to: rooms[corridor.to]?.id ?? corridor.ends.at(-1),
      segments: corridor.segments,
      ...gateOf(corridor),
      oneWay: corridor.oneWay === NONE ? undefined : true,
    })),
    ...writtenTiles(dungeon),
    origin: writtenOrigin(dungeon),
    doors: unlessEmpty([
      ...gates.map((gate) => ({ x: gate.x, y: gate.y, ...gateOf(gate), oneWay: FACINGS[gate.oneWay] })),
      ...notDrawnAs(dungeon, dungeon.doors, "+").map((door) => ({ ...door, type: "door" })),
      ...notDrawnAs(dungeon, dungeon.exits, ">").map((exit) => ({ ...exit, type: "exit" })),
    ]),
    marks: unlessEmpty(writtenMarks(dungeon)),
    ...writtenWalking(dungeon),
    values: dungeon.values.size > 0 ? Object.fromEntries(dungeon.values) : undefined,
  };
}
