import { NONE } from "../base/dungeon.ts";
import { costOf } from "../preset/goals.ts";
import { type Choice, meetsGoal } from "./choose.ts";

/** What a level lacks. */
export interface Shortfall {
  /** The goals that the final room misses, which is all of them if there is none, and each empty role. */
  missed: string[];
  /** Of those, in millionths. Infinite without a final room. */
  cost: number;
}

export function judgeLevel(choice: Choice): Shortfall {
  const { survey, rules, final, placement } = choice;
  const shortfall: Shortfall = { missed: [], cost: final === NONE ? Infinity : 0 };
  for (let at = 0; at < rules.goals.length; at++) {
    const goal = rules.goals[at];
    const before = shortfall.missed.length;
    if (goal.kind === "roles") {
      for (let role = 0; role < goal.roles.length; role++)
        if (placement.rooms[1 + role].length === 0) shortfall.missed.push(`role ${goal.roles[role].name}`);
    } else if (final === NONE || !meetsGoal(survey, goal, final)) shortfall.missed.push(rules.wants[at]);
    if (shortfall.missed.length > before) shortfall.cost += costOf(goal);
  }
  return shortfall;
}
