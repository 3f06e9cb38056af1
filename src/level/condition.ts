import { InputError, quote } from "../base/errors.ts";
import { parseNumber } from "../base/units.ts";
import { factName, requireKnowable } from "./facts.ts";
import { isRolesFact } from "./roles.ts";

export type Operator = ">=" | "<=" | ">" | "<" | "==";

export interface Condition {
  fact: string;
  op: Operator;
  value: number;
}

/** Splits `fact op rest`, leaving the right-hand side as text. */
export function splitCondition(text: string, spelt = factName): { fact: string; op: Operator; operand: string } {
  const parts = /^([^<>=!]+)([<>=!]+)([^<>=!]+)$/.exec(text);
  if (!parts) throw new InputError(`${quote(text)} is not a condition. Write "fact op number", as in "area >= 49".`);
  const op = parts[2];
  if (![">=", "<=", ">", "<", "=="].includes(op)) {
    throw new InputError(`${quote(text)} has the operator ${quote(op)}. Use >=, <=, >, < or ==.`);
  }
  return { fact: spelt(parts[1].trim()), op: op as Operator, operand: parts[3].trim() };
}

export const parseCondition = (text: string): Condition => parseConditionOn(text, factName);

/** `spelt` gives the proper name of a fact, or refuses it. */
export function parseConditionOn(text: string, spelt: (typed: string) => string): Condition {
  const { fact, op, operand } = splitCondition(text, spelt);
  return { fact, op, value: parseNumber(operand) };
}

export function knowable<T extends { fact: string }>(condition: T): T {
  requireKnowable(condition.fact);
  return condition;
}

export const ROLES_FILLED = "every role filled";

export const conditionText = ({ fact, op, value }: Condition): string =>
  isRolesFact(fact) ? ROLES_FILLED : `${fact} ${op} ${value}`;

/** A condition as arithmetic: 1 or 0 for a fact below, at and above its number. */
export interface Test {
  value: number;
  below: number;
  at: number;
  above: number;
}

export const testOf = ({ op, value }: Condition): Test => ({
  value,
  below: +(op[0] === "<"),
  at: +op.endsWith("="),
  above: +(op[0] === ">"),
});

/** 1 or 0. It has no branch, since the tuner asks this millions of times and the answers follow no pattern. */
export const passes = (actual: number, { value, below, at, above }: Test): number =>
  (+(actual < value) & below) | (+(actual === value) & at) | (+(actual > value) & above);

export const holds = (actual: number, condition: Condition): boolean => passes(actual, testOf(condition)) === 1;
