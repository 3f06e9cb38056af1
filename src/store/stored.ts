import * as v from "valibot";
import { quote } from "../core/base/text.ts";
import type { Goal } from "../core/preset/goals.ts";
import { rolesOf } from "../core/preset/roles.ts";
import { InputError } from "../core/runtime.ts";
import { definitionsOf } from "../level/goal-words.ts";
import { PRESET, WEIGHTS } from "../result/schema-parts.ts";
import { type Score, TRIAL_FIGURES } from "../result/score.ts";
import { isGoalsStep, type Picker, type Step } from "../tables/picker.ts";
import { conditionOf } from "../tables/roles-column.ts";

/** Reads stored JSON, of any release, as today's shape. */
export function readStored<Shape extends v.GenericSchema>(
  shape: Shape,
  text: string,
  what: string,
): v.InferOutput<Shape> {
  try {
    return v.parse(shape, JSON.parse(text));
  } catch (error) {
    const place = v.isValiError(error) ? v.getDotPath(error.issues[0]) : null;
    throw new InputError(`${what} is damaged${place ? `, at ${quote(place)}` : ""}.`);
  }
}

export const OPERATOR = v.picklist([">=", "<=", ">", "<", "=="]);
const CONDITION = v.object({ fact: v.string(), op: OPERATOR, value: v.number() });

// Every goal is stored as a condition. That of the roles has their definitions in place of a fact's name.
const STORED_ROLES = "roles:";

export const GOAL = v.pipe(
  v.object({ ...CONDITION.entries, cost: v.number(), enforce: v.optional(v.boolean(), false) }),
  v.transform(({ cost, enforce, ...condition }): Goal & { enforce: boolean } =>
    condition.fact.startsWith(STORED_ROLES)
      ? { kind: "roles", cost, roles: rolesOf(JSON.parse(condition.fact.slice(STORED_ROLES.length))), enforce }
      : { kind: "fact", cost, ...condition, enforce },
  ),
);

export function storedGoal(goal: Goal & { enforce?: boolean }): v.InferInput<typeof GOAL> {
  const { fact, op, value } = conditionOf(goal);
  const name = goal.kind === "roles" ? STORED_ROLES + JSON.stringify(definitionsOf(goal.roles)) : fact;
  return { fact: name, op, value, cost: goal.cost, enforce: goal.enforce };
}

const GOALS_STEP = v.object({
  fact: v.string(),
  goals: v.array(GOAL),
  counted: v.number(),
  start: v.optional(v.object({ key: v.string(), preset: PRESET })),
});

/** What a search ended with. Only the release that stored them resumes from them. */
export const FINALISTS = v.array(
  v.object({
    picker: v.object({ rule: v.array(v.union([GOALS_STEP, CONDITION])), weights: WEIGHTS }),
    loss: v.number(),
    ...TRIAL_FIGURES.entries,
  }),
);
export type StoredFinalists = (Score & { picker: Picker })[];

export function finalistsText(finalists: StoredFinalists): string {
  const stored = (step: Step) => (isGoalsStep(step) ? { ...step, goals: step.goals.map(storedGoal) } : step);
  return JSON.stringify(
    finalists.map((trial) => ({ ...trial, picker: { ...trial.picker, rule: trial.picker.rule.map(stored) } })),
  );
}
