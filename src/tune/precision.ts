import { statisticsOf } from "../aims/aims.ts";
import { mapsToKnow } from "../stats/intervals.ts";
import type { RoundResult } from "../store/stored-result.ts";
import { type Study, searchesSettings } from "../study/study.ts";
import { meanLoss, totalsOf } from "../tables/picks.ts";
import { mapsIn } from "../tables/table.ts";
import { hasTargetInDoubt } from "./convergence.ts";
import { plainBaselineOf } from "./decide.ts";
import type { BucketPlan } from "./plan.ts";
import type { Winner } from "./winner.ts";

// How many maps a study with a precision gets. All of it goes by counts, so a run repeats.

/** With eight times the first round's training maps, the best weights are found to within a quarter of the precision. */
const MOST_DOUBLINGS = 3;
/** The test maps could still find the loss so many standard errors nearer to a half than the training maps did. */
const ERRORS_TO_SPARE = 3.5;
/** A gain that is expected to have so many standard errors on the test maps will show there. */
const ERRORS_TO_TELL = 6;
/** A run takes at least this share of the test maps that the precision could need. Fewer would seldom show a rare fault. */
const LEAST_SHARE = 1 / 6;

/** The test maps that it takes to know a loss, given what it was on so many others. */
function mapsToKnowLoss(loss: number, seen: number, precision: number): number {
  const likely = (loss * seen + 2) / (seen + 4);
  const error = Math.sqrt((likely * (1 - likely)) / seen);
  const needed = mapsToKnow(Math.min(0.5, Math.min(likely, 1 - likely) + ERRORS_TO_SPARE * error), precision);
  return Math.max(needed, LEAST_SHARE * mapsToKnow(0.5, precision));
}

/** The test maps on which the difference between two losses should be clear. */
const mapsToTellApart = (a: number, b: number) =>
  (ERRORS_TO_TELL ** 2 * (a * (1 - a) + b * (1 - b))) / (a - b) ** 2 || Infinity;

/**
 * The test maps that it takes to know the loss in every bucket, under `today`'s settings and under the `preset`. It goes
 * by the training and validation maps, since stopping the test maps when their own figure looks settled would bias it.
 */
export function testMapsFor(study: Study, plans: BucketPlan[], winners: Winner[]): { today: number; preset: number } {
  const { precision, maps } = study;
  if (precision === undefined || statisticsOf(study).length > 0) return { today: maps.test, preset: maps.test };
  const needed = plans.map(({ bucket, method, isUnsplit, train }) => {
    if (method === "untuned" || isUnsplit) return { today: 0, preset: 0 };
    const { proposal, underToday, insight, baselineLoss } = winners[bucket];
    const sources = train.filter((tables) => mapsIn(tables) > 0);
    const seen = sources.length * Math.min(...sources.map(mapsIn));
    // Sources that differ vary less than their mean would say, so this errs on the safe side.
    const [before, after] = [plainBaselineOf(study, bucket), underToday].map(({ picker }) =>
      meanLoss(sources.map((tables) => totalsOf(tables, picker))),
    );
    const tuned =
      proposal.settings && insight
        ? { loss: insight.validationLoss, seen: insight.maps.validation }
        : { loss: after, seen };
    const preset = mapsToKnowLoss(tuned.loss, tuned.seen, precision);
    const toProve = proposal.settings ? mapsToTellApart(after, tuned.loss) : 0;
    const validated = baselineLoss === undefined ? 0 : (insight?.maps.validation ?? 0);
    const baseline = (before * seen + (baselineLoss ?? 0) * validated) / (seen + validated);
    const today = Math.max(mapsToKnowLoss(baseline, seen + validated, precision), toProve);
    return { today: today / sources.length, preset: preset / sources.length };
  });
  const most = mapsToKnow(0.5, precision);
  const [today, preset] = (["today", "preset"] as const).map((side) =>
    Math.min(maps.test, 10 * Math.ceil((Math.max(1, ...needed.map((counts) => counts[side])) * maps.test) / most / 10)),
  );
  const both = Math.max(today, preset);
  // Under the same settings, the preset's maps are today's too.
  return { today: winners.some(({ proposal }) => proposal.settings) ? today : both, preset: both };
}

/** Whether the precision calls for another round, with or without a budget. */
export function callsForMore(study: Study, { round }: RoundResult): boolean {
  return study.precision !== undefined && !round.settled && !searchesSettings(study) && round.number < MOST_DOUBLINGS;
}

/** The next round has twice the maps, but no more test maps while those serve the precision. */
export function mapsAfter(study: Study, last: RoundResult): Study["maps"] {
  const { train, validation, test } = last.round.maps;
  const isInDoubt = last.result.buckets.some((result, bucket) => hasTargetInDoubt(study, bucket, result));
  return {
    train: 2 * train,
    validation: 2 * validation,
    test: callsForMore(study, last) && !isInDoubt ? test : 2 * test,
  };
}
