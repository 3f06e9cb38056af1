import {
  type Dungeon,
  dungeonWith,
  hasCorridors,
  hasGeometry,
  MAX_ROOMS,
  NO_CELLS,
  type Room,
  UNSTATED,
} from "../base/dungeon.ts";
import { field, fieldsOf, type Ignored, type KeySpelling, listOf, oneOrMore } from "../base/fields.ts";
import type { Cell } from "../base/geometry.ts";
import { NONE } from "../base/numbers.ts";
import { quote } from "../base/text.ts";
import { withScreensAsRooms } from "../from-engine/prefabs.ts";
import type { int } from "../runtime.ts";
import { type Fields, InputError, isAbsent, isList, isObject, type Json, refusalIn, whole } from "../runtime.ts";
import { flatCell, flattenRooms } from "../storeys/flatten.ts";
import { linkEndsIn, linkNeighbours, readCorridor } from "./corridor-entries.ts";
import { listsEdges, readDoor, readWalls } from "./door-entries.ts";
import { findRooms } from "./find-rooms.ts";
import { withoutGamesOwn } from "./games-own-keys.ts";
import { refuseLineMaze } from "./line-maze.ts";
import { isOptionOn, optionsOfMap } from "./map-options.ts";
import type { UnknownTiles } from "./marks.ts";
import { classifyUnknownTiles, readMarks } from "./marks.ts";
import { takeOutPassages } from "./passage-pieces.ts";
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
import type { SeparatedRows } from "./symbols.ts";
import { separateRows } from "./symbols.ts";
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
    "thinWalls",
    "walls",
    "screens",
    "sides",
    "passages",
    "layers",
  ],
  others: ["spawnRoom", "spawnRoomId"],
  meanings: ["start", "start"],
};

const NARROWEST_ROOM = 2;
const NEEDS_ROOMS = 'the map needs "rooms", a list of at least one room, or "tiles".';

/**
 * Checks a parsed map, and brings it into the one form that the rest reads. `usual` has the `MAP_OPTIONS` for a map that lacks
 * them. What it passes over goes into `ignored`.
 */
export function readMap(json: Json, usual: Fields, ignored: Ignored[]): Dungeon {
  if (json === null) throw new InputError("the generator failed to make this map (null).");
  if (!isObject(json)) throw new InputError(`a map is a JSON object with "rooms" or "tiles", not ${quote(json)}.`);
  let fields = withoutGamesOwn(fieldsOf(json as Fields, MAP_SPELLING, ignored), ignored);
  const origin = readOrigin(fields, ignored);
  if (!isAbsent(fields.screens)) fields = withScreensAsRooms(fields, origin);
  const options = optionsOfMap(fields, usual);
  const dungeon = dungeonWith(NONE, [], [], origin);
  dungeon.written = fields;
  dungeon.options = options;
  dungeon.diagonals = isOptionOn(options, "diagonals");
  const listsWalls = !isAbsent(fields.walls);
  dungeon.thinWalls = isOptionOn(options, "thinWalls") || listsWalls || listsEdges(fields.doors);
  if (!isAbsent(fields.spent)) dungeon.spent = readKeys(fields.spent, '"spent"');
  if (!isAbsent(fields.values)) dungeon.values = readMapValues(fields.values, ignored);

  const neighbours = readRooms(fields, dungeon, ignored);
  const rows = flattenRooms(fields, dungeon);
  if (dungeon.rooms.length === 0) refuseLineMaze(rows);
  const unknownTiles = readRows(rows, fields, dungeon);
  const hasTiles = dungeon.tiles.length > 0;
  if (hasTiles || hasGeometry(dungeon)) {
    for (const entry of oneOrMore(fields.doors)) readDoor(entry, dungeon, ignored);
    classifyUnknownTiles(unknownTiles, dungeon);
    readMarks(fields.marks, dungeon);
    if (listsWalls) readWalls(fields.walls, dungeon, ignored);
  } else if (!isAbsent(fields.doors))
    throw new InputError('"doors" are cells, and this map has no geometry. Give the "lock" or "type" to a corridor.');
  else if (!isAbsent(fields.marks)) throw new InputError('"marks" are cells, and this map has no geometry.');
  else dungeon.thinWalls = false;
  addCellsWith(dungeon, "+", dungeon.doors);
  addCellsWith(dungeon, ">", dungeon.exits);
  if (dungeon.rooms.length === 0) findRoomsInTiles(dungeon, fields.corridors);

  const index = indexRooms(dungeon.rooms);
  const { corridors } = dungeon;
  for (const entry of listOf(fields.corridors, '"corridors"'))
    corridors.push(readCorridor(entry, corridors.length + 1, index, dungeon.stack, ignored));
  const hasOtherWays = hasCorridors(dungeon) || hasTiles;
  for (const ofRoom of neighbours) {
    if (hasOtherWays) ignored.push({ what: "neighbours", where: "room" });
    else linkNeighbours(ofRoom, index, corridors);
  }
  requireGeometryThroughout(dungeon);
  readStart(fields.start, dungeon, index);
  if (!isAbsent(options.passages)) takeOutPassages(dungeon, options.passages as Json[]);
  requireFewRooms(dungeon.rooms.length);
  return dungeon;
}

function requireFewRooms(rooms: int): void {
  if (rooms > MAX_ROOMS) throw new InputError(`the map has ${rooms} rooms; the limit is 10,000.`);
}

/** Reads the rooms that a map lists. Returns their lists of neighbours. */
function readRooms(fields: Fields, dungeon: Dungeon, ignored: Ignored[]): Neighbours[] {
  if (isAbsent(fields.rooms) ? isAbsent(fields.tiles) && isAbsent(fields.layers) : !isList(fields.rooms))
    throw new InputError(NEEDS_ROOMS);
  const listed = listOf(fields.rooms, '"rooms"');
  // Pieces of passage do not count, and are told apart later.
  if (isAbsent(dungeon.options.passages)) requireFewRooms(listed.length);
  const { rooms } = dungeon;
  const neighbours: Neighbours[] = [];
  for (const entry of listed) rooms.push(readRoom(entry, rooms.length, neighbours, ignored));
  return neighbours;
}

/** Reads the `rows` of all layers at once. A flaw in one of them is named with its storey, and its row there. */
function readRows(rows: Json, fields: Fields, dungeon: Dungeon): UnknownTiles {
  const read: UnknownTiles[] = [];
  try {
    read.push(readTiles(rows, dungeon.options, dungeon));
  } catch (error) {
    const message = refusalIn(error);
    const layers = oneOrMore(fields.layers);
    for (let at = 0; at < layers.length; at++) requireRows(layers[at] as Json[], at + 1);
    throw new InputError(message);
  }
  if (dungeon.rooms.length === 0 && dungeon.tiles.length === 0) throw new InputError(NEEDS_ROOMS);
  return read[0];
}

function requireRows(rows: Json[], layer: int): void {
  if (rows.length === 0) return;
  const checked: SeparatedRows[] = [];
  try {
    checked.push(separateRows(rows));
  } catch (error) {
    throw new InputError(`layer ${layer}: ${refusalIn(error)}`);
  }
}

function readOrigin(map: Fields, ignored: Ignored[]): Cell {
  const given = map.origin;
  if (isAbsent(given)) return { x: 0, y: 0 };
  if (isAbsent(map.tiles) && isAbsent(map.layers) && isAbsent(map.screens)) {
    ignored.push({ what: "origin", where: "map" });
    return { x: 0, y: 0 };
  }
  const cell = readCell(given);
  if (cell.length === 0)
    throw new InputError(`"origin" is the first tile's cell, like { "x": -8, "y": -5 }, not ${quote(given)}.`);
  return cell[0];
}

function findRoomsInTiles(dungeon: Dungeon, corridors: Json): void {
  const { minRoomSide } = dungeon.options;
  const side = Math.max(NARROWEST_ROOM, isAbsent(minRoomSide) ? 0 : whole(minRoomSide as number));
  dungeon.minRoomSide = side;
  let stairs = NO_CELLS;
  if (dungeon.stack.hasStoreys) stairs = linkEndsIn(corridors, dungeon.stack);
  dungeon.rooms = findRooms(dungeon, side, stairs);
  if (dungeon.rooms.length > 0) return;
  let wayOut =
    dungeon.walls.length > 0
      ? 'If each cell is a room, give them as "screens"'
      : 'If spaces are floor, add "solid": "#"';
  if (side > NARROWEST_ROOM) wayOut = 'Lower "minRoomSide"';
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
    dungeon.startCell = flatCell(dungeon.stack, cell[0], given, 0, "the start");
    return;
  }
  dungeon.start = findRoom(index, id);
  if (isList(given)) throw new InputError(`"start" is ${quote(given)}. Write a cell as { "x": 4, "y": 2 }.`);
  if (dungeon.start === NONE) throw new InputError(`"start" is room ${quote(id)}, which the map does not have.`);
}
