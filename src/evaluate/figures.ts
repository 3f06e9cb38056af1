import { bucketIndex } from "../core/preset/rules.ts";
import type { Moved } from "./drift.ts";
import type { Picks } from "./judge.ts";
import { type Regeneration, regenerationOf } from "./regeneration.ts";
import { ShapeMeans } from "./shapes.ts";
import { Sizes } from "./sizes.ts";
import { average, type Estimate, Mean, meanOf } from "./statistics.ts";
import { lossIn, mapsTallied, type Tallied, Tally } from "./tally.ts";
import { judgeTarget, standing, type Target, type TargetFigures, targetsFor, targetText } from "./targets.ts";

// The one way from picks to figures, for the tuner, `check`, `compare` and the workbench.

/** What figures need of a study. */
export interface Frame {
  buckets: { name: string; minRooms: number }[];
  targets: Target[];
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
  /** By source. */
  shapes: { made: ShapeMeans; kept: ShapeMeans }[];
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
      frame.sources.map(() => new Tally({ targets: targetsFor(frame, bucket), ...tallied })),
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
        targetsFor(frame, bucket),
        sources.map(({ all }) => all),
      ),
    };
  }
}

/** From a tally of each source. `sizes` count the attempts, where other buckets' maps are among them. */
export function levelsIn(
  tallies: Tally[],
  targets: Target[],
  sizes = tallies.map((tally) => tally.sizes),
): Pick<Figures, "targets" | "shapes"> {
  const bySource = tallies.map(({ kept }, source) => {
    const { weights } = sizes[source];
    return [...kept].sort(([a], [b]) => a - b).map(([size, own]) => ({ ...own, weight: weights.get(size) ?? 1 }));
  });
  return {
    targets: targets.map((target, at) => ({
      want: targetText(target),
      ...judgeTarget(
        target,
        bySource.map((kept) => Mean.blend(kept.map((own) => [own.targets[at], own.weight]))),
      ),
    })),
    shapes: bySource.map((kept, source) => ({
      made: ShapeMeans.blend(
        [tallies[source].rejectedShapes, ...kept.map(({ shapes }) => shapes)].map((own) => [own, 1]),
      ),
      kept: ShapeMeans.blend(kept.map(({ shapes, weight }) => [shapes, weight])),
    })),
  };
}

export const movedBetween = (before: Pick<Figures, "shapes">, after: Pick<Figures, "shapes">): Moved[] =>
  after.shapes.map(({ made, kept }, source) => ({ before: before.shapes[source].made, after: made, kept }));

/** 1 where a side clearly gains, -1 where its rival does, and otherwise 0. */
export interface Contrast {
  inLoss: number;
  inTargets: number;
}

export const contrastOf = (
  gain: Estimate,
  targets: Target[],
  own: TargetFigures[],
  rival: TargetFigures[],
): Contrast => ({
  inLoss: gain.low > 0 ? 1 : gain.high < 0 ? -1 : 0,
  inTargets: standing(targets, own, rival),
});

/** 1 if it gains in loss or in targets and clearly loses neither, -1 if its rival does, and otherwise 0. */
export const onBalance = ({ inLoss, inTargets }: Contrast): number => Math.sign(inLoss + inTargets);
