import { wholePercent } from "../base/wording.ts";
import { MAP_PREFIX } from "../core/facts/facts.ts";
import { changeOf } from "../measure/drift.ts";
import type { ShapeFigures } from "../result/evidence.ts";
import { about } from "./which-maps.ts";

// Which changes in the facts of the whole map are worth telling, and their words.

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

/** The least share by which a fact must change, in a study that searches no settings. */
const NOTICEABLE = 0.1;

export const movesNoticeably = (before: number, after: number | null): boolean =>
  after !== null && Math.abs(changeOf(before, after)) >= NOTICEABLE;

/** The least change that so many good maps can tell from chance. */
export const changeToTell = (goodMaps: number): number => Math.max(NOTICEABLE, 1.5 / Math.sqrt(goodMaps));

/** Graphs have no areas, and many maps no special rooms. */
export const isEmptyShape = (fact: string, mean: number | undefined): boolean =>
  !mean && ["meanArea", "areaSpread", "specials"].includes(fact);

export function changeText(before: number, after: number): string {
  const share = changeOf(before, after);
  return `${share <= -0.005 ? "-" : "+"}${wholePercent(Math.abs(share))}`;
}

export const discardingText = (where: string, changes: string): string =>
  changes && about(where, `Discarding bad maps changes the levels: ${changes}.`);
