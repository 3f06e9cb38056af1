import { mapValues } from "../base/collections.ts";
import type { RunMaps } from "../maps/run-maps.ts";
import { mostThatFit } from "../search/settings/most-that-fit.ts";
import { TODAY } from "../study/settings.ts";
import type { Study } from "../study/study.ts";
import type { BucketPlan } from "./plan.ts";

const MAPS_TO_FILL = 50;

/** The study with each searched count's range cut off at the most that fit on some of a bucket's training maps. */
export async function withCountsThatFit(maps: RunMaps, { bucket, train }: BucketPlan): Promise<Study> {
  const { study } = maps;
  const idsBySource = train.map((tables) => tables.flatMap(({ ids }) => [...ids.subarray(0, MAPS_TO_FILL)]));
  const most = await mostThatFit(study, bucket, maps.pool, () =>
    Promise.all(
      idsBySource.flatMap((ids, source) =>
        ids.length > 0 ? maps.sources[source].batchOf(ids.slice(0, MAPS_TO_FILL), TODAY) : [],
      ),
    ),
  );
  if (most.size === 0) return study;
  return {
    ...study,
    countRanges: mapValues(study.countRanges ?? {}, (range, kind) => ({
      ...range,
      high: most.get(kind) ?? range.high,
    })),
  };
}
