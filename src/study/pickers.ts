import { PRESET_VERSION } from "../core/preset/check-preset.ts";
import { type Condition, conditionText } from "../core/preset/condition.ts";
import { GOALS, type Goal } from "../core/preset/goals.ts";
import { bucketIndex, type Term, termsOf } from "../core/preset/rules.ts";
import type { GoalsStep, Picker, Step } from "../evaluate/picker.ts";
import { enforcing, goalsStep, isGoalsStep, pickersOf, stepText, withoutGoals } from "../evaluate/picker.ts";
import { definitionsOf, isFactGoal, isRolesGoal } from "../level/goals.ts";
import type { Preset, PresetBucket } from "../level/preset.ts";
import { toThousandths } from "../optimize/weight-space.ts";
import type { OpenCondition, Study } from "./study.ts";

export type OpenStep = OpenCondition | GoalsStep;

export const enforcedGoals = ({ goals }: Study): Goal[] => goals.filter(({ enforce }) => enforce);

/** Undefined where no goal is enforced. */
export function enforcedStep(study: Study): GoalsStep | undefined {
  const goals = enforcedGoals(study);
  return goals.length > 0 ? goalsStep(goals) : undefined;
}

/** How a preset picks on the maps of one of the study's buckets. A term that the study turns round gets a negative weight. */
export function pickerOf(preset: Preset, study: Study, bucket: number): Picker {
  const { rule, weights } = pickersOf(preset)[bucketIndex(preset.buckets, study.buckets[bucket].minRooms)];
  const signs = new Map(termsOf(preset.terms).map(({ fact, sign }) => [fact, sign]));
  const weightOf = ({ fact, sign }: Term) => (weights[fact] ? sign * (signs.get(fact) ?? 1) * weights[fact] : 0);
  return { rule, weights: Object.fromEntries(termsOf(study.terms).map((term) => [term.fact, weightOf(term)])) };
}

/** The baseline's rule with nothing enforced: what a game that takes only the weights picks by. */
export const ruleAlone = (study: Study, bucket: number): Condition[] =>
  withoutGoals(pickerOf(study.baseline, study, bucket).rule);

export const opened = (rule: Step[]): OpenStep[] =>
  rule.map((step) => (isGoalsStep(step) ? step : { fact: step.fact, op: step.op, low: step.value, high: step.value }));

/** The rule that the preset is to have, with its thresholds still open. */
export function openRule(study: Study, bucket: number): OpenStep[] {
  if (!study.rule) return opened(enforcing(ruleAlone(study, bucket), enforcedGoals(study)));
  const steps = study.rule.includes(GOALS) ? study.rule : [...study.rule, GOALS];
  return steps.flatMap((step) => (typeof step === "string" ? (enforcedStep(study) ?? []) : step));
}

export const fixedAt = (open: OpenStep, value: (open: OpenCondition) => number): Step =>
  isGoalsStep(open) ? open : { fact: open.fact, op: open.op, value: value(open) };

export const mostLenient = ({ op, low, high }: OpenCondition): number => (op[0] === "<" ? high : low);

/** The rule's thresholds nearest to the goals on the same facts; where there is none, the most lenient. */
export function ruleNearGoals(rule: OpenStep[], goals: Goal[]): Step[] {
  return rule.map((step) =>
    fixedAt(step, (open) => {
      const goal = goals.filter(isFactGoal).find(({ fact, op }) => fact === open.fact && op[0] === open.op[0]);
      return goal ? Math.min(open.high, Math.max(open.low, goal.value)) : mostLenient(open);
    }),
  );
}

/** What a bucket gets without evidence: the goals and the written rule, with the baseline's weights or those of the examples. */
export function untunedPicker(study: Study, bucket: number): Picker {
  const weights = study.taught?.[bucket] ?? pickerOf(study.baseline, study, bucket).weights;
  const rule = ruleNearGoals(openRule(study, bucket), study.goals);
  if (Object.values(weights).every((weight) => weight >= 0)) return { rule, weights };
  // The baseline's liking for a term that the study turns round cannot be kept.
  const rest = toThousandths(Object.values(weights).map((weight) => Math.max(0, weight)));
  return { rule, weights: Object.fromEntries(Object.keys(weights).map((fact, at) => [fact, rest[at]])) };
}

/** The study as a preset, with these buckets. */
export const presetWith = (study: Study, buckets: PresetBucket[]): Preset => ({
  version: PRESET_VERSION,
  special: study.special,
  terms: study.terms,
  goals: enforcedGoals(study)
    .filter(isFactGoal)
    .map((goal) => ({ want: conditionText(goal), cost: goal.cost })),
  roles: study.goals.filter(isRolesGoal).map(({ roles }) => definitionsOf(roles))[0],
  buckets,
});

export const untunedPreset = (study: Study): Preset =>
  presetWith(
    study,
    study.buckets.map((bucket, at) => {
      const { rule, weights } = untunedPicker(study, at);
      return { ...bucket, rule: rule.map(stepText), weights };
    }),
  );
