import { field, fieldsOf, type Ignored, type KeySpelling, listOf } from "../core/base/fields.ts";
import { MAX_CELLS, type Rect } from "../core/base/geometry.ts";
import { type Fields, InputError, isObject } from "../core/runtime.ts";
import type { DungeonFile } from "./file.ts";

const WATABOU_SPELLING: KeySpelling = {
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

/** A row at a time, the cells whose middles lie in the ellipse. Its doors are in the middle of its sides. */
function roundParts({ x, y, width, height }: Rect): Rect[] {
  if (width * height > MAX_CELLS) return [{ x, y, width, height }];
  return Array.from({ length: height }, (_, row) => {
    const half = (width / 2) * Math.sqrt(1 - ((2 * row + 1 - height) / height) ** 2);
    const inset = Math.min(Math.floor((width - 1) / 2), Math.max(0, Math.ceil(width / 2 - half - 0.5)));
    return { x: x + inset, y: y + row, width: width - 2 * inset, height: 1 };
  });
}

/** Watabou's One Page Dungeon lists rooms, corridors and door cells together; only their size tells them apart. */
export function fromWatabou(json: Fields, ignored: Ignored[]): DungeonFile {
  const { rects, doors } = fieldsOf(json, WATABOU_SPELLING, ignored);
  const rooms: NonNullable<DungeonFile["rooms"]> = [];
  const segments: Rect[] = [];
  listOf(rects, '"rects"').forEach((entry, id) => {
    const [x, y, width, height, ending, rotunda] = ["x", "y", "w", "h", "ending", "rotunda"].map((key) =>
      isObject(entry) ? field(entry, key) : undefined,
    );
    const rect = { x, y, width, height } as Rect;
    if (!Object.values(rect).every(Number.isInteger)) {
      throw new InputError(`entry ${id + 1} of "rects" needs whole numbers for x, y, w and h.`);
    }
    if (id === 0 || (rect.width > 1 && rect.height > 1))
      rooms.push({
        id,
        ...rect,
        ...(rotunda ? { parts: roundParts(rect) } : {}),
        ...(ending ? { type: "final" } : {}),
      });
    else segments.push(rect);
  });
  const marked = listOf(doors, '"doors"').flatMap((door) => {
    const numberAt = (key: string) => (isObject(door) ? field(door, key) : undefined) as number;
    const type = DOOR_TYPES.get(numberAt("type"));
    return type ? { x: numberAt("x"), y: numberAt("y"), type } : [];
  });
  return { start: 0, rooms, corridors: segments.length > 0 ? [{ segments }] : [], doors: marked };
}
