import { InputError, quote } from "../base/errors.ts";
import { type Fields, field, isObject } from "../base/fields.ts";
import { type Corridor, type Dungeon, MAX_ROOMS, type Rect, type Room } from "./dungeon.ts";
import { fromWatabou } from "./watabou.ts";

const MAX_COORDINATE = 1_000_000_000;

/** Checks parsed JSON, native or Watabou, and brings it into the one form that the rest of the code reads. */
export function readDungeon(json: unknown): Dungeon {
  if (json === null) throw new InputError("the generator failed to make this map (null).");
  if (!isObject(json)) throw new InputError(`a map is a JSON object with "start" and "rooms", not ${quote(json)}.`);
  const listed = json.rooms ?? field(json, "rooms");
  const rects = listed === undefined && field(json, "rects");
  if (Array.isArray(rects)) return readDungeon(fromWatabou(rects));
  if (!Array.isArray(listed) || listed.length === 0) {
    throw new InputError('the map needs "rooms", a list of at least one room.');
  }
  if (listed.length > MAX_ROOMS) throw new InputError(`the map has ${listed.length} rooms; the limit is 10,000.`);

  const rooms = listed.map(readRoom);
  const find = roomFinder(rooms);
  const startId = json.start ?? field(json, "start");
  if (startId === undefined) throw new InputError('the map has no "start". Give the id of the room where play begins.');
  const start = find(startId);
  if (start === undefined) throw new InputError(`"start" is room ${quote(startId)}, which the map does not have.`);

  const corridors = list(json.corridors ?? field(json, "corridors"), '"corridors"').map((entry, index) =>
    readCorridor(entry, index + 1, find),
  );
  const tiles = readTiles(json.tiles ?? field(json, "tiles"));
  const bare = rooms.find((room) => room.width === 0);
  if (bare && (tiles || rooms.some((room) => room.width > 0) || corridors.some((c) => c.segments.length > 0))) {
    throw new InputError(
      `room ${quote(bare.id)} needs x, y, width and height, because the rest of the map has geometry.`,
    );
  }
  return { start, rooms, corridors, tiles };
}

function list(value: unknown, name: string): unknown[] {
  if (value === undefined) return [];
  if (!Array.isArray(value)) throw new InputError(`${name} must be a list, not ${quote(value)}.`);
  return value;
}

const isId = (value: unknown): value is string | number => typeof value === "string" || typeof value === "number";

/** Looks rooms up by id. The number 1 and the text "1" are the same room. */
function roomFinder(rooms: Room[]): (id: unknown) => number | undefined {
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

function readRoom(entry: unknown, index: number): Room {
  const id = isObject(entry) ? (entry.id ?? field(entry, "id")) : undefined;
  if (!isObject(entry) || !isId(id)) {
    throw new InputError(`entry ${index + 1} of "rooms" needs an "id", a string or a number.`);
  }
  const type = entry.type ?? field(entry, "type");
  if (type !== undefined && typeof type !== "string") {
    throw new InputError(`room ${quote(id)} has the type ${quote(type)}; write it as text, such as "shop".`);
  }
  const rect = readRect(entry);
  const flaw = (rect.x ?? rect.y ?? rect.width ?? rect.height) === undefined ? undefined : rectFlaw(rect);
  if (flaw) throw new InputError(`room ${quote(id)} ${flaw}`);
  return {
    id,
    x: rect.x ?? 0,
    y: rect.y ?? 0,
    width: rect.width ?? 0,
    height: rect.height ?? 0,
    type: type?.trim().toLowerCase() || undefined,
    values: readValues(entry.values ?? field(entry, "values"), id),
  };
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

const isCoordinate = (value: number) => Number.isInteger(value) && Math.abs(value) <= MAX_COORDINATE;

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

function readCorridor(entry: unknown, number: number, find: (id: unknown) => number | undefined): Corridor {
  if (!isObject(entry)) throw new InputError(`corridor ${number} must be an object, not ${quote(entry)}.`);
  const end = (id: unknown) => {
    const room = find(id);
    // Unity's serialiser writes an absent string as "".
    if (room !== undefined || id === undefined || id === "") return room;
    throw new InputError(`corridor ${number} leads to room ${quote(id)}, which the map does not have.`);
  };
  const from = end(entry.from ?? field(entry, "from"));
  const to = end(entry.to ?? field(entry, "to"));
  const segments = list(entry.segments ?? field(entry, "segments"), 'a corridor\'s "segments"').map(
    (segment, index) => {
      const rect = readRect(isObject(segment) ? segment : {});
      const flaw = rectFlaw(rect);
      if (flaw) throw new InputError(`corridor ${number}, segment ${index + 1} ${flaw}`);
      return rect;
    },
  );
  if (segments.length === 0 && (from === undefined || to === undefined)) {
    throw new InputError(`corridor ${number} needs "segments", or both "from" and "to".`);
  }
  return { from, to, segments };
}

const WIDE_CHARACTER = /[\u{10000}-\u{10ffff}]/gu;

function readTiles(value: unknown): string[] | undefined {
  const rows = list(value, '"tiles"').map((row, index) => {
    if (typeof row !== "string") throw new InputError(`row ${index + 1} of "tiles" must be text, such as "##..#".`);
    // A row split off a Windows text keeps its carriage return, and an emoji takes two string positions but one cell.
    return row.trimEnd().replace(WIDE_CHARACTER, ".");
  });
  return rows.length > 0 ? rows : undefined;
}
