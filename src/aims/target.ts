import type { Estimate } from "../stats/intervals.ts";
import { type Bound, boundText, isWithin, type Statistic, slackOf, statisticText } from "./statistic.ts";

/** A bound on a statistic of the levels that a game would keep. */
export interface Target extends Statistic, Bound {
  /** The one bucket that the target holds for, unless it holds for all. */
  bucket?: string;
}

export const targetText = (target: Target): string => `${statisticText(target)} ${boundText(target)}`;

export type TargetVerdict = "met" | "missed" | "unclear";

export interface TargetFigures {
  /** Null where no level was kept. */
  figure: Estimate | null;
  verdict: TargetVerdict;
}

/** Fewer levels than this may all be alike by chance, and their interval would have no width. */
const FEWEST_LEVELS = 10;
/** A percentile is told only with so many levels beyond it. */
const FEWEST_BEYOND = 4;

export function targetVerdict(target: Target, figure: Estimate | undefined, levels: number): TargetFigures {
  if (!figure || levels === 0) return { figure: null, verdict: "unclear" };
  const { value, percentile = 50 } = target;
  const [low, high] = [figure.low, figure.high].map((end) => isWithin(end, target));
  const isAcross = !low && !high && figure.low < value && figure.high > value;
  const areFew = levels < Math.max(FEWEST_LEVELS, (100 * FEWEST_BEYOND) / Math.min(percentile, 100 - percentile));
  return { figure, verdict: areFew || isAcross || low !== high ? "unclear" : low ? "met" : "missed" };
}

export const targetsMet = (figures: Pick<TargetFigures, "verdict">[]): number =>
  figures.filter(({ verdict }) => verdict === "met").length;

/** 1 if the first is clearly the better at meeting the targets, -1 if the second is, and otherwise 0. */
export function standing(targets: Target[], first: TargetFigures[], second: TargetFigures[]): number {
  const outdoes = (figures: TargetFigures[], other: TargetFigures[]) =>
    targets.some((target, at) => {
      const [a, b] = [figures[at].figure, other[at].figure];
      if (!a || !b || other[at].verdict === "met") return false;
      if (figures[at].verdict === "met" && other[at].verdict === "missed") return true;
      return slackOf(target, a.mean) - slackOf(target, b.mean) > Math.hypot(a.high - a.low, b.high - b.low) / 2;
    });
  const [ahead, behind] = [outdoes(first, second), outdoes(second, first)];
  return ahead && behind ? Math.sign(targetsMet(first) - targetsMet(second)) : +ahead - +behind;
}
