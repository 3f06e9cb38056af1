import { sum } from "./averages.ts";
import { tQuantile } from "./distributions.ts";
import { FORMULAS, type StatisticKind } from "./formulas.ts";
import type { Estimate } from "./intervals.ts";

/** One source's levels, each by itself, for the figures that no running sum can give. */
export class Sample {
  /** The map that each level is of. Twins have the same number. */
  readonly maps: number[] = [];
  readonly sizes: number[] = [];
  readonly values: number[] = [];

  /** It holds the first `most` levels. */
  constructor(readonly most = Infinity) {}

  add(map: number, askedSize: number, value: number): void {
    if (this.values.length >= this.most) return;
    this.maps.push(map);
    this.sizes.push(askedSize);
    this.values.push(value);
  }
}

export interface SampleEstimate {
  figure: Estimate;
  /** The standard deviation of a level's value, and the number of different levels. */
  spread: number;
  levels: number;
  /** By source and then by map: how far that map pulls the figure. */
  influence: Map<number, number>[];
}

/**
 * A statistic of the sources' levels, or undefined if there are none. The sources weigh
 * equally, and within a source `weights` gives each level's weight by the size that was asked for.
 */
export function estimateStatistic(
  { kind, percentile = 0 }: { kind: StatisticKind; percentile?: number },
  sources: { sample?: Sample; weights: Map<number, number> }[],
): SampleEstimate | undefined {
  const present = sources.filter(({ sample }) => sample?.values.length).length;
  const levels = sources.flatMap(({ sample = new Sample(), weights }, source) => {
    const levelWeights = sample.sizes.map((size) => weights.get(size) ?? 1);
    const total = present * sum(levelWeights);
    return sample.values.map((value, at) => ({
      source,
      map: sample.maps[at],
      value,
      weight: levelWeights[at] / total,
    }));
  });
  if (levels.length === 0) return undefined;
  const origin = levels[0].value;
  const mean = origin + sum(levels.map(({ value, weight }) => weight * (value - origin)));
  const spread = Math.sqrt(sum(levels.map(({ value, weight }) => weight * (value - mean) ** 2)));
  const sorted = percentile ? levels.toSorted((a, b) => a.value - b.value) : [];
  const valueAt = (share: number) => {
    let below = 0;
    for (const { value, weight } of sorted) {
      below += weight;
      if (below >= share - 1e-9) return value;
    }
    return sorted[sorted.length - 1].value;
  };
  const share = percentile / 100;
  const figure = kind === "percentile" ? valueAt(share) : FORMULAS[kind].figure({ mean, spread });
  const influenceOf = (value: number) => {
    if (kind !== "percentile") return FORMULAS[kind].influence(value, { mean, spread });
    return share - (value < figure ? 1 : value > figure ? 0 : share);
  };
  const [influence, weights] = [0, 1].map(() => sources.map(() => new Map<number, number>()));
  for (const { source, map, value, weight } of levels) {
    influence[source].set(map, (influence[source].get(map) ?? 0) + weight * influenceOf(value));
    weights[source].set(map, (weights[source].get(map) ?? 0) + weight);
  }
  const count = sum(influence.map(({ size }) => size));
  const margin =
    tQuantile(count - 1) *
    Math.sqrt(percentile ? share * (1 - share) * dot(weights, weights) : dot(influence, influence));
  const [low, high] = [-margin, margin].map((offset) => (percentile ? valueAt(share + offset) : figure + offset));
  return { figure: { mean: figure, low, high }, spread, levels: count, influence };
}

const ROUNDING = 1e-12;

const dot = (first: SampleEstimate["influence"], second: SampleEstimate["influence"]) =>
  sum(first.map((ofSource, source) => sum([...ofSource].map(([map, pull]) => pull * (second[source].get(map) ?? 0)))));

/**
 * The first less the second, paired on the maps that both have (by Zou and Donner's method). One imagined win and one
 * imagined loss of the largest size seen keep a handful of lucky maps from passing as evidence.
 */
export function pairedGap(first: SampleEstimate, second: SampleEstimate): Estimate {
  const [a, b] = [first.figure, second.figure];
  const [sizeA, sizeB] = [first, second].map(({ influence }) => Math.sqrt(dot(influence, influence)));
  const alike = dot(first.influence, second.influence) / (sizeA * sizeB) || 0;
  const [unitA, unitB] = [(a.high - a.low) / 2 / sizeA || 0, (b.high - b.low) / 2 / sizeB || 0].map((unit) =>
    Number.isFinite(unit) ? unit : 0,
  );
  const [mean, levels] = [a.mean - b.mean, Math.min(first.levels, second.levels)];
  // Where every map gains alike none has any influence, but the largest gain is still the mean.
  let largest = (tQuantile(levels - 1) * Math.abs(mean)) / levels;
  for (const [source, ofSource] of first.influence.entries()) {
    const other = second.influence[source];
    for (const map of [...ofSource.keys(), ...other.keys()])
      largest = Math.max(largest, Math.abs(unitA * (ofSource.get(map) ?? 0) - unitB * (other.get(map) ?? 0)));
  }
  const reach = (armA: number, armB: number) => {
    const variance = armA ** 2 + armB ** 2 - 2 * alike * armA * armB;
    return Math.sqrt((variance > ROUNDING * armA * armB ? variance : 0) + 2 * largest ** 2);
  };
  return {
    mean,
    low: mean - reach(a.mean - a.low, b.high - b.mean),
    high: mean + reach(a.high - a.mean, b.mean - b.low),
  };
}
