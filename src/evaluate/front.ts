import type { Preset } from "../level/preset.ts";
import { joinSettings, settingsOf } from "../level/settings.ts";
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
  return { ...presetAt({ preset, buckets }, points), provenance: { ...preset.provenance, test } };
}

/** A run's preset with other points, by bucket. The settings that the study fixes stay. */
export const presetAt = (
  { preset, buckets }: Pick<RunResult, "preset" | "buckets">,
  points: (FrontPoint | undefined)[],
): Preset => ({
  ...preset,
  buckets: preset.buckets.map((bucket, at) => {
    const point = points[at];
    if (!point) return bucket;
    const fixed = Object.entries(bucket.settings ?? {}).map(([source, all]) => {
      const tuned = settingsOf(buckets[at].settings, source);
      return [source, Object.fromEntries(Object.entries(all).filter(([name]) => !Object.hasOwn(tuned, name)))];
    });
    const settings = joinSettings(Object.fromEntries(fixed), point.settings);
    return { ...bucket, rule: point.rule, weights: point.weights, settings };
  }),
});
