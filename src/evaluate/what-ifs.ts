import { mix } from "../base/hash.ts";
import { numberInFile, seedOf } from "../base/request.ts";
import { leastCostAmong } from "../core/level/narrow.ts";
import { beginSelection } from "../core/level/selection.ts";
import { FULL_LOSS } from "../core/preset/goals.ts";
import { bucketFor, rulesOf } from "../core/preset/rules.ts";
import { dominates } from "../core/survey/dominators.ts";
import { tinyRooms } from "../core/survey/drawbacks.ts";
import { holdsExit } from "../core/survey/skippable.ts";
import type { Survey } from "../core/survey/survey.ts";
import type { Preset } from "../level/preset.ts";
import { surveyUnder } from "../level/survey.ts";
import { average } from "./statistics.ts";
import type { Tally } from "./tally.ts";

// What a study would gain by choosing the start, or by letting the final room guard closets and exits.

export type WhatIf = "anyStart" | "guarding";

export const GUARDING_GOAL = "guards <= 2";

/** Advice takes several surveys a map, so it goes by a sample: one in so many generated maps, and the first in each file. */
export interface Advising {
  oneIn: number;
  /** The study's preset with each change that it lacks. */
  whatIfs: Partial<Record<WhatIf, Preset>>;
}

export const MAPS_IN_SAMPLE = 1000;
const FIRST_IN_FILE = 2500;
const MOST_ROOMS = 200;

export function isInSample({ oneIn }: Advising, id: number, isFromFile: boolean, map: Survey | undefined): boolean {
  if (map && map.dungeon.rooms.length > MOST_ROOMS) return false;
  return isFromFile ? numberInFile(id) <= FIRST_IN_FILE : mix(~seedOf(id)) % oneIn === 0;
}

/** Returns the function that gives a map's loss under the preset of a what-if. */
export function whatIfLoss(whatIf: WhatIf, preset: Preset): (map: Survey | undefined) => number {
  const rules = rulesOf(preset);
  return (given) => {
    if (!given) return FULL_LOSS;
    const map = surveyUnder(given, rules);
    const selection = beginSelection(map, rules, bucketFor(rules, map.dungeon.rooms.length));
    if (whatIf === "guarding") selection.candidates = guardingLittle(map, selection.candidates);
    return Math.min(FULL_LOSS, leastCostAmong(selection));
  };
}

/** Those of some rooms that have nothing behind them but closets and exits. */
function guardingLittle({ layout, dominators, routes }: Survey, rooms: number[]): number[] {
  const tiny = layout.geometry ? tinyRooms(layout) : [];
  const little = routes.order.filter((room) => tiny.includes(room) || holdsExit(layout, room));
  const littleBehind = (final: number) => little.filter((room) => room !== final && dominates(dominators, final, room));
  return rooms.filter((room) => dominators.guards[room] === littleBehind(room).length);
}

/** The loss that would be left, where that is worth a word. It takes a tally of each source. */
function lossWith(whatIf: WhatIf, tallies: Tally[]): number | undefined {
  const tried = tallies.filter(({ maps }) => maps > 0);
  const shareSaved = ({ whatIfs }: Tally) => whatIfs[whatIf].saved / whatIfs[whatIf].lost || 0;
  const left = average(tried.map((tally) => tally.loss.mean * (1 - shareSaved(tally))));
  const now = average(tried.map(({ loss }) => loss.mean));
  return now - left >= Math.max(0.01, now / 10) ? left : undefined;
}

/** About what each would leave of the loss, where the study lacks it and would gain. */
export interface WhatIfLosses {
  withAnyStart?: number;
  withGuarding?: number;
}

export const whatIfLossesIn = (tallies: Tally[]): WhatIfLosses => ({
  withAnyStart: lossWith("anyStart", tallies),
  withGuarding: lossWith("guarding", tallies),
});

/** Whether it would save most of the loss, so that no goal need give way. */
export const guardingCures = ({ withGuarding = Infinity }: WhatIfLosses, loss: number): boolean =>
  withGuarding <= loss / 2;
