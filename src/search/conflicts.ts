import { aimsFor } from "../aims/aims.ts";
import { slackOf } from "../aims/statistic.ts";
import { type Target, targetText } from "../aims/target.ts";
import { mapValues } from "../base/collections.ts";
import { Dice } from "../base/dice.ts";
import { holds } from "../core/preset/condition.ts";
import { termsOf } from "../core/preset/parsed-preset.ts";
import type { Ranking } from "../optimize/nelder-mead.ts";
import type { Conflict, TargetResult } from "../result/result.ts";
import type { Score } from "../result/score.ts";
import { aimingAt, byObjective, missesTarget } from "./ranking.ts";
import type { SearchContext } from "./rule-search.ts";
import type { Trial } from "./trial-log.ts";
import { WeightSearch } from "./weight-search.ts";

/** For each order, the best weights by it that a search from `start` finds. `purpose` seeds the search. */
function bestByEach(orders: Ranking<Score>[], start: Trial, purpose: string, { study, bucket, log }: SearchContext) {
  const dice = new Dice(`${study.seed} ${purpose} ${bucket}`);
  return log.search({ stage: "targets", comparable: false }, async (trials) => {
    const ends: Trial[] = [];
    for (const order of orders) {
      const search = await WeightSearch.from(start.picker, trials, order);
      ends.push((await search.thorough(dice))[0]);
    }
    return ends;
  });
}

/**
 * Where the best weights miss a target: how far each can go by itself, and which pairs cannot both be met. Undefined if
 * the budget runs out first.
 */
export async function findConflicts(context: SearchContext, best: Trial): Promise<Conflict[] | undefined> {
  const { targets } = aimsFor(context.study, context.bucket);
  const all = [...targets.keys()];
  const figureOf = ({ targets: figures }: Score, at: number) => figures?.[targetText(targets[at])] ?? null;
  const slack = (score: Score, at: number) => {
    const figure = figureOf(score, at);
    return figure === null ? -Number.MAX_VALUE : slackOf(targets[at], figure);
  };
  const pairs = all.flatMap((a) =>
    all.filter((b) => b > a && (missesTarget(best, a) || missesTarget(best, b))).map((b) => [a, b]),
  );
  const orders: Ranking<Score>[] = [
    ...all.map((at) => (a: Score, b: Score) => slack(b, at) - slack(a, at)),
    ...pairs.map((pair) => aimingAt((at) => pair.includes(at))),
  ];
  const found = await bestByEach(orders, best, "targets", context);
  if (context.log.outOfTime) return undefined;
  const reachable = all.map((at) => !missesTarget(found[at], at));
  const clashes = pairs.filter(
    (pair, at) =>
      pair.every((target) => reachable[target]) && pair.some((target) => missesTarget(found[all.length + at], target)),
  );
  return all.map((at) => ({
    want: targetText(targets[at]),
    reach: figureOf(found[at], at),
    reachable: reachable[at],
    against: clashes.flatMap(([a, b]) => (a === at ? b : b === at ? a : [])).map((other) => targetText(targets[other])),
  }));
}

/** Corrects the conflicts by the settings that were `tried`, which may take a target further than weights can. */
export function withSettings(conflicts: Conflict[], targets: Target[], tried: Trial[]): Conflict[] {
  return conflicts.map(({ want, reach, reachable, against }, at) => ({
    want,
    reach: furthest(targets[at], [reach, ...tried.map((trial) => trial.targets?.[want])]),
    reachable: reachable || tried.some((trial) => trial.gaps && !missesTarget(trial, at)),
    against,
    underToday: !tried.some(({ gaps }) => gaps) || undefined,
  }));
}

/** Corrects the conflicts by the test maps. Returns undefined where those show every target met. */
export function asTested(conflicts: Conflict[], targets: Target[], tested: TargetResult[]): Conflict[] | undefined {
  const isMet = (want: string) => tested.some((target) => target.want === want && target.verdict === "met");
  if (tested.every(({ want }) => isMet(want))) return undefined;
  return conflicts.map((conflict, at) => {
    const reach = furthest(targets[at], [conflict.reach, tested[at].tuned]);
    return {
      ...conflict,
      reach,
      reachable: conflict.reachable || (reach !== null && holds(reach, targets[at])),
      against: conflict.against.filter((other) => !isMet(conflict.want) || !isMet(other)),
    };
  });
}

const furthest = (target: Target, figures: (number | null | undefined)[]): number | null =>
  figures.filter((figure) => typeof figure === "number").sort((a, b) => slackOf(target, b) - slackOf(target, a))[0] ??
  null;

/** About how much `more` the objective could gain without some bounds: "drift", "maxAttempts", "examples", or a target's text. */
export interface HeldBack {
  by: string[];
  more: number;
}

/** A gain in the objective of fewer standard errors on the test maps than this is not worth a word. */
export const WORTH_TELLING = 2;

/** What keeps the weights from taking the objective further: the bounds that the best weights for it alone would break. */
export async function findHeldBack(context: SearchContext, best: Trial): Promise<HeldBack[]> {
  const { study, bucket, log } = context;
  const { targets, objective } = aimsFor(study, bucket);
  if (!objective || (targets.length === 0 && !study.taught)) return [];
  const found = await bestByEach([byObjective], best, "holds", context);
  // The examples may have turned a term round, and no search turns it back.
  const turned = termsOf(study.terms).filter(({ fact, sign }) =>
    termsOf({}).some((usual) => usual.fact === fact && usual.sign !== sign),
  );
  for (const { fact } of study.taught && found.length > 0 ? turned : []) {
    const weights = mapValues(best.picker.weights, (_, term) => (term === fact ? -1 : 0));
    found.push(await log.score({}, { ...best.picker, weights }));
  }
  const [unbound] = found.sort(byObjective);
  const more = unbound ? Math.abs((unbound.objective ?? 0) - (best.objective ?? 0)) : 0;
  if (more <= (WORTH_TELLING * (best.spread ?? 0)) / Math.sqrt(study.maps.test)) return [];
  const by = [
    ...targets.filter((_, at) => (unbound.gaps?.[at] ?? 0) > 0 && !missesTarget(best, at)).map(targetText),
    ...(unbound.offExamples ? ["examples"] : []),
  ];
  return by.length > 0 ? [{ by, more }] : [];
}
