import { NONE } from "../base/numbers.ts";
import { brokenCost, brokenWords, NO_FINAL_ROOM } from "../preset/broken.ts";
import { costOf } from "../preset/goals.ts";
import type { int } from "../runtime.ts";
import { breakageCheckFor, brokenIfFinal, brokenThroughout } from "./breakage.ts";
import type { Choice } from "./choose.ts";
import { meetsGoal } from "./search.ts";

/** What a level lacks. */
export interface Shortfall {
  /** All that is broken, allowed or not. */
  broken: int;
  /** What is broken and not allowed; the goals that the final room misses, which is all if there is none; and each empty role. */
  missed: string[];
  /** What all that is missed costs, in millionths. Infinite without a final room. */
  cost: number;
}

export function shortfallOf(choice: Choice): Shortfall {
  const { survey, rules, final, placement } = choice;
  const broken =
    final === NONE
      ? NO_FINAL_ROOM | brokenThroughout(survey)
      : brokenIfFinal(breakageCheckFor(survey, rules.roles), final);
  const counted = broken & rules.counted & choice.bucket.counted;
  // Of two levels that miss as much, the one with nothing broken is the lesser evil.
  const cost = final === NONE ? Infinity : brokenCost(counted) + (counted === 0 ? 0 : 0.5);
  const shortfall: Shortfall = { broken, missed: brokenWords(counted), cost };
  for (let at = 0; at < rules.goals.length; at++) {
    const goal = rules.goals[at];
    const before = shortfall.missed.length;
    if (goal.kind === "roles") {
      for (let role = 0; role < goal.roles.length; role++)
        if (placement.rooms[1 + role].length < goal.roles[role].least)
          shortfall.missed.push(`role ${goal.roles[role].name}`);
    } else if (final === NONE || !meetsGoal(choice.search, goal, final)) shortfall.missed.push(rules.wants[at]);
    if (shortfall.missed.length > before) shortfall.cost += costOf(goal);
  }
  return shortfall;
}
