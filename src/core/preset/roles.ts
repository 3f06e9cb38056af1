import { fieldsOrNone } from "../base/fields.ts";
import { NONE } from "../base/numbers.ts";
import { parseNumber } from "../base/text.ts";
import { type Fields, type int, isAbsent, isText, type Json, numberFrom, whole } from "../runtime.ts";
import { type Condition, splitCondition } from "./condition.ts";

/** What roles call the final room. */
export const FINAL_ROLE = "final";
export const START_ROLE = "start";
/** The facts of a room that are the same wherever play starts. */
export const START_FACTS: string[] = [
  "leaf",
  "area",
  "areaShare",
  "narrowSide",
  "special",
  "specialDistance",
  "nearSpecial",
  "luck",
];
export const RELATIONS: string[] = ["distance", "behind", "detour", "progress"];

/** Every candidate takes a search of the map, so the time goes with the square of the rooms. */
const MAX_ROOMS_WITH_ROLES = 2000;

/** A plain fact, or a relation to other rooms. */
export interface RoleFact {
  fact: string;
  /** NONE for a plain fact. Otherwise whose rooms it is about: 0 for the final room, and then the roles from 1. */
  about: int;
}

export interface RoleGoal extends RoleFact {
  condition: Condition;
  text: string;
}

export interface Preference extends RoleFact {
  weight: number;
}

/** A further room to place, or several. */
export interface Role {
  name: string;
  goals: RoleGoal[];
  /** How many rooms it needs, and how many it takes if they fit. */
  least: int;
  most: int;
  prefer: Preference[];
  /** Whose doors need this role's key, counted as for `about`. NONE if it holds no key. */
  opens: int;
  /** The least hops between two of its rooms. */
  apart: int;
}

/** `names` are those of the final room and of the roles. */
function roleFactOf(name: string, names: string[]): RoleFact {
  for (const relation of RELATIONS) {
    if (name.startsWith(`${relation}.`))
      return { fact: relation, about: names.indexOf(name.slice(relation.length + 1, name.length)) };
  }
  return { fact: name, about: NONE };
}

export function roleGoalsOf(texts: Json[], names: string[]): RoleGoal[] {
  const goals: RoleGoal[] = [];
  for (const text of texts) {
    const { subject, op, operand } = splitCondition(text as string);
    const { fact, about } = roleFactOf(subject, names);
    goals.push({ fact, about, condition: { fact, op, value: parseNumber(operand) }, text: text as string });
  }
  return goals;
}

export function preferencesOf(weights: Fields, names: string[]): Preference[] {
  const preferences: Preference[] = [];
  for (const liked in weights) {
    const { fact, about } = roleFactOf(liked, names);
    preferences.push({ fact, about, weight: weights[liked] as number });
  }
  return preferences;
}

/** The ends of a checked count. */
function countsIn(count: Json): number[] {
  if (!isText(count)) return [count as number, count as number];
  const text = count as string;
  return [numberFrom(text.slice(0, text.indexOf(".."))), numberFrom(text.slice(text.indexOf("..") + 2, text.length))];
}

/** A range of counts as a preset writes it. */
export function countOf(least: int, most: int): Json {
  if (least === most) return most;
  return `${least}..${most}`;
}

/** The roles in the checked `roles` of a preset, in the order in which they are filled. */
export function rolesOf(definitions: Fields): Role[] {
  const names: string[] = [FINAL_ROLE];
  const roles: Role[] = [];
  for (const name in definitions) {
    const { goals, count, prefer, opens, apart } = definitions[name] as Fields;
    const opened = isAbsent(opens) ? NONE : names.indexOf(opens as string);
    const range = countsIn(count);
    const hops = isAbsent(apart) ? 1 : whole(apart as number);
    const role: Role = {
      name,
      goals: roleGoalsOf(goals as Json[], names),
      least: whole(range[0]),
      most: whole(range[1]),
      prefer: preferencesOf(prefer as Fields, names),
      opens: opened,
      apart: hops,
    };
    roles.push(role);
    names.push(name);
  }
  return roles;
}

/** From the checked `start` of a preset: one role, or none where the map gives the start. */
export function startRolesOf(given: Json): Role[] {
  if (isAbsent(given)) return [];
  const start: Fields = { goals: [], count: 1, prefer: {} };
  const written = fieldsOrNone(given);
  for (const key in written) start[key] = written[key];
  return rolesOf({ start });
}

/** The plain facts that some roles go by. */
export function factsWithin(roles: Role[]): string[] {
  const facts: string[] = [];
  for (const role of roles) {
    for (const goal of role.goals) if (goal.about === NONE) facts.push(goal.fact);
    for (const preference of role.prefer) if (preference.about === NONE) facts.push(preference.fact);
  }
  return facts;
}

/** Why no roles can be placed on a map with so many rooms. Empty if they can. */
export function tooLargeForRoles(rooms: int): string {
  return rooms > MAX_ROOMS_WITH_ROLES ? `the map has ${rooms} rooms; the limit with roles is 2,000.` : "";
}

export function someHoldKeys(roles: Role[]): boolean {
  for (const role of roles) if (role.opens !== NONE) return true;
  return false;
}
