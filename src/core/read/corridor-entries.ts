import type { Corridor } from "../base/dungeon.ts";
import { FORWARD, NO_CELLS, NO_RECTS, plainCorridor } from "../base/dungeon.ts";
import type { Ignored, KeySpelling } from "../base/fields.ts";
import { field, fieldsOf, fieldsOrNone, flagOf, listOf, oneOrMore } from "../base/fields.ts";
import type { Cell, Rect } from "../base/geometry.ts";
import { NONE } from "../base/numbers.ts";
import type { PanelStack } from "../base/panels.ts";
import { quote } from "../base/text.ts";
import type { Fields, int, Json } from "../runtime.ts";
import { InputError, isAbsent, isObject } from "../runtime.ts";
import { flatCell, flatRect } from "../storeys/flatten.ts";
import { isSecretType, readLock } from "./gate-entries.ts";
import type { Neighbours, RoomIndex } from "./room-entries.ts";
import { findRoom, isEmptyText, readCell, readRect, rectFlaw } from "./room-entries.ts";

const CORRIDOR_SPELLING: KeySpelling = {
  where: "corridor",
  usual: ["from", "to", "segments", "type", "lock", "oneWay"],
  others: ["roomAId", "roomBId"],
  meanings: ["from", "to"],
};

export function readCorridor(
  entry: Json,
  place: int,
  index: RoomIndex,
  stack: PanelStack,
  ignored: Ignored[],
): Corridor {
  if (!isObject(entry)) throw new InputError(`corridor ${place} must be an object, not ${quote(entry)}.`);
  const fields = fieldsOf(entry as Fields, CORRIDOR_SPELLING, ignored);
  const segments: Rect[] = [];
  const from = findRoom(index, fields.from);
  const to = findRoom(index, fields.to);
  const corridor = plainCorridor(from, to, segments);
  if (from === NONE) corridor.from = readEnd(fields.from, place, index, stack, corridor);
  if (to === NONE) corridor.to = readEnd(fields.to, place, index, stack, corridor);
  for (const given of listOf(fields.segments, 'a corridor\'s "segments"')) {
    const segment: Rect = { x: 0, y: 0, width: 0, height: 0 };
    if (!isObject(given) || !readRect(given as Fields, segment))
      throw new InputError(`corridor ${place}, segment ${segments.length + 1} ${rectFlaw(given)}`);
    segments.push(flatRect(stack, segment, given));
  }
  const unnamed = (corridor.from === NONE ? 1 : 0) + (corridor.to === NONE ? 1 : 0);
  if (segments.length > 0) corridor.ends = NO_CELLS;
  else if (unnamed > corridor.ends.length)
    throw new InputError(`corridor ${place} needs "segments", or both "from" and "to".`);
  const { ends } = corridor;
  if (stack.hasStoreys && ends.length === 2 && ends[0].x === ends[1].x && ends[0].y === ends[1].y)
    throw new InputError(`corridor ${place} leads from a cell to itself. Give each end of a staircase its "z".`);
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
function readEnd(given: Json, place: int, index: RoomIndex, stack: PanelStack, corridor: Corridor): int {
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
  corridor.ends.push(flatCell(stack, cell[0], given, 0, `the end of corridor ${place}`));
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

/** The cells at which a map's links end, before its rooms are known. */
export function linkEndsIn(corridors: Json, stack: PanelStack): Cell[] {
  const ends: Cell[] = [];
  for (const entry of oneOrMore(corridors)) {
    const both: Json[] = [field(fieldsOrNone(entry), "from"), field(fieldsOrNone(entry), "to")];
    for (const end of both)
      for (const cell of readCell(end)) ends.push(flatCell(stack, cell, end, 0, "the end of a corridor"));
  }
  return ends;
}
