import { percent } from "../base/wording.ts";
import { driftOf, factsIn, type Moved, shapeFigures } from "../evaluate/drift.ts";
import type { Totals } from "../evaluate/judge.ts";
import { average, meanLoss, sum } from "../evaluate/statistics.ts";
import type { Target } from "../evaluate/targets.ts";
import { slackOf, targetText } from "../evaluate/targets.ts";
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
  /** Where settings are searched: their drift, and the means of the facts of the whole map. */
  drift?: number;
  facts?: Record<string, number>;
  /** How the generator failed under its settings. All its maps then count as bad. */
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
const HOPELESS_GAP = 1000;

export const missesTarget = ({ gaps = [] }: Score, target: number): boolean => gaps[target] > WIDEST_GAP;
export const targetsMissed = ({ gaps = [] }: Score): number => gaps.filter((gap) => gap > WIDEST_GAP).length;

/** It grows ever more slowly, so where two targets conflict one is met, and a hopeless one does not spoil the others. */
function shortfall({ gaps }: Score, among: (target: number) => boolean): number {
  if (!gaps) return 0;
  return gaps.reduce((sum, gap, target) => (gap > 0 && among(target) ? sum + Math.log1p(gap * gap) : sum), 0);
}

/** What a search follows: nearer to these targets, then less loss, then the examples, then weights that serve better by themselves. */
export const aimingAt =
  (among: (target: number) => boolean): Ranking<Score> =>
  (a, b) =>
    shortfall(a, among) - shortfall(b, among) ||
    a.loss - b.loss ||
    (a.surprise ?? 0) - (b.surprise ?? 0) ||
    (a.weightsAlone ?? 0) - (b.weightsAlone ?? 0);

export const byScore = aimingAt(() => true);

/** What finalists are chosen by. Coming nearer to a target that is still missed is not worth more bad maps. */
export const byMerit: Ranking<Score> = (a, b) =>
  targetsMissed(a) - targetsMissed(b) || a.loss - b.loss || byScore(a, b);

/** Why a finalist comes after the one ahead of it, on the maps of a split. */
export function whyBehind(own: Score, ahead: Score, split: string): string {
  const more = Object.keys(own.targets ?? {}).filter((_, at) => missesTarget(own, at) && !missesTarget(ahead, at));
  return targetsMissed(own) > targetsMissed(ahead)
    ? `they do not clearly meet ${more.join(" or ")} on the ${split} maps`
    : `they lose ${percent(own.loss)} on the ${split} maps, and the best ${percent(ahead.loss)}`;
}

/** One bucket's targets, and what it takes to tell how far inside them to aim. */
export interface Aim {
  /** Each with its position among the study's. */
  targets: (Target & { at: number })[];
  /** By source, the training and test maps. */
  sizes: { train: number; test: number }[];
}

/** How far inside a target to aim, given its standard errors: the test's interval, and as much again as the test maps may differ. */
export const marginOf = (test: number, train: number): number => 1.96 * test + 2 * Math.hypot(test, train) + 1e-9;

/** `sources` are the totals of one picker. */
export function scoreOf(sources: Totals[], aim?: Aim): Score {
  const loss = meanLoss(sources);
  if (!aim || aim.targets.length === 0) return { loss };
  const figures = aim.targets.map((target) => {
    const parts = sources.flatMap(({ maps, moments }, source) => {
      const [levels, total, squares] = moments.slice(3 * target.at);
      if (!(levels > 0)) return [];
      const mean = total / levels;
      // A share's spread is taken on the line, since it vanishes where every level is alike.
      const variance = target.share
        ? Math.max(0.01, target.value * (1 - target.value))
        : Math.max(0, squares / levels - mean * mean);
      return { mean, perMap: (variance * maps) / levels, ...aim.sizes[source] };
    });
    if (parts.length === 0) return { figure: null, gap: HOPELESS_GAP };
    const error = (split: "train" | "test") =>
      Math.sqrt(sum(parts.map((part) => part.perMap / part[split]))) / parts.length;
    const margin = marginOf(error("test"), error("train"));
    const figure = +average(parts.map(({ mean }) => mean)).toPrecision(9);
    return {
      figure,
      gap: +Math.max(-HOPELESS_GAP, Math.min(HOPELESS_GAP, 1 - slackOf(target, figure) / margin)).toFixed(4),
    };
  });
  return {
    loss,
    targets: Object.fromEntries(aim.targets.map((target, at) => [targetText(target), figures[at].figure])),
    gaps: figures.map(({ gap }) => gap),
  };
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
