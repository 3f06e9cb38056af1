import type { Room } from "../base/dungeon.ts";
import { field } from "../base/fields.ts";
import type { Rect } from "../base/geometry.ts";
import { shiftedRect } from "../base/geometry.ts";
import { quote } from "../base/text.ts";
import type { Fields, int, Json } from "../runtime.ts";
import { InputError, isAbsent, isObject, isWhole, whole } from "../runtime.ts";
import { addToFootprint, sortedKeysOf } from "./stack-panels.ts";

// Reading a `z`.

const HIGHEST_STOREY = 1_000_000;
const MOST_STOREYS_OF_ROOM = 100;

export function hasZ(entry: Json): boolean {
  return isObject(entry) && !(isAbsent((entry as Fields).z) && isAbsent((entry as Fields).Z));
}

/** The `z` of an entry, or the `usual` one if it has none. */
export function storeyOf(entry: Json, usual: int): int {
  if (!hasZ(entry)) return usual;
  const z = field(entry as Fields, "z");
  if (!isWhole(z) || Math.abs(z as number) > HIGHEST_STOREY)
    throw new InputError(`"z" counts storeys, so it is a whole number within a million. It is not in ${quote(entry)}.`);
  return whole(z as number);
}

/** What a room has on one storey, in the map's own cells. */
export interface RoomStorey {
  z: int;
  rects: Rect[];
}

/** Whether a room's entry says anything of storeys. */
export function mentionsStoreys(room: Room): boolean {
  const { z, storeys, bounds, parts } = room.entry;
  if (isAbsent(z) && isAbsent(storeys) && isAbsent(bounds) && isAbsent(parts)) return false;
  if (!isAbsent(z) || hasZ(bounds)) return true;
  if (heightInStoreys(room) > 1) return true;
  if (!isAbsent(parts)) for (const part of parts as Json[]) if (hasZ(part)) return true;
  return false;
}

function heightInStoreys(room: Room): int {
  const { storeys } = room.entry;
  if (isAbsent(storeys)) return 1;
  if (!isWhole(storeys) || (storeys as number) < 0 || (storeys as number) > MOST_STOREYS_OF_ROOM)
    throw new InputError(`room ${quote(room.id)}: "storeys" is a whole number from 1 to 100, not ${quote(storeys)}.`);
  // A serialiser writes 0 for a number that was never set.
  return Math.max(1, whole(storeys as number));
}

/** A room's storeys, from the lowest up. */
export function storeysOfRoom(room: Room): RoomStorey[] {
  const { entry } = room;
  const lowest = storeyOf(entry.bounds, storeyOf(entry, 0));
  const height = heightInStoreys(room);
  const rects: Rect[] = room.parts.length > 0 ? room.parts : [shiftedRect(room, 0, 0)];
  if (height === 1 && isAbsent(entry.parts)) return [{ z: lowest, rects }];
  const rectsOn: Map<int, Rect[]> = new Map();
  const count = rects.length;
  for (let at = 0; at < count; at++) {
    let first = lowest;
    if (!isAbsent(entry.parts)) first = storeyOf((entry.parts as Json[])[at], lowest);
    for (let z = first; z < first + height; z++) addToFootprint(rectsOn, z, rects[at]);
  }
  const storeys: RoomStorey[] = [];
  for (const storey of sortedKeysOf(rectsOn)) storeys.push({ z: storey, rects: rectsOn.get(storey) as Rect[] });
  return storeys;
}
