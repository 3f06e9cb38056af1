import type { Dungeon } from "../core/base/dungeon.ts";
import { field, type Ignored } from "../core/base/fields.ts";
import { readMap } from "../core/read/read-map.ts";
import { isObject } from "../core/runtime.ts";
import { fromDonjon } from "./donjon.ts";
import type { MapOptions } from "./file.ts";
import { fromWatabou } from "./watabou.ts";

/** Our own format as it is, and another tool's export as the same map in ours. */
export function inOurFormat(json: unknown, ignored: Ignored[] = []): unknown {
  if (!isObject(json) || json.start !== undefined) return json;
  if (isObject(json.cell_bit)) return fromDonjon(json);
  return field(json, "rooms") === undefined && Array.isArray(field(json, "rects")) ? fromWatabou(json, ignored) : json;
}

/** Checks parsed JSON, of any format that we know. What it passes over goes into `ignored`. */
export const readDungeon = (json: unknown, usual: MapOptions = {}, ignored: Ignored[] = []): Dungeon =>
  readMap(inOurFormat(json, ignored), usual, ignored);
