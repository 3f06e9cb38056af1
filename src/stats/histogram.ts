import { roundStep } from "../base/units.ts";

export interface Histogram {
  /** Bin i holds the values from `start + i * step` up to the next bin's. */
  start: number;
  step: number;
  whole: boolean;
  /** For each series, the share of its values in each bin. */
  shares: number[][];
}

const MAX_BINS = 20;

/** Bins several series alike, each a list of values by source. Values that are not finite count in a series' total but fall in no bin. */
export function histogram(series: number[][][]): Histogram {
  let low = Infinity;
  let high = -Infinity;
  let whole = true;
  for (const values of series.flat()) {
    for (let index = 0; index < values.length; index++) {
      const value = values[index];
      if (!Number.isFinite(value)) continue;
      if (value < low) low = value;
      if (value > high) high = value;
      whole &&= Number.isInteger(value);
    }
  }
  if (low > high) return { start: 0, step: 1, whole, shares: series.map(() => []) };
  const step = roundStep(Math.max((high - low) / MAX_BINS || 0.05, whole ? 1 : 0));
  const binOf = (value: number) => Math.floor(value / step + 1e-9);
  const firstBin = binOf(low);
  const shares = series.map((sources) => {
    const bins = new Array<number>(binOf(high) - firstBin + 1).fill(0);
    const filled = sources.filter((values) => values.length > 0);
    for (const values of filled) {
      const share = 1 / values.length / filled.length;
      for (let index = 0; index < values.length; index++) {
        if (Number.isFinite(values[index])) bins[binOf(values[index]) - firstBin] += share;
      }
    }
    return bins.map((share) => +share.toFixed(5));
  });
  return { start: +(firstBin * step).toPrecision(12), step, whole, shares };
}
