import type { Rect } from "../core/base/dungeon.ts";
import { field, fieldsOf, type Ignored, listOf, type Spelling } from "../core/base/fields.ts";
import { type Fields, InputError, isObject } from "../core/runtime.ts";
import type { DungeonFile } from "./file.ts";

const WATABOU_SPELLING: Spelling = {
  where: "map",
  usual: ["rects", "doors", "version", "title", "story", "notes"],
  others: [],
  meanings: [],
};

/** The others are ordinary doors. */
const DOOR_TYPES = new Map([
  [3, "exit"],
  [6, "secret"],
  [8, "exit"],
]);

/** Watabou's One Page Dungeon lists rooms, corridors and door cells together; only their size tells them apart. */
export function fromWatabou(json: Fields, ignored: Ignored[]): DungeonFile {
  const { rects, doors } = fieldsOf(json, WATABOU_SPELLING, ignored);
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
    if (isObject(entry) && field(entry, "rotunda")) ignored.push({ what: "rotunda", where: "room" });
    if (id === 0 || (rect.width > 1 && rect.height > 1))
      rooms.push({ id, ...rect, ...(ending ? { type: "final" } : {}) });
    else segments.push(rect);
  });
  const marked = listOf(doors, '"doors"').flatMap((door) => {
    const numberAt = (key: string) => (isObject(door) ? field(door, key) : undefined) as number;
    const type = DOOR_TYPES.get(numberAt("type"));
    return type ? { x: numberAt("x"), y: numberAt("y"), type } : [];
  });
  return { start: 0, rooms, corridors: segments.length > 0 ? [{ segments }] : [], doors: marked };
}
