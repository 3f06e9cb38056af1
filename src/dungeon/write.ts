import {
  asRead,
  type Dungeon,
  type Gated,
  hasFoundRooms,
  hasGeometry,
  NO_KEYS,
  NO_VALUES,
  type Room,
  rectsOf,
} from "../core/base/dungeon.ts";
import { field, oneOrMore } from "../core/base/fields.ts";
import { type Cell, EAST_OF, FACINGS, SOUTH_OF } from "../core/base/geometry.ts";
import { NONE } from "../core/base/numbers.ts";
import { ownCell, ownLength, ownRect } from "../core/base/own-cells.ts";
import { openLayout } from "../core/layout/build-layout.ts";
import { hasLineWalls } from "../core/read/legend.ts";
import { isOptionOn } from "../core/read/map-options.ts";
import { nameOf, writtenName } from "../core/read/room-entries.ts";
import { asRoomId } from "../core/runtime.ts";
import type { DungeonFile, Edge, MapOptions, RoomEntry } from "./file.ts";

// A map that was read, as a file again.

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
export const writtenLegend = ({ tileset: { solid, legend } }: Dungeon): MapOptions => ({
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
  return { tiles: tileset.rows as DungeonFile["tiles"], ...(!isUsual && writtenLegend(dungeon)) };
}

/** The marks that the tiles do not show. */
const writtenMarks = (dungeon: Dungeon): Cell[] =>
  dungeon.marks.filter((cell) => ["#", " ", ".", dungeon.tileset.floor].includes(tileAt(dungeon, cell) ?? "."));

/** Whether reading moved a map's cells or took rooms out, so that only its own fields can say what it was. */
export const isRearranged = ({ thinWalls, stack, passagePieces }: Dungeon): boolean =>
  thinWalls || stack.panels.length > 0 || passagePieces.length > 0;

/** A map's own fields, with all that says how they are read. */
export function asWritten(dungeon: Dungeon): DungeonFile {
  const { written, options, tiles, tileset, diagonals } = asRead(dungeon);
  const thinWalls = isOptionOn(options, "thinWalls");
  return { ...written, ...options, ...(tiles.length > 0 && { solid: tileset.solid }), thinWalls, diagonals };
}

/** The same with the types that the rooms have now. Rooms that were found are listed, and then so must their doors be. */
function withOwnRooms(dungeon: Dungeon, start: number): DungeonFile {
  const file = asWritten(dungeon);
  if (start >= 0) file.start = asRoomId(dungeon.rooms[start].id);
  const typeOf = (room: Room) => unlessEmpty(namesAsWritten(room).type);
  if (!hasFoundRooms(dungeon)) {
    const entries = new Map(dungeon.rooms.map((room) => [String(room.id), { ...room.entry, type: typeOf(room) }]));
    const rooms = file.rooms?.map((given) => entries.get(String(field(given, "id"))) ?? given);
    return { ...file, rooms: rooms as RoomEntry[] };
  }
  const flat = asRead(dungeon);
  const rooms = dungeon.rooms.map((room, at) => ({
    id: asRoomId(room.id),
    type: typeOf(room),
    parts: rectsOf(flat.rooms[at]).map((part) => ownRect(flat, part)),
  }));
  if (!flat.thinWalls) return { ...file, rooms };
  const { doorways, dungeon: doubled } = openLayout(flat);
  const doors = doorways.map(({ x, y, width, side }) => ({
    ...ownCell(doubled, x - EAST_OF[side], y - SOUTH_OF[side]),
    side: FACINGS[side],
    width: ownLength(2, width),
  }));
  return { ...file, rooms, doors: [...(oneOrMore(file.doors) as Edge[]), ...doors] };
}

/** A dungeon as a game would write it. `start` is the room to name, for a dungeon that gives only a cell. */
export function toFile(dungeon: Dungeon, start = dungeon.start): DungeonFile {
  if (isRearranged(dungeon)) return withOwnRooms(dungeon, start);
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
