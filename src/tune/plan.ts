import { quote } from "../base/errors.ts";
import type { BucketResult } from "../evaluate/result.ts";
import { sum } from "../evaluate/statistics.ts";
import { mapsIn, type Table, usableIn } from "../evaluate/table.ts";
import { ALL_PARTS } from "../maps/file-tables.ts";
import type { Sample, Sampler } from "../maps/sampler.ts";
import { roomsWithin } from "../sources/requests.ts";
import { isSeeded, sizeText } from "../study/study.ts";

/** With fewer maps from files than this, a test split would be too small to show a gain, so all are tested in turn. */
const CROSS_VALIDATE_BELOW = 2000;
const FEWEST_TO_TUNE = 30;
const FEWEST_PER_SOURCE = 10;
export const FOLDS = 5;

/** How a bucket is to be tuned, given the maps that it turned out to have. */
export interface Plan {
  bucket: number;
  method: BucketResult["method"];
  notes: string[];
  /** Whether its maps all come from files and are not split three ways. */
  whole: boolean;
  train: Sample;
  /** Drops the sources that have too few maps here to carry an equal vote. */
  only(sample: Sample): Sample;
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

export function planBucket(sampler: Sampler, bucket: number, drawn: Sample): Plan {
  const { study } = sampler;
  const filed = sampler.fromFiles(bucket, ALL_PARTS);
  const generated = study.sources.some(
    (source, index) => isSeeded(source) && usableIn(drawn[index]) >= FEWEST_PER_SOURCE,
  );
  const hasFiles = mapsIn(filed.flat()) > 0;
  const whole = hasFiles && !generated && distinctUsable(filed.flat()) < CROSS_VALIDATE_BELOW;
  const all = whole ? filed : drawn;
  const counts = all.map(distinctUsable);
  const total = sum(counts.filter((count) => count >= FEWEST_PER_SOURCE));
  const size = sizeText(study, bucket);

  if (total < FEWEST_TO_TUNE) {
    const found = sum(counts);
    const causes = study.sources.filter(isSeeded).map(({ name, rooms }) => {
      const asked = roomsWithin(rooms, study.buckets, bucket);
      if (!asked) return ` ${quote(name)} is asked for ${rooms.low} to ${rooms.high} rooms only.`;
      const enough = study.maps.train >= FEWEST_TO_TUNE;
      return enough
        ? ` Asked for ${asked.low} to ${asked.high} rooms, ${quote(name)} seldom or never makes a usable map of this size.`
        : "";
    });
    const what = whole ? "different usable" : "usable training";
    const note =
      found === 0
        ? `No usable map has ${size}, so there is nothing to tune.`
        : `Only ${found} ${what} ${found === 1 ? "map has" : "maps have"} ${size}, and tuning needs ${FEWEST_TO_TUNE}.`;
    return { bucket, method: "untuned", notes: [note + causes.join("")], whole, train: all, only: (sample) => sample };
  }

  const only = (sample: Sample) => sample.map((tables, index) => (counts[index] >= FEWEST_PER_SOURCE ? tables : []));
  const notes = study.sources.flatMap((source, index) => {
    const name = quote(source.name);
    if (counts[index] < FEWEST_PER_SOURCE)
      return `${name} has too few maps of this size (${counts[index]}), and is left out here.`;
    const made = mapsIn(drawn[index]);
    return isSeeded(source) && made < study.maps.train
      ? `${name} seldom makes maps of this size: ${made} of the ${study.maps.train} training maps asked for.`
      : [];
  });
  if (whole)
    notes.push(`Too few maps to set some aside, so each was tested with weights tuned on the others (${FOLDS} folds).`);
  return { bucket, method: whole ? "cross-validated" : "split", notes, whole, train: only(all), only };
}
