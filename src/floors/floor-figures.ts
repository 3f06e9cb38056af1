import { isFor } from "../aims/aims.ts";
import { isPlayed } from "../aims/level-facts.ts";
import { isMean, levelValueOf, type Statistic } from "../aims/statistic.ts";
import { rateOf } from "../stats/intervals.ts";
import { Mean } from "../stats/mean.ts";
import { estimateStatistic, Sample, type SampleEstimate } from "../stats/sample.ts";
import type { Study } from "../study/study.ts";
import type { FloorLevel } from "./floor-levels.ts";

/** A statistic of some levels of a floor. In its interval, the plays of heroes from one game count as one. */
export function statisticOn(
  levels: FloorLevel[],
  statistic: Statistic,
  { sources }: Study,
): SampleEstimate | undefined {
  const counted = levelValueOf(statistic);
  const samples = sources.map(() => new Sample());
  const rate = new Mean();
  for (const { source, position, facts, hero } of levels) {
    const value = counted(facts[statistic.fact]);
    if (Number.isNaN(value) || !isFor(statistic, sources[source].name)) continue;
    samples[source].add(hero && isPlayed(statistic.fact) ? hero.game : position, 0, value);
    rate.add(value);
  }
  const estimate = estimateStatistic(
    statistic,
    samples.map((sample) => ({ sample, weights: new Map() })),
  );
  const isRate =
    isMean(statistic) && samples.every(({ values }) => values.every((value) => value === 0 || value === 1));
  if (!estimate || !isRate) return estimate;
  // A rate of zero would otherwise look certain.
  const [{ mean, low, high }, least] = [estimate.figure, rateOf([rate])];
  return {
    ...estimate,
    figure: { mean, low: Math.max(0, Math.min(low, least.low)), high: Math.min(1, Math.max(high, least.high)) },
  };
}
