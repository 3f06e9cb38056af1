import {
  type Corridor,
  type Dungeon,
  FORWARD,
  type GateCell,
  isGated,
  NO_CELLS,
  NO_RECTS,
  plainCorridor,
  type Room,
} from "../base/dungeon.ts";
import { field, fieldsOf, flagOf, type Ignored, type KeySpelling, listOf, oneOrMore } from "../base/fields.ts";
import { FACINGS, type Rect } from "../base/geometry.ts";
import { type Lock, lockOf, NO_LOCK } from "../base/lock.ts";
import { indexInAnyCase, nearestName } from "../base/names.ts";
import { NONE } from "../base/numbers.ts";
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
  readCell,
  readRect,
  rectFlaw,
  writtenName,
} from "./room-entries.ts";

// Corridors and doors.

const CORRIDOR_SPELLING: KeySpelling = {
  where: "corridor",
  usual: ["from", "to", "segments", "type", "lock", "oneWay"],
  others: ["roomAId", "roomBId"],
  meanings: ["from", "to"],
};

const DOOR_SPELLING: KeySpelling = {
  where: "door",
  usual: ["x", "y", "type", "lock", "oneWay"],
  others: [],
  meanings: [],
};

/** Whether a type is "secret". Other types are the game's own, and make an ordinary way. `owner` names the door or the corridor. */
function isSecretType(type: Json, owner: string): boolean {
  if (isAbsent(type)) return false;
  if (!isId(type)) throw new InputError(`${owner} has the type ${quote(type)}; write it as text, such as "secret".`);
  const name = nameOf(type);
  if (name !== "secret" && (name.includes("secret") || nearestName(name.slice(0, 8), ["secret"]) !== ""))
    throw new InputError(`${owner} has the type ${quote(type)}. Did you mean "secret"?`);
  return name === "secret";
}

const MOST_KEYS_IN_LOCK = 32;

function readLock(given: Json, rooms: Room[], owner: string): Lock {
  if (isFalse(given)) return NO_LOCK;
  const names: string[] = [];
  for (const key of oneOrMore(given)) {
    if (!isId(key))
      throw new InputError(
        `${owner} has the lock ${quote(given)}. Name its key, as in "red", or all of them: ["red", "blue"].`,
      );
    const name = writtenName(key);
    // A serialiser writes 0 or -1 for a number that was never set.
    const isUnset = isNumber(given) && (name === "0" || name === "-1") && !holdsKey(rooms, name);
    if (name !== "" && !isUnset) names.push(name);
  }
  if (names.length > MOST_KEYS_IN_LOCK)
    throw new InputError(`${owner} has a lock of ${names.length} keys; the limit is ${MOST_KEYS_IN_LOCK}.`);
  return lockOf(names);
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
  const corridor = plainCorridor(from, to, segments);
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
  const { type, lock } = fields;
  if (!isAbsent(lock)) corridor.lock = readLock(lock, index.rooms, `corridor ${place}`);
  if (!isAbsent(type)) {
    corridor.secret = isSecretType(type, `corridor ${place}`);
    if (!corridor.secret && !isEmptyText(type)) ignored.push({ what: `type: ${quote(type)}`, where: "corridor" });
  }
  return corridor;
}

/** Reads an end of a corridor that is not just a room's id. A cell is added to the corridor's `ends`. */
function readEnd(given: Json, place: int, index: RoomIndex, corridor: Corridor): int {
  // Unity's serialiser writes an absent string as "".
  if (isAbsent(given) || isEmptyText(given)) return NONE;
  // A serialiser may write the room out in full.
  const id = isObject(given) ? field(given as Fields, "id") : given;
  if (!isAbsent(id)) {
    if (findRoom(index, id) !== NONE) return findRoom(index, id);
    throw new InputError(`corridor ${place} leads to room ${quote(id)}, which the map does not have.`);
  }
  const cell = readCell(given);
  if (cell.length === 0)
    throw new InputError(`corridor ${place} ends at ${quote(given)}. A cell needs whole numbers for x and y.`);
  corridor.ends = corridor.ends.slice();
  corridor.ends.push(cell[0]);
  return NONE;
}

/** Adds the links that a room's list of neighbours stands for. */
export function linkNeighbours(neighbours: Neighbours, index: RoomIndex, corridors: Corridor[]): void {
  const from = neighbours.room;
  for (const id of listOf(neighbours.list, 'a room\'s "neighbours"')) {
    const to = findRoom(index, id);
    if (to === NONE) {
      const roomId = quote(index.rooms[from].id);
      throw new InputError(`room ${roomId} has the neighbour ${quote(id)}, which the map does not have.`);
    }
    corridors.push(plainCorridor(from, to, NO_RECTS));
  }
}

export function readDoor(entry: Json, dungeon: Dungeon, ignored: Ignored[]): void {
  const fields: Fields = isObject(entry) ? fieldsOf(entry as Fields, DOOR_SPELLING, ignored) : {};
  if (!isCoordinate(fields.x) || !isCoordinate(fields.y)) {
    const example = '[{ "x": 4, "y": 2, "type": "door" }]';
    throw new InputError(
      `"doors" lists cells, like ${example}, not ${quote(entry)}. Rename a list that is the game's own.`,
    );
  }
  const x = whole(fields.x as number);
  const y = whole(fields.y as number);
  const owner = `the door at (${x}, ${y})`;
  const secret = isSecretType(fields.type, owner);
  const lock = readLock(fields.lock, dungeon.rooms, owner);
  const oneWay = readDirection(fields.oneWay, owner);
  const gate: GateCell = { secret, lock, oneWay, x, y };
  const type = nameOf(fields.type);
  if (isGated(gate)) dungeon.gates.push(gate);
  if (type === "exit") {
    if (isGated(gate))
      throw new InputError(
        `the exit at (${x}, ${y}) cannot be locked or one-way. Put a door that is so in front of it.`,
      );
    dungeon.exits.push({ x, y });
  } else if (type === "door") dungeon.doors.push({ x, y });
  else if (type !== "" && !secret) ignored.push({ what: `type: ${quote(fields.type)}`, where: "door" });
  else if (!isGated(gate)) ignored.push({ what: "an entry without a type or a lock", where: "door" });
}

function readDirection(given: Json, owner: string): int {
  if (isAbsent(given) || isFalse(given) || isEmptyText(given)) return NONE;
  const side = indexInAnyCase(nameOf(given), FACINGS);
  if (side >= 0) return side;
  const choices = "north, east, south or west";
  throw new InputError(`${owner}: "oneWay" is ${choices}, not ${quote(given)}.`);
}
