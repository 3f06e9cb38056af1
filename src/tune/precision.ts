import { statisticsOf } from "../aims/aims.ts";
import { mapsToKnow } from "../stats/intervals.ts";
import type { RoundResult } from "../store/stored-result.ts";
import { baselineRule, pickerOf } from "../study/pickers.ts";
import { type Study, searchesSettings } from "../study/study.ts";
import { meanLoss, totalsOf } from "../tables/picks.ts";
import { mapsIn } from "../tables/table.ts";
import type { BucketPlan } from "./plan.ts";
import type { Winner } from "./validate.ts";

// How many maps a study with a precision gets. All of it goes by counts, so a run repeats.

/** With eight times the first round's training maps, the best weights are found to within a quarter of the precision. */
const MOST_DOUBLINGS = 3;
/** The test maps could still find the loss so many standard errors nearer to a half than the training maps did. */
const ERRORS_TO_SPARE = 3.5;
/** A run takes at least this share of the test maps that the precision could need. Fewer would seldom show a rare fault. */
const LEAST_SHARE = 1 / 6;

/**
 * The test maps that it takes to know the loss, before and after, in every bucket. It goes by the training maps, since
 * stopping the test maps when their own figure looks settled would bias it.
 */
export function testMapsFor(study: Study, plans: BucketPlan[], winners: Winner[]): number {
  const { precision, maps } = study;
  if (precision === undefined || searchesSettings(study) || statisticsOf(study).length > 0) return maps.test;
  const most = mapsToKnow(0.5, precision);
  const needed = plans.map(({ bucket, method, isUnsplit, train }) => {
    if (method === "untuned" || isUnsplit) return 0;
    const before = { ...pickerOf(study.baseline, study, bucket), rule: baselineRule(study, bucket) };
    const sources = train.filter((tables) => mapsIn(tables) > 0);
    const seen = sources.length * Math.min(...sources.map(mapsIn));
    const counts = [before, winners[bucket].proposal.picker].map((picker) => {
      const totals = sources.map((tables) => totalsOf(tables, picker));
      // Sources that differ vary less than their mean would say, so this errs on the safe side.
      const loss = (meanLoss(totals) * seen + 2) / (seen + 4);
      const error = Math.sqrt((loss * (1 - loss)) / seen);
      return mapsToKnow(Math.min(0.5, Math.min(loss, 1 - loss) + ERRORS_TO_SPARE * error), precision);
    });
    return Math.max(...counts, LEAST_SHARE * most) / sources.length;
  });
  return Math.min(maps.test, 10 * Math.ceil((Math.max(...needed, 1) * maps.test) / most / 10));
}

/** Whether the precision calls for another round, with or without a budget. */
export function callsForMore(study: Study, { round }: RoundResult): boolean {
  return study.precision !== undefined && !round.settled && !searchesSettings(study) && round.number < MOST_DOUBLINGS;
}

/** The next round has twice the maps, but no more test maps while those serve the precision. */
export function mapsAfter(study: Study, last: RoundResult): Study["maps"] {
  const { train, validation, test } = last.round.maps;
  const isUnclear = last.result.buckets.some(({ targets }) => targets?.some(({ verdict }) => verdict === "unclear"));
  return {
    train: 2 * train,
    validation: 2 * validation,
    test: callsForMore(study, last) && !isUnclear ? test : 2 * test,
  };
}
