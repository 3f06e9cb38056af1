import { FULL_LOSS } from "../core/preset/goals.ts";

/** A mean with its 95% interval. */
export interface Estimate {
  mean: number;
  low: number;
  high: number;
}

const Z = 1.959964;

/** Student's two-sided 95% quantile, by its series in 1 / degrees of freedom. */
export function critical(freedom: number): number {
  const f = Math.max(1, freedom);
  return Z + 2.3723 / f + 2.8225 / f ** 2 + 2.5558 / f ** 3 + 3 / f ** 4;
}

export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let index = 0; index < values.length; index++) total += values[index];
  return total;
}

export const average = (values: ArrayLike<number>): number => (values.length > 0 ? sum(values) / values.length : 0);

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The loss from 0 to 1, with each source that has maps weighted equally. */
export function meanLoss(sources: { total: number; maps: number }[]): number {
  return average(sources.filter(({ maps }) => maps > 0).map(({ total, maps }) => total / maps)) / FULL_LOSS;
}

/** One source's figure, over maps that are seen once and not kept. */
export class Mean {
  count = 0;
  /** The maps without their twins. */
  independent = 0;
  largest = 0;
  #total = 0;
  #weight = 0;
  #weighted = 0;
  #squares = 0;

  /** `twins` is how many maps with the same content came before. Together they count as one observation. */
  add(value: number, twins = 0): void {
    // n twins deviate as one, by n times as much, and the nth adds 2n - 1 to the square of that.
    const weight = 2 * twins + 1;
    this.count++;
    if (twins === 0) this.independent++;
    this.largest = Math.max(this.largest, Math.abs(value));
    this.#total += value;
    this.#weight += weight;
    this.#weighted += weight * value;
    this.#squares += weight * value * value;
  }

  addZeros(count: number): void {
    this.count += count;
    this.independent += count;
    this.#weight += count;
  }

  /** Of all the parts' maps, each with its part's weight. */
  static blend(parts: [Mean, number][]): Mean {
    const blend = new Mean();
    for (const [part, weight] of parts) {
      blend.count += weight * part.count;
      blend.independent += part.independent;
      blend.largest = Math.max(blend.largest, part.largest);
      blend.#total += weight * part.#total;
      blend.#weight += weight ** 2 * part.#weight;
      blend.#weighted += weight ** 2 * part.#weighted;
      blend.#squares += weight ** 2 * part.#squares;
    }
    return blend;
  }

  get mean(): number {
    return this.count > 0 ? this.#total / this.count : 0;
  }

  /** The summed squares of the deviations from the mean. */
  get spread(): number {
    return Math.max(0, this.#squares - this.mean * (2 * this.#weighted - this.mean * this.#weight));
  }
}

// The functions below take a figure of each source, and give each source that has maps the same weight.

export const meanOf = (sources: Mean[]): number =>
  average(sources.filter(({ count }) => count > 0).map(({ mean }) => mean));

/** The interval is that of the figures with some `imagined` ones added, which the sources share. */
function estimate(sources: Mean[], imagine: (source: Mean) => number[], low: number, high: number): Estimate {
  const filled = sources.filter(({ count }) => count > 0);
  const parts = filled.map((source) => {
    const imagined = imagine(source);
    // Counted in maps without their twins, so that copying every map changes no interval.
    const { independent, mean: seen } = source;
    const count = independent + imagined.length / filled.length;
    const mean = (seen * independent + sum(imagined) / filled.length) / count;
    const spread = source.spread * (independent / source.count) ** 2 + independent * (seen - mean) ** 2;
    const added = sum(imagined.map((value) => (value - mean) ** 2)) / filled.length;
    return { mean, variance: (spread + added) / count ** 2 };
  });
  const centre = average(parts.map(({ mean }) => mean));
  const error = Math.sqrt(average(parts.map(({ variance }) => variance)) / Math.max(1, parts.length));
  const margin = critical(Math.min(...filled.map(({ independent }) => independent)) - 1) * error;
  const mean = meanOf(filled);
  return {
    mean,
    low: Math.max(low, Math.min(mean, centre - margin)),
    high: Math.min(high, Math.max(mean, centre + margin)),
  };
}

/** For figures from 0 to 1. Two imagined maps at each end (Agresti–Coull) keep a rate of zero from looking certain. */
export const rateOf = (sources: Mean[]): Estimate => estimate(sources, () => [0, 0, 1, 1], 0, 1);

/**
 * For paired differences. One imagined win and one imagined loss of the largest size seen (Bonett–Price) keep a
 * handful of lucky maps from passing as evidence.
 */
export const differenceOf = (sources: Mean[]): Estimate =>
  estimate(sources, ({ largest }) => [largest, -largest], -1, 1);

/** For figures in any unit. */
export const amountOf = (sources: Mean[]): Estimate => estimate(sources, () => [], -Infinity, Infinity);

export const errorOf = ({ low, high }: Estimate): number => (high - low) / (2 * Z);

export const around = (mean: number, error: number): Estimate => ({
  mean,
  low: mean - Z * error,
  high: mean + Z * error,
});

/** The first less the second, where they come from different maps. */
export const gapBetween = (first: Estimate, second: Estimate): Estimate =>
  around(first.mean - second.mean, Math.hypot(errorOf(first), errorOf(second)));

/** How many standard errors a figure exceeds by chance this seldom, for a chance under a half. It is right to within 0.003. */
export function errorsFor(chance: number): number {
  const t = Math.sqrt(-2 * Math.log(chance));
  return t - (2.30753 + 0.27061 * t) / (1 + 0.99229 * t + 0.04481 * t * t);
}

/** How many maps give a rate near this one a 95% interval that reaches no further than `precision` to either side. */
export const mapsToKnow = (rate: number, precision: number): number =>
  10 * Math.ceil(((Z / precision) ** 2 * rate * (1 - rate)) / 10);
