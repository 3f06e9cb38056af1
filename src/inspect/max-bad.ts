import type { Measurement } from "../measure/measurement.ts";
import { lossIn } from "../measure/tally.ts";
import { sum } from "../stats/averages.ts";
import type { Estimate } from "../stats/intervals.ts";

// What fails a build under `--max-bad`.

export interface MissedTarget {
  bucket: string;
  want: string;
  figure: number;
}

/** A target is about all sources together. */
export const missedIn = (measurement: Measurement): MissedTarget[] =>
  measurement.study.buckets.flatMap(({ name: bucket }, at) =>
    measurement
      .figures(at)
      .targets.flatMap(({ want, figure, verdict }) =>
        figure && verdict === "missed" ? { bucket, want, figure: figure.mean } : [],
      ),
  );

/** One source's share of bad maps in one bucket. */
export interface BadMaps {
  name: string;
  source: string;
  maps: number;
  bad: Estimate | null;
}

export const gatedIn = ({ study, tallies }: Measurement): BadMaps[] =>
  study.buckets.flatMap(({ name }, bucket) =>
    tallies[bucket].map((tally, source) => ({
      name,
      source: study.sources[source].name,
      maps: tally.maps,
      bad: tally.maps > 0 ? lossIn([tally]) : null,
    })),
  );

/** A share of fewer maps than this says too little to fail a build by. */
const FEWEST_TO_JUDGE = 30;

/** What has more bad maps than `most`. A bucket that is too small to judge alone is judged with the rest of its source. */
export function overLimit(buckets: BadMaps[], most: number): { name: string; source: string; bad: number }[] {
  return [...new Set(buckets.map(({ source }) => source))].flatMap((source) => {
    const ofSource = buckets.flatMap(({ name, maps, bad, ...bucket }) =>
      bad && bucket.source === source ? { name, maps, bad: bad.mean } : [],
    );
    const alone = ofSource.filter(({ maps }) => maps >= FEWEST_TO_JUDGE);
    const together = {
      name: ofSource.map(({ name }) => name).join(" and "),
      bad: sum(ofSource.map(({ maps, bad }) => maps * bad)) / sum(ofSource.map(({ maps }) => maps)),
    };
    return [...alone, ...(alone.length < ofSource.length ? [together] : [])]
      .filter(({ bad }) => bad > most + 1e-12)
      .map(({ name, bad }) => ({ name, source, bad }));
  });
}
