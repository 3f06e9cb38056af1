import { average, sum } from "./averages.ts";
import { tQuantile } from "./distributions.ts";
import { type Mean, meanOf } from "./mean.ts";

/** A figure with its 95% confidence interval. `mean` holds the figure, even where that is a standard deviation or a percentile. */
export interface Estimate {
  mean: number;
  low: number;
  high: number;
}

/** How many standard errors a 95% interval reaches to either side. */
export const Z = 1.959964;

// `rateOf`, `differenceOf` and `amountOf` take a mean for each source, and give each source that has maps the same weight.

/** `imagine` gives pseudo-observations that widen the interval. They are shared out among the sources. */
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
  const margin = tQuantile(Math.min(...filled.map(({ independent }) => independent)) - 1) * error;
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

/** The same figure with an interval that reaches so many standard errors to either side. */
export const widened = ({ mean, low, high }: Estimate, errors: number): Estimate => ({
  mean,
  low: mean + ((low - mean) * errors) / Z,
  high: mean + ((high - mean) * errors) / Z,
});

/** The first less the second, where they come from different maps. */
export const gapBetween = (first: Estimate, second: Estimate): Estimate =>
  around(first.mean - second.mean, Math.hypot(errorOf(first), errorOf(second)));

/** How many maps give a rate near this one a 95% interval that reaches no further than `precision` to either side. */
export const mapsToKnow = (rate: number, precision: number): number =>
  10 * Math.ceil(((Z / precision) ** 2 * rate * (1 - rate)) / 10);
