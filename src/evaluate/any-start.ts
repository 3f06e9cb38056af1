import { mix } from "../base/hash.ts";
import { numberInFile, seedOf } from "../base/request.ts";
import { leastCost } from "../core/level/narrow.ts";
import { FULL_LOSS } from "../core/preset/goals.ts";
import { bucketFor, rulesOf } from "../core/preset/rules.ts";
import type { Survey } from "../core/survey/survey.ts";
import type { Preset } from "../level/preset.ts";
import { surveyUnder } from "../level/survey.ts";
import { average } from "./statistics.ts";
import type { Tally } from "./tally.ts";

// What choosing the start would gain in a study that does not. It takes several surveys a map, so only some are tried.

export const MAPS_TO_TRY = 1000;
const FIRST_IN_FILE = 2500;
const MOST_ROOMS = 200;

/** Returns the function that gives a map's loss under a preset that chooses the start, or NaN if it is not tried. */
export function anyStartLoss(preset: Preset, oneIn: number) {
  const rules = rulesOf(preset);
  return (id: number, isFromFile: boolean, map: Survey | undefined): number => {
    if (isFromFile ? numberInFile(id) > FIRST_IN_FILE : mix(~seedOf(id)) % oneIn > 0) return Number.NaN;
    if (!map) return FULL_LOSS;
    const { length } = map.dungeon.rooms;
    if (length > MOST_ROOMS) return Number.NaN;
    return Math.min(FULL_LOSS, leastCost(surveyUnder(map, rules), rules, bucketFor(rules, length)));
  };
}

/** The loss that would be left, where that is worth a word. It takes a tally of each source. */
export function lossWithAnyStart(tallies: Tally[]): number | undefined {
  const tried = tallies.filter(({ maps }) => maps > 0);
  const left = average(tried.map(({ loss, anyStart }) => loss.mean * (1 - (anyStart.saved / anyStart.lost || 0))));
  const now = average(tried.map(({ loss }) => loss.mean));
  return now - left >= Math.max(0.01, now / 10) ? left : undefined;
}
