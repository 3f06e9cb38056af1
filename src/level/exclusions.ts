import { type Choice, meetsGoal } from "../core/level/choose.ts";
import { GOALS } from "../core/preset/goals.ts";
import { wantOf } from "./goals.ts";

/** The candidates that passed the rule. */
export const eligibleIn = ({ left }: Choice): number[] => left[left.length - 1];

/** The condition or goal that removed each of the other candidates. */
export function exclusionsIn({ survey, rules, bucket, left }: Choice): Map<number, string> {
  const excluded = new Map<number, string>();
  left.slice(1).forEach((after, step) => {
    const { text } = bucket.rule[step];
    const met = text === GOALS ? rules.goals.filter((goal) => meetsGoal(survey, goal, after[0])) : [];
    const stays = new Set(after);
    for (const room of left[step].filter((own) => !stays.has(own))) {
      const goal = met.find((own) => !meetsGoal(survey, own, room));
      excluded.set(room, goal ? wantOf(goal) : text);
    }
  });
  return excluded;
}
