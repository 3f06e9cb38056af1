import { mapValues } from "../base/collections.ts";
import { matchName } from "../core/base/names.ts";
import { InputError, isObject } from "../core/runtime.ts";
import type { Preset, Settings } from "../level/preset.ts";
import { joinSettings, settingsOf } from "../level/settings.ts";
import { withCountsInPlace } from "../level/thing-counts.ts";
import type { FrontPoint, RunResult } from "./result.ts";
import { storedFiguresOf } from "./stored-figures.ts";

export const namedPoints = <Point>(bucket: string, front: Point[]): (Point & { name: string })[] =>
  front.map((point, at) => ({ ...point, name: `${bucket}-${at + 1}` }));

/** Each bucket's best point within a drift. Each point of a front ranks above those before it, so that is the last. */
export const pointsWithin = ({ buckets }: RunResult, drift: number): (FrontPoint | undefined)[] =>
  buckets.map(({ front = [] }) => front.findLast((point) => point.drift <= drift));

/** The point that each bucket is to take. `typed` has their names, with commas between. */
export function pointsNamed({ buckets }: RunResult, typed: string): (FrontPoint | undefined)[] {
  const all = buckets.flatMap(({ front = [] }) => front.map(({ name }) => name));
  const names = (all.includes(typed) ? [typed] : typed.split(",")).map((name) => matchName("point", name.trim(), all));
  return buckets.map(({ name: bucket, front = [] }) => {
    const [point, other] = front.filter(({ name }) => names.includes(name));
    if (other) throw new InputError(`${point.name} and ${other.name} are both for ${bucket} maps. Name one.`);
    return point;
  });
}

/** A run's preset with other points, by bucket. The other buckets stay, and so do the settings that the study fixes. */
export function presetAt({ preset, buckets }: RunResult, chosen: (FrontPoint | undefined)[]): Preset {
  const points = chosen.map((point) => (point?.inPreset ? undefined : point));
  if (!points.some(Boolean)) return preset;
  const test = buckets.map(({ name, test }, at) => {
    const point = points[at];
    if (!point) return { bucket: name, ...test };
    const { maps, loss, drift } = point;
    return { bucket: name, point: point.name, maps, baseline: test.baseline, tuned: loss.mean, drift };
  });
  const { figures: stored } = preset.provenance ?? {};
  const figures = {
    ...(isObject(stored) && (stored as object)),
    buckets: buckets.flatMap((bucket, at) => storedFiguresOf(bucket, points[at])),
  };
  return withCountsInPlace({
    ...preset,
    buckets: preset.buckets.map((bucket, at) => {
      const point = points[at];
      const lender = point ?? points[buckets.findIndex(({ name }) => name === buckets[at].settingsFrom)];
      if (!lender) return bucket;
      const fixed = mapValues(bucket.settings ?? {}, (all: Settings, source: string) => {
        const tuned = settingsOf(buckets[at].settings, source);
        return Object.fromEntries(Object.entries(all).filter(([name]) => !Object.hasOwn(tuned, name)));
      });
      const settings = joinSettings(fixed, lender.settings);
      return { ...bucket, ...(point && { rule: point.rule, weights: point.weights }), settings };
    }),
    provenance: { ...preset.provenance, test, figures },
  });
}
