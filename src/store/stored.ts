import * as v from "valibot";
import { quote } from "../core/base/text.ts";
import type { Goal } from "../core/preset/goals.ts";
import { rolesOf } from "../core/preset/roles.ts";
import { InputError, isObject } from "../core/runtime.ts";
import { isGoalsStep, type Picker, type Step } from "../evaluate/picker.ts";
import { conditionOf } from "../evaluate/vacancies.ts";
import { definitionsOf } from "../level/goals.ts";
import { readPreset } from "../level/preset.ts";

// History keeps some things as JSON. Their shapes are written out in this folder, apart from the live types, so that
// a change to those fails to compile until it says what becomes of the stored ones.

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

/** Values under users' own names. The library's `record` would drop a name such as "constructor". */
export const named = <Shape extends v.GenericSchema>(shape: Shape) =>
  v.custom<Record<string, v.InferOutput<Shape>>>(
    (given) => isObject(given) && Object.values(given).every((own) => v.is(shape, own)),
  );

export const TEXTS = v.array(v.string());
export const WEIGHTS = named(v.number());
export const SETTINGS = named(v.unknown());
export const SETTINGS_BY_SOURCE = named(SETTINGS);
export const PRESET = v.pipe(v.unknown(), v.transform(readPreset));
export const OPERATOR = v.picklist([">=", "<=", ">", "<", "=="]);
export const DIRECTION = v.picklist(["maximize", "minimize"]);
export const CONDITION = v.object({ fact: v.string(), op: OPERATOR, value: v.number() });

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

/** By fact. Before 0.3.2 they were a list. */
const MEANS = v.union([
  v.pipe(
    v.array(v.number()),
    v.transform(
      (means): Record<string, number> =>
        Object.fromEntries(["rooms", "loops", "deadEnds", "deepest", "meanArea"].map((fact, at) => [fact, means[at]])),
    ),
  ),
  named(v.number()),
]);

/** What a trial measured besides its loss. */
export const FIGURES = v.partial(
  v.object({
    weightsAlone: v.number(),
    surprise: v.number(),
    targets: named(v.nullable(v.number())),
    gaps: v.array(v.number()),
    objective: v.nullable(v.number()),
    ...v.entriesFromList(["lack", "spread", "attempts", "overAttempts", "offTaste"], v.number()),
    drift: v.number(),
    facts: named(v.number()),
    error: v.string(),
    readouts: v.array(
      v.object({
        ...{ maps: v.number(), loss: v.number(), pairs: v.number() },
        ...{ before: MEANS, after: MEANS, funnel: v.optional(v.array(v.number())) },
      }),
    ),
  }),
);

/** What a search ended with. Only the release that stored them resumes from them. */
export const FINALISTS = v.array(
  v.object({
    picker: v.object({ rule: v.array(v.union([GOALS_STEP, CONDITION])), weights: WEIGHTS }),
    loss: v.number(),
    ...FIGURES.entries,
  }),
);
export type StoredFinalists = (Omit<v.InferOutput<typeof FINALISTS>[number], "picker"> & { picker: Picker })[];

export function finalistsText(finalists: StoredFinalists): string {
  const stored = (step: Step) => (isGoalsStep(step) ? { ...step, goals: step.goals.map(storedGoal) } : step);
  return JSON.stringify(
    finalists.map((own) => ({ ...own, picker: { ...own.picker, rule: own.picker.rule.map(stored) } })),
  );
}
