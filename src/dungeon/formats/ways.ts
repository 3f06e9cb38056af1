import { InputError, quote } from "../../base/errors.ts";
import type { Fields } from "../../base/fields.ts";
import { isObject } from "../../base/fields.ts";
import type { Cell, Corridor, Dungeon, Gate, Room } from "../dungeon.ts";
import type { Ignore } from "./keys.ts";
import { fieldsOf, isId, listOf, nameOf } from "./keys.ts";
import type { FindRoom } from "./rooms.ts";
import { checkedRect, isCoordinate } from "./rooms.ts";

// Corridors and doors.

const corridorFields = fieldsOf("corridor", { from: ["roomAId"], to: ["roomBId"], segments: [], type: [], lock: [] });
const doorFields = fieldsOf("door", { x: [], y: [], type: [], lock: [] });

export interface WayContext {
  rooms: Room[];
  find: FindRoom;
  ignore: Ignore | undefined;
}

function readGate(
  type: unknown,
  lock: unknown,
  where: "corridor" | "door",
  { rooms, ignore }: WayContext,
): Gate | undefined {
  const secret = isId(type) && nameOf(type) === "secret";
  if (type !== undefined && type !== "" && !secret) ignore?.(`type: ${quote(type)}`, where);
  if (lock !== undefined && lock !== false && !isId(lock)) ignore?.(`lock: ${quote(lock)}`, where);
  // A serialiser writes 0 or -1 for a number that was never set.
  const unset = (lock === 0 || lock === -1) && !rooms.some(({ keys }) => keys?.includes(String(lock)));
  const name = isId(lock) && !unset ? nameOf(lock) : undefined;
  return secret || name !== undefined ? { secret, lock: name } : undefined;
}

export function readCorridor(entry: unknown, number: number, context: WayContext): Corridor {
  if (!isObject(entry)) throw new InputError(`corridor ${number} must be an object, not ${quote(entry)}.`);
  const fields = corridorFields(entry, context.ignore);
  const end = (id: unknown) => {
    const room = context.find(id);
    // Unity's serialiser writes an absent string as "".
    if (room !== undefined || id === undefined || id === "") return room;
    throw new InputError(`corridor ${number} leads to room ${quote(id)}, which the map does not have.`);
  };
  const [from, to] = [end(fields.from), end(fields.to)];
  const segments = listOf(fields.segments, 'a corridor\'s "segments"').map((segment, at) =>
    checkedRect(segment, () => `corridor ${number}, segment ${at + 1}`),
  );
  if (segments.length === 0 && (from === undefined || to === undefined)) {
    throw new InputError(`corridor ${number} needs "segments", or both "from" and "to".`);
  }
  const gate =
    (fields.type ?? fields.lock) === undefined ? undefined : readGate(fields.type, fields.lock, "corridor", context);
  return gate ? { from, to, segments, gate } : { from, to, segments };
}

/** The links that rooms' lists of neighbours stand for. `lists` are by room. */
export function linksOf(lists: Map<number, unknown>, { rooms, find }: WayContext): Corridor[] {
  return [...lists].flatMap(([from, list]) =>
    listOf(list, 'a room\'s "neighbours"').map((id) => {
      const to = find(id);
      if (to !== undefined) return { from, to, segments: [] };
      throw new InputError(
        `room ${quote(rooms[from].id)} has the neighbour ${quote(id)}, which the map does not have.`,
      );
    }),
  );
}

/** Many games list doors in a way of their own, so an entry that is not understood is ignored, and no error. */
export function readDoors(doors: unknown, context: WayContext): Pick<Dungeon, "gates" | "exits"> {
  const gates: Dungeon["gates"] = [];
  const exits: Cell[] = [];
  for (const entry of Array.isArray(doors) ? doors : [doors]) {
    const { x, y, type, lock } = (isObject(entry) ? doorFields(entry, context.ignore) : {}) as Cell & Fields;
    if (!isCoordinate(x) || !isCoordinate(y)) context.ignore?.("an entry without x and y", "door");
    else if (isId(type) && nameOf(type) === "exit") exits.push({ x, y });
    else {
      const gate = readGate(type, lock, "door", context);
      if (gate) gates.push({ x, y, ...gate });
      else if (type === undefined) context.ignore?.("an entry without a type or a lock", "door");
    }
  }
  return { ...(gates.length > 0 && { gates }), ...(exits.length > 0 && { exits }) };
}
