import { InputError } from "../base/errors.ts";
import { field, isObject } from "../base/fields.ts";
import type { DungeonFile, Rect } from "./dungeon.ts";

/** Watabou's One Page Dungeon lists rooms, corridors and door cells together; only their size tells them apart. */
export function fromWatabou(rects: unknown[]): DungeonFile {
  const rooms: DungeonFile["rooms"] = [];
  const segments: Rect[] = [];
  rects.forEach((entry, id) => {
    const [x, y, width, height, ending] = ["x", "y", "w", "h", "ending"].map((key) =>
      isObject(entry) ? field(entry, key) : undefined,
    );
    const rect = { x, y, width, height } as Rect;
    if (!Object.values(rect).every(Number.isInteger)) {
      throw new InputError(`entry ${id + 1} of "rects" needs whole numbers for x, y, w and h.`);
    }
    if (id === 0 || (rect.width > 1 && rect.height > 1))
      rooms.push({ id, ...rect, type: ending ? "final" : undefined });
    else segments.push(rect);
  });
  return { start: 0, rooms, corridors: segments.length > 0 ? [{ segments }] : [] };
}
