import type { Ledger } from "../evaluate/figures.ts";
import { type Estimate, sum } from "../evaluate/statistics.ts";
import { lossIn } from "../evaluate/tally.ts";

// What fails a build under `--max-bad`.

export interface MissedTarget {
  bucket: string;
  want: string;
  figure: number;
}

/** A target is about all sources together. */
export const missedIn = (ledger: Ledger): MissedTarget[] =>
  ledger.frame.buckets.flatMap(({ name: bucket }, at) =>
    ledger
      .figures(at)
      .targets.flatMap(({ want, figure, verdict }) =>
        figure && verdict === "missed" ? { bucket, want, figure: figure.mean } : [],
      ),
  );

export interface Gated {
  name: string;
  source: string;
  maps: number;
  bad: Estimate | null;
}

export const gatedIn = ({ frame, tallies }: Ledger): Gated[] =>
  frame.buckets.flatMap(({ name }, bucket) =>
    tallies[bucket].map((tally, source) => ({
      ...{ name, source: frame.sources[source].name, maps: tally.maps },
      bad: tally.maps > 0 ? lossIn([tally]) : null,
    })),
  );

/** A share of fewer maps than this says too little to fail a build by. */
const FEWEST_TO_JUDGE = 30;

/** What has more bad maps than `most`. A bucket that is too small to judge alone is judged with the rest of its source. */
export function overLimit(buckets: Gated[], most: number): { name: string; source: string; bad: number }[] {
  return [...new Set(buckets.map(({ source }) => source))].flatMap((source) => {
    const own = buckets.flatMap(({ name, maps, bad, ...bucket }) =>
      bad && bucket.source === source ? { name, maps, bad: bad.mean } : [],
    );
    const alone = own.filter(({ maps }) => maps >= FEWEST_TO_JUDGE);
    const together = {
      name: own.map(({ name }) => name).join(" and "),
      bad: sum(own.map(({ maps, bad }) => maps * bad)) / sum(own.map(({ maps }) => maps)),
    };
    return [...alone, ...(alone.length < own.length ? [together] : [])]
      .filter(({ bad }) => bad > most + 1e-12)
      .map(({ name, bad }) => ({ name, source, bad }));
  });
}
