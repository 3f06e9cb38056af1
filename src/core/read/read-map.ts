import {
  type Corridor,
  type Dungeon,
  dungeonWith,
  hasCorridors,
  hasGeometry,
  MAX_ROOMS,
  type Room,
  UNSTATED,
} from "../base/dungeon.ts";
import { field, fieldsOf, type Ignored, type KeySpelling, listOf, oneOrMore } from "../base/fields.ts";
import type { Cell } from "../base/geometry.ts";
import { NONE } from "../base/numbers.ts";
import { quote } from "../base/text.ts";
import { type Fields, InputError, isAbsent, isList, isObject, type Json, whole } from "../runtime.ts";
import { linkNeighbours, readCorridor, readDoor } from "./corridors-and-doors.ts";
import { findRooms } from "./find-rooms.ts";
import { checkTileOptions } from "./legend.ts";
import { classifyUnknownTiles, readMarks } from "./marks.ts";
import {
  findRoom,
  indexRooms,
  type Neighbours,
  type RoomIndex,
  readCell,
  readKeys,
  readMapValues,
  readRoom,
} from "./room-entries.ts";
import { addCellsWith, readTiles, startAtTile } from "./tiles.ts";

const MAP_SPELLING: KeySpelling = {
  where: "map",
  usual: [
    "start",
    "rooms",
    "corridors",
    "tiles",
    "doors",
    "marks",
    "solid",
    "legend",
    "minRoomSide",
    "origin",
    "diagonals",
    "spent",
    "values",
  ],
  others: ["spawnRoom", "spawnRoomId"],
  meanings: ["start", "start"],
};

const NARROWEST_ROOM = 2;

/**
 * Checks a parsed map, and brings it into the one form that the rest reads. `usual` has the `TILE_OPTIONS` for a map that lacks
 * them. What it passes over goes into `ignored`.
 */
export function readMap(json: Json, usual: Fields, ignored: Ignored[]): Dungeon {
  if (json === null) throw new InputError("the generator failed to make this map (null).");
  if (!isObject(json)) throw new InputError(`a map is a JSON object with "rooms" or "tiles", not ${quote(json)}.`);
  const fields = fieldsOf(json as Fields, MAP_SPELLING, ignored);
  const rooms: Room[] = [];
  const corridors: Corridor[] = [];
  const origin = readOrigin(fields, ignored);
  const dungeon = dungeonWith(NONE, rooms, corridors, origin);
  const tileOptions = tileOptionsOf(fields, usual);
  dungeon.diagonals = !isAbsent(tileOptions.diagonals) && (tileOptions.diagonals as boolean);
  if (!isAbsent(fields.spent)) dungeon.spent = readKeys(fields.spent, '"spent"');
  if (!isAbsent(fields.values)) dungeon.values = readMapValues(fields.values, ignored);
  const unknownTiles = readTiles(fields.tiles, tileOptions, dungeon);
  const { tiles } = dungeon;
  if (isAbsent(fields.rooms) ? tiles.length === 0 : !isList(fields.rooms))
    throw new InputError('the map needs "rooms", a list of at least one room, or "tiles".');
  const listed = listOf(fields.rooms, '"rooms"');
  if (listed.length > MAX_ROOMS) throw new InputError(`the map has ${listed.length} rooms; the limit is 10,000.`);

  const neighbours: Neighbours[] = [];
  for (const entry of listed) rooms.push(readRoom(entry, rooms.length, neighbours, ignored));
  if (tiles.length > 0 || hasGeometry(dungeon)) {
    for (const entry of oneOrMore(fields.doors)) readDoor(entry, dungeon, ignored);
    classifyUnknownTiles(unknownTiles, dungeon);
    readMarks(fields.marks, dungeon);
  } else if (!isAbsent(fields.doors))
    throw new InputError('"doors" are cells, and this map has no geometry. Give the "lock" or "type" to a corridor.');
  else if (!isAbsent(fields.marks)) throw new InputError('"marks" are cells, and this map has no geometry.');
  addCellsWith(dungeon, "+", dungeon.doors);
  addCellsWith(dungeon, ">", dungeon.exits);
  if (rooms.length === 0) {
    dungeon.minRoomSide = Math.max(
      NARROWEST_ROOM,
      isAbsent(tileOptions.minRoomSide) ? 0 : whole(tileOptions.minRoomSide as number),
    );
    dungeon.rooms = roomsInTiles(dungeon);
  }

  const index = indexRooms(dungeon.rooms);
  for (const entry of listOf(fields.corridors, '"corridors"'))
    corridors.push(readCorridor(entry, corridors.length + 1, index, ignored));
  const hasOtherWays = hasCorridors(dungeon) || tiles.length > 0;
  for (const ofRoom of neighbours) {
    if (hasOtherWays) ignored.push({ what: "neighbours", where: "room" });
    else linkNeighbours(ofRoom, index, corridors);
  }
  requireGeometryThroughout(dungeon);
  readStart(fields.start, dungeon, index);
  return dungeon;
}

function readOrigin(map: Fields, ignored: Ignored[]): Cell {
  const given = map.origin;
  if (isAbsent(given)) return { x: 0, y: 0 };
  if (isAbsent(map.tiles)) {
    ignored.push({ what: "origin", where: "map" });
    return { x: 0, y: 0 };
  }
  const cell = readCell(given);
  if (cell.length === 0)
    throw new InputError(`"origin" is the first tile's cell, like { "x": -8, "y": -5 }, not ${quote(given)}.`);
  return cell[0];
}

function tileOptionsOf(fields: Fields, usual: Fields): Fields {
  if (isAbsent(fields.solid) && isAbsent(fields.legend) && isAbsent(fields.minRoomSide) && isAbsent(fields.diagonals))
    return usual;
  const tileOptions = checkTileOptions(fields);
  for (const key in usual) if (isAbsent(tileOptions[key])) tileOptions[key] = usual[key];
  return tileOptions;
}

function roomsInTiles(dungeon: Dungeon): Room[] {
  const side = dungeon.minRoomSide;
  const rooms = findRooms(dungeon, side);
  if (rooms.length > 0) return rooms;
  const wayOut = side > NARROWEST_ROOM ? 'Lower "minRoomSide"' : 'If spaces are floor, add "solid": "#"';
  throw new InputError(
    `the tiles hold no room, which is ${side} by ${side} cells of floor at least. ${wayOut}, or list the "rooms".`,
  );
}

function requireGeometryThroughout(dungeon: Dungeon): void {
  const bare: Room[] = [];
  for (const room of dungeon.rooms) if (room.width === 0) bare.push(room);
  if (bare.length === 0) return;
  let geometry = dungeon.tiles.length > 0 || bare.length < dungeon.rooms.length;
  for (const corridor of dungeon.corridors) if (corridor.segments.length + corridor.ends.length > 0) geometry = true;
  if (geometry) {
    const id = quote(bare[0].id);
    throw new InputError(`room ${id} needs x, y, width and height, because the rest of the map has geometry.`);
  }
}

function readStart(given: Json, dungeon: Dungeon, index: RoomIndex): void {
  if (isAbsent(given)) {
    if (startAtTile(dungeon, "@")) return;
    if (startAtTile(dungeon, "<")) return;
    dungeon.start = UNSTATED;
    return;
  }
  // A serialiser may write the start room out in full.
  const id = isObject(given) ? field(given as Fields, "id") : given;
  if (isAbsent(id)) {
    const cell = readCell(given);
    if (!hasGeometry(dungeon) || cell.length === 0) {
      const need = "A cell needs whole numbers for x and y, and a map with geometry.";
      throw new InputError(`"start" is ${quote(given)}. ${need}`);
    }
    dungeon.startCell = cell[0];
    return;
  }
  dungeon.start = findRoom(index, id);
  if (isList(given)) throw new InputError(`"start" is ${quote(given)}. Write a cell as { "x": 4, "y": 2 }.`);
  if (dungeon.start === NONE) throw new InputError(`"start" is room ${quote(id)}, which the map does not have.`);
}
