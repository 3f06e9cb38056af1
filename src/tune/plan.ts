import { ALL_PARTS } from "../maps/file-tables.ts";
import type { RunMaps } from "../maps/run-maps.ts";
import { SplitMaps, type TableChunk } from "../measure/split-maps.ts";
import type { Watch } from "../programs/cached-program.ts";
import { PLAN_NOTES } from "../report/stored-sentences.ts";
import type { BucketResult } from "../result/result.ts";
import type { RunSplit } from "../sources/requests.ts";
import { sum } from "../stats/averages.ts";
import { FEWEST_TO_TUNE, sizeText } from "../study/study.ts";
import { type MapSet, mapsIn, type Table, usableIn } from "../tables/table.ts";

/** With fewer maps from files than this, a test split would be too small to show a gain, so all are tested in turn. */
const CROSS_VALIDATE_BELOW = 2000;
const FEWEST_PER_SOURCE = 10;
const FOLDS = 5;

/** How a bucket is to be tuned, given the maps that it turned out to have. */
export interface BucketPlan {
  bucket: number;
  method: BucketResult["method"];
  notes: string[];
  /** Whether its maps all come from files and are not split three ways. */
  isUnsplit: boolean;
  train: MapSet;
  /** In a cross-validation: each fold's own maps, and all the others. */
  folds: { heldOut: MapSet; rest: MapSet }[];
  /** For each source, whether it has enough maps in this bucket to count as much as the others. */
  countsHere: boolean[];
}

function distinctUsable(tables: Table[]): number {
  const maps = mapsIn(tables);
  if (maps === 0 || tables[0].keys.length === 0) return usableIn(tables);
  const keys = new Set<number>();
  for (const { keys: mapKeys, first } of tables) {
    for (let map = 0; map < mapKeys.length && keys.size < CROSS_VALIDATE_BELOW; map++) {
      if (first[map + 1] > first[map]) keys.add(mapKeys[map]);
    }
  }
  return keys.size;
}

export function planBucket(maps: RunMaps, bucket: number, split: MapSet): BucketPlan {
  const { study, sources } = maps;
  const saved = maps.parts(bucket, ALL_PARTS);
  const generated = study.sources.some(({ kind }, at) => kind !== "files" && usableIn(split[at]) >= FEWEST_PER_SOURCE);
  const isUnsplit = mapsIn(saved.flat()) > 0 && !generated && distinctUsable(saved.flat()) < CROSS_VALIDATE_BELOW;
  const all = isUnsplit ? saved : split;
  const counts = all.map(distinctUsable);

  if (sum(counts.filter((count) => count >= FEWEST_PER_SOURCE)) < FEWEST_TO_TUNE) {
    const note = PLAN_NOTES.tooFewToTune(sum(counts), isUnsplit, sizeText(study, bucket));
    const notes = [[note, ...sources.flatMap((source) => source.whyFew(bucket) ?? [])].join(" ")];
    return { bucket, method: "untuned", notes, isUnsplit, train: all, folds: [], countsHere: counts.map(() => true) };
  }

  const countsHere = counts.map((count) => count >= FEWEST_PER_SOURCE);
  const only = (bySource: MapSet) => bySource.map((tables, index) => (countsHere[index] ? tables : []));
  const notes = sources.flatMap((source, index) => {
    const { name } = study.sources[index];
    if (counts[index] < FEWEST_PER_SOURCE) return PLAN_NOTES.sourceLeftOut(name, counts[index]);
    const made = mapsIn(split[index]);
    const wanted = source.wanted("train", bucket);
    return made < wanted ? PLAN_NOTES.sourceFallsShort(name, made, wanted) : [];
  });
  if (isUnsplit) notes.push(PLAN_NOTES.crossValidated(FOLDS));
  const folds = Array.from({ length: isUnsplit ? FOLDS : 0 }, (_, fold) => {
    const parts = (held: boolean) =>
      only(
        maps.parts(
          bucket,
          ALL_PARTS.filter((part) => (part % FOLDS === fold) === held),
        ),
      );
    return { heldOut: parts(true), rest: parts(false) };
  });
  return {
    bucket,
    method: isUnsplit ? "cross-validated" : "split",
    notes,
    isUnsplit,
    train: only(all),
    folds,
    countsHere,
  };
}

/** `making` watches the maps under today's settings, and `remaking` those under other settings and the plays. */
export interface Watches {
  making: Watch;
  remaking: Watch;
}

/** The validation or test maps of all buckets. */
export const splitMaps = (
  plans: BucketPlan[],
  split: RunSplit,
  maps: RunMaps,
  { making, remaking }: Watches,
): SplitMaps => new SplitMaps(maps, chunksOf(plans, split, maps, making), split, remaking);

/** A cross-validation has only its training maps, which come fold by fold. */
async function* chunksOf(
  plans: BucketPlan[],
  split: RunSplit,
  maps: RunMaps,
  watch: Watch,
): AsyncGenerator<TableChunk> {
  for (const { bucket, train, folds } of plans.filter(({ isUnsplit }) => isUnsplit)) {
    for (const [fold, bySource] of (folds.length > 0 ? folds.map(({ heldOut }) => heldOut) : [train]).entries()) {
      for (const [source, tables] of bySource.entries())
        for (const table of tables) yield { bucket, source, tables: [table], fold };
    }
  }
  for await (const { bucket, source, table } of maps.stream(split, watch)) {
    const { isUnsplit, countsHere } = plans[bucket];
    if (!isUnsplit && countsHere[source]) yield { bucket, source, tables: [table] };
  }
}
