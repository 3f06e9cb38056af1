import { type Estimate, errorOf, Z } from "../stats/intervals.ts";
import { type Bound, isWithin, slackOf } from "./statistic.ts";
import type { TargetFigures } from "./target.ts";

// The one ranking of candidates. A lower step decides only where the higher ones are level within their noise.
//
//   1. Within the drift and `maxAttempts`. `measure/limits.ts` rules out the others.
//   2. Nearer to the targets, whether or not they are met.
//   3. The objective.
//   4. Fewer bad maps.
//   5. Nearer to today's settings. Where steps 2 to 4 are level, the caller keeps the candidate that changes less.

export const STEPS = ["targets", "objective", "loss"] as const;
export type RankingStep = (typeof STEPS)[number];

/** For each step: 1 where a candidate is clearly ahead of its rival, -1 where it is clearly behind, and otherwise 0. */
export type Lead = Record<RankingStep, number>;

/** The first step at which two candidates are not level. */
export const decidingStep = (lead: Lead): RankingStep | undefined => STEPS.find((step) => lead[step] !== 0);

/** 1 if a candidate ranks above its rival, -1 if it ranks below, and 0 if they are level. */
export const onBalance = (lead: Lead): number => lead[decidingStep(lead) ?? "loss"];

/** The lead that a gain gives: none unless its interval excludes zero. */
export const leadBy = (gain?: Estimate): number => (gain ? +(gain.low > 0) - +(gain.high < 0) : 0);

/**
 * What it costs to be a `gap` short of a target, in the unit of its noise. It grows ever more slowly, so that one of two
 * conflicting targets is met, and a hopeless one does not spoil the others.
 */
export const shortfallAt = (gap: number): number => Math.log1p(Math.max(0, gap) ** 2);

export interface Judging {
  /** How many standard errors a clear difference has. */
  errors?: number;
  /** To choose on other maps than the test's: the test's standard errors as a multiple of theirs. */
  testNoise?: number;
}

/**
 * How much less the first figure falls short of a target than the second, or 0 if they are level. `error` is the
 * standard error of their difference, where they are from the same maps.
 */
export function nearerBy(
  target: Bound,
  [first, second]: TargetFigures[],
  error?: number,
  { errors = Z, testNoise }: Judging = {},
): number {
  const [a, b] = [first.figure, second.figure];
  if (!a || !b || (first.verdict === "met" && second.verdict === "met")) return 0;
  const reach = (Z * (testNoise ?? 1) * (errorOf(a) + errorOf(b))) / 2;
  // A figure counts as there once it lies far enough inside for the test to call the target met.
  const depth = Math.min(reach, ((target.upTo ?? Infinity) - target.value) / 2);
  const missOf = ({ mean }: Estimate) => Math.max(depth - slackOf(target, mean), isWithin(mean, target) ? 0 : 1e-9);
  // A choice needs no proof, so where only one is inside the target a single standard error is enough.
  const isOneInside = testNoise !== undefined && isWithin(a.mean, target) !== isWithin(b.mean, target);
  const noise = (isOneInside ? 1 : errors) * (error ?? Math.hypot(errorOf(a), errorOf(b)));
  const areOpposed = [first, second].every(({ verdict }) => verdict !== "unclear") && first.verdict !== second.verdict;
  if (Math.abs(missOf(a) - missOf(b)) <= noise && !areOpposed) return 0;
  const unit = 2 * reach || 1e-9;
  return shortfallAt(missOf(b) / unit) - shortfallAt(missOf(a) / unit);
}
