import type { Ignored } from "../base/fields.ts";
import { oneOrMore } from "../base/fields.ts";
import type { Fields } from "../runtime.ts";
import { isAbsent, isList } from "../runtime.ts";
import { listsEdges } from "./door-entries.ts";
import { isId } from "./room-entries.ts";

// Some of our keys are common words, under which a game may keep something of its own.

/** A map's fields without those that plainly mean something else. They go into `ignored`. */
export function withoutGamesOwn(fields: Fields, ignored: Ignored[]): Fields {
  const { walls, layers, screens, sides, passages } = fields;
  const others: string[] = [];
  const hasFloor = !isAbsent(fields.rooms) || !isAbsent(fields.tiles);
  if (!isAbsent(walls) && !listsEdges(walls)) others.push("walls");
  if (!isAbsent(layers) && hasFloor && (!isAbsent(fields.tiles) || !isList(oneOrMore(layers)[0])))
    others.push("layers");
  if (!isAbsent(screens) && (hasFloor || !isAbsent(layers))) others.push("screens");
  if (!isAbsent(sides) && (isAbsent(screens) || hasFloor)) others.push("sides");
  if (!isAbsent(passages) && !isId(oneOrMore(passages)[0])) others.push("passages");
  if (others.length === 0) return fields;
  const ours: Fields = {};
  for (const key in fields) {
    if (others.includes(key)) ignored.push({ what: key, where: "map" });
    else ours[key] = fields[key];
  }
  return ours;
}
