import { aimsFor, statisticsOf } from "../aims/aims.ts";
import type { Statistic } from "../aims/statistic.ts";
import type { RunMaps } from "../maps/run-maps.ts";
import { attemptsIn, type SearchAim } from "../search/score-totals.ts";
import { untunedPicker } from "../study/pickers.ts";
import { sourceIndex } from "../study/study.ts";
import { totalsOf } from "../tables/picks.ts";
import { withLevelWeights } from "../tables/sampling-weights.ts";
import { mapsIn } from "../tables/table.ts";
import type { BucketPlan } from "./plan.ts";

/**
 * What a bucket's search aims at. It aims inside `maxAttempts` by as much as other maps may differ, but never below what
 * today's maps take already.
 */
export function aimOf({ bucket, train }: BucketPlan, { study, sources }: RunMaps): SearchAim {
  const [all, { targets, objective }] = [statisticsOf(study), aimsFor(study, bucket)];
  const placed = <Aim extends Statistic>(statistic: Aim) => ({
    ...statistic,
    at: all.indexOf(statistic),
    only: statistic.source === undefined ? undefined : sourceIndex(study, statistic.source),
  });
  const limitFor = (most: number) => {
    const error = most * Math.sqrt((2 * (most - 1)) / Math.min(study.maps.test, mapsIn(train.flat())));
    const untuned = untunedPicker(study, bucket);
    return Math.max(
      most - error,
      attemptsIn(withLevelWeights(train, all).map((tables) => totalsOf(tables, untuned, true))),
    );
  };
  return {
    targets: targets.map(placed),
    objective: objective && placed(objective),
    maxAttempts: study.maxAttempts && limitFor(study.maxAttempts),
    drift: study.drift ?? undefined,
    // Files have as many test maps as training maps.
    sizes: train.map((tables, at) => ({
      train: mapsIn(tables),
      test: sources[at].wanted("test", bucket) || mapsIn(tables),
    })),
  };
}
