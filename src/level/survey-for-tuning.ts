import { type Dungeon, UNSTATED } from "../core/base/dungeon.ts";
import { factNumber, JOURNEY } from "../core/facts/facts.ts";
import { breakageCheckFor, brokenIfFinal } from "../core/final-room/breakage.ts";
import { type Choice, choose } from "../core/final-room/choose.ts";
import { openLayout } from "../core/layout/build-layout.ts";
import { statedStart } from "../core/layout/stated-start.ts";
import { mendLayout } from "../core/mend/mend.ts";
import type { Rules } from "../core/preset/parsed-preset.ts";
import type { Role } from "../core/preset/roles.ts";
import { journeysAsFinal } from "../core/roles/role-journeys.ts";
import { wholes } from "../core/runtime.ts";
import { chooseStart } from "../core/start/choose-start.ts";
import { type Survey, statedSurvey, surveyFrom } from "../core/survey/survey.ts";

/** The survey from the start that the map gives. A `startless` map may give none, and then starts in its first room. */
export function surveyOf(dungeon: Dungeon, special: string[], startless = false): Survey {
  const layout = openLayout(dungeon);
  if (!startless) return statedSurvey(statedStart(layout), layout, special);
  return surveyFrom(dungeon.start === UNSTATED ? 0 : statedStart(layout), layout, special);
}

/** One survey serves many picks here, and each has the limit on work to itself, as it has in a game. */
function beginPick({ open }: Survey): void {
  Object.assign(open.effort, { situations: 0, keySets: 0 });
}

/** By room, for the `finals` alone: what would be broken with it as the final one, allowed or not. */
export function brokenWith(map: Survey, roles: Role[], finals: number[]): Int32Array {
  const inspection = breakageCheckFor(map, roles);
  const broken = wholes(map.layout.graph.rooms, inspection.throughout);
  for (const final of finals) {
    if (map.layout.hasHazards) beginPick(map);
    broken[final] = brokenIfFinal(inspection, final);
  }
  return broken;
}

/** The same map as a preset mends it, and from the start that it chooses. */
export function surveyUnder(map: Survey, rules: Rules): Survey {
  beginPick(map);
  const layout = mendLayout(map.open, rules.mending);
  if (rules.starts.length > 0) return chooseStart(layout, rules);
  if (layout === map.open && !layout.hasHazards) return map;
  return surveyFrom(layout.dungeon.start === UNSTATED ? map.start : statedStart(layout), layout, map.special);
}

export const chooseUnder = (map: Survey, rules: Rules): Choice => choose(surveyUnder(map, rules), rules);

/** A copy of a survey in which each of the `finals` has the `journey` of the level in which it is final. */
export function withRoleJourneys(map: Survey, roles: Role[], finals: number[]): Survey {
  const journeys = journeysAsFinal(map, roles, finals, new Map());
  return { ...map, facts: map.facts.with(factNumber(JOURNEY), journeys) };
}
