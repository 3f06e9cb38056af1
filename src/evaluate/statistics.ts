import { FULL_LOSS } from "./goals.ts";

/** A mean with its 95% interval. */
export interface Estimate {
  mean: number;
  low: number;
  high: number;
}

/** One source's figure for each map. Maps with equal `keys` are twins, and count as one observation. */
export interface Stratum {
  values: ArrayLike<number>;
  keys?: ArrayLike<number>;
}

const Z = 1.959964;

/** Student's two-sided 95% quantile, by its series in 1 / degrees of freedom. */
function critical(freedom: number): number {
  const f = Math.max(1, freedom);
  return Z + 2.3723 / f + 2.8225 / f ** 2 + 2.5558 / f ** 3 + 3 / f ** 4;
}

export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let index = 0; index < values.length; index++) total += values[index];
  return total;
}

export const average = (values: ArrayLike<number>): number => (values.length > 0 ? sum(values) / values.length : 0);

/** The loss from 0 to 1, with each source that has maps weighted equally. */
export function meanLoss(sources: { total: number; maps: number }[]): number {
  return average(sources.filter(({ maps }) => maps > 0).map(({ total, maps }) => total / maps)) / FULL_LOSS;
}

/** All that an interval needs to know of one source's figures. */
interface Summary {
  count: number;
  total: number;
  /** The summed squares of the deviations from the mean. */
  spread: number;
  independent: number;
  largest: number;
}

function summarise({ values, keys }: Stratum): Summary {
  const count = values.length;
  const total = sum(values);
  const twins = new Map<number, number>();
  let spread = 0;
  let largest = 0;
  for (let index = 0; index < count; index++) {
    const deviation = values[index] - total / count;
    if (keys?.length) twins.set(keys[index], (twins.get(keys[index]) ?? 0) + deviation);
    else spread += deviation ** 2;
    largest = Math.max(largest, Math.abs(values[index]));
  }
  for (const deviation of twins.values()) spread += deviation ** 2;
  return { count, total, spread, largest, independent: twins.size || count };
}

/** The interval is that of the figures with some `imagined` ones added. */
function estimate(summaries: Summary[], imagine: (summary: Summary) => number[], low: number, high: number): Estimate {
  const filled = summaries.filter(({ count }) => count > 0);
  const parts = filled.map((summary) => {
    const imagined = imagine(summary);
    // Counted in maps without their twins, so that copying every map changes no interval.
    const { independent } = summary;
    const seen = summary.total / summary.count;
    const count = independent + imagined.length;
    const mean = (seen * independent + sum(imagined)) / count;
    const spread = summary.spread * (independent / summary.count) ** 2 + independent * (seen - mean) ** 2;
    return { mean, variance: (spread + sum(imagined.map((value) => (value - mean) ** 2))) / count ** 2 };
  });
  const centre = average(parts.map(({ mean }) => mean));
  const error = Math.sqrt(average(parts.map(({ variance }) => variance)) / Math.max(1, parts.length));
  const margin = critical(Math.min(...filled.map(({ independent }) => independent)) - 1) * error;
  const mean = average(filled.map(({ total, count }) => total / count));
  return {
    mean,
    low: Math.max(low, Math.min(mean, centre - margin)),
    high: Math.min(high, Math.max(mean, centre + margin)),
  };
}

/** Two imagined maps at each end (Agresti–Coull) keep a rate of zero from looking certain. */
const rate = (summaries: Summary[]) => estimate(summaries, () => [0, 0, 1, 1], 0, 1);

/** For figures from 0 to 1. */
export const rateOf = (strata: Stratum[]): Estimate => rate(strata.map(summarise));

/**
 * For paired differences. One imagined win and one imagined loss of the largest size seen (Bonett–Price) keep a
 * handful of lucky maps from passing as evidence.
 */
export const differenceOf = (strata: Stratum[]): Estimate =>
  estimate(strata.map(summarise), ({ largest }) => [largest, -largest], -1, 1);

/** A figure's mean over maps that are seen once and not kept. */
export class RunningMean {
  count = 0;
  #total = 0;
  #squares = 0;

  add(value: number | boolean): void {
    this.count++;
    this.#total += +value;
    this.#squares += (+value) ** 2;
  }

  get #summary(): Summary {
    const { count } = this;
    const spread = Math.max(0, this.#squares - this.#total ** 2 / count);
    return { count, total: this.#total, spread, independent: count, largest: 0 };
  }

  /** For figures from 0 to 1. Null without maps. */
  get rate(): Estimate | null {
    return this.count > 0 ? rate([this.#summary]) : null;
  }

  /** For figures from 0 up. */
  get mean(): Estimate | null {
    return this.count > 0 ? estimate([this.#summary], () => [], 0, Infinity) : null;
  }
}
