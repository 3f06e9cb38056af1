import { aimsFor, statisticsOf } from "../aims/aims.ts";
import type { Pool } from "../execute/pool.ts";
import type { Measured } from "../measure/measure.ts";
import { mapsTallied } from "../measure/tally.ts";
import type { Insight } from "../result/result.ts";
import { ignoresRoom } from "../search/room-effect.ts";
import { Scorer } from "../search/scorer.ts";
import type { Finalists } from "../search/search-bucket.ts";
import { candidateToSweep } from "../search/weights-alone.ts";
import { mapsIn } from "../tables/table.ts";
import type { BucketPlan } from "./plan.ts";
import { sweepInAims, sweepInLoss } from "./weight-sweeps.ts";
import type { Finalist } from "./winner.ts";

/** What the training and validation maps show of the chosen finalist's weights. `measured` has the validation maps. */
export async function insightInto(
  { trial, candidate }: Finalist,
  { bucket, train, isUnsplit }: BucketPlan,
  { context, pickers: [standard] }: Finalists,
  measured: Measured,
  pool: Pool,
): Promise<Insight> {
  const { study, log } = context;
  const aims = aimsFor(study, bucket);
  const today = measured.of({ bucket, picker: standard.picker });
  const figures = {
    maps: { train: mapsIn(train.flat()), validation: isUnsplit ? 0 : mapsTallied(today.tallies[bucket]) },
    trainLoss: trial.loss,
    validationLoss: measured.of(candidate).loss(bucket).mean,
  };
  const movable = statisticsOf(aims).filter((statistic) => !ignoresRoom(context, statistic));
  if (movable.length === 0) {
    const { swept, alone } = candidateToSweep(study, candidate);
    const scorer = new Scorer((swept.settings ? measured.of(candidate) : today).sample, pool);
    return { ...figures, ...(await sweepInLoss(swept.picker, scorer)), alone };
  }
  // Only on the training maps has a bot played several rooms of a map. Those under the finalist's settings are cached.
  const { settings } = trial;
  const underSettings = settings && !log.outOfTime && { settings, playing: standard.picker };
  const { scores } = await log.training.open(underSettings || {}, () => {});
  return {
    ...figures,
    ...(await sweepInAims(candidate.picker, scores, aims, movable, figures.maps.train)),
    alone: false,
  };
}
