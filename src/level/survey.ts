import type { Dungeon } from "../core/base/dungeon.ts";
import { UNSTATED } from "../core/base/dungeon.ts";
import { statedStart } from "../core/layout/start.ts";
import { type Choice, choose } from "../core/level/choose.ts";
import { chooseStart } from "../core/level/choose-start.ts";
import { mendLayout } from "../core/mend/mend.ts";
import type { Rules } from "../core/preset/rules.ts";
import { openLayout, type Survey, statedSurvey, surveyFrom } from "../core/survey/survey.ts";

/** From the start that the map gives. A `startless` one may give none, and then has its first room. */
export function surveyOf(dungeon: Dungeon, special: string[], startless = false): Survey {
  const layout = openLayout(dungeon);
  if (!startless) return statedSurvey(statedStart(layout), layout, special);
  return surveyFrom(dungeon.start === UNSTATED ? 0 : statedStart(layout), layout, special);
}

/** The same map as a preset mends it, and from the start that it chooses. */
export function surveyUnder(map: Survey, rules: Rules): Survey {
  const layout = mendLayout(map.open, rules.mending);
  if (rules.starts.length > 0) return chooseStart(layout, rules);
  if (layout === map.open) return map;
  return surveyFrom(layout.dungeon.start === UNSTATED ? map.start : statedStart(layout), layout, map.special);
}

export const chooseUnder = (map: Survey, rules: Rules): Choice => choose(surveyUnder(map, rules), rules);
