import { costOf, FULL_LOSS, type Goal } from "../core/preset/goals.ts";
import { wantOf } from "../level/goal-words.ts";

/** With every cost at 1, the mean loss is the share of bad maps. */
export const lossIsShare = (goals: Goal[]): boolean => goals.every(({ cost }) => cost === 1);

export function lossOf(misses: number, broken: number, goals: Goal[]): number {
  if (broken !== 0) return FULL_LOSS;
  let loss = 0;
  for (let goal = 0; goal < goals.length; goal++) if (misses & (1 << goal)) loss += costOf(goals[goal]);
  return Math.min(FULL_LOSS, loss);
}

export const withCost = (goal: string, cost: number): string => (cost === 1 ? goal : `${goal} (cost ${cost})`);
export const goalText = (goal: Goal): string => withCost(wantOf(goal), goal.cost);
