import type { FloorFigures } from "../floors/play-descent.ts";
import type { Figures } from "../measure/figures.ts";
import type { Measurement } from "../measure/measurement.ts";
import { lossIn } from "../measure/tally.ts";
import { floorName } from "../result/stored-figures.ts";
import { sum } from "../stats/averages.ts";
import type { Estimate } from "../stats/intervals.ts";

// What fails a build under `--max-bad`.

export interface MissedTarget {
  bucket: string;
  want: string;
  figure: number;
}

const missedAmong = (targets: Figures["targets"], bucket: string): MissedTarget[] =>
  targets.flatMap(({ want, figure, verdict }) =>
    figure && verdict === "missed" ? { bucket, want, figure: figure.mean } : [],
  );

/** A target is about all sources together. */
export const missedIn = (measurement: Measurement): MissedTarget[] =>
  measurement.study.buckets.flatMap(({ name }, at) => missedAmong(measurement.figures(at).targets, name));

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

/** Each floor is judged as a bucket is, with its sources together. */
export const gatesOfFloors = (floors: FloorFigures[]): { badMaps: BadMaps[]; missed: MissedTarget[] } => ({
  badMaps: floors.map(({ floor, begun, loss }) => ({ name: floorName(floor), source: "", maps: begun, bad: loss })),
  missed: floors.flatMap(({ floor, targets }) => missedAmong(targets, floorName(floor))),
});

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
