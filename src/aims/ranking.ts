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

/** What a comparison is for. A claim needs proof. A choice must be made either way, so less will do. */
export type Judging =
  | { purpose: "claim" }
  /** Between finalists. `testNoise` is the standard error on the test maps, as a multiple of that on these. */
  | { purpose: "choose"; testNoise: number }
  /** The first was nearer on the training maps already, so these maps need only agree. */
  | { purpose: "confirm" };

/** `errors` is how many standard errors a proof takes. */
type Standard = Judging & { errors: number };

/** The standard errors by which one figure must be nearer than another. */
function errorsNeeded(judging: Standard, target: Bound, nearer: Estimate, further: Estimate, isFirst: boolean): number {
  const isInside = isWithin(nearer.mean, target);
  if (judging.purpose === "confirm" && isFirst) return isInside ? 0 : 1;
  return judging.purpose === "choose" && isInside && !isWithin(further.mean, target) ? 1 : judging.errors;
}

/**
 * How much less the first figure falls short of a target than the second, or 0 if they are level. `pairedError` is the
 * standard error of their difference, where they are from the same maps.
 */
export function nearerBy(
  target: Bound,
  [first, second]: TargetFigures[],
  judging: Standard,
  pairedError?: number,
): number {
  const [a, b] = [first.figure, second.figure];
  if (!a || !b || (first.verdict === "met" && second.verdict === "met")) return 0;
  const errorOfOne = (errorOf(a) + errorOf(b)) / 2;
  const reach = Z * errorOfOne * (judging.purpose === "choose" ? judging.testNoise : 1);
  // A figure counts as there once it lies far enough inside for the test to call the target met.
  const depth = Math.min(reach, ((target.upTo ?? Infinity) - target.value) / 2);
  const missOf = ({ mean }: Estimate) => Math.max(depth - slackOf(target, mean), isWithin(mean, target) ? 0 : 1e-9);
  const gain = missOf(b) - missOf(a);
  const errors = gain > 0 ? errorsNeeded(judging, target, a, b, true) : errorsNeeded(judging, target, b, a, false);
  // The same maps can prove a step that is far smaller than either figure's own error, and no player would feel that.
  const error = Math.max(pairedError ?? Math.hypot(errorOf(a), errorOf(b)), errorOfOne / 2);
  const areOpposed = [first, second].every(({ verdict }) => verdict !== "unclear") && first.verdict !== second.verdict;
  if (Math.abs(gain) <= errors * error && !areOpposed) return 0;
  const unit = 2 * reach || 1e-9;
  return shortfallAt(missOf(b) / unit) - shortfallAt(missOf(a) / unit);
}
