import { answerName, isPlayed, isRelationFact, isRoleFact, PLAY_PREFIX, splitAtDot } from "../aims/level-facts.ts";
import type { Bound, Statistic } from "../aims/statistic.ts";
import type { Target } from "../aims/target.ts";
import { indexInAnyCase, matchName } from "../core/base/names.ts";
import { parseNumber, quote } from "../core/base/text.ts";
import { factName } from "../core/facts/facts.ts";
import type { Operator } from "../core/preset/condition.ts";
import { FINAL_ROLE, START_ROLE } from "../core/preset/roles.ts";
import { InputError } from "../core/runtime.ts";
import { FORMULAS, STATISTIC_KINDS } from "../stats/formulas.ts";

const numberIn = (text: string) => parseNumber(text.trim().replace(/\s*%$/, "e-2"));

/** Splits "area >= 49" or "area in 40..60". Undefined if it is neither. */
function splitBound(text: string): { subject: string; bound: Bound } | undefined {
  const [, subject, op, operand] = /^(.*[^<>=!\s])\s*([<>]=?|==|(?<=[\s)])in\b)([^<>=()]+)$/is.exec(text) ?? [];
  if (!subject) return undefined;
  if (op.toLowerCase() !== "in") return { subject, bound: { op: op as Operator, value: numberIn(operand) } };
  const ends = operand.split("..");
  if (ends.length !== 2 || !(numberIn(ends[0]) < numberIn(ends[1])))
    throw new InputError(
      `${quote(operand.trim())} is not a range. Write it like 0.45..0.6, with the lower number first.`,
    );
  return { subject, bound: { op: ">=", value: numberIn(ends[0]), upTo: numberIn(ends[1]) } };
}

/** Returns undefined for text that does not look like a statistic. `roles` are the names of the study's roles. */
export function parseStatistic(text: string, roles: string[]): Statistic | undefined {
  const [, typed = "", inner] = /^\s*(\w+)\s*\(([^()]*)\)\s*$/.exec(text) ?? [];
  const name = typed.toLowerCase();
  if (!Object.hasOwn(FORMULAS, name) && !/^p\d{1,2}$/.test(name)) return undefined;
  const kind = STATISTIC_KINDS.find((known) => known === name) ?? "percentile";
  const condition = splitBound(inner);
  if (kind === "share") {
    if (!condition)
      throw new InputError(`a share is of a condition, as in "share(leaf == 1)", not of ${quote(inner)}.`);
    return { kind, fact: levelFactName(condition.subject.trim(), roles), share: condition.bound };
  }
  if (condition) throw new InputError(`a ${name} is of a fact. For a condition, write "share(${inner})".`);
  const fact = levelFactName(inner.trim(), roles);
  if (kind !== "percentile") return { kind, fact };
  const percentile = Number(name.slice(1));
  if (percentile === 0) throw new InputError("percentiles run from p1 to p99.");
  return { kind, fact, percentile };
}

export function parseTarget(text: string, roles: string[] = []): Target {
  const { subject = "", bound } = splitBound(text) ?? {};
  const statistic = parseStatistic(subject, roles);
  if (!statistic || !bound || bound.op === "==") {
    throw new InputError(
      `${quote(text)} is not a target. Write it like "mean(area) >= 60", "share(leaf == 1) <= 0.5", "sd(area) >= 10" or "p10(depth) in 3..6".`,
    );
  }
  if (statistic.share && (bound.value < 0 || (bound.upTo ?? bound.value) > 1))
    throw new InputError(`a share runs from 0 to 1, and ${quote(text)} lies outside.`);
  return { ...statistic, ...bound };
}

/** The proper spelling of a fact as a user typed it, which may be a room's fact, a role's, or a bot's answer. */
function levelFactName(typed: string, roles: string[]): string {
  if (isPlayed(typed)) {
    if (answerName(typed) === "") throw new InputError(`name the bot's answer after the dot, as in "play.won".`);
    return PLAY_PREFIX + answerName(typed);
  }
  if (!isRoleFact(typed.toLowerCase())) return factName(typed);
  const [owner, rest] = splitAtDot(typed);
  const names = [...roles, FINAL_ROLE, START_ROLE];
  if (indexInAnyCase(owner, names) < 0) matchName("role", owner, [...names, "play", "map", "values"]);
  const role = matchName("role", owner, names);
  if (!isRelationFact(rest)) return role === FINAL_ROLE ? factName(rest) : `${role}.${factName(rest)}`;
  const [relation, other] = splitAtDot(rest);
  return `${role}.${relation.toLowerCase()}.${matchName("role", other, [...roles, FINAL_ROLE])}`;
}
