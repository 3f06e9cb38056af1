import { field, keysOf, oneOrMore, refuseUnknownKeys } from "../base/fields.ts";
import { isSameName, lowerCase } from "../base/letter-case.ts";
import { indexInAnyCase, matchName } from "../base/names.ts";
import { NONE } from "../base/numbers.ts";
import { DIGITS, endOfRun, isFiniteNumber, parseNumber, quote, textOf, trimmed } from "../base/text.ts";
import { FACT_NAMES, factName, isNamedFact, JOURNEY, requireKnowable } from "../facts/facts.ts";
import {
  type Fields,
  InputError,
  type int,
  isAbsent,
  isObject,
  isText,
  isWhole,
  type Json,
  numberFrom,
  refusalIn,
  whole,
} from "../runtime.ts";
import { conditionText, splitCondition } from "./condition.ts";
import { countOf, FINAL_ROLE, RELATIONS, START_FACTS, START_ROLE } from "./roles.ts";

const MAX_ROLES = 16;
const MAX_COUNT = 100;
export const MOST_APART = 1000;
/** The tuner keeps missed goals and skipped conditions as one bit each. */
export const MAX_CONDITIONS = 30;

const LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/** The names that one role, or one kind of thing, may and may not refer to. */
export interface RoleScope {
  name: string;
  earlier: string[];
  later: string[];
  /** The facts that it may use beside a room's. */
  moreFacts: string[];
}

/** Whether a name has a letter, and then only letters, digits, "_" and "-". */
export function isOneWord(name: string): boolean {
  return endOfRun(name, 0, LETTERS) > 0 && endOfRun(name, 0, `${LETTERS}${DIGITS}_-`) === name.length;
}

export function checkRoles(given: Json): Fields {
  if (!isObject(given)) throw new InputError('"roles" names each role, like { "key": { "opens": "final" } }.');
  const written = given as Fields;
  const roles: Fields = {};
  for (const name in written) {
    try {
      roles[name] = checkRole(name, written[name], roles, keysOf(written));
    } catch (error) {
      throw new InputError(`role ${quote(name)}: ${refusalIn(error)}`);
    }
  }
  return roles;
}

/** One role in its proper spelling and with its defaults, given those before it and the names of all. */
export function checkRole(name: string, given: Json, earlier: Fields, all: string[]): Fields {
  const known: string[] = [FINAL_ROLE];
  for (const other in earlier) known.push(other);
  if (!isOneWord(name) || isSameName(name, START_ROLE) || indexInAnyCase(name, known) >= 0)
    throw new InputError(`${quote(name)} cannot name a role. Give each its own word, other than "final" and "start".`);
  if (known.length > MAX_ROLES) throw new InputError(`there are more than the limit of ${MAX_ROLES} roles.`);
  const scope: RoleScope = {
    name: name,
    earlier: known,
    later: all.slice(known.length - 1, all.length),
    moreFacts: [],
  };

  if (!isAbsent(given) && !isObject(given))
    throw new InputError(`write the role ${quote(name)} like { goals: [leaf == 1], count: 2 }.`);
  const fields: Fields = isAbsent(given) ? {} : (given as Fields);
  refuseUnknownKeys(fields, ["goals", "count", "prefer", "opens", "apart"]);
  const role: Fields = {
    goals: checkConditions(fields, "goals", scope),
    count: checkCount(field(fields, "count")),
    prefer: checkPreferences(field(fields, "prefer"), scope),
  };
  const opens = field(fields, "opens");
  if (!isAbsent(opens)) role.opens = roleNamed(textOf(opens), scope);
  const apart = field(fields, "apart");
  if (isAbsent(apart)) return role;
  if (!isWhole(apart) || (apart as number) < 1 || (apart as number) > MOST_APART)
    throw new InputError(
      `"apart" is the least hops between a role's rooms, a whole number from 1 to ${MOST_APART}, not ${quote(apart)}.`,
    );
  role.apart = whole(apart as number);
  return role;
}

/** "any", or what the start must be and should be. */
export function checkStart(given: Json): Json {
  if (isText(given) && isSameName(trimmed(given as string), "any")) return "any";
  if (!isObject(given))
    throw new InputError(
      `"start" is any, or like { goals: [narrowSide >= 3], prefer: { leaf: 1 } }, not ${quote(given)}.`,
    );
  const fields = given as Fields;
  refuseUnknownKeys(fields, ["goals", "prefer"]);
  const scope: RoleScope = { name: START_ROLE, earlier: [], later: [], moreFacts: [] };
  const prefer = field(fields, "prefer");
  const start: Fields = { goals: checkConditions(fields, "goals", scope), prefer: {} };
  if (!isAbsent(prefer)) start.prefer = checkPreferences(prefer, scope);
  return start;
}

/** The conditions under one of the `fields`' keys, in their proper spelling. */
export function checkConditions(fields: Fields, key: string, scope: RoleScope): Json[] {
  const given = oneOrMore(field(fields, key));
  const goals: Json[] = [];
  for (const text of given) {
    if (given.length > MAX_CONDITIONS || !isText(text))
      throw new InputError(`"${key}" is a list of up to ${MAX_CONDITIONS} conditions, like [leaf == 1].`);
    const { subject, op, operand } = splitCondition(text as string);
    goals.push(conditionText({ fact: roleFactName(subject, scope), op, value: parseNumber(operand) }));
  }
  return goals;
}

function checkCount(given: Json): Json {
  if (isAbsent(given)) return 1;
  const text = textOf(given);
  const dots = text.indexOf("..");
  const least = countIn(dots < 0 ? text : text.slice(0, dots));
  const most = dots < 0 ? least : countIn(text.slice(dots + 2, text.length));
  if (least !== NONE && least <= most && most >= 1 && most <= MAX_COUNT) return countOf(least, most);
  throw new InputError(
    `a role's count is a whole number from 1 to ${MAX_COUNT}, or a range like 1..3, not ${quote(given)}.`,
  );
}

/** The number that a text of a few digits stands for. NONE for any other text. */
function countIn(text: string): int {
  const digits = trimmed(text);
  return digits !== "" && digits.length < 9 && endOfRun(digits, 0, DIGITS) === digits.length
    ? whole(numberFrom(digits))
    : NONE;
}

export function checkPreferences(given: Json, scope: RoleScope): Fields {
  if (isAbsent(given)) return { depthShare: 1 };
  const example = '"prefer" gives facts a weight each, like { leaf: 1, depthShare: -0.5 }.';
  if (!isObject(given)) throw new InputError(example);
  const weights = given as Fields;
  const prefer: Fields = {};
  for (const typed in weights) {
    if (!isFiniteNumber(weights[typed])) throw new InputError(example);
    const fact = roleFactName(typed, scope);
    prefer[fact] = weights[typed];
  }
  return prefer;
}

function roleFactName(typed: string, scope: RoleScope): string {
  if (scope.name === START_ROLE) return startFactName(typed);
  for (const relation of RELATIONS) {
    if (lowerCase(typed).startsWith(`${relation}.`))
      return `${relation}.${roleNamed(typed.slice(relation.length + 1, typed.length), scope)}`;
  }
  if (scope.moreFacts.length > 0 && !typed.includes(".")) {
    const known = scope.moreFacts.slice();
    for (const name of FACT_NAMES) known.push(name);
    const meant = matchName("fact", typed, known);
    if (scope.moreFacts.includes(meant)) return meant;
  }
  const fact = factName(typed);
  requireKnowable(fact);
  if (fact === JOURNEY)
    throw new InputError(`"${JOURNEY}" depends on where the roles go, so it is for the final room.`);
  return fact;
}

function startFactName(typed: string): string {
  const fact = factName(typed);
  if (isNamedFact(fact) || START_FACTS.includes(fact)) return fact;
  throw new InputError(
    `the start cannot be chosen by ${quote(fact)}. Use ${START_FACTS.join(", ")}, a value or a type.`,
  );
}

function roleNamed(typed: string, scope: RoleScope): string {
  const later = indexInAnyCase(typed, scope.later);
  if (later < 0) return matchName("role", typed, scope.earlier);
  const quotedName = quote(scope.name);
  if (scope.later[later] === scope.name) throw new InputError(`the role ${quotedName} names itself.`);
  throw new InputError(
    `the role ${quotedName} names ${quote(scope.later[later])}, which is filled later. Put that one first.`,
  );
}
