import {
  type Corridor,
  type Dungeon,
  type GateCell,
  type Gated,
  isGated,
  NO_RECTS,
  NONE,
  type Rect,
  type Room,
} from "../base/dungeon.ts";
import { fieldsOf, type Ignored, listOf, type Spelling } from "../base/fields.ts";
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
  usual: ["from", "to", "segments", "type", "lock"],
  others: ["roomAId", "roomBId"],
  meanings: ["from", "to"],
};

const DOOR_SPELLING: Spelling = { where: "door", usual: ["x", "y", "type", "lock"], others: [], meanings: [] };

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
  const from = findRoom(index, fields.from);
  if (from === NONE) requireNoEnd(fields.from, place);
  const to = findRoom(index, fields.to);
  if (to === NONE) requireNoEnd(fields.to, place);
  const segments: Rect[] = [];
  for (const given of listOf(fields.segments, 'a corridor\'s "segments"')) {
    const segment: Rect = { x: 0, y: 0, width: 0, height: 0 };
    if (!isObject(given) || !readRect(given as Fields, segment))
      throw new InputError(`corridor ${place}, segment ${segments.length + 1} ${rectFlaw(given)}`);
    segments.push(segment);
  }
  if (segments.length === 0 && (from === NONE || to === NONE))
    throw new InputError(`corridor ${place} needs "segments", or both "from" and "to".`);
  const corridor: Corridor = { secret: false, lock: "", from, to, segments };
  if (!isAbsent(fields.type) || !isAbsent(fields.lock)) readGate(fields, corridor, index.rooms, "corridor", ignored);
  return corridor;
}

function requireNoEnd(id: Json, place: int): void {
  // Unity's serialiser writes an absent string as "".
  if (isAbsent(id) || isEmptyText(id)) return;
  throw new InputError(`corridor ${place} leads to room ${quote(id)}, which the map does not have.`);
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
    corridors.push({ secret: false, lock: "", from, to, segments: NO_RECTS });
  }
}

/** Many games list doors in a way of their own, so an entry that is not understood is ignored, and no error. */
export function readDoor(entry: Json, dungeon: Dungeon, ignored: Ignored[]): void {
  const fields: Fields = isObject(entry) ? fieldsOf(entry as Fields, DOOR_SPELLING, ignored) : {};
  if (!isCoordinate(fields.x) || !isCoordinate(fields.y)) {
    ignored.push({ what: "an entry without x and y", where: "door" });
    return;
  }
  const gate: GateCell = { secret: false, lock: "", x: whole(fields.x as number), y: whole(fields.y as number) };
  const type = nameOf(fields.type);
  if (type === "exit") {
    dungeon.exits.push({ x: gate.x, y: gate.y });
    return;
  }
  if (type === "door") dungeon.doors.push({ x: gate.x, y: gate.y });
  readGate(type === "door" ? { lock: fields.lock } : fields, gate, dungeon.rooms, "door", ignored);
  if (isGated(gate)) dungeon.gates.push(gate);
  else if (isAbsent(fields.type)) ignored.push({ what: "an entry without a type or a lock", where: "door" });
}
