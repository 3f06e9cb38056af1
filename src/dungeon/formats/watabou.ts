import { InputError } from "../../base/errors.ts";
import type { Fields } from "../../base/fields.ts";
import { field, isObject } from "../../base/fields.ts";
import type { DungeonFile, Rect } from "../dungeon.ts";
import type { Ignore } from "./keys.ts";
import { fieldsOf, listOf } from "./keys.ts";

const exportFields = fieldsOf("map", { rects: [], doors: [], version: [], title: [], story: [], notes: [] });

/** The others are ordinary doors. */
const DOOR_TYPES = new Map([
  [3, "exit"],
  [6, "secret"],
  [8, "exit"],
]);

/** Watabou's One Page Dungeon lists rooms, corridors and door cells together; only their size tells them apart. */
export function fromWatabou(json: Fields, ignore: Ignore | undefined): DungeonFile {
  const { rects, doors } = exportFields(json, ignore);
  const rooms: NonNullable<DungeonFile["rooms"]> = [];
  const segments: Rect[] = [];
  listOf(rects, '"rects"').forEach((entry, id) => {
    const [x, y, width, height, ending] = ["x", "y", "w", "h", "ending"].map((key) =>
      isObject(entry) ? field(entry, key) : undefined,
    );
    const rect = { x, y, width, height } as Rect;
    if (!Object.values(rect).every(Number.isInteger)) {
      throw new InputError(`entry ${id + 1} of "rects" needs whole numbers for x, y, w and h.`);
    }
    if (isObject(entry) && field(entry, "rotunda")) ignore?.("rotunda", "room");
    if (id === 0 || (rect.width > 1 && rect.height > 1))
      rooms.push({ id, ...rect, type: ending ? "final" : undefined });
    else segments.push(rect);
  });
  const marked = listOf(doors, '"doors"').flatMap((door) => {
    const [x, y, type] = ["x", "y", "type"].map((key) => (isObject(door) ? field(door, key) : undefined)) as number[];
    return DOOR_TYPES.has(type) ? { x, y, type: DOOR_TYPES.get(type) } : [];
  });
  return { start: 0, rooms, corridors: segments.length > 0 ? [{ segments }] : [], doors: marked };
}
