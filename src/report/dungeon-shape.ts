import { about } from "../advice/which-maps.ts";
import { wholePercent } from "../base/wording.ts";
import { changeOf } from "../measure/drift.ts";

// Which changes in the facts of the whole map are worth telling.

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
