import { mix } from "../base/hash.ts";
import { numberInFile, seedOf } from "../base/map-id.ts";
import { factOf, lackOf, SKIPPABLE } from "../core/facts/facts.ts";
import { holdsExit } from "../core/facts/skippable.ts";
import { leastCostAmong } from "../core/final-room/apply-rule.ts";
import { beginFinalRoomSearch } from "../core/final-room/search.ts";
import { FULL_LOSS } from "../core/preset/goals.ts";
import { bucketFor, type Rules } from "../core/preset/parsed-preset.ts";
import { dominates } from "../core/survey/dominators.ts";
import { tinyRooms } from "../core/survey/room-drawbacks.ts";
import type { Survey } from "../core/survey/survey.ts";
import type { Preset } from "../level/preset.ts";
import { surveyUnder } from "../level/survey-for-tuning.ts";

// What a table records beside its facts, so that advice can be given later.

export const GUARDING_GOAL = "guards <= 2";

/** A change to a study whose gain is measured: choosing the start, or letting the final room guard closets and exits. */
export type WhatIf = "anyStart" | "guarding";

/** Advice takes several surveys a map, so it goes by a sample: one in so many generated maps, and the first in each file. */
export interface AdviceSample {
  oneIn: number;
  /** The study's preset with each change that it lacks. */
  whatIfs: Partial<Record<WhatIf, Preset>>;
}

export const MAPS_IN_SAMPLE = 1000;
const FIRST_IN_FILE = 2500;
const MOST_ROOMS = 200;

export function isInSample({ oneIn }: AdviceSample, id: number, isFromFile: boolean, map: Survey | undefined): boolean {
  if (map && map.dungeon.rooms.length > MOST_ROOMS) return false;
  return isFromFile ? numberInFile(id) <= FIRST_IN_FILE : mix(~seedOf(id)) % oneIn === 0;
}

/** A map's loss under the rules of a what-if's preset. */
export function whatIfLoss(whatIf: WhatIf, rules: Rules, given: Survey | undefined): number {
  if (!given) return FULL_LOSS;
  const map = surveyUnder(given, rules);
  const search = beginFinalRoomSearch(map, rules, bucketFor(rules, map.dungeon.rooms.length));
  if (whatIf === "guarding") search.candidateRooms = guardingLittle(map, search.candidateRooms);
  return Math.min(FULL_LOSS, leastCostAmong(search));
}

/** Keeps the rooms that have nothing behind them but closets and exits. */
function guardingLittle({ layout, dominators, routes }: Survey, rooms: number[]): number[] {
  const tiny = layout.geometry ? tinyRooms(layout) : [];
  const little = routes.order.filter((room) => tiny.includes(room) || holdsExit(layout, room));
  const littleBehind = (final: number) => little.filter((room) => room !== final && dominates(dominators, final, room));
  return rooms.filter((room) => dominators.guards[room] === littleBehind(room).length);
}

/** The bits of a room's entry in a table's `letdowns`. Every room of a map in the sample has `sampled`. */
export const LETDOWN_BITS = { sampled: 1, "far-on-foot": 2, "near-on-foot": 4, skippable: 8 };

/** For each of some rooms, the letdowns of the level in which it is final. */
export function letdownsOn(map: Survey, finals: number[]): number[] {
  const walks = lackOf(map, ["walkShare"]) ? undefined : factOf(map, "walkShare");
  const [depths, skippable] = ["depthShare", SKIPPABLE].map((fact) => factOf(map, fact));
  const onFoot = (final: number) => {
    if (!walks) return 0;
    if (walks[final] >= 0.5) return LETDOWN_BITS["far-on-foot"];
    return depths[final] >= 0.5 ? LETDOWN_BITS["near-on-foot"] : 0;
  };
  return finals.map((final) => LETDOWN_BITS.sampled | onFoot(final) | (skippable[final] * LETDOWN_BITS.skippable));
}
