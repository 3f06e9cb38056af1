import * as v from "valibot";
import { GOALS } from "../core/preset/goals.ts";
import type { BucketResult, FloorResult, FrontPoint } from "./result.ts";
import { ESTIMATE, FIGURE, named, numberKeys, TEXTS } from "./schema-parts.ts";

/** What a run found that a game gets. A preset carries it, for `check --against`. */
export const PRESET_FIGURES = v.object({
  /** The goals that the figures are for, where those are known. */
  goals: v.optional(TEXTS),
  buckets: v.array(
    v.object({
      bucket: v.string(),
      ...numberKeys("maps", "bad"),
      /** The mean room count asked for. */
      asked: v.optional(v.number()),
      /** By the text of each target and of the objective. */
      targets: named(FIGURE),
      /** By each fact of the whole map. */
      dungeon: named(v.number()),
      /** By fact and then by source, where there are several sources. */
      bySource: v.optional(named(named(v.number()))),
    }),
  ),
});
export type StoredRun = v.InferOutput<typeof PRESET_FIGURES>;
export type StoredFigures = StoredRun["buckets"][number];

/** Whether a bucket's preset is simply the baseline, so that its tuned figures are a proposal's that was not taken. */
const keepsBaseline = ({ weightsProven, rule, evidence }: BucketResult) =>
  !weightsProven &&
  !rule.includes(GOALS) &&
  String(rule) === String(evidence?.skipped.baseline.map(({ condition }) => condition));

/** The figures of a bucket's preset, or of another `point` of its front. The list is empty for a bucket without maps. */
export function storedFiguresOf(result: BucketResult, point?: FrontPoint): StoredFigures[] {
  const isBaseline = !point && keepsBaseline(result);
  const { name: bucket, test, asked, targets = [], objective } = result;
  const bad = point?.loss.mean ?? (isBaseline ? test.baseline : test.tuned);
  if (bad === null) return [];
  const ofTargets =
    point?.targets ?? targets.map(({ want, baseline, tuned }) => ({ want, tuned: isBaseline ? baseline : tuned }));
  const shipped = point ?? result;
  const aims = Object.fromEntries(ofTargets.map(({ want, tuned }) => [want, tuned]));
  if (objective) aims[objective.want] = isBaseline ? objective.baseline : (shipped.objective?.tuned ?? null);
  const side = isBaseline ? "before" : "after";
  const dungeon = Object.fromEntries(shipped.dungeon.map((means) => [means.fact, means[side]]));
  const ofSources = shipped.dungeon.flatMap(({ fact, sources }) =>
    sources ? [[fact, Object.fromEntries(sources.map((means) => [means.source, means[side]]))]] : [],
  );
  const bySource = ofSources.length > 0 ? { bySource: Object.fromEntries(ofSources) } : {};
  return [{ bucket, maps: point?.maps ?? test.maps, bad, asked, targets: aims, dungeon, ...bySource }];
}

/** What a run found on each floor. A preset with floors carries it, for `check --against`. */
export const PRESET_FLOORS = v.array(
  v.object({ ...numberKeys("floor", "reach"), loss: ESTIMATE, targets: named(v.nullable(ESTIMATE)) }),
);
export type StoredFloor = v.InferOutput<typeof PRESET_FLOORS>[number];

export const storedFloorsOf = (floors: FloorResult[]): StoredFloor[] =>
  floors.map(({ floor, reach, loss, targets }) => {
    const figures = targets.map(({ want, tuned: mean, low, high }) => [
      want,
      mean === null ? null : { mean, low, high },
    ]);
    return { floor, reach, loss, targets: Object.fromEntries(figures) };
  });
