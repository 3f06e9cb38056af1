import {
  type Cell,
  type Corridor,
  type Dungeon,
  hasGeometry,
  MAX_ROOMS,
  NONE,
  type Room,
  UNSTATED,
} from "../base/dungeon.ts";
import { field, fieldsOf, type Ignored, listOf, oneOrMore, type Spelling } from "../base/fields.ts";
import { quote } from "../base/text.ts";
import {
  type Fields,
  InputError,
  type int,
  isAbsent,
  isList,
  isObject,
  isWhole,
  type Json,
  whole,
} from "../runtime.ts";
import { findRooms } from "./find-rooms.ts";
import { findRoom, indexRooms, isCoordinate, type Neighbours, type RoomIndex, readRoom } from "./rooms.ts";
import { readTiles, startAtMark } from "./tiles.ts";
import { linkNeighbours, readCorridor, readDoor } from "./ways.ts";

const MAP_SPELLING: Spelling = {
  where: "map",
  usual: ["start", "rooms", "corridors", "tiles", "doors", "solid", "minRoomSide", "origin"],
  others: ["spawnRoom", "spawnRoomId"],
  meanings: ["start", "start"],
};

const USUAL_ROOM_SIDE = 3;

/** Checks a parsed map, and brings it into the one form that the rest reads. What it passes over goes into `ignored`. */
export function readMap(json: Json, ignored: Ignored[]): Dungeon {
  if (json === null) throw new InputError("the generator failed to make this map (null).");
  if (!isObject(json)) throw new InputError(`a map is a JSON object with "rooms" or "tiles", not ${quote(json)}.`);
  const fields = fieldsOf(json as Fields, MAP_SPELLING, ignored);
  const tiles = readTiles(fields.tiles, fields.solid);
  if (isAbsent(fields.rooms) ? tiles.length === 0 : !isList(fields.rooms))
    throw new InputError('the map needs "rooms", a list of at least one room, or "tiles".');
  const listed = listOf(fields.rooms, '"rooms"');
  if (listed.length > MAX_ROOMS) throw new InputError(`the map has ${listed.length} rooms; the limit is 10,000.`);

  const rooms: Room[] = [];
  const neighbours: Neighbours[] = [];
  for (const entry of listed) rooms.push(readRoom(entry, rooms.length, neighbours, ignored));
  const corridors: Corridor[] = [];
  const origin = readOrigin(fields.origin, tiles, ignored);
  const dungeon: Dungeon = { start: NONE, startCell: origin, rooms, corridors, tiles, origin, gates: [], exits: [] };
  if (tiles.length > 0 || hasGeometry(dungeon)) {
    for (const entry of oneOrMore(fields.doors)) readDoor(entry, dungeon, ignored);
  } else if (!isAbsent(fields.doors)) ignored.push({ what: "doors", where: "map" });
  if (rooms.length === 0) dungeon.rooms = findRooms(dungeon, readRoomSide(fields.minRoomSide));

  const index = indexRooms(dungeon.rooms);
  for (const entry of listOf(fields.corridors, '"corridors"'))
    corridors.push(readCorridor(entry, corridors.length + 1, index, ignored));
  const hasOtherWays = corridors.length > 0 || tiles.length > 0;
  for (const own of neighbours) {
    if (hasOtherWays) ignored.push({ what: "neighbours", where: "room" });
    else linkNeighbours(own, index, corridors);
  }
  requireGeometryThroughout(dungeon);
  readStart(fields.start, dungeon, index);
  return dungeon;
}

function readOrigin(given: Json, tiles: string[], ignored: Ignored[]): Cell {
  if (isAbsent(given)) return { x: 0, y: 0 };
  if (tiles.length === 0) {
    ignored.push({ what: "origin", where: "map" });
    return { x: 0, y: 0 };
  }
  const fields: Fields = isObject(given) ? (given as Fields) : {};
  const x = field(fields, "x");
  const y = field(fields, "y");
  if (!isCoordinate(x) || !isCoordinate(y))
    throw new InputError(`"origin" is the first tile's cell, like { "x": -8, "y": -5 }, not ${quote(given)}.`);
  return { x: whole(x as number), y: whole(y as number) };
}

function readRoomSide(given: Json): int {
  if (isAbsent(given)) return USUAL_ROOM_SIDE;
  if (!isWhole(given) || (given as number) < 0 || (given as number) > 20)
    throw new InputError(`"minRoomSide" is a whole number from 1 to 20, not ${quote(given)}.`);
  return (given as number) === 0 ? USUAL_ROOM_SIDE : whole(given as number);
}

function requireGeometryThroughout(dungeon: Dungeon): void {
  const bare: Room[] = [];
  for (const room of dungeon.rooms) if (room.width === 0) bare.push(room);
  if (bare.length === 0) return;
  let geometry = dungeon.tiles.length > 0 || bare.length < dungeon.rooms.length;
  for (const corridor of dungeon.corridors) if (corridor.segments.length > 0) geometry = true;
  if (geometry) {
    const id = quote(bare[0].id);
    throw new InputError(`room ${id} needs x, y, width and height, because the rest of the map has geometry.`);
  }
}

function readStart(given: Json, dungeon: Dungeon, index: RoomIndex): void {
  if (isAbsent(given)) {
    if (startAtMark(dungeon, "@")) return;
    if (startAtMark(dungeon, "<")) return;
    dungeon.start = UNSTATED;
    return;
  }
  // A serialiser may write the start room out in full.
  const id = isObject(given) ? field(given as Fields, "id") : given;
  if (isAbsent(id)) {
    const x = field(given as Fields, "x");
    const y = field(given as Fields, "y");
    if (!hasGeometry(dungeon) || !isCoordinate(x) || !isCoordinate(y)) {
      const need = "A cell needs whole numbers for x and y, and a map with geometry.";
      throw new InputError(`"start" is ${quote(given)}. ${need}`);
    }
    dungeon.startCell = { x: whole(x as number), y: whole(y as number) };
    return;
  }
  dungeon.start = findRoom(index, id);
  if (dungeon.start === NONE) throw new InputError(`"start" is room ${quote(id)}, which the map does not have.`);
}
