import type { Preset } from "../level/preset.ts";
import type { FrontPoint, RunResult } from "./result.ts";

export const targetsMet = ({ targets }: FrontPoint): number =>
  targets.filter(({ verdict }) => verdict === "met").length;

const byWorth = (a: FrontPoint, b: FrontPoint) => targetsMet(b) - targetsMet(a) || a.loss.mean - b.loss.mean;

/** By drift, and without the points that do no better than one with less. */
export const frontOf = (points: FrontPoint[]): FrontPoint[] =>
  points
    .toSorted((a, b) => a.drift - b.drift)
    .filter((point, at, all) => point.inPreset || all.slice(0, at).every((other) => byWorth(point, other) < 0));

/** A run's preset with each bucket's best point of the front within a drift: the most targets met, then the least loss. */
export function presetWithin({ preset, buckets }: RunResult, drift: number): Preset {
  const points = buckets.map(
    ({ front = [] }) => front.filter((own) => own.drift <= drift).sort(byWorth)[0] as FrontPoint | undefined,
  );
  const test = buckets.map(({ name, test }, at) => {
    const point = points[at];
    return {
      bucket: name,
      ...(point ? { maps: point.maps, baseline: test.baseline, tuned: point.loss.mean, drift: point.drift } : test),
    };
  });
  return { ...presetAt(preset, points), provenance: { ...preset.provenance, test } };
}

/** `points` are by bucket. */
export const presetAt = (preset: Preset, points: (FrontPoint | undefined)[]): Preset => ({
  ...preset,
  buckets: preset.buckets.map((bucket, at) => {
    const { rule, weights, settings } = points[at] ?? bucket;
    return { ...bucket, rule, weights, settings };
  }),
});
