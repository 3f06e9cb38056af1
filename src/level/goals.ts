import { InputError, quote } from "../base/errors.ts";
import type { Condition } from "./condition.ts";
import { parseCondition, passes, testOf } from "./condition.ts";
import type { Preset } from "./preset.ts";
import { rolesGoals } from "./roles.ts";
import type { Survey } from "./survey.ts";

export interface Goal extends Condition {
  cost: number;
}

/** The word that stands for the goals in a rule. */
export const GOALS = "goals";

export const isGoalsWord = (text: string): boolean => text.trim().toLowerCase() === GOALS;

/** Missed goals and skipped conditions are kept as one bit each. */
export const MAX_CONDITIONS = 30;

/** Costs are added as whole millionths, so that their sum does not depend on the order of adding. */
export const FULL_LOSS = 1_000_000;

export const costOf = ({ cost }: { cost: number }): number => Math.round(cost * FULL_LOSS);

export function readCost(cost: unknown = 1): number {
  if (typeof cost === "number" && cost >= 0.000001 && cost <= 1) return cost;
  throw new InputError(`a cost is a number above 0 and up to 1, the loss of a wholly bad map, not ${quote(cost)}.`);
}

export const goalsOf = ({ goals = [], roles }: Preset): Goal[] => [
  ...goals.map(({ want, cost }) => ({ ...parseCondition(want), cost })),
  ...rolesGoals(roles),
];

/** For each room that is `wanted`, the summed cost of the goals that it misses. It has no cap, so a near miss beats an absurd room. */
export function missedCosts(map: Survey, goals: Goal[], wanted?: number[]): Float64Array {
  const costs = map.column().fill(0);
  for (const goal of goals) {
    const [values, test, cost] = [map.fact(goal.fact, wanted), testOf(goal), costOf(goal)];
    for (let room = 0; room < costs.length; room++) costs[room] += (1 - passes(values[room], test)) * cost;
  }
  return costs;
}
