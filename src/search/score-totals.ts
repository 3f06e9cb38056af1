import { type Objective, senseOf } from "../aims/aims.ts";
import { isMean, isWithin, slackOf } from "../aims/statistic.ts";
import { type Target, targetText } from "../aims/target.ts";
import { USUAL_ATTEMPTS } from "../core/level/attempts.ts";
import type { Score } from "../result/score.ts";
import { average, sum } from "../stats/averages.ts";
import { FORMULAS } from "../stats/formulas.ts";
import { meanLoss, type Totals } from "../tables/picks.ts";

/** A statistic's column in the tables, and the position of its source, if it has one. */
interface Placed {
  at: number;
  only?: number;
}

/** What one bucket's search aims at, and what it takes to tell how far inside a bound to aim. */
export interface SearchAim {
  targets: (Target & Placed)[];
  objective?: Objective & Placed;
  maxAttempts?: number;
  drift?: number;
  /** By source, the training and test maps. */
  sizes: { train: number; test: number }[];
}

const HOPELESS_GAP = 1000;
/** The `lack` where no level was kept. Infinity would not survive JSON. */
const WORST_LACK = 1e300;

/**
 * How far inside a bound the search aims, so that the test will call it met. `test` and `train` are the standard errors on those maps.
 * The margin covers the test's confidence interval, and the chance difference between the two sets of maps.
 */
export const marginOf = (
  test: number,
  train: number,
  { value, upTo = Infinity }: Pick<Target, "value" | "upTo">,
): number => Math.min(1.96 * test + 2 * Math.hypot(test, train) + 1e-9, (upTo - value) / 2);

/** One statistic's sums over the sources, which weigh equally. Undefined without levels. */
function pool(sources: Totals[], { at, only }: Placed, { sizes }: SearchAim) {
  const parts = sources.flatMap(({ maps, moments }, source) => {
    const moment = moments[at];
    if (!moment?.levels || (only ?? source) !== source) return [];
    const mean = moment.total / moment.weight;
    return {
      ...moment,
      ...sizes[source],
      mean,
      variance: Math.max(0, moment.squares / moment.weight - mean ** 2),
      perLevel: maps / moment.levels,
    };
  });
  if (parts.length === 0) return undefined;
  const mean = average(parts.map((part) => part.mean));
  const errorOn = (split: "test" | "train", variance?: number) =>
    Math.sqrt(sum(parts.map((part) => ((variance ?? part.variance) * part.perLevel) / part[split]))) / parts.length;
  return {
    mean,
    spread: Math.sqrt(average(parts.map((part) => part.variance + (part.mean - mean) ** 2))),
    bins: parts[0].edges.map((edge, bin) => ({
      edge,
      share: average(parts.map((part) => part.bins[bin] / part.weight)),
    })),
    /** The standard errors on the test and the training maps, given a level's variance or else by the one measured. */
    errors: (variance?: number) => [errorOn("test", variance), errorOn("train", variance)] as const,
  };
}

type Pooled = NonNullable<ReturnType<typeof pool>>;

/** A statistic's figure. `smooth` also rises as a percentile nears its next value, which leads a search where the figure is a staircase. */
function figureOf({ kind, percentile = 0 }: Target | Objective, pooled: Pooled) {
  if (kind !== "percentile") {
    const figure = FORMULAS[kind].figure(pooled);
    return { figure, smooth: figure };
  }
  const { bins } = pooled;
  let at = 0;
  let left = percentile / 100 - bins[0].share;
  while (left > 1e-9 && at < bins.length - 1) left -= bins[++at].share;
  const { edge, share } = bins[at];
  return { figure: edge, smooth: edge + (left / share) * (edge - (bins[at - 1]?.edge ?? edge - 1)) };
}

/** How far a target is from being met: 0 where it is met with the margin, and 1 exactly at the bound. */
function gapOf(target: Target, pooled: Pooled): number {
  const { percentile, share, value } = target;
  if (percentile) {
    // It is met when few enough levels lie below the bound, and few enough above.
    const wanted = percentile / 100;
    const outside = pooled.bins.filter(({ edge }) => !isWithin(edge, target));
    const isBelow = ({ edge }: { edge: number }) => target.op[0] === ">" && edge <= value;
    const below = sum(outside.filter(isBelow).map((bin) => bin.share));
    const above = sum(outside.filter((bin) => !isBelow(bin)).map((bin) => bin.share));
    const slack = Math.min(
      target.op[0] === ">" ? wanted - below : 1,
      target.op[0] === "<" || target.upTo !== undefined ? 1 - wanted - above : 1,
    );
    return 1 - slack / Math.min(wanted, 1 - wanted, marginOf(...pooled.errors(wanted * (1 - wanted)), { value: 0 }));
  }
  // The measured variance of a share is 0 where every level is alike, so this takes the variance that it has at the bound.
  const variance = share ? Math.max(0.01, value * (1 - value)) : isMean(target) ? undefined : pooled.spread ** 2;
  return 1 - slackOf(target, figureOf(target, pooled).figure) / marginOf(...pooled.errors(variance), target);
}

/** The mean maps a level. A level's weight is the maps that it takes, if all are kept that could be. */
export const attemptsIn = (sources: Totals[]): number =>
  average(
    sources.flatMap(({ maps, moments }) => {
      const { weight = 0, total = 0 } = moments.at(-1) ?? {};
      return maps > 0 ? Math.min(USUAL_ATTEMPTS, (total * maps) / weight ** 2 || Infinity) : [];
    }),
  );

const tidy = (figure: number) => +figure.toPrecision(9);

/** Scores one picker, from its totals on each source. */
export function scoreOf(sources: Totals[], aim?: SearchAim): Score {
  const score: Score = { loss: meanLoss(sources) };
  if (!aim) return score;
  const { targets, objective, maxAttempts } = aim;
  if (targets.length > 0) {
    const pooled = targets.map((target) => pool(sources, target, aim));
    score.targets = Object.fromEntries(
      pooled.map((sums, at) => [targetText(targets[at]), sums ? tidy(figureOf(targets[at], sums).figure) : null]),
    );
    score.spreads = pooled.map((sums) => +(sums?.spread ?? 0).toPrecision(3));
    score.gaps = pooled.map((sums, at) =>
      sums ? +Math.max(-HOPELESS_GAP, Math.min(HOPELESS_GAP, gapOf(targets[at], sums))).toFixed(4) : HOPELESS_GAP,
    );
  }
  if (objective) {
    const pooled = pool(sources, objective, aim);
    const reached = pooled && figureOf(objective, pooled);
    score.objective = reached ? tidy(reached.figure) : null;
    score.lack = reached ? tidy(-senseOf(objective) * reached.smooth) : WORST_LACK;
    score.spread = tidy(pooled?.spread ?? 0);
  }
  if (maxAttempts !== undefined) {
    score.attempts = tidy(attemptsIn(sources));
    score.overAttempts = Math.max(0, tidy(score.attempts - tidy(maxAttempts)));
  }
  return score;
}
