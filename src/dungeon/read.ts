import { InputError, quote } from "../base/errors.ts";
import type { Fields } from "../base/fields.ts";
import { field, isObject } from "../base/fields.ts";
import type { Cell, Dungeon } from "./dungeon.ts";
import { hasGeometry, MAX_ROOMS } from "./dungeon.ts";
import { findRooms, roomNearest } from "./find-rooms.ts";
import { fromDonjon } from "./formats/donjon.ts";
import type { Ignore } from "./formats/keys.ts";
import { fieldsOf, listOf } from "./formats/keys.ts";
import type { FindRoom } from "./formats/rooms.ts";
import { isCoordinate, readRoom, roomFinder } from "./formats/rooms.ts";
import { markedStart, readTiles } from "./formats/tiles.ts";
import { fromWatabou } from "./formats/watabou.ts";
import { linksOf, readCorridor, readDoors } from "./formats/ways.ts";

const mapFields = fieldsOf("map", {
  ...{ start: ["spawnRoom", "spawnRoomId"], rooms: [], corridors: [], doors: [] },
  ...{ tiles: [], solid: [], minRoomSide: [] },
});

const USUAL_ROOM_SIDE = 3;

/** Our own format as it is, and another tool's export as the same map in ours. */
function inOurFormat(json: Fields, ignore?: Ignore): Fields {
  if (json.start !== undefined) return json;
  if (isObject(json.cell_bit)) return fromDonjon(json) as Fields;
  return field(json, "rooms") === undefined && Array.isArray(field(json, "rects"))
    ? (fromWatabou(json, ignore) as Fields)
    : json;
}

/** Checks parsed JSON, of any format that we know, and brings it into the one form that the rest of the code reads. */
export function readDungeon(json: unknown, ignore?: Ignore): Dungeon {
  if (json === null) throw new InputError("the generator failed to make this map (null).");
  if (!isObject(json)) throw new InputError(`a map is a JSON object with "rooms" or "tiles", not ${quote(json)}.`);
  const fields = mapFields(inOurFormat(json, ignore), ignore);
  const tiles = readTiles(fields.tiles, fields.solid);
  const listed = fields.rooms ?? (tiles && []);
  if (!Array.isArray(listed)) throw new InputError('the map needs "rooms", a list of at least one room, or "tiles".');
  if (listed.length > MAX_ROOMS) throw new InputError(`the map has ${listed.length} rooms; the limit is 10,000.`);

  const neighbours = new Map<number, unknown>();
  let rooms = listed.map((entry, index) => readRoom(entry, index, neighbours, ignore));
  const hasCells = tiles !== undefined || rooms[0].width > 0;
  const doors =
    fields.doors === undefined || !hasCells
      ? undefined
      : readDoors(fields.doors, { rooms, find: () => undefined, ignore });
  if (fields.doors !== undefined && !hasCells) ignore?.("doors", "map");
  if (tiles && rooms.length === 0) rooms = findRooms(tiles, doors?.gates ?? [], readRoomSide(fields.minRoomSide));

  const context = { rooms, find: roomFinder(rooms), ignore };
  let corridors = listOf(fields.corridors, '"corridors"').map((entry, index) =>
    readCorridor(entry, index + 1, context),
  );
  if (corridors.length === 0 && !tiles) corridors = linksOf(neighbours, context);
  else for (let count = neighbours.size; ignore && count > 0; count--) ignore("neighbours", "room");
  const bare = rooms.find((room) => room.width === 0);
  if (bare && (tiles || rooms.some((room) => room.width > 0) || corridors.some((c) => c.segments.length > 0))) {
    throw new InputError(
      `room ${quote(bare.id)} needs x, y, width and height, because the rest of the map has geometry.`,
    );
  }
  const dungeon: Dungeon = { start: 0, rooms, corridors, tiles };
  if (doors) Object.assign(dungeon, doors);
  dungeon.start = readStart(fields.start ?? (tiles && markedStart(tiles)), dungeon, context.find);
  return dungeon;
}

function readRoomSide(side: unknown): number {
  if (side === undefined || side === 0) return USUAL_ROOM_SIDE;
  if (typeof side === "number" && Number.isInteger(side) && side >= 1 && side <= 20) return side;
  throw new InputError(`"minRoomSide" is a whole number from 1 to 20, not ${quote(side)}.`);
}

function readStart(given: unknown, dungeon: Dungeon, find: FindRoom): number {
  if (given === undefined) {
    const other = dungeon.tiles ? ', or its cell as { "x": 1, "y": 1 }, or put "@" in the tiles' : "";
    throw new InputError(`the map has no "start". Give the id of the room where play begins${other}.`);
  }
  // A serialiser may write the start room out in full.
  const id = isObject(given) ? field(given, "id") : given;
  if (isObject(given) && id === undefined) {
    const cell = { x: field(given, "x"), y: field(given, "y") } as Cell;
    if (hasGeometry(dungeon) && isCoordinate(cell.x) && isCoordinate(cell.y)) return roomNearest(cell, dungeon);
    throw new InputError(
      `"start" is ${quote(given)}. A cell needs whole numbers for x and y, and a map with geometry.`,
    );
  }
  const start = find(id);
  if (start === undefined) throw new InputError(`"start" is room ${quote(id)}, which the map does not have.`);
  return start;
}
