import { type Estimate, widened } from "../stats/intervals.ts";
import { type Bound, boundText, isWithin, type Statistic, statisticText } from "./statistic.ts";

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

/** A verdict that rests on so many standard errors may end a run early (the Haybittle–Peto boundary). */
const BEYOND_DOUBT = 3;

/**
 * Whether a run may stop for this target while it could still take more test maps. Stopping at the first 95% verdict
 * would give chance a try in every round.
 */
export function isBeyondDoubt(target: Target, { figure, verdict }: TargetFigures): boolean {
  if (!figure || verdict === "unclear") return false;
  return targetVerdict(target, widened(figure, BEYOND_DOUBT), Infinity).verdict === verdict;
}
