import {
  type Corridor,
  type Dungeon,
  FACINGS,
  FORWARD,
  type GateCell,
  type Gated,
  isGated,
  NO_CELLS,
  NO_RECTS,
  NONE,
  plainCorridor,
  type Rect,
  type Room,
} from "../base/dungeon.ts";
import { field, fieldsOf, flagOf, type Ignored, listOf, type Spelling } from "../base/fields.ts";
import { indexInAnyCase } from "../base/names.ts";
import { quote } from "../base/text.ts";
import { type Fields, InputError, type int, isAbsent, isNumber, isObject, type Json, whole } from "../runtime.ts";
import {
  findRoom,
  isCoordinate,
  isEmptyText,
  isFalse,
  isId,
  type Neighbours,
  nameOf,
  type RoomIndex,
  readRect,
  rectFlaw,
} from "./rooms.ts";

// Corridors and doors.

const CORRIDOR_SPELLING: Spelling = {
  where: "corridor",
  usual: ["from", "to", "segments", "type", "lock", "oneWay"],
  others: ["roomAId", "roomBId"],
  meanings: ["from", "to"],
};

const DOOR_SPELLING: Spelling = {
  where: "door",
  usual: ["x", "y", "type", "lock", "oneWay"],
  others: [],
  meanings: [],
};

/** Gives a way the `type` and `lock` of its fields. */
function readGate(fields: Fields, way: Gated, rooms: Room[], where: string, ignored: Ignored[]): void {
  const { type, lock } = fields;
  way.secret = nameOf(type) === "secret";
  if (!isAbsent(type) && !isEmptyText(type) && !way.secret) ignored.push({ what: `type: ${quote(type)}`, where });
  if (!isAbsent(lock) && !isFalse(lock) && !isId(lock)) ignored.push({ what: `lock: ${quote(lock)}`, where });
  const name = nameOf(lock);
  // A serialiser writes 0 or -1 for a number that was never set.
  const unset = isNumber(lock) && (name === "0" || name === "-1") && !holdsKey(rooms, name);
  way.lock = unset ? "" : name;
}

function holdsKey(rooms: Room[], key: string): boolean {
  for (const room of rooms) if (room.keys.includes(key)) return true;
  return false;
}

export function readCorridor(entry: Json, place: int, index: RoomIndex, ignored: Ignored[]): Corridor {
  if (!isObject(entry)) throw new InputError(`corridor ${place} must be an object, not ${quote(entry)}.`);
  const fields = fieldsOf(entry as Fields, CORRIDOR_SPELLING, ignored);
  const segments: Rect[] = [];
  const from = findRoom(index, fields.from);
  const to = findRoom(index, fields.to);
  const corridor: Corridor = { secret: false, lock: "", oneWay: NONE, from, to, segments, ends: NO_CELLS };
  if (from === NONE) corridor.from = readEnd(fields.from, place, index, corridor);
  if (to === NONE) corridor.to = readEnd(fields.to, place, index, corridor);
  for (const given of listOf(fields.segments, 'a corridor\'s "segments"')) {
    const segment: Rect = { x: 0, y: 0, width: 0, height: 0 };
    if (!isObject(given) || !readRect(given as Fields, segment))
      throw new InputError(`corridor ${place}, segment ${segments.length + 1} ${rectFlaw(given)}`);
    segments.push(segment);
  }
  const unnamed = (corridor.from === NONE ? 1 : 0) + (corridor.to === NONE ? 1 : 0);
  if (segments.length > 0) corridor.ends = NO_CELLS;
  else if (unnamed > corridor.ends.length)
    throw new InputError(`corridor ${place} needs "segments", or both "from" and "to".`);
  if (!isAbsent(fields.oneWay)) {
    if (flagOf(fields.oneWay, `corridor ${place}: "oneWay"`)) corridor.oneWay = FORWARD;
    if (corridor.oneWay === FORWARD && unnamed > corridor.ends.length)
      throw new InputError(`corridor ${place} is one-way, so it needs the rooms that it leads "from" and "to".`);
  }
  if (!isAbsent(fields.type) || !isAbsent(fields.lock)) readGate(fields, corridor, index.rooms, "corridor", ignored);
  return corridor;
}

/** For an end that is not just a room's id. A cell is added to the corridor's `ends`. */
function readEnd(given: Json, place: int, index: RoomIndex, corridor: Corridor): int {
  // Unity's serialiser writes an absent string as "".
  if (isAbsent(given) || isEmptyText(given)) return NONE;
  // A serialiser may write the room out in full.
  const id = isObject(given) ? field(given as Fields, "id") : given;
  if (!isAbsent(id)) {
    if (findRoom(index, id) !== NONE) return findRoom(index, id);
    throw new InputError(`corridor ${place} leads to room ${quote(id)}, which the map does not have.`);
  }
  const x = field(given as Fields, "x");
  const y = field(given as Fields, "y");
  if (!isCoordinate(x) || !isCoordinate(y))
    throw new InputError(`corridor ${place} ends at ${quote(given)}. A cell needs whole numbers for x and y.`);
  corridor.ends = corridor.ends.slice();
  corridor.ends.push({ x: whole(x as number), y: whole(y as number) });
  return NONE;
}

/** Adds the links that a room's list of neighbours stands for. */
export function linkNeighbours(neighbours: Neighbours, index: RoomIndex, corridors: Corridor[]): void {
  const from = neighbours.room;
  for (const id of listOf(neighbours.list, 'a room\'s "neighbours"')) {
    const to = findRoom(index, id);
    if (to === NONE) {
      const own = quote(index.rooms[from].id);
      throw new InputError(`room ${own} has the neighbour ${quote(id)}, which the map does not have.`);
    }
    corridors.push(plainCorridor(from, to, NO_RECTS));
  }
}

/** Many games list doors in a way of their own, so an entry that is not understood is ignored, and no error. */
export function readDoor(entry: Json, dungeon: Dungeon, ignored: Ignored[]): void {
  const fields: Fields = isObject(entry) ? fieldsOf(entry as Fields, DOOR_SPELLING, ignored) : {};
  if (!isCoordinate(fields.x) || !isCoordinate(fields.y)) {
    ignored.push({ what: "an entry without x and y", where: "door" });
    return;
  }
  const gate: GateCell = {
    secret: false,
    lock: "",
    oneWay: NONE,
    x: whole(fields.x as number),
    y: whole(fields.y as number),
  };
  const type = nameOf(fields.type);
  if (type === "exit") {
    dungeon.exits.push({ x: gate.x, y: gate.y });
    return;
  }
  if (type === "door") dungeon.doors.push({ x: gate.x, y: gate.y });
  readGate(type === "door" ? { lock: fields.lock } : fields, gate, dungeon.rooms, "door", ignored);
  if (!isAbsent(fields.oneWay)) gate.oneWay = readDirection(fields.oneWay, gate);
  if (isGated(gate)) dungeon.gates.push(gate);
  else if (isAbsent(fields.type)) ignored.push({ what: "an entry without a type or a lock", where: "door" });
}

function readDirection(given: Json, door: GateCell): int {
  if (isFalse(given) || isEmptyText(given)) return NONE;
  const side = indexInAnyCase(nameOf(given), FACINGS);
  if (side >= 0) return side;
  const choices = "north, east, south or west";
  throw new InputError(`the door at (${door.x}, ${door.y}): "oneWay" is ${choices}, not ${quote(given)}.`);
}
