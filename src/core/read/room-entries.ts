import { plainRoom, type Room, setParts } from "../base/dungeon.ts";
import { field, fieldsOf, fieldsOrNone, type Ignored, type KeySpelling, listOf, oneOrMore } from "../base/fields.ts";
import type { Facing } from "../base/geometry.ts";
import { type Cell, FACINGS, type Rect } from "../base/geometry.ts";
import { lowerCase } from "../base/letter-case.ts";
import { indexInAnyCase } from "../base/names.ts";
import { NONE } from "../base/numbers.ts";
import { isFiniteNumber, quote, trimmed } from "../base/text.ts";
import {
  type Fields,
  InputError,
  type int,
  isAbsent,
  isFlag,
  isNumber,
  isObject,
  isText,
  isWhole,
  type Json,
  numberText,
  whole,
  withTextKeys,
} from "../runtime.ts";

const MAX_COORDINATE = 1_000_000_000;

const ROOM_SPELLING: KeySpelling = {
  where: "room",
  usual: ["id", "x", "y", "width", "height", "type", "values", "keys", "parts", "bounds", "neighbours", "z", "storeys"],
  others: ["rect", "neighbors"],
  meanings: ["bounds", "neighbours"],
};

const RECT_KEYS: string[] = ["x", "y", "width", "height"];

export function isId(value: Json): boolean {
  return isNumber(value) || isText(value);
}

/** An id as text, so that the number 1 and the text "1" are the same. */
function idText(id: Json): string {
  return isText(id) ? (id as string) : numberText(id as number);
}

/** A type or a key, which a serialiser may write as a number. Empty for anything else. */
export function writtenName(value: Json): string {
  return isId(value) ? trimmed(idText(value)) : "";
}

/** A type or a key in the form in which names are compared. */
export function nameOf(value: Json): string {
  return isId(value) ? lowerCase(writtenName(value)) : "";
}

export function isCoordinate(value: Json): boolean {
  return isWhole(value) && Math.abs(value as number) <= MAX_COORDINATE;
}

/** A cell such as { "x": 4, "y": 2 }, as a list of one. It is empty for any other value. */
export function readCell(given: Json): Cell[] {
  const fields = fieldsOrNone(given);
  const x = field(fields, "x");
  const y = field(fields, "y");
  if (!isCoordinate(x) || !isCoordinate(y)) return [];
  return [{ x: whole(x as number), y: whole(y as number) }];
}

/** The side that a text names, in any letter case. `key` is what has it, as in 'the door at (4, 2): "side"'. */
export function readSide(given: Json, key: string): int {
  const side = sideNamed(given);
  if (side === NONE) throw new InputError(`${key} is north, east, south or west, not ${quote(given)}.`);
  return side;
}

/** Whether a door's entry puts it on an edge. A serialiser writes "" for a side that was never set. */
export function hasSide(entry: Json): boolean {
  const side = field(fieldsOrNone(entry), "side");
  return !isAbsent(side) && !isEmptyText(side);
}

/** The side that a text names, in full or by its initial, or NONE for any other value. */
export function sideNamed(given: Json): int {
  if (!isText(given)) return NONE;
  const exact = FACINGS.indexOf(given as Facing);
  if (exact >= 0) return exact;
  const name = nameOf(given);
  return name.length === 1 ? "nesw".indexOf(name) : indexInAnyCase(name, FACINGS);
}

/** A room's list of neighbours, as it was written. */
export interface Neighbours {
  room: int;
  list: Json;
}

export function readRoom(entry: Json, index: int, neighbours: Neighbours[], ignored: Ignored[]): Room {
  const fields: Fields = isObject(entry) ? fieldsOf(entry as Fields, ROOM_SPELLING, ignored) : {};
  const { id, type, bounds, parts, values, keys } = fields;
  if (!isId(id)) throw new InputError(`entry ${index + 1} of "rooms" needs an "id", a string or a number.`);
  const room = plainRoom(id, 0, 0, 0, 0);
  room.entry = fields;
  if (!isAbsent(type)) {
    if (!isId(type))
      throw new InputError(`room ${quote(id)} has the type ${quote(type)}; write it as text, such as "shop".`);
    room.type = nameOf(type);
  }
  if (!isAbsent(fields.neighbours)) neighbours.push({ room: index, list: fields.neighbours });
  if (isAbsent(parts)) {
    let written = fields;
    if (isAbsent(fields.width) && !isAbsent(bounds)) {
      if (!isObject(bounds))
        throw new InputError(
          `room ${quote(id)} has the bounds ${quote(bounds)}. A rectangle needs x, y, width and height.`,
        );
      written = bounds as Fields;
    }
    if (!readRect(written, room) && !isNoRect(written)) throw new InputError(`room ${quote(id)} ${rectFlaw(written)}`);
  } else readParts(parts, room);
  if (!isAbsent(values)) room.values = readRoomValues(values, id);
  if (!isAbsent(keys)) room.keys = readKeys(keys, `room ${quote(id)}: "keys"`);
  return room;
}

function readParts(given: Json, room: Room): void {
  const parts: Rect[] = [];
  for (const entry of listOf(given, 'a room\'s "parts"')) {
    const part: Rect = { x: 0, y: 0, width: 0, height: 0 };
    if (!isObject(entry) || !readRect(entry as Fields, part))
      throw new InputError(`room ${quote(room.id)}, part ${parts.length + 1} ${rectFlaw(entry)}`);
    parts.push(part);
  }
  setParts(room, parts);
}

/** Fills in `rect`, and returns true, if the fields make a valid rectangle. */
export function readRect(fields: Fields, rect: Rect): boolean {
  let { x, y, width, height } = fields;
  if (isAbsent(x) || isAbsent(y) || isAbsent(width) || isAbsent(height)) {
    x = field(fields, "x");
    y = field(fields, "y");
    width = field(fields, "width");
    height = field(fields, "height");
  }
  if (!isWhole(x) || !isWhole(y) || !isWhole(width) || !isWhole(height)) return false;
  const across = width as number;
  const down = height as number;
  const farthest = Math.max(Math.abs(x as number), Math.abs(y as number));
  if (across < 1 || down < 1 || Math.max(farthest, Math.max(across, down)) > MAX_COORDINATE) return false;
  rect.x = whole(x as number);
  rect.y = whole(y as number);
  rect.width = whole(across);
  rect.height = whole(down);
  return true;
}

/** Whether the fields give no rectangle. A serialiser writes zeros, or the like, for the one that a plain graph does not have. */
function isNoRect(fields: Fields): boolean {
  for (const key of RECT_KEYS) {
    const value = field(fields, key);
    const isZero = isNumber(value) && (value as number) === 0;
    if (!isAbsent(value) && !isZero && !isEmptyText(value) && !isFalse(value)) return false;
  }
  return true;
}

export function isEmptyText(value: Json): boolean {
  return isText(value) && (value as string) === "";
}

export function isFalse(value: Json): boolean {
  return isFlag(value) && !(value as boolean);
}

/** Why `readRect` refuses an entry. */
export function rectFlaw(entry: Json): string {
  const fields = fieldsOrNone(entry);
  for (const key of RECT_KEYS) {
    const value = field(fields, key);
    if (isAbsent(value)) return `has no "${key}". A rectangle needs x, y, width and height.`;
    if (!isCoordinate(value))
      return `has ${key} ${quote(value)}; it must be a whole number of cells, within a billion.`;
  }
  const size = `${quote(field(fields, "width"))} by ${quote(field(fields, "height"))}`;
  return `is ${size} cells; each side must be at least 1.`;
}

export function readKeys(given: Json, where: string): string[] {
  const keys: string[] = [];
  for (const key of oneOrMore(given)) {
    if (!isId(key)) throw new InputError(`${where} must be a list of names, such as ["red"].`);
    if (nameOf(key) !== "") keys.push(nameOf(key));
  }
  return keys;
}

/** Adds the numbers and flags of an object to the `values`. Returns the names of its other fields. */
function addValues(given: Json, values: Map<string, number>): string[] {
  const fields = withTextKeys(given as Fields);
  const others: string[] = [];
  for (const name in fields) {
    const value = fields[name];
    if (isFiniteNumber(value)) values.set(lowerCase(name), value as number);
    else if (isFlag(value)) values.set(lowerCase(name), (value as boolean) ? 1 : 0);
    else if (!isAbsent(value)) others.push(name);
  }
  return others;
}

const VALUES_EXAMPLE = '"values" must be an object, such as {"danger": 2}.';

function readRoomValues(given: Json, id: Json): Map<string, number> {
  if (!isObject(given)) throw new InputError(`room ${quote(id)}: ${VALUES_EXAMPLE}`);
  const values: Map<string, number> = new Map();
  const others = addValues(given, values);
  if (others.length === 0) return values;
  const value = withTextKeys(given as Fields)[others[0]];
  throw new InputError(`room ${quote(id)}: the value ${quote(others[0])} must be a number, not ${quote(value)}.`);
}

/** A map's values. Those that are no numbers are ignored, since a game may keep its theme or its name there. */
export function readMapValues(given: Json, ignored: Ignored[]): Map<string, number> {
  if (!isObject(given)) throw new InputError(`the map's ${VALUES_EXAMPLE}`);
  const values: Map<string, number> = new Map();
  for (const name of addValues(given, values)) ignored.push({ what: `values.${name}`, where: "map" });
  return values;
}

/** The rooms, to be looked up by id. */
export interface RoomIndex {
  rooms: Room[];
  /** Most generators number their rooms in order, which needs no table. */
  numbered: boolean;
  byId: Map<string, int>;
}

export function indexRooms(rooms: Room[]): RoomIndex {
  const index: RoomIndex = { rooms, numbered: true, byId: new Map() };
  for (let room = 0; room < rooms.length; room++) {
    const { id } = rooms[room];
    if (isNumber(id) && (id as number) === room) continue;
    index.numbered = false;
    tableIds(index);
    break;
  }
  return index;
}

function tableIds(index: RoomIndex): void {
  const { rooms, byId } = index;
  for (let room = 0; room < rooms.length; room++) {
    byId.set(idText(rooms[room].id), room);
    if (byId.size <= room) throw new InputError(`two rooms have the id ${quote(rooms[room].id)}. Give each its own.`);
  }
}

export function findRoom(index: RoomIndex, id: Json): int {
  if (index.numbered && isWhole(id)) {
    const room = id as number;
    return room >= 0 && room < index.rooms.length ? whole(room) : NONE;
  }
  if (!isId(id)) return NONE;
  if (index.byId.size === 0) tableIds(index);
  return index.byId.get(idText(id)) ?? NONE;
}
