import { InputError, quote } from "../../base/errors.ts";
import type { Fields } from "../../base/fields.ts";
import { field, isObject } from "../../base/fields.ts";
import type { Rect, Room, RoomId } from "../dungeon.ts";
import { boundingBox } from "../dungeon.ts";
import type { Ignore } from "./keys.ts";
import { fieldsOf, isId, listOf, nameOf } from "./keys.ts";

const MAX_COORDINATE = 1_000_000_000;

const roomFields = fieldsOf("room", {
  ...{ id: [], x: [], y: [], width: [], height: [], bounds: ["rect"], parts: [] },
  ...{ type: [], values: [], keys: [], neighbours: ["neighbors"] },
});

/** `neighbours` takes a room's list of them, if it has one. */
export function readRoom(
  entry: unknown,
  index: number,
  neighbours: Map<number, unknown>,
  ignore: Ignore | undefined,
): Room {
  const fields = isObject(entry) ? roomFields(entry, ignore) : {};
  const { id, type, bounds, parts, values, keys } = fields;
  if (!isId(id)) throw new InputError(`entry ${index + 1} of "rooms" needs an "id", a string or a number.`);
  if (type !== undefined && !isId(type)) {
    throw new InputError(`room ${quote(id)} has the type ${quote(type)}; write it as text, such as "shop".`);
  }
  if (fields.neighbours !== undefined) neighbours.set(index, fields.neighbours);
  const pieces =
    parts === undefined
      ? undefined
      : listOf(parts, 'a room\'s "parts"').map((part, at) =>
          checkedRect(part, () => `room ${quote(id)}, part ${at + 1}`),
        );
  const rect = pieces
    ? boundingBox(pieces)
    : readRect(isObject(bounds) && fields.width === undefined ? bounds : (fields as Fields));
  // A serialiser writes zeros for the rectangle that a plain graph does not have.
  const flaw = rect.x || rect.y || rect.width || rect.height ? rectFlaw(rect) : undefined;
  if (flaw) throw new InputError(`room ${quote(id)} ${flaw}`);
  const room: Room = {
    id,
    x: rect.x || 0,
    y: rect.y || 0,
    width: rect.width || 0,
    height: rect.height || 0,
    type: type === undefined ? undefined : nameOf(type),
    values: readValues(values, id),
  };
  if (pieces && pieces.length > 1) room.parts = pieces;
  if (keys !== undefined) room.keys = readKeys(keys, id);
  return room;
}

function readKeys(keys: unknown, id: RoomId): string[] {
  const all = [keys].flat();
  if (all.every(isId)) return all.flatMap((key) => nameOf(key) ?? []);
  throw new InputError(`room ${quote(id)}: "keys" must be a list of names, such as ["red"].`);
}

export function checkedRect(entry: unknown, name: () => string): Rect {
  const rect = readRect(isObject(entry) ? entry : {});
  const flaw = rectFlaw(rect);
  if (flaw) throw new InputError(`${name()} ${flaw}`);
  return rect;
}

/** Unchecked until `rectFlaw` has passed it. */
function readRect(entry: Fields): Rect {
  return {
    x: entry.x ?? field(entry, "x"),
    y: entry.y ?? field(entry, "y"),
    width: entry.width ?? field(entry, "width"),
    height: entry.height ?? field(entry, "height"),
  } as Rect;
}

export const isCoordinate = (value: number) => Number.isInteger(value) && Math.abs(value) <= MAX_COORDINATE;

function rectFlaw(rect: Rect): string | undefined {
  const { x, y, width, height } = rect;
  if (isCoordinate(x) && isCoordinate(y) && isCoordinate(width) && isCoordinate(height)) {
    return width > 0 && height > 0 ? undefined : `is ${width} by ${height} cells; each side must be at least 1.`;
  }
  const [key, value] = Object.entries(rect).find(([, value]) => !isCoordinate(value)) ?? [];
  if (value === undefined) return `has no "${key}". A rectangle needs x, y, width and height.`;
  return `has ${key} ${quote(value)}; it must be a whole number of cells, within a billion.`;
}

function readValues(values: unknown, id: unknown): Record<string, number> | undefined {
  if (values === undefined) return undefined;
  if (!isObject(values)) throw new InputError(`room ${quote(id)}: "values" must be an object, such as {"danger": 2}.`);
  const given = Object.entries(values).filter(([, value]) => value !== null);
  return Object.fromEntries(
    given.map(([name, value]) => {
      if (typeof value !== "boolean" && !Number.isFinite(value)) {
        throw new InputError(`room ${quote(id)}: the value ${quote(name)} must be a number, not ${quote(value)}.`);
      }
      return [name.toLowerCase(), Number(value)];
    }),
  );
}

export type FindRoom = (id: unknown) => number | undefined;

/** Looks rooms up by id. The number 1 and the text "1" are the same room. */
export function roomFinder(rooms: Room[]): FindRoom {
  // Most generators number their rooms in order, which needs no table.
  if (rooms.every(({ id }, room) => id === room)) {
    return (id) => {
      const room = typeof id === "string" && String(Number(id)) === id ? Number(id) : id;
      return typeof room === "number" && rooms[room] ? Math.abs(room) : undefined;
    };
  }
  const byId = new Map<string, number>();
  rooms.forEach(({ id }, room) => {
    if (byId.set(String(id), room).size <= room) {
      throw new InputError(`two rooms have the id ${quote(id)}. Give each its own.`);
    }
  });
  return (id) => (isId(id) ? byId.get(String(id)) : undefined);
}
