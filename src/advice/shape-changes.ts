import { wholePercent } from "../base/wording.ts";
import { MAP_PREFIX } from "../core/facts/facts.ts";
import { changeOf } from "../measure/drift.ts";
import type { ShapeFigures } from "../result/evidence.ts";

const SHAPE_NAMES: Record<string, string | undefined> = {
  deadEnds: "dead ends",
  deepest: "depth",
  meanArea: "room area",
  areaSpread: "variety in room area",
  specials: "special rooms",
};

/** "room area +19%, depth -12%": the facts of the whole map that change by at least a share, the largest first. */
export function shapeChangesText(dungeon: ShapeFigures[], least: number): string {
  return dungeon
    .map(({ fact, before, after, kept }) => ({ fact, change: changeOf(before, kept ?? after) }))
    .filter(({ change }) => Math.abs(change) >= least)
    .sort((a, b) => Math.abs(b.change) - Math.abs(a.change))
    .map(({ fact, change }) => {
      const name = SHAPE_NAMES[fact] ?? fact.replace(MAP_PREFIX, "");
      return `${name} ${change > 0 ? "+" : "-"}${wholePercent(Math.abs(change))}`;
    })
    .join(", ");
}
