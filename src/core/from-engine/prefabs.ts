import type { CellEdge } from "../base/dungeon.ts";
import { edgeAlong, NO_RECTS } from "../base/dungeon.ts";
import { field, fieldsOrNone, keysOf, listOf, oneOrMore } from "../base/fields.ts";
import type { Cell } from "../base/geometry.ts";
import { EAST_OF, FACINGS, holdsCell, SOUTH_OF } from "../base/geometry.ts";
import { isSameName } from "../base/letter-case.ts";
import { indexInAnyCase } from "../base/names.ts";
import { NONE } from "../base/numbers.ts";
import { quote } from "../base/text.ts";
import { WIDEST_RUN } from "../read/door-entries.ts";
import { readCell, readRoom, readSide, sideNamed } from "../read/room-entries.ts";
import type { Fields, int, Json } from "../runtime.ts";
import { InputError, isAbsent, isObject, isWhole, whole } from "../runtime.ts";
import type { RoomStorey } from "../storeys/storey-of.ts";
import { hasZ, mentionsStoreys, storeyOf, storeysOfRoom } from "../storeys/storey-of.ts";
import { readOpenSides, readOrderOfSides, saysUpOrDown, sideKeysIn, sideOfNameOrStep } from "./open-sides.ts";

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
    const storeys = storeysOfRoom(room);
    const lowest = storeys[0].z;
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
      let side = sideOfNameOrStep(socket.side);
      if (side === NONE) side = readSide(socket.side, `room ${quote(room.id)}: a socket's "side"`);
      socket.side = FACINGS[side];
      if (!liesOnOuterWall(socket, storeys, lowest + storeyOf(given, 0))) {
        const wayOut = "Count its cell from the room's north-west corner, after any rotation, with y growing south.";
        throw new InputError(`room ${quote(room.id)}: the socket ${quote(given)} is not on its outer wall. ${wayOut}`);
      }
      addSocket(prefabs, socket);
    }
  }
  if (prefabs.sockets.length === 0 && prefabs.rooms.length > 1)
    throw new InputError('no prefab has "sockets", like [{ "x": 0, "y": 2, "side": "west" }].');
  return mapWithSockets(prefabs, start);
}

/** Whether each edge of a socket on storey `z` has its room's floor on the inner side, and none on the outer. */
function liesOnOuterWall(socket: Fields, storeys: RoomStorey[], z: int): boolean {
  let rects = NO_RECTS;
  for (const storey of storeys) if (storey.z === z) rects = storey.rects;
  for (const edge of edgesOfSocket(socket)) {
    const { x, y, side } = edge;
    if (!holdsCell(rects, x, y) || holdsCell(rects, x + EAST_OF[side], y + SOUTH_OF[side])) return false;
  }
  return true;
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
    const entry: Fields = {};
    const fields = fieldsBut(screen as Fields, "sides");
    const flagKeys = sideKeysIn(fields);
    for (const key in fields) if (!flagKeys.includes(key)) entry[key] = fields[key];
    let given = field(screen as Fields, "sides");
    if (isAbsent(given) && flagKeys.length > 0) given = fields;
    const open = readOpenSides(given, order, `the screen at (${x}, ${y})`);
    if (hasZ(entry) && saysUpOrDown(given))
      throw new InputError(
        `the screen at (${x}, ${y}) has a storey, so up or down is unclear. Write north or south, and give stairs as links under "corridors".`,
      );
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
  if (prefabs.sockets.length === 0 && prefabs.rooms.length !== 1)
    throw new InputError('no screen has an open side. Write one as "NE", or as { "sides": "NE", "type": "shop" }.');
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
