import { parseNumber, quote } from "../core/base/text.ts";
import { holds, type Operator } from "../core/preset/condition.ts";
import { InputError } from "../core/runtime.ts";
import { isPlayed, levelFactName, PLAYABLE } from "./level-facts.ts";

/** A comparison or, with `upTo`, a range that includes its ends. */
export interface Bound {
  op: Operator;
  value: number;
  upTo?: number;
}

/** One figure over the levels that a game would keep: a fact's mean, unless one of the others is set. */
export interface Statistic {
  fact: string;
  share?: Bound;
  spread?: boolean;
  percentile?: number;
  /** The one source that it is taken over. */
  source?: string;
}

export const isWithin = (figure: number, { op, value, upTo = Infinity }: Bound): boolean =>
  holds(figure, { fact: "", op, value }) && figure <= upTo;

/** How far a figure lies on the right side of a bound; below zero on the wrong one. */
export const slackOf = ({ op, value, upTo = Infinity }: Bound, figure: number): number =>
  op[0] === "<" ? value - figure : Math.min(figure - value, upTo - figure);

export const boundText = ({ op, value, upTo }: Bound): string =>
  upTo === undefined ? `${op} ${value}` : `in ${value}..${upTo}`;

const numberIn = (text: string) => parseNumber(text.trim().replace(/\s*%$/, "e-2"));

/** Splits "area >= 49" or "area in 40..60". Undefined if it is neither. */
export function splitBound(text: string): { subject: string; bound: Bound } | undefined {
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

/** Undefined if it does not look like one. `roles` are the study's. */
export function parseStatistic(text: string, roles: string[]): Statistic | undefined {
  const [, typed, inner] = /^\s*(mean|share|sd|p\d{1,2})\s*\(([^()]*)\)\s*$/i.exec(text) ?? [];
  if (!typed) return undefined;
  const [kind, condition] = [typed.toLowerCase(), splitBound(inner)];
  if (kind === "share") {
    if (!condition)
      throw new InputError(`a share is of a condition, as in "share(leaf == 1)", not of ${quote(inner)}.`);
    return { fact: levelFactName(condition.subject.trim(), roles), share: condition.bound };
  }
  if (condition) throw new InputError(`a ${kind} is of a fact. For a condition, write "share(${inner})".`);
  const fact = levelFactName(inner.trim(), roles);
  if (kind === "mean") return { fact };
  if (kind === "sd") return { fact, spread: true };
  if (Number(kind.slice(1)) === 0) throw new InputError("percentiles run from p1 to p99.");
  return { fact, percentile: Number(kind.slice(1)) };
}

export function statisticText({ fact, share, spread, percentile, source }: Statistic): string {
  const kind = share ? "share" : spread ? "sd" : percentile ? `p${percentile}` : "mean";
  return `${source === undefined ? "" : `${source}: `}${kind}(${fact}${share ? ` ${boundText(share)}` : ""})`;
}

export const isMean = ({ spread, percentile }: Statistic): boolean => !spread && !percentile;

/** What a level adds to a statistic, given its fact. NaN is left out, and so is an infinite value, but for a share. */
export function measureOf({ share }: Statistic): (value: number) => number {
  if (share) return (value) => (Number.isNaN(value) ? value : +isWithin(value, share));
  return (value) => (Number.isFinite(value) ? value : Number.NaN);
}

/** What must be noted of each pick, for some statistics. */
export function factsFor(statistics: Statistic[]): string[] {
  const facts = statistics.map(({ fact }) => fact);
  return facts.some(isPlayed) ? [...facts, PLAYABLE] : facts;
}
