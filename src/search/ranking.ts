import { shortfallAt } from "../aims/ranking.ts";
import type { Target } from "../aims/target.ts";
import { driftOf, factsIn, type ShapeChange, shapeFigures } from "../measure/drift.ts";
import type { Ranking } from "../optimize/nelder-mead.ts";
import type { Readout, Score } from "../result/score.ts";
import { meanLoss, type Totals } from "../tables/picks.ts";

// The ranking of `aims/ranking.ts` as a search follows it: by exact figures, since a simplex needs a strict order.

/** With a wider gap, the test maps are unlikely to show that a target is met. */
const WIDEST_GAP = 0.5;

export const missesTarget = ({ gaps = [] }: Score, target: number): boolean => gaps[target] > WIDEST_GAP;
export const targetsMissed = ({ gaps = [] }: Score): number => gaps.filter((gap) => gap > WIDEST_GAP).length;

function shortfall({ gaps }: Score, among: (target: number) => boolean): number {
  if (!gaps) return 0;
  return gaps.reduce((sum, gap, target) => (among(target) ? sum + shortfallAt(gap) : sum), 0);
}

export const byShortfall: Ranking<Score> = (a, b) => shortfall(a, () => true) - shortfall(b, () => true);
const byAttempts: Ranking<Score> = (a, b) => (a.overAttempts ?? 0) - (b.overAttempts ?? 0);
export const byObjective: Ranking<Score> = (a, b) => (a.lack ?? 0) - (b.lack ?? 0);
const byWorth: Ranking<Score> = (a, b) =>
  (a.offExamples ?? 0) - (b.offExamples ?? 0) || byObjective(a, b) || a.loss - b.loss;

/**
 * What a search follows: within the attempts, nearer to these targets, the objective, less loss, the examples, and then
 * the tie-break.
 */
export const aimingAt =
  (among: (target: number) => boolean): Ranking<Score> =>
  (a, b) =>
    byAttempts(a, b) ||
    shortfall(a, among) - shortfall(b, among) ||
    byWorth(a, b) ||
    (a.surprise ?? 0) - (b.surprise ?? 0) ||
    (a.tieBreak ?? 0) - (b.tieBreak ?? 0);

export const byScore = aimingAt(() => true);

/** What some settings do to the dungeon. `sources` hold the maps under them, and today's. */
export function driftScore(sources: ShapeChange[], targets: Target[]): Pick<Score, "drift" | "facts"> {
  const facts = Object.fromEntries(shapeFigures(sources).map(({ fact, after }) => [fact, +after.toPrecision(6)]));
  return { drift: +driftOf(sources, targets).drift.toFixed(5), facts };
}

export function readoutOf(totals: Pick<Totals, "maps" | "total">, moved: ShapeChange, funnel?: number[]): Readout {
  const pairs = Math.min(moved.before.maps, moved.after.maps);
  const [before, after] = [moved.before, moved.after].map((means) =>
    Object.fromEntries(factsIn([moved]).map((fact) => [fact, +means.of(fact).mean.toPrecision(6)])),
  );
  return { maps: totals.maps, loss: meanLoss([totals]), pairs, before, after, ...(funnel && { funnel }) };
}
