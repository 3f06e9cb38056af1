import { NONE } from "../core/base/numbers.ts";
import { kindOfFact } from "../core/facts/facts.ts";
import { BROKEN_WORDS } from "../core/preset/broken.ts";
import { conditionText } from "../core/preset/condition.ts";
import type { FactGoal, Goal, RolesGoal } from "../core/preset/goals.ts";
import { rulesOf } from "../core/preset/parsed-preset.ts";
import { countOf, FINAL_ROLE, type Role, type RoleFact, rolesOf } from "../core/preset/roles.ts";
import type { Preset, Roles } from "./preset.ts";

// Goals and roles, between a preset's words and the core's data.

export const goalsOf = (preset: Preset): Goal[] => rulesOf(preset).goals;

export const rolesGoals = (roles: Roles): RolesGoal[] =>
  Object.keys(roles).length > 0 ? [{ kind: "roles", cost: 1, roles: rolesOf(roles) }] : [];

export const isRolesGoal = <Given extends Goal>(goal: Given): goal is Given & RolesGoal => goal.kind === "roles";
export const isFactGoal = <Given extends Goal>(goal: Given): goal is Given & FactGoal => goal.kind === "fact";

export const ROLES_FILLED = "every role filled";

export const wantOf = (goal: Goal): string => (goal.kind === "roles" ? ROLES_FILLED : conditionText(goal));

/** A text that stands for a goal. Unlike its words, this tells apart two goals with different roles. */
export const goalKey = (goal: Goal): string =>
  goal.kind === "roles" ? JSON.stringify(goal.roles) : conditionText(goal);

/** Roles as a preset writes them. */
export function definitionsOf(roles: Role[]): Roles {
  const names = [FINAL_ROLE, ...roles.map(({ name }) => name)];
  const factText = ({ fact, about }: RoleFact) => (about === NONE ? fact : `${fact}.${names[about]}`);
  return Object.fromEntries(
    roles.map(({ name, goals, least, most, prefer, opens, apart }) => [
      name,
      {
        goals: goals.map(({ text }) => text),
        count: countOf(least, most) as number | string,
        prefer: Object.fromEntries(prefer.map((liking) => [factText(liking), liking.weight])),
        ...(opens !== NONE && { opens: names[opens] }),
        ...(apart > 1 && { apart }),
      },
    ]),
  );
}

/** Whether rooms differ in a fact, and a game can know it. */
export const isOfRooms = (fact: string): boolean => ["amount", "share"].includes(kindOfFact(fact));

/** What a level misses, as in "broken: unreachable; misses area >= 42". */
export function missedText(missed: string[]): string {
  const [broken, goals] = [true, false].map((is) =>
    missed.filter((word) => BROKEN_WORDS.includes(word) === is).join(", "),
  );
  return [broken && `broken: ${broken}`, goals && `misses ${goals}`].filter(Boolean).join("; ");
}
