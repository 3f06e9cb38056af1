import { mapValues } from "../base/collections.ts";
import type { RunMaps } from "../maps/run-maps.ts";
import { specUnder } from "../maps/study-tables.ts";
import { untunedPreset } from "../study/pickers.ts";
import { searchedCounts, TODAY } from "../study/settings.ts";
import { type Study, searchesGenerators } from "../study/study.ts";
import type { BucketPlan } from "./plan.ts";

const MAPS_TO_FILL = 50;
/** Other settings of the generator may make room for more. */
const ROOM_FOR_SETTINGS = 2;

/**
 * The study with each searched count's range cut off at the most that fit on some of a bucket's training maps.
 * Higher counts all give the same levels, so a search would waste its plays there, and might ship any of them.
 */
export async function withCountsThatFit(maps: RunMaps, { bucket, train }: BucketPlan): Promise<Study> {
  const { study } = maps;
  const { things = {}, countRanges = {} } = study;
  const today = searchedCounts(study, bucket) as Record<string, number>;
  const kinds = Object.keys(today).filter((kind) => things[kind].per !== "room");
  if (kinds.length === 0) return study;
  const idsBySource = train.map((tables) => tables.flatMap(({ ids }) => [...ids.subarray(0, MAPS_TO_FILL)]));
  const batches = await Promise.all(
    idsBySource.flatMap((ids, source) =>
      ids.length > 0 ? maps.sources[source].batchOf(ids.slice(0, MAPS_TO_FILL), TODAY) : [],
    ),
  );
  const mostPlaced = new Map<string, number>();
  for (const kind of kinds) {
    const filled = { ...things, [kind]: { ...things[kind], count: Math.ceil(countRanges[kind].high) } };
    const preset = untunedPreset({ ...study, things: filled });
    const task = { spec: specUnder(preset, study), pickings: [], things: preset };
    const results = await Promise.all(batches.map((batch) => maps.pool.run("pickOnBatch", { ...task, batch })));
    const placed = results.flatMap((result) => result.things.flatMap((level) => level?.kinds ?? []));
    mostPlaced.set(kind, Math.max(0, ...placed.flatMap((other) => (other.kind === kind ? other.placed : []))));
  }
  const cutOff = mapValues(countRanges, (range, kind) => {
    const most = (mostPlaced.get(kind) ?? Infinity) * (searchesGenerators(study) ? ROOM_FOR_SETTINGS : 1);
    return { ...range, high: Math.min(range.high, Math.max(most, Math.ceil(today[kind]), range.low + 1)) };
  });
  return { ...study, countRanges: cutOff };
}
