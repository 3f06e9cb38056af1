import { aimsFor } from "../aims/aims.ts";
import { amountOf, errorOf, gapBetween, Z } from "../stats/intervals.ts";
import type { Study } from "../study/study.ts";
import type { Candidate } from "./candidate.ts";
import { driftOf } from "./drift.ts";
import { shapeChanges } from "./figures.ts";
import type { Measured } from "./measure.ts";

/** How a candidate breaks the study's drift or its `maxAttempts`. */
export type Excess = { limit: "drift"; drift: number; fact: string } | { limit: "maxAttempts"; attempts: number };

/**
 * The limit that a candidate passes, if any. A change from today that is within its noise passes none. `today` is the untuned picker under
 * today's settings. Both must have been measured with their shapes.
 */
export function excessOf(
  measured: Measured,
  study: Study,
  candidate: Candidate,
  today: Candidate,
): Excess | undefined {
  const { bucket } = candidate;
  const [before, after] = [today, candidate].map(measured.of);
  if (candidate.settings && study.drift !== null) {
    const { targets } = aimsFor(study, bucket);
    for (const change of shapeChanges(before.levels(bucket), after.levels(bucket))) {
      const { drift, fact } = driftOf([change], targets);
      if (drift <= study.drift) continue;
      const [was, is] = [change.before, change.after].map((means) => amountOf([means.of(fact)]));
      const error = errorOf(gapBetween(is, was)) / Math.max(1, Math.abs(was.mean));
      if (drift > Z * error) return { limit: "drift", drift, fact };
    }
  }
  if (study.maxAttempts === undefined) return undefined;
  const [usual, attempts] = [before, after].map((measurement) => measurement.figures(bucket).regeneration);
  if (!usual || !attempts || attempts.mean <= study.maxAttempts) return undefined;
  // Where levels take more than the limit today, they may take as many.
  const rise = gapBetween(attempts, usual);
  return rise.mean > Z * errorOf(rise) ? { limit: "maxAttempts", attempts: attempts.mean } : undefined;
}
