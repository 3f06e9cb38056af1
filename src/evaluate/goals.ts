import type { Condition } from "../level/condition.ts";
import { conditionText } from "../level/condition.ts";

export interface Goal extends Condition {
  cost: number;
}

/** Losses are whole millionths, so their sum does not depend on the order of adding. */
export const FULL_LOSS = 1_000_000;

/** Missed goals and skipped conditions are kept as one bit each. */
export const MAX_CONDITIONS = 30;

/** A map with no final room misses every goal. */
export const NO_FINAL_ROOM = -1;

/** With every cost at 1, the mean loss is the share of bad maps. */
export const lossIsShare = (goals: Goal[]): boolean => goals.every(({ cost }) => cost === 1);

export function lossOf(misses: number, goals: Goal[]): number {
  if (misses === NO_FINAL_ROOM) return FULL_LOSS;
  let loss = 0;
  for (let goal = 0; goal < goals.length; goal++)
    if (misses & (1 << goal)) loss += Math.round(goals[goal].cost * FULL_LOSS);
  return Math.min(FULL_LOSS, loss);
}

export const goalText = (goal: Goal): string => conditionText(goal) + (goal.cost === 1 ? "" : ` (cost ${goal.cost})`);
