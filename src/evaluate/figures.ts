import { bucketIndex } from "../core/preset/rules.ts";
import type { Aims } from "./aims.ts";
import { aimsFor, NO_AIMS } from "./aims.ts";
import type { Moved } from "./drift.ts";
import type { Picks } from "./judge.ts";
import { type Regeneration, regenerationOf } from "./regeneration.ts";
import type { Measured } from "./sample.ts";
import { measure } from "./sample.ts";
import { ShapeMeans } from "./shapes.ts";
import { Sizes } from "./sizes.ts";
import type { Statistic } from "./statistic.ts";
import { isMean } from "./statistic.ts";
import { amountOf, average, type Estimate, Mean, meanOf, rateOf, sum } from "./statistics.ts";
import { lossIn, mapsTallied, type Tallied, Tally } from "./tally.ts";
import { judgeTarget, type Target, type TargetFigures, targetText } from "./targets.ts";

// The one way from picks to figures, for the tuner, `check`, `compare` and the workbench.

/** What figures need of a study. */
export interface Frame extends Aims {
  buckets: { name: string; minRooms: number }[];
  sources: { name: string }[];
}

/** What a game gets in one bucket, if it asks evenly for the sizes and makes maps until one is kept. */
export interface Figures {
  maps: number;
  /** Of the maps as they are made. */
  loss: Estimate;
  broken: number;
  /** The mean room count that they were asked for. */
  asked: number;
  regeneration: Regeneration | undefined;
  /** Of the levels that are kept. */
  targets: (TargetFigures & { want: string })[];
  objective: Measured | undefined;
  /** By source. */
  shapes: { source?: string; made: ShapeMeans; kept: ShapeMeans }[];
}

/** One way of picking on a study's maps. A map counts in the bucket of the size that it turned out to have. */
export class Ledger {
  /**
   * `tallies` are by bucket, and then by source. `seen` is the share of a bucket's saved maps that were counted, where
   * that is not the same in all.
   */
  constructor(
    readonly frame: Frame,
    readonly tallies: Tally[][],
    readonly seen: number[] = [],
  ) {}

  static open(frame: Frame, tallied: Tallied = {}): Ledger {
    const tallies = frame.buckets.map((_, bucket) =>
      frame.sources.map(({ name }) => new Tally({ aims: aimsFor(frame, bucket), source: name, ...tallied })),
    );
    return new Ledger(frame, tallies);
  }

  bucketOf(picks: Picks, map: number): number {
    return bucketIndex(this.frame.buckets, picks.rooms[map]);
  }

  /** Counts one map, and returns how many twins of it came before. */
  add(source: number, picks: Picks, map: number, rival?: Picks): number {
    return this.tallies[this.bucketOf(picks, map)][source].add(picks, map, rival);
  }

  addAll(source: number, picks: Picks): void {
    for (let map = 0; map < picks.ids.length; map++) this.add(source, picks, map);
  }

  /** Of one source, or of all, which then weigh equally. */
  figures(bucket: number, only?: number): Figures {
    const { frame, tallies, seen } = this;
    const sources = frame.sources.flatMap(({ name }, source) => {
      if ((only ?? source) !== source) return [];
      const scaled = (at: number): [Sizes, number] => {
        const { sizes } = tallies[at][source];
        return [sizes, sizes.meanAsked > 0 ? 1 : 1 / (seen[at] ?? 1)];
      };
      const all = Sizes.join(tallies.map((_, at) => scaled(at)));
      return { name, tally: tallies[bucket][source], all, own: Sizes.join([scaled(bucket)]) };
    });
    const own = sources.map(({ tally }) => tally);
    return {
      maps: mapsTallied(own),
      loss: lossIn(own),
      broken: meanOf(own.map(({ anyBroken }) => anyBroken)),
      asked: average(own.map(({ sizes }) => sizes.meanAsked).filter((size) => size > 0)),
      regeneration: regenerationOf(sources, frame.buckets),
      ...levelsIn(
        own,
        sources.map(({ all }) => all),
      ),
    };
  }
}

export type Levels = Pick<Figures, "targets" | "objective" | "shapes">;

/** From a tally of each source. `sizes` count the attempts, where other buckets' maps are among them. */
export function levelsIn(tallies: Tally[], sizes = tallies.map((tally) => tally.sizes)): Levels {
  const { targets, objective } = tallies[0]?.aims ?? NO_AIMS;
  const weights = sizes.map((own) => own.weights);
  const bySource = tallies.map(({ kept }, source) =>
    [...kept].sort(([a], [b]) => a - b).map(([size, own]) => ({ ...own, weight: weights[source].get(size) ?? 1 })),
  );
  const measured = (statistic: Statistic, at: number) =>
    measure(
      statistic,
      tallies.map(({ samples }, source) => ({ sample: samples[at], weights: weights[source] })),
    );
  const figureOf = (target: Target, at: number) => {
    if (!isMean(target)) return measured(target, at);
    const means = bySource.map((kept) => Mean.blend(kept.map((own) => [own.means[at], own.weight])));
    return { figure: target.share ? rateOf(means) : amountOf(means), levels: sum(means.map((own) => own.independent)) };
  };
  return {
    targets: targets.map((target, at) => {
      const { figure, levels = 0 } = figureOf(target, at) ?? {};
      return { want: targetText(target), ...judgeTarget(target, figure, levels) };
    }),
    objective: objective && measured(objective, targets.length),
    shapes: bySource.map((kept, source) => ({
      source: tallies[source].source,
      made: ShapeMeans.blend(
        [tallies[source].rejectedShapes, ...kept.map(({ shapes }) => shapes)].map((own) => [own, 1]),
      ),
      kept: ShapeMeans.blend(kept.map(({ shapes, weight }) => [shapes, weight])),
    })),
  };
}

export const movedBetween = (before: Pick<Figures, "shapes">, after: Pick<Figures, "shapes">): Moved[] =>
  after.shapes.map(({ source, made, kept }, at) => ({ source, before: before.shapes[at].made, after: made, kept }));
