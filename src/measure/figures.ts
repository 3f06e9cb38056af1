import { type Aims, NO_AIMS } from "../aims/aims.ts";
import { isMean, type Statistic } from "../aims/statistic.ts";
import { type Target, type TargetFigures, targetText, targetVerdict } from "../aims/target.ts";
import type { Regeneration } from "../result/evidence.ts";
import { average, sum } from "../stats/averages.ts";
import { amountOf, type Estimate, rateOf } from "../stats/intervals.ts";
import { Mean, meanOf } from "../stats/mean.ts";
import { estimateStatistic, type SampleEstimate } from "../stats/sample.ts";
import { ShapeMeans } from "../tables/map-shapes.ts";
import { SizeCounts } from "../tables/size-counts.ts";
import type { ShapeChange } from "./drift.ts";
import { regenerationOf } from "./regeneration.ts";
import { lossIn, mapsTallied, type Tally } from "./tally.ts";

/** As much of a study as figures need. The workbench's page has only this. */
export interface StudyOutline extends Aims {
  buckets: { name: string; minRooms: number }[];
  sources: { name: string }[];
}

/** What a game gets in one bucket, if it asks evenly for the sizes and makes maps until one is kept. */
export interface Figures {
  maps: number;
  /** `loss` and `broken` are of the maps as they are made. */
  loss: Estimate;
  broken: number;
  /** The mean room count that they were asked for. */
  asked: number;
  regeneration: Regeneration | undefined;
  /** `targets` and `objective` are of the levels that are kept. */
  targets: (TargetFigures & { want: string })[];
  objective: SampleEstimate | undefined;
  /** For each target, the levels by which two candidates are compared map for map, where those were recorded. */
  targetSamples: (SampleEstimate | undefined)[];
  /** For each source, the facts of the whole map among all its maps and among those that are kept. */
  shapes: { source?: string; made: ShapeMeans; kept: ShapeMeans }[];
}

/**
 * One bucket's figures, from `tallies` by bucket and then by source. The sources weigh equally, unless `onlySource` is given.
 * `countedShares` is the share of each bucket's saved maps that was counted, where that differs from bucket to bucket.
 */
export function figuresIn(
  study: StudyOutline,
  tallies: Tally[][],
  bucket: number,
  { onlySource, countedShares = [] }: { onlySource?: number; countedShares?: number[] } = {},
): Figures {
  const sources = study.sources.flatMap(({ name }, source) => {
    if ((onlySource ?? source) !== source) return [];
    const scaled = tallies.map((bySource, at): [SizeCounts, number] => {
      const { sizes } = bySource[source];
      return [sizes, sizes.meanAsked > 0 ? 1 : 1 / (countedShares[at] ?? 1)];
    });
    return {
      name,
      tally: tallies[bucket][source],
      all: SizeCounts.join(scaled),
      inBucket: SizeCounts.join([scaled[bucket]]),
    };
  });
  const counted = sources.map(({ tally }) => tally);
  const attempts = sources.map(({ all }) => all);
  return {
    maps: mapsTallied(counted),
    loss: lossIn(counted),
    broken: meanOf(counted.map(({ anyBroken }) => anyBroken)),
    asked: average(counted.map(({ sizes }) => sizes.meanAsked).filter((size) => size > 0)),
    regeneration: regenerationOf(sources, study.buckets),
    ...levelsIn(counted, attempts),
  };
}

export type LevelFigures = Pick<Figures, "targets" | "objective" | "targetSamples" | "shapes">;

/** The figures of the levels that a game keeps, from a tally of each source. `sizes` count the attempts, which may land in other buckets. */
export function levelsIn(tallies: Tally[], sizes = tallies.map((tally) => tally.sizes)): LevelFigures {
  const { targets, objective } = tallies[0]?.aims ?? NO_AIMS;
  const weights = sizes.map((counts) => counts.weights);
  const bySource = tallies.map(({ kept }, source) =>
    [...kept]
      .sort(([a], [b]) => a - b)
      .map(([size, levels]) => ({ ...levels, weight: weights[source].get(size) ?? 1 })),
  );
  const measured = (statistic: Statistic, at: number) =>
    estimateStatistic(
      statistic,
      tallies.map(({ samples }, source) => ({ sample: samples[at], weights: weights[source] })),
    );
  const targetSamples = targets.map(measured);
  const figureOf = (target: Target, at: number) => {
    if (!isMean(target)) return targetSamples[at];
    const means = bySource.map((kept) => Mean.blend(kept.map((levels) => [levels.means[at], levels.weight])));
    return {
      figure: target.share ? rateOf(means) : amountOf(means),
      levels: sum(means.map((mean) => mean.independent)),
    };
  };
  return {
    targets: targets.map((target, at) => {
      const { figure, levels = 0 } = figureOf(target, at) ?? {};
      return { want: targetText(target), ...targetVerdict(target, figure, levels) };
    }),
    objective: objective && measured(objective, targets.length),
    targetSamples,
    shapes: bySource.map((kept, source) => ({
      source: tallies[source].source,
      made: ShapeMeans.blend(
        [tallies[source].rejectedShapes, ...kept.map(({ shapes }) => shapes)].map((means) => [means, 1]),
      ),
      kept: ShapeMeans.blend(kept.map(({ shapes, weight }) => [shapes, weight])),
    })),
  };
}

export const shapeChanges = (before: Pick<Figures, "shapes">, after: Pick<Figures, "shapes">): ShapeChange[] =>
  after.shapes.map(({ source, made, kept }, at) => ({ source, before: before.shapes[at].made, after: made, kept }));
