import * as v from "valibot";
import { GOALS } from "../core/preset/goals.ts";
import type { ShapeFigures } from "./evidence.ts";
import type { BucketResult, FloorResult, FrontPoint, RunResult } from "./result.ts";
import { FIGURE, named, numberKeys, TEXTS } from "./schema-parts.ts";

/** What a run found that a game gets. A preset carries it, for `check --against`. */
export const PRESET_FIGURES = v.object({
  /** The goals that the figures are for, where those are known. */
  goals: v.optional(TEXTS),
  buckets: v.array(
    v.object({
      /** Its name or, in a run with floors, "floor 3". */
      bucket: v.string(),
      ...numberKeys("maps", "bad"),
      /** The share of games that get to a floor. */
      reach: v.optional(v.number()),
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
  const means = storedMeans(shipped.dungeon, isBaseline ? "before" : "after");
  return [{ bucket, maps: point?.maps ?? test.maps, bad, asked, targets: aims, ...means }];
}

function storedMeans(shapes: ShapeFigures[], side: "before" | "after"): Pick<StoredFigures, "dungeon" | "bySource"> {
  const dungeon = Object.fromEntries(shapes.map((means) => [means.fact, means[side]]));
  const ofSources = shapes.flatMap(({ fact, sources }) =>
    sources ? [[fact, Object.fromEntries(sources.map((means) => [means.source, means[side]]))]] : [],
  );
  return ofSources.length > 0 ? { dungeon, bySource: Object.fromEntries(ofSources) } : { dungeon };
}

export const floorName = (floor: number): string => `floor ${floor}`;

function storedOfFloor({ floor, reach, levels, loss, targets, objective, dungeon }: FloorResult): StoredFigures {
  const aims = Object.fromEntries(targets.map(({ want, tuned }) => [want, tuned]));
  if (objective) aims[objective.want] = objective.tuned?.mean ?? null;
  return {
    bucket: floorName(floor),
    maps: levels,
    bad: loss.mean,
    reach,
    targets: aims,
    ...storedMeans(dungeon, "after"),
  };
}

/** The figures of a run's preset: for each floor or, without floors, for each bucket that has maps. */
export const storedFiguresIn = ({ buckets, floors }: Pick<RunResult, "buckets" | "floors">): StoredFigures[] =>
  floors?.map(storedOfFloor) ?? buckets.flatMap((bucket) => storedFiguresOf(bucket));
