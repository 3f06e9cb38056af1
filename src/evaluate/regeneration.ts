import { roomsOf } from "../base/request.ts";
import { USUAL_ATTEMPTS } from "../core/level/attempts.ts";
import { FULL_LOSS } from "../core/preset/goals.ts";
import type { Picks } from "./judge.ts";
import { sum } from "./statistics.ts";

interface Count {
  maps: number;
  rejected: number;
  /** The summed loss of the maps that a game would keep, and of the others. */
  keptLoss: number;
  rejectedLoss: number;
}

const NONE: Count = { maps: 0, rejected: 0, keptLoss: 0, rejectedLoss: 0 };

const plus = (a: Count, b: Count): Count => ({
  maps: a.maps + b.maps,
  rejected: a.rejected + b.rejected,
  keptLoss: a.keptLoss + b.keptLoss,
  rejectedLoss: a.rejectedLoss + b.rejectedLoss,
});

/** One source's maps by room count: that which a generator was asked for, since a game asks again for the same. */
export class Sizes {
  readonly counts = new Map<number, Count>();

  add({ ids, keys, rooms, rejected, loss }: Picks, map: number): void {
    const size = keys.length > 0 ? rooms[map] : roomsOf(ids[map]);
    let count = this.counts.get(size);
    if (!count) {
      count = { ...NONE };
      this.counts.set(size, count);
    }
    count.maps++;
    count.rejected += rejected[map];
    if (rejected[map]) count.rejectedLoss += loss[map] / FULL_LOSS;
    else count.keptLoss += loss[map] / FULL_LOSS;
  }
}

/** What it costs to make maps until one meets every goal that is enforced, as `makeLevel` does in 100 attempts. */
export interface Regeneration {
  /** The loss of the levels that come out. */
  loss: number;
  /** Maps per level: on average, and at most for 99 levels in 100. */
  mean: number;
  p99: number;
  /** Room counts, in bands that clearly differ. `runsOut` is the chance that no attempt succeeds. */
  sizes: { source: string; from: number; to: number; maps: number; rejected: number; mean: number; runsOut: number }[];
}

/** A band of room counts has at least this many maps, and differs from the next by this many standard errors. */
const FEWEST_MAPS = 20;
const CLEARLY = 3;
const MOST_BANDS = 200;

type Band = Count & { from: number; to: number };

/** For the room counts from `from` up to `below`. Each source has a `Sizes` for every bucket that its maps fell in. */
export function regenerationOf(
  sources: { name: string; sizes: Sizes[] }[],
  from: number,
  below: number,
): Regeneration | undefined {
  const bySource = sources
    .map(({ name, sizes }) => bandsOf(sizes, from, below).map((band) => ({ source: name, ...band })))
    .filter(({ length }) => length > 0);
  if (bySource.length === 0) return undefined;
  const bands = bySource.flatMap((own) => {
    const all = sum(own.map(({ maps }) => maps));
    return own.map((band) => {
      const fails = band.rejected / band.maps;
      const runsOut = fails ** USUAL_ATTEMPTS;
      const kept = fails < 1 ? band.keptLoss / (band.maps - band.rejected) : 0;
      const loss = (1 - runsOut) * kept + (fails > 0 ? (runsOut * band.rejectedLoss) / band.rejected : 0);
      const mean = fails < 1 ? (1 - runsOut) / (1 - fails) : USUAL_ATTEMPTS;
      return { ...band, fails, runsOut, loss, mean, share: band.maps / all / bySource.length };
    });
  });
  const overall = (figure: (band: (typeof bands)[number]) => number) =>
    sum(bands.map((band) => band.share * figure(band)));
  let p99 = 1;
  while (p99 < USUAL_ATTEMPTS && overall(({ fails }) => fails ** p99) > 0.01) p99++;
  // A chance that could never show is none, or every ladder would end in "<0.1%".
  const plain = (chance: number) => (chance < 1e-6 ? 0 : chance);
  return {
    loss: plain(overall(({ loss }) => loss)),
    mean: overall(({ mean }) => mean),
    p99,
    sizes: bands.map(({ source, from, to, maps, fails, mean, runsOut }) => ({
      source,
      from,
      to,
      maps,
      rejected: fails,
      mean,
      runsOut: plain(runsOut),
    })),
  };
}

function bandsOf(sizes: Sizes[], from: number, below: number): Band[] {
  const counts = new Map<number, Count>();
  for (const [size, count] of sizes.flatMap((own) => [...own.counts]))
    counts.set(size, plus(counts.get(size) ?? NONE, count));
  // A failure in a file lists no size, and may have been a try at any.
  const failures = counts.get(0)?.maps ?? 0;
  counts.delete(0);
  const failuresPerMap = failures / sum([...counts.values()].map(({ maps }) => maps));
  const within = [...counts].filter(([size]) => size >= from && size < below).sort(([a], [b]) => a - b);
  const fewest = Math.max(FEWEST_MAPS, sum(within.map(([, { maps }]) => maps)) / MOST_BANDS);
  const bands: Band[] = [];
  const join = (at: number) =>
    bands.splice(at, 2, { ...plus(bands[at], bands[at + 1]), from: bands[at].from, to: bands[at + 1].to });
  for (const [size, count] of within) {
    const failed = Math.round(count.maps * failuresPerMap);
    bands.push({
      ...plus(count, { maps: failed, rejected: failed, keptLoss: 0, rejectedLoss: failed }),
      from: size,
      to: size,
    });
    if (bands.length > 1 && bands[bands.length - 2].maps < fewest) join(bands.length - 2);
  }
  if (bands.length > 1 && bands[bands.length - 1].maps < fewest) join(bands.length - 2);
  // Left apart, the size that happened to do worst would be named as the worst.
  for (;;) {
    const gaps = bands.slice(1).map((band, at) => gapBetween(bands[at], band));
    const least = Math.min(...gaps);
    if (least >= CLEARLY) return bands;
    join(gaps.indexOf(least));
  }
}

function gapBetween(a: Count, b: Count): number {
  const both = (a.rejected + b.rejected) / (a.maps + b.maps);
  return (
    Math.abs(a.rejected / a.maps - b.rejected / b.maps) / Math.sqrt(both * (1 - both) * (1 / a.maps + 1 / b.maps)) || 0
  );
}
