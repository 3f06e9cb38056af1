import type { Operator } from "../core/preset/condition.ts";
import type { Goal } from "../core/preset/goals.ts";
import { isFactGoal } from "../level/goal-words.ts";

/** A condition whose number is searched from `low` to `high`; they are equal for a fixed one. */
export interface OpenCondition {
  fact: string;
  op: Operator;
  low: number;
  high: number;
}

export const mostLenient = ({ op, low, high }: OpenCondition): number => (op[0] === "<" ? high : low);

/** The threshold nearest to the goal on the same fact; where there is none, the most lenient. */
export function nearGoals(open: OpenCondition, goals: Goal[]): number {
  const goal = goals.filter(isFactGoal).find(({ fact, op }) => fact === open.fact && op[0] === open.op[0]);
  return goal ? Math.min(open.high, Math.max(open.low, goal.value)) : mostLenient(open);
}
