import { USUAL_ATTEMPTS } from "../core/level/attempts.ts";
import { bucketIndex } from "../core/preset/parsed-preset.ts";
import type { Regeneration } from "../result/evidence.ts";
import { attemptsAround, attemptsAt, varianceOfAttempts } from "../stats/attempts.ts";
import { sum } from "../stats/averages.ts";
import { addCount, type Count, FEWEST_MAPS, type SizeCounts } from "../tables/size-counts.ts";

/** A band of room counts differs from the next by this many standard errors. */
const CLEARLY = 3;
/** It must differ by this many where the maps' sizes do not follow the sizes asked for. */
const BEYOND_DOUBT = 5;
const MOST_BANDS = 200;

/** One source's maps: all of them, since any is an attempt, and those of the bucket whose levels are in question. */
interface Attempted {
  name: string;
  all: SizeCounts;
  inBucket: SizeCounts;
}

export function regenerationOf(sources: Attempted[], buckets: { minRooms: number }[]): Regeneration | undefined {
  const present = sources.filter(({ inBucket }) => inBucket.counts.size > 0);
  if (present.length === 0) return undefined;
  const bands = present.flatMap(({ name, all, inBucket }) => {
    // Settings go by the size asked for, even where the generator does not.
    const byBucket = buckets.map((_, at) => all.asked.filter((size) => bucketIndex(buckets, size) === at));
    const isHeeded =
      all.isHeeded || byBucket.some((sizes) => sizes.length > 1 && bandsOf(all, sizes, BEYOND_DOUBT).length > 1);
    const runs = isHeeded ? bandsOf(all, inBucket.asked, CLEARLY) : byBucket;
    const found = runs.filter(({ length }) => length > 0).map((sizes) => bandOf(sizes, all, inBucket, isHeeded));
    const levels = sum(found.map((band) => band.levels));
    return found.map((band) => ({
      ...band,
      source: name,
      isHeeded,
      share: (levels > 0 ? band.levels / levels : 1 / found.length) / present.length,
    }));
  });
  const overall = (figure: (band: (typeof bands)[number]) => number) =>
    sum(bands.map((band) => band.share * figure(band)));
  let p99 = 1;
  while (p99 < USUAL_ATTEMPTS && overall(({ rejected }) => rejected ** p99) > 0.01) p99++;
  return {
    loss: plain(overall(({ loss }) => loss)),
    runsOut: plain(overall(({ runsOut }) => runsOut)),
    ...attemptsAround(
      overall(({ mean }) => mean),
      overall(({ share, variance }) => share * variance),
    ),
    p99,
    sizes: bands.flatMap(({ source, from, to, maps, rejected, mean, runsOut, isHeeded }) =>
      isHeeded ? { source, from, to, maps, rejected, mean, runsOut: plain(runsOut) } : [],
    ),
  };
}

/** A chance that could never show is none, or every summary would say "<0.1%". */
const plain = (chance: number) => (chance < 1e-6 ? 0 : chance);

function bandOf(sizes: number[], all: SizeCounts, inBucket: SizeCounts, isHeeded: boolean) {
  const [{ maps, rejected, keptLoss, rejectedLoss }, here] = [all.over(sizes), inBucket.over(sizes)];
  const fails = rejected / maps;
  const runsOut = fails ** USUAL_ATTEMPTS;
  const keptHere = fails < 1 ? (here.maps - here.rejected) / (maps - rejected) : 0;
  // A band may hide a slope, on which the hardest sizes add the most. One more kept map takes the bias out of a few maps' mean.
  const strata = isHeeded ? all.strataOf(sizes).map((some) => all.over(some)) : [];
  const mean =
    strata.length > 1
      ? sum(strata.map((part) => part.maps * attemptsAt(part.rejected / (part.maps + 1)))) / maps
      : attemptsAt(fails);
  return {
    from: sizes[0],
    to: sizes[sizes.length - 1],
    maps,
    rejected: fails,
    runsOut,
    mean,
    variance: varianceOfAttempts(fails, maps),
    levels: (1 - runsOut) * keptHere * maps + runsOut * here.maps,
    loss: (1 - runsOut) * (keptLoss / (maps - rejected) || 0) + runsOut * (rejectedLoss / rejected || 0),
  };
}

function bandsOf(all: SizeCounts, sizes: number[], errors: number): number[][] {
  const within = all.asked.filter((size) => size >= sizes[0] && size <= sizes[sizes.length - 1]);
  const bands = all.runsOf(within, Math.max(FEWEST_MAPS, all.over(within).maps / MOST_BANDS));
  const counts = bands.map((band) => all.over(band));
  // Left apart, the size that happened to do worst would be named as the worst.
  for (;;) {
    const gaps = counts.slice(1).map((count, at) => errorsApart(counts[at], count));
    const least = Math.min(...gaps);
    if (least >= errors) return bands;
    const at = gaps.indexOf(least);
    bands.splice(at, 2, [...bands[at], ...bands[at + 1]]);
    counts.splice(at, 2, addCount(counts[at], counts[at + 1]));
  }
}

function errorsApart(a: Count, b: Count): number {
  const both = (a.rejected + b.rejected) / (a.maps + b.maps);
  return (
    Math.abs(a.rejected / a.maps - b.rejected / b.maps) / Math.sqrt(both * (1 - both) * (1 / a.maps + 1 / b.maps)) || 0
  );
}
