import { at, InputError, matchName, quote } from "../base/errors.ts";
import { field, isObject } from "../base/fields.ts";
import type { Test } from "./condition.ts";
import { conditionText, knowable, parseConditionOn, passes, testOf } from "./condition.ts";
import { factName } from "./facts.ts";
import type { Goal } from "./goals.ts";
import { MAX_CONDITIONS } from "./goals.ts";

/** A further room to place, as a preset or a study writes it. */
export interface RoleDefinition {
  goals: string[];
  count: number;
  /** Signed weights on facts. */
  prefer: Record<string, number>;
  /** The role, or `final`, whose doors need this role's key. */
  opens?: string;
}

/** By name, in the order in which they are filled. */
export type Roles = Record<string, RoleDefinition>;

const RELATIONS = ["distance", "behind", "detour"] as const;

/** A plain fact, or a relation to the rooms of `of`: 0 for the final room, and then the roles from 1. */
export type RoleFact = { fact: string; of?: undefined } | { fact: (typeof RELATIONS)[number]; of: number };

export interface Role {
  name: string;
  goals: (RoleFact & { test: Test; text: string })[];
  count: number;
  prefer: (RoleFact & { weight: number })[];
  opens: number | undefined;
}

export const FINAL = "final";
const MAX_ROLES = 16;
const MAX_COUNT = 100;
/** Every candidate takes a search of the map, so the time goes with the square of the rooms. */
export const MAX_ROOMS_WITH_ROLES = 2000;

/** Checks one role, given those before it and the names of all. */
export function readRole(name: string, json: unknown, earlier: Roles, all: string[]): RoleDefinition {
  const known = [FINAL, ...Object.keys(earlier)];
  if (!/^[a-z][\w-]*$/i.test(name) || [...known, "start"].some((own) => own.toLowerCase() === name.toLowerCase()))
    throw new InputError(`${quote(name)} cannot name a role. Give each its own word, other than "final" and "start".`);
  if (known.length > MAX_ROLES) throw new InputError(`there are more than the limit of ${MAX_ROLES} roles.`);
  const roleNamed = (typed: string) => {
    const later = all.slice(known.length - 1).find((own) => own.toLowerCase() === typed.toLowerCase());
    if (later === undefined) return matchName("role", typed, known);
    throw new InputError(
      later === name
        ? `the role ${quote(name)} names itself.`
        : `the role ${quote(name)} names ${quote(later)}, which is filled later. Put that one first.`,
    );
  };
  const spelt = (typed: string) => {
    const [, relation, other] = /^(distance|behind|detour)\.(.*)$/i.exec(typed) ?? [];
    return relation ? `${relation.toLowerCase()}.${roleNamed(other)}` : knowable({ fact: factName(typed) }).fact;
  };

  const given = json ?? {};
  if (!isObject(given)) throw new InputError(`write the role ${quote(name)} like { goals: [leaf == 1], count: 2 }.`);
  for (const key of Object.keys(given)) matchName("key", key, ["goals", "count", "prefer", "opens"]);
  const [goals, count = 1, prefer = { depthShare: 1 }, opens] = ["goals", "count", "prefer", "opens"].map((key) =>
    field(given, key),
  );
  const texts = [goals ?? []].flat();
  if (texts.length > MAX_CONDITIONS || !texts.every((text) => typeof text === "string"))
    throw new InputError(`a role's goals are a list of up to ${MAX_CONDITIONS} conditions, like [leaf == 1].`);
  if (typeof count !== "number" || !Number.isInteger(count) || count < 1 || count > MAX_COUNT)
    throw new InputError(`a role's count is a whole number from 1 to ${MAX_COUNT}, not ${quote(count)}.`);
  if (!isObject(prefer) || !Object.values(prefer).every(Number.isFinite))
    throw new InputError(`"prefer" gives facts a weight each, like { leaf: 1, depthShare: -0.5 }.`);
  const opened = opens === undefined ? undefined : roleNamed(String(opens));
  const rival = Object.keys(earlier).find((own) => opened !== undefined && earlier[own].opens === opened);
  if (rival) throw new InputError(`${quote(rival)} opens ${quote(opened)} already, and a door has one lock.`);
  return {
    goals: texts.map((text) => conditionText(parseConditionOn(text, spelt))),
    count,
    prefer: Object.fromEntries(Object.entries(prefer).map(([fact, weight]) => [spelt(fact), weight as number])),
    ...(opened && { opens: opened }),
  };
}

export function readRoles(json: unknown): Roles {
  if (!isObject(json)) throw new InputError('"roles" names each role, like { "key": { "opens": "final" } }.');
  const roles: Roles = {};
  for (const [name, role] of Object.entries(json))
    roles[name] = at(`role ${quote(name)}`, () => readRole(name, role, roles, Object.keys(json)));
  return roles;
}

// That all roles can be filled is one more goal of the final room. Its fact's name holds the roles, as that of a room's
// value holds the value's name, so whatever carries goals or names a column carries them too.

const ROLES = "roles:";

export const isRolesFact = (fact: string): boolean => fact.startsWith(ROLES);

export const rolesGoals = (roles: Roles = {}): Goal[] =>
  Object.keys(roles).length > 0 ? [{ fact: ROLES + JSON.stringify(roles), op: "==", value: 0, cost: 1 }] : [];

export function rolesAmong(goals: Goal[]): Roles | undefined {
  const goal = goals.find(({ fact }) => isRolesFact(fact));
  return goal && JSON.parse(goal.fact.slice(ROLES.length));
}

const PARSED = new Map<string, Role[]>();

/** The roles that such a fact is about. */
export function rolesIn(rolesFact: string): Role[] {
  const known = PARSED.get(rolesFact);
  if (known) return known;
  const definitions: Roles = JSON.parse(rolesFact.slice(ROLES.length));
  const names = [FINAL, ...Object.keys(definitions)];
  const factOf = (name: string): RoleFact => {
    const relation = RELATIONS.find((own) => name.startsWith(`${own}.`));
    return relation ? { fact: relation, of: names.indexOf(name.slice(relation.length + 1)) } : { fact: name };
  };
  const roles = Object.entries(definitions).map(([name, { goals, count, prefer, opens }]) => ({
    name,
    goals: goals.map((text) => {
      const condition = parseConditionOn(text, (typed) => typed);
      return { ...factOf(condition.fact), test: testOf(condition), text };
    }),
    count,
    prefer: Object.entries(prefer).map(([fact, weight]) => ({ ...factOf(fact), weight })),
    opens: opens === undefined ? undefined : names.indexOf(opens),
  }));
  PARSED.set(rolesFact, roles);
  return roles;
}

/** The plain facts that some roles go by. */
export const factsWithin = (rolesFact: string): string[] =>
  rolesIn(rolesFact).flatMap(({ goals, prefer }) =>
    [...goals, ...prefer].flatMap(({ fact, of }) => (of === undefined ? fact : [])),
  );

/** Whether a condition or goal lets a room that guards others be final: it names `guards`, or wants a role behind it. */
export const letsGuard = ({ fact }: { fact: string }): boolean =>
  fact === "guards" ||
  (isRolesFact(fact) &&
    rolesIn(fact).some(({ goals }) =>
      goals.some(({ fact, of, test }) => fact === "behind" && of === 0 && passes(0, test) === 0),
    ));
