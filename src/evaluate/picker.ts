import { type Condition, conditionText, parseCondition } from "../core/preset/condition.ts";
import { GOALS, type Goal, letsGuard } from "../core/preset/goals.ts";
import { goalKey, goalsOf } from "../level/goals.ts";
import type { Preset, Weights } from "../level/preset.ts";

/** The step "goals". Its `fact` names the column that holds each room's summed cost of missing them. */
export interface GoalsStep {
  fact: string;
  goals: Goal[];
}

export type Step = Condition | GoalsStep;

export const goalsStep = (goals: Goal[]): GoalsStep => ({
  fact: `cost of ${goals.map((goal) => `${goalKey(goal)} ${goal.cost}`).join(", ")}`,
  goals,
});

export const isGoalsStep = <Other extends object>(step: Other | GoalsStep): step is GoalsStep => "goals" in step;
export const stepText = (step: Step): string => (isGoalsStep(step) ? GOALS : conditionText(step));
export const ruleText = (rule: Step[]): string => rule.map(stepText).join(", ");

/** Unlike its text, this tells apart two rules that enforce different goals. */
export const ruleKey = (rule: Step[]): string =>
  rule.map((step) => (isGoalsStep(step) ? step.fact : conditionText(step))).join();

export const letsGuards = (rule: ({ fact: string } | GoalsStep)[]): boolean =>
  rule.some((step) => (isGoalsStep(step) ? step.goals.some(letsGuard) : step.fact === "guards"));

export const withoutGoals = (rule: Step[]): Condition[] => rule.flatMap((step) => (isGoalsStep(step) ? [] : step));

/** Goals come after the conditions that no level may break, and before those that are only tastes. */
export function enforcing(rule: Step[], goals: Goal[]): Step[] {
  const conditions = withoutGoals(rule);
  if (goals.length === 0) return conditions;
  const first = ({ fact }: Condition) => fact === "special" || fact === "closable";
  return [...conditions.filter(first), goalsStep(goals), ...conditions.filter((own) => !first(own))];
}

/** A rule and weights: how the final room is chosen on one bucket's maps. */
export interface Picker {
  rule: Step[];
  weights: Weights;
}

/** Each picker takes the maps from its `minRooms` up to the next one's. */
export type PickersBySize = (Picker & { minRooms: number })[];

export const forAllSizes = (picker: Picker): PickersBySize => [{ ...picker, minRooms: 0 }];

export const pickersOf = (preset: Preset): PickersBySize =>
  preset.buckets.map(({ minRooms, rule, weights }) => ({
    minRooms,
    rule: rule.map((text) => (text === GOALS ? goalsStep(goalsOf(preset)) : parseCondition(text))),
    weights,
  }));
