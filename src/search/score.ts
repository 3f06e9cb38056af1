import { amount, percent } from "../base/wording.ts";
import { driftOf, factsIn, type Moved, shapeFigures } from "../evaluate/drift.ts";
import type { Totals } from "../evaluate/judge.ts";
import { meanLoss } from "../evaluate/statistics.ts";
import type { Target } from "../evaluate/targets.ts";
import type { Ranking } from "../optimize/nelder-mead.ts";

/** How good a picker is, on some maps. */
export interface Score {
  loss: number;
  /** Where goals are enforced: the loss that its weights would have with nothing enforced. */
  weightsAlone?: number;
  /** Where the study has examples: how badly its weights explain them. */
  surprise?: number;
  /** Each target's figure, by its text; null where no level was kept. */
  targets?: Record<string, number | null>;
  /** For each target, in order: 0 or less where it is met with the margin that the search aims for, and 1 on the very line. */
  gaps?: number[];
  /** The objective's figure; what the search makes least for it; and the standard deviation of one level's value. */
  objective?: number | null;
  lack?: number;
  spread?: number;
  /** Where they are bounded: the mean maps a level, and how far that is past the bound. */
  attempts?: number;
  overAttempts?: number;
  /** With an objective: how far its weights lie outside those that the examples allow. */
  offTaste?: number;
  /** Where settings are searched: their drift, and the means of the facts of the whole map. */
  drift?: number;
  facts?: Record<string, number>;
  /** How the generator or the bot failed under its settings. All its maps then count as bad. */
  error?: string;
  /** For the model of the settings, by source. */
  readouts?: Readout[];
}

/** What some settings did to some of one source's training maps. */
export interface Readout {
  maps: number;
  loss: number;
  /** How many were usable under today's settings and under these, and each fact's mean under each. */
  pairs: number;
  before: Record<string, number>;
  after: Record<string, number>;
  /** See `funnelOf`. Only a probe has one. */
  funnel?: number[];
}

/** With a wider gap, the test maps are unlikely to show that a target is met. */
const WIDEST_GAP = 0.5;

export const missesTarget = ({ gaps = [] }: Score, target: number): boolean => gaps[target] > WIDEST_GAP;
export const targetsMissed = ({ gaps = [] }: Score): number => gaps.filter((gap) => gap > WIDEST_GAP).length;

/** It grows ever more slowly, so where two targets conflict one is met, and a hopeless one does not spoil the others. */
function shortfall({ gaps }: Score, among: (target: number) => boolean): number {
  if (!gaps) return 0;
  return gaps.reduce((sum, gap, target) => (gap > 0 && among(target) ? sum + Math.log1p(gap * gap) : sum), 0);
}

const byAttempts: Ranking<Score> = (a, b) => (a.overAttempts ?? 0) - (b.overAttempts ?? 0);
export const byObjective: Ranking<Score> = (a, b) => (a.lack ?? 0) - (b.lack ?? 0);
const byWorth: Ranking<Score> = (a, b) => (a.offTaste ?? 0) - (b.offTaste ?? 0) || byObjective(a, b) || a.loss - b.loss;

/**
 * What a search follows: within the attempts, nearer to these targets, the objective, less loss, the examples, and then
 * weights that serve better by themselves.
 */
export const aimingAt =
  (among: (target: number) => boolean): Ranking<Score> =>
  (a, b) =>
    byAttempts(a, b) ||
    shortfall(a, among) - shortfall(b, among) ||
    byWorth(a, b) ||
    (a.surprise ?? 0) - (b.surprise ?? 0) ||
    (a.weightsAlone ?? 0) - (b.weightsAlone ?? 0);

export const byScore = aimingAt(() => true);

/** What finalists are chosen by. Coming nearer to a target that is still missed is not worth more bad maps. */
export const byMerit: Ranking<Score> = (a, b) =>
  byAttempts(a, b) || targetsMissed(a) - targetsMissed(b) || byWorth(a, b) || byScore(a, b);

/** Why a finalist comes after the one ahead of it, on the maps of a split. */
export function whyBehind(own: Score, ahead: Score, split: string): string {
  const more = Object.keys(own.targets ?? {}).filter((_, at) => missesTarget(own, at) && !missesTarget(ahead, at));
  if (byAttempts(own, ahead) > 0)
    return `a level takes ${amount(own.attempts)} of the ${split} maps, which is past maxAttempts`;
  if (targetsMissed(own) > targetsMissed(ahead))
    return `they do not clearly meet ${more.join(" or ")} on the ${split} maps`;
  return byObjective(own, ahead) > 0
    ? `they reach ${amount(own.objective)} on the ${split} maps, and the best ${amount(ahead.objective)}`
    : `they leave ${percent(own.loss)} of the ${split} maps bad, and the best ${percent(ahead.loss)}`;
}

/** What some settings do to the dungeon. `sources` hold the maps under them, and today's. */
export function driftScore(sources: Moved[], targets: Target[]): Pick<Score, "drift" | "facts"> {
  const facts = Object.fromEntries(shapeFigures(sources).map(({ fact, after }) => [fact, +after.toPrecision(6)]));
  return { drift: +driftOf(sources, targets).drift.toFixed(5), facts };
}

export function readoutOf(totals: Totals, moved: Moved, funnel?: number[]): Readout {
  const pairs = Math.min(moved.before.maps, moved.after.maps);
  const [before, after] = [moved.before, moved.after].map((means) =>
    Object.fromEntries(factsIn([moved]).map((fact) => [fact, +means.of(fact).mean.toPrecision(6)])),
  );
  return { maps: totals.maps, loss: meanLoss([totals]), pairs, before, after, ...(funnel && { funnel }) };
}
