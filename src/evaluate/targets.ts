import { parseNumber, quote } from "../core/base/text.ts";
import { type Condition, conditionText, holds, type Operator, parseCondition } from "../core/preset/condition.ts";
import { InputError } from "../core/runtime.ts";
import { factName } from "../core/survey/facts.ts";
import { passes, testOf } from "./passes.ts";
import type { Estimate } from "./statistics.ts";
import { amountOf, type Mean, rateOf, sum } from "./statistics.ts";

/** A bound on the mean of the final room's fact, over the levels that a game would keep. */
export interface Target extends Condition {
  /** Set where it bounds the share of levels whose fact meets this, rather than the fact's mean. */
  share?: Omit<Condition, "fact">;
  /** The one bucket that it holds for. */
  bucket?: string;
}

export const MAX_TARGETS = 10;

export function parseTarget(text: string): Target {
  const [, kind, inner, op, bound, percent] =
    /^\s*(mean|share)\s*\((.*)\)\s*([<>]=?)([^<>=%]+)(%?)\s*$/i.exec(text) ?? [];
  if (!kind) {
    throw new InputError(
      `${quote(text)} is not a target. Write it like "mean(area) >= 60" or "share(leaf == 1) <= 0.5".`,
    );
  }
  const own = { op: op as Operator, value: parseNumber(bound.trim() + (percent && "e-2")) };
  if (kind.toLowerCase() === "mean") {
    if (/[<>=]/.test(inner)) throw new InputError(`a mean is of a fact. For a condition, write "share(${inner})".`);
    return { fact: factName(inner.trim()), ...own };
  }
  if (own.value < 0 || own.value > 1)
    throw new InputError(`a share runs from 0 to 1, and ${quote(text)} lies outside.`);
  const { fact, ...share } = parseCondition(inner);
  return { fact, ...own, share };
}

export const targetsFor = (
  { targets, buckets }: { targets: Target[]; buckets: { name: string }[] },
  bucket: number,
): Target[] => targets.filter((target) => (target.bucket ?? buckets[bucket].name) === buckets[bucket].name);

export const targetText = ({ fact, op, value, share }: Target): string =>
  `${share ? `share(${conditionText({ fact, ...share })})` : `mean(${fact})`} ${op} ${value}`;

/** What a level adds to a target's mean, given its fact. An infinite one gives NaN, and is left out. */
export function measureOf({ fact, share }: Target): (value: number) => number {
  const test = share && testOf({ fact, ...share });
  return test ? (value) => passes(value, test) : (value) => (Number.isFinite(value) ? value : Number.NaN);
}

/** How far a figure lies on the right side of a target; below zero on the wrong one. */
export const slackOf = ({ op, value }: Condition, figure: number): number =>
  op[0] === "<" ? value - figure : figure - value;

export type TargetVerdict = "met" | "missed" | "unclear";

export interface TargetFigures {
  /** Null where no level was kept. */
  figure: Estimate | null;
  verdict: TargetVerdict;
}

/** Fewer levels than this may all be alike by chance, and their interval would have no width. */
const FEWEST_LEVELS = 10;

/** `sources` holds each source's measures. */
export function judgeTarget(target: Target, sources: Mean[]): TargetFigures {
  const levels = sum(sources.map(({ independent }) => independent));
  if (levels === 0) return { figure: null, verdict: "unclear" };
  const figure = target.share ? rateOf(sources) : amountOf(sources);
  const [low, high] = [figure.low, figure.high].map((end) => holds(end, target));
  return { figure, verdict: levels < FEWEST_LEVELS || low !== high ? "unclear" : low ? "met" : "missed" };
}

/** 1 if the first is clearly the better at meeting the targets, -1 if the second is, and otherwise 0. */
export function standing(targets: Target[], first: TargetFigures[], second: TargetFigures[]): number {
  const outdoes = (own: TargetFigures[], other: TargetFigures[]) =>
    targets.some((target, at) => {
      const [a, b] = [own[at].figure, other[at].figure];
      if (!a || !b || other[at].verdict === "met") return false;
      return slackOf(target, a.mean) - slackOf(target, b.mean) > Math.hypot(a.high - a.low, b.high - b.low) / 2;
    });
  const met = (own: TargetFigures[]) => own.filter(({ verdict }) => verdict === "met").length;
  const [ahead, behind] = [outdoes(first, second), outdoes(second, first)];
  return ahead && behind ? Math.sign(met(first) - met(second)) : +ahead - +behind;
}

/** For each target, three running sums: of the levels, of their measures and of those squared. */
export type Moments = number[];

export const noMoments = (targets: number): Moments => new Array(3 * targets).fill(0);

/** Adds one row of a table's `measured`. */
export function addMoments(moments: Moments, measured: Float64Array, row: number): void {
  for (let at = 0, from = (row * moments.length) / 3; at < moments.length; at += 3, from++) {
    const value = measured[from];
    if (Number.isNaN(value)) continue;
    moments[at]++;
    moments[at + 1] += value;
    moments[at + 2] += value * value;
  }
}
