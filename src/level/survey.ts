import type { Dungeon } from "../core/base/dungeon.ts";
import { UNSTATED } from "../core/base/dungeon.ts";
import { statedStart } from "../core/layout/start.ts";
import { type Choice, choose } from "../core/level/choose.ts";
import { chooseStart } from "../core/level/choose-start.ts";
import type { Rules } from "../core/preset/rules.ts";
import { openLayout, type Survey, surveyFrom } from "../core/survey/survey.ts";

/** From the start that the map gives. A `startless` one may give none, and then has its first room. */
export function surveyOf(dungeon: Dungeon, special: string[], startless = false): Survey {
  const layout = openLayout(dungeon);
  return surveyFrom(startless && dungeon.start === UNSTATED ? 0 : statedStart(layout), layout, special);
}

/** The same map from the start that a preset chooses, if it does. */
export const surveyUnder = (map: Survey, rules: Rules): Survey =>
  rules.starts.length > 0 ? chooseStart(map.open, rules) : map;

export const chooseUnder = (map: Survey, rules: Rules): Choice => choose(surveyUnder(map, rules), rules);
