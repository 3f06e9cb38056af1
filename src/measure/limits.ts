import { aimsFor } from "../aims/aims.ts";
import { errorsFor } from "../stats/distributions.ts";
import { amountOf, errorOf, gapBetween } from "../stats/intervals.ts";
import type { Study } from "../study/study.ts";
import type { Candidate } from "./candidate.ts";
import { changeOf, factsHeld, factsIn, type ShapeChange } from "./drift.ts";
import { shapeChanges } from "./figures.ts";
import type { Measured } from "./measure.ts";

/** A fact of one source's maps that moves by more than the study's drift. */
interface Drifted {
  source?: string;
  fact: string;
  drift: number;
}

/** How a candidate breaks the study's drift, with the greatest change first, or its `maxAttempts`. */
export type Excess = { limit: "drift"; drifted: Drifted[] } | { limit: "maxAttempts"; attempts: number };

/** How many standard errors a change needs to stand out from the noise of so many that are looked at. */
export const errorsToDrift = (changes: number): number => errorsFor(0.025 / Math.max(1, changes));

/**
 * The limit that a candidate passes, if any. A change from today that is within its noise passes none. `today` is the
 * untuned picker under today's settings. Both must have been measured with their shapes.
 */
export function excessOf(measured: Measured, study: Study, candidate: Candidate, today: Candidate): Excess | undefined {
  const { bucket } = candidate;
  const [before, after] = [today, candidate].map(measured.of);
  const drifted = candidate.settings
    ? driftedIn(shapeChanges(before.levels(bucket), after.levels(bucket)), study, bucket)
    : [];
  if (drifted.length > 0) return { limit: "drift", drifted };
  if (study.maxAttempts === undefined) return undefined;
  const [usual, attempts] = [before, after].map((measurement) => measurement.figures(bucket).regeneration);
  if (!usual || !attempts || attempts.mean <= study.maxAttempts) return undefined;
  // Where levels take more than the limit today, they may take as many.
  return gapBetween(attempts, usual).low > 0 ? { limit: "maxAttempts", attempts: attempts.mean } : undefined;
}

function driftedIn(sources: ShapeChange[], study: Study, bucket: number): Drifted[] {
  const { targets } = aimsFor(study, bucket);
  const changes = sources
    .filter(({ before, after }) => before.maps > 0 && after.maps > 0)
    .flatMap(({ source, before, after }) =>
      factsHeld(factsIn(sources), targets, source).map((fact) => {
        const [was, is] = [before, after].map((means) => amountOf([means.of(fact)]));
        return { source, fact, drift: Math.abs(changeOf(was.mean, is.mean)), gap: gapBetween(is, was) };
      }),
    );
  const errors = errorsToDrift(changes.length);
  return changes
    .filter(({ drift, gap }) => drift > (study.drift ?? Infinity) && Math.abs(gap.mean) > errors * errorOf(gap))
    .sort((a, b) => b.drift - a.drift);
}
