import { quote } from "../core/base/text.ts";
import type { BucketResult } from "../evaluate/result.ts";
import { sum } from "../evaluate/statistics.ts";
import type { MapSet } from "../evaluate/table.ts";
import { mapsIn, type Table, usableIn } from "../evaluate/table.ts";
import { ALL_PARTS } from "../maps/file-tables.ts";
import type { Watch } from "../maps/map-source.ts";
import type { Chunk, RunMaps } from "../maps/run-maps.ts";
import type { RunSplit } from "../sources/requests.ts";
import { FEWEST_TO_TUNE, sizeText } from "../study/study.ts";

/** With fewer maps from files than this, a test split would be too small to show a gain, so all are tested in turn. */
const CROSS_VALIDATE_BELOW = 2000;
const FEWEST_PER_SOURCE = 10;
const FOLDS = 5;

/** How a bucket is to be tuned, given the maps that it turned out to have. */
export interface Plan {
  bucket: number;
  method: BucketResult["method"];
  notes: string[];
  /** Whether its maps all come from files and are not split three ways. */
  whole: boolean;
  train: MapSet;
  /** In a cross-validation: each fold's own maps, and all the others. */
  folds: { heldOut: MapSet; rest: MapSet }[];
  /** By source: false for one that has too few maps here to carry an equal vote. */
  takes: boolean[];
}

function distinctUsable(tables: Table[]): number {
  const maps = mapsIn(tables);
  if (maps === 0 || tables[0].keys.length === 0) return usableIn(tables);
  const keys = new Set<number>();
  for (const { keys: own, first } of tables) {
    for (let map = 0; map < own.length && keys.size < CROSS_VALIDATE_BELOW; map++) {
      if (first[map + 1] > first[map]) keys.add(own[map]);
    }
  }
  return keys.size;
}

export function planBucket(maps: RunMaps, bucket: number, split: MapSet): Plan {
  const { study, generators } = maps;
  const saved = maps.parts(bucket, ALL_PARTS);
  const generated = generators.some((own, at) => own && usableIn(split[at]) >= FEWEST_PER_SOURCE);
  const whole = mapsIn(saved.flat()) > 0 && !generated && distinctUsable(saved.flat()) < CROSS_VALIDATE_BELOW;
  const all = whole ? saved : split;
  const counts = all.map(distinctUsable);

  if (sum(counts.filter((count) => count >= FEWEST_PER_SOURCE)) < FEWEST_TO_TUNE) {
    const found = sum(counts);
    const size = sizeText(study, bucket);
    const what = whole ? "different usable" : "usable training";
    const note =
      found === 0
        ? `No usable map has ${size}, so there is nothing to tune.`
        : `Only ${found} ${what} ${found === 1 ? "map has" : "maps have"} ${size}, and tuning needs ${FEWEST_TO_TUNE}.`;
    const notes = [[note, ...generators.flatMap((own) => own?.whyFew(bucket) ?? [])].join(" ")];
    return { bucket, method: "untuned", notes, whole, train: all, folds: [], takes: counts.map(() => true) };
  }

  const takes = counts.map((count) => count >= FEWEST_PER_SOURCE);
  const only = (own: MapSet) => own.map((tables, index) => (takes[index] ? tables : []));
  const notes = generators.flatMap((own, index) => {
    const name = quote(study.sources[index].name);
    if (counts[index] < FEWEST_PER_SOURCE)
      return `${name} has too few maps of this size (${counts[index]}), and is left out here.`;
    const [made, wanted] = [mapsIn(split[index]), own?.wanted("train", bucket) ?? 0];
    return made < wanted
      ? `${name} seldom makes maps of this size: ${made} of the ${wanted} training maps asked for.`
      : [];
  });
  if (whole)
    notes.push(`Too few maps to set some aside, so each was tested with weights tuned on the others (${FOLDS} folds).`);
  const folds = Array.from({ length: whole ? FOLDS : 0 }, (_, fold) => {
    const parts = (held: boolean) =>
      only(
        maps.parts(
          bucket,
          ALL_PARTS.filter((part) => (part % FOLDS === fold) === held),
        ),
      );
    return { heldOut: parts(true), rest: parts(false) };
  });
  return { bucket, method: whole ? "cross-validated" : "split", notes, whole, train: only(all), folds, takes };
}

/** A plan's validation or test maps, a table at a time. A cross-validation has only its training maps, fold by fold. */
export async function* chunksOf(
  plans: Plan[],
  split: RunSplit,
  maps: RunMaps,
  watch: Watch,
): AsyncGenerator<Chunk & { fold?: number }> {
  for (const { bucket, train, folds } of plans.filter(({ whole }) => whole)) {
    for (const [fold, own] of (folds.length > 0 ? folds.map(({ heldOut }) => heldOut) : [train]).entries()) {
      for (const [source, tables] of own.entries()) for (const table of tables) yield { bucket, source, table, fold };
    }
  }
  for await (const chunk of maps.stream(split, watch)) {
    const { whole, takes } = plans[chunk.bucket];
    if (!whole && takes[chunk.source]) yield chunk;
  }
}
