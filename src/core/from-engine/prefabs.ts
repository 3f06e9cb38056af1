import type { CellEdge } from "../base/dungeon.ts";
import { edgeAlong } from "../base/dungeon.ts";
import { field, fieldsOrNone, flagOf, keysOf, listOf, oneOrMore } from "../base/fields.ts";
import type { Cell } from "../base/geometry.ts";
import { EAST_OF, FACINGS, SOUTH_OF } from "../base/geometry.ts";
import { isSameName, lowerCase } from "../base/letter-case.ts";
import { indexInAnyCase } from "../base/names.ts";
import { isDecimal, quote, textOf, trimmed } from "../base/text.ts";
import { WIDEST_RUN } from "../read/door-entries.ts";
import { isEmptyText, isFalse, nameOf, readCell, readRoom, readSide, sideNamed } from "../read/room-entries.ts";
import type { Fields, int, Json } from "../runtime.ts";
import {
  charactersOf,
  InputError,
  isAbsent,
  isList,
  isObject,
  isText,
  isWhole,
  numberFrom,
  whole,
} from "../runtime.ts";
import { hasZ, mentionsStoreys, storeyOf, storeysOfRoom } from "../storeys/storey-of.ts";

// Prefabs each bring their own sockets, so a door needs one from both sides. Screens are prefabs of one cell.

/** A map's rooms and sockets, as they are gathered. */
interface Prefabs {
  rooms: Json[];
  sockets: Fields[];
  /** Each edge that has a socket, as seen from the cell inside. */
  open: Set<string>;
}

function edgeName(edge: CellEdge, z: int): string {
  return `${edge.x} ${edge.y} ${z} ${edge.side}`;
}

/** The edges of a socket whose fields are checked. */
function edgesOfSocket(socket: Fields): CellEdge[] {
  const edges: CellEdge[] = [];
  const width = isWhole(socket.width) ? Math.min(whole(socket.width as number), WIDEST_RUN) : 1;
  for (let at = 0; at < Math.max(1, width); at++)
    edges.push(edgeAlong(whole(socket.x as number), whole(socket.y as number), sideNamed(socket.side), at));
  return edges;
}

function addSocket(prefabs: Prefabs, socket: Fields): void {
  const z = storeyOf(socket, 0);
  prefabs.sockets.push(socket);
  for (const edge of edgesOfSocket(socket)) prefabs.open.add(edgeName(edge, z));
}

/** Every socket is a door, and one that meets no other has a wall as well, so that it comes back sealed. */
function mapWithSockets(prefabs: Prefabs, start: Json): Fields {
  const doors: Json[] = [];
  const walls: Json[] = [];
  for (const socket of prefabs.sockets) {
    doors.push(socket);
    if (nameOf(socket.type) === "exit") continue;
    const z = storeyOf(socket, 0);
    for (const edge of edgesOfSocket(socket)) {
      const { x, y, side } = edge;
      if (prefabs.open.has(edgeName({ x: x + EAST_OF[side], y: y + SOUTH_OF[side], side: side ^ 2 }, z))) continue;
      const wall: Fields = { x, y, side: FACINGS[side] };
      if (hasZ(socket)) wall.z = z;
      walls.push(wall);
    }
  }
  const map: Fields = { thinWalls: true, rooms: prefabs.rooms, doors, walls };
  if (!isAbsent(start)) map.start = start;
  return map;
}

/** A copy of some fields without one of them, and with the keys of a cell in lower case. */
function fieldsBut(given: Fields, leftOut: string): Fields {
  const fields: Fields = {};
  for (const key in given) {
    const usual = indexInAnyCase(key, PLACE_KEYS);
    if (!isSameName(key, leftOut) && !isAbsent(given[key])) fields[usual < 0 ? key : PLACE_KEYS[usual]] = given[key];
  }
  return fields;
}

const PLACE_KEYS: string[] = ["id", "x", "y", "z", "side", "width", "type"];

/** A map of rooms that each list their "sockets": doors whose cells count from the room's north-west corner and its lowest storey. */
export function mapOfPrefabs(boxes: Json, start: Json): Fields {
  const prefabs: Prefabs = { rooms: [], sockets: [], open: new Set() };
  for (const box of listOf(boxes, "the prefabs")) {
    const entry = fieldsBut(fieldsOrNone(box), "sockets");
    if (isAbsent(entry.id)) entry.id = prefabs.rooms.length;
    const room = readRoom(entry, prefabs.rooms.length, [], []);
    if (room.width === 0) throw new InputError(`room ${quote(room.id)} needs x, y, width and height.`);
    const lowest = storeysOfRoom(room)[0].z;
    const hasStoreys = mentionsStoreys(room);
    prefabs.rooms.push(entry);
    for (const given of oneOrMore(field(box as Fields, "sockets"))) {
      const cell = readCell(given);
      if (cell.length === 0)
        throw new InputError(
          `room ${quote(room.id)}: a socket is like { "x": 0, "y": 2, "side": "west" }, not ${quote(given)}.`,
        );
      const socket = fieldsBut(given as Fields, "");
      socket.x = room.x + cell[0].x;
      socket.y = room.y + cell[0].y;
      if (hasStoreys) socket.z = lowest + storeyOf(given, 0);
      socket.side = FACINGS[readSide(socket.side, `room ${quote(room.id)}: a socket's "side"`)];
      addSocket(prefabs, socket);
    }
  }
  return mapWithSockets(prefabs, start);
}

/** By side: the letters that stand for it. */
const SIDE_LETTERS: string[] = ["nut", "er", "sdb", "wl"];

/** The sides that some letters name, in their order. Empty if one names none. */
function sidesOfLetters(text: string): int[] {
  const sides: int[] = [];
  for (const letter of charactersOf(lowerCase(trimmed(text)))) {
    const before = sides.length;
    for (let side = 0; side < 4; side++)
      if (SIDE_LETTERS[side].includes(letter) && !sides.includes(side)) sides.push(side);
    if (sides.length === before) return [];
  }
  return sides;
}

function readOrderOfSides(given: Json): int[] {
  if (isAbsent(given) || isEmptyText(given)) return [0, 1, 2, 3];
  const order = sidesOfLetters(textOf(given));
  if (order.length === 4) return order;
  throw new InputError(
    `"sides" names all four in the order of their bits, like "NESW" or "UDLR", not ${quote(given)}.`,
  );
}

/** The open sides of a screen: letters, a bit mask, or a flag for each. `order` has the side of each bit or flag. */
function readOpenSides(given: Json, order: int[], x: int, y: int): int[] {
  const sides: int[] = [];
  if (isAbsent(given) || isFalse(given) || (isText(given) && trimmed(given as string) === "")) return sides;
  const mask: Json =
    isText(given) && isDecimal(trimmed(given as string)) ? numberFrom(trimmed(given as string)) : given;
  if (isWhole(mask) && (mask as number) >= 0 && (mask as number) < 16) {
    const bits: int[] = [1, 2, 4, 8];
    for (let bit = 0; bit < 4; bit++) if ((whole(mask as number) & bits[bit]) !== 0) sides.push(order[bit]);
    return sides;
  }
  if (isList(given) && (given as Json[]).length === 4) {
    for (let flag = 0; flag < 4; flag++)
      if (flagOf((given as Json[])[flag], `each side of the screen at (${x}, ${y})`)) sides.push(order[flag]);
    return sides;
  }
  const named = sidesOfLetters(textOf(given));
  if (named.length > 0) return named;
  throw new InputError(
    `the screen at (${x}, ${y}) is ${quote(given)}. Give its open sides as letters, like "NE", or as a bit mask from 0 to 15.`,
  );
}

/** A map of rooms of one cell, each with its x, y and open "sides". `sides` is the order of the bits in a mask. */
export function mapOfScreens(screens: Json, sides: Json, start: Json): Fields {
  const prefabs: Prefabs = { rooms: [], sockets: [], open: new Set() };
  const order = readOrderOfSides(sides);
  for (const screen of listOf(screens, "the screens")) {
    const cell = readCell(screen);
    if (cell.length === 0)
      throw new InputError(`a screen is like { "x": 4, "y": 2, "sides": "NE" }, not ${quote(screen)}.`);
    const { x, y } = cell[0];
    const open = readOpenSides(field(screen as Fields, "sides"), order, x, y);
    const entry = fieldsBut(screen as Fields, "sides");
    // Its cell is free, unless it is named for more than its sides.
    if (open.length === 0 && keysOf(entry).length <= (hasZ(entry) ? 3 : 2)) continue;
    if (isAbsent(entry.id)) entry.id = prefabs.rooms.length;
    entry.width = 1;
    entry.height = 1;
    prefabs.rooms.push(entry);
    for (const side of open) {
      const socket: Fields = { x, y, side: FACINGS[side] };
      if (hasZ(entry)) socket.z = entry.z;
      addSocket(prefabs, socket);
    }
  }
  if (prefabs.rooms.length === 0) throw new InputError("no screen has an open side.");
  return mapWithSockets(prefabs, start);
}

/** What the rooms and doors of screens have taken in. */
const SETTLED_KEYS: string[] = ["screens", "sides", "origin", "thinWalls"];

/** A map's fields, with the rooms, doors and walls that its rows of "screens" stand for. */
export function withScreensAsRooms(fields: Fields, origin: Cell): Fields {
  const screens: Json[] = [];
  const rows = listOf(fields.screens, '"screens"');
  for (let y = 0; y < rows.length; y++) {
    const row = listOf(rows[y], `row ${y + 1} of "screens"`);
    for (let x = 0; x < row.length; x++) {
      const screen: Fields = isObject(row[x]) ? fieldsBut(row[x] as Fields, "") : { sides: row[x] };
      screen.x = origin.x + x;
      screen.y = origin.y + y;
      screens.push(screen);
    }
  }
  const map = mapOfScreens(screens, fields.sides, null);
  for (const key in fields) {
    if (key === "doors" || key === "walls")
      for (const entry of oneOrMore(fields[key])) (map[key] as Json[]).push(entry);
    else if (!SETTLED_KEYS.includes(key)) map[key] = fields[key];
  }
  return map;
}
