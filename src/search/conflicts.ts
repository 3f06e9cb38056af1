import type { Dice } from "../base/dice.ts";
import type { Conflict } from "../evaluate/result.ts";
import type { Target } from "../evaluate/targets.ts";
import { slackOf, targetText } from "../evaluate/targets.ts";
import type { Ranking } from "../optimize/nelder-mead.ts";
import type { Score } from "./score.ts";
import { aimingAt, missesTarget } from "./score.ts";
import type { Trial, TrialLog } from "./trials.ts";
import { WeightSearch } from "./weights.ts";

/**
 * Where the best weights miss a target: how far each can go by itself, and which pairs cannot both be met. Undefined if
 * the budget runs out first.
 */
export async function findConflicts(
  targets: Target[],
  best: Trial,
  log: TrialLog,
  dice: Dice,
): Promise<Conflict[] | undefined> {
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
  const found = await log.search({ stage: "targets", comparable: false }, async (trials) => {
    const ends: Trial[] = [];
    for (const order of orders)
      ends.push((await (await WeightSearch.from(best.picker, trials, order)).thorough(dice))[0]);
    return ends;
  });
  if (log.outOfTime) return undefined;
  const reachable = all.map((at) => !missesTarget(found[at], at));
  const clashes = pairs.filter(
    (pair, at) => pair.every((own) => reachable[own]) && pair.some((own) => missesTarget(found[all.length + at], own)),
  );
  return all.map((at) => ({
    want: targetText(targets[at]),
    reach: figureOf(found[at], at),
    reachable: reachable[at],
    against: clashes.flatMap(([a, b]) => (a === at ? b : b === at ? a : [])).map((other) => targetText(targets[other])),
  }));
}

/** The same, given that settings may take a target further than weights can. */
export function withSettings(conflicts: Conflict[], targets: Target[], tried: Trial[]): Conflict[] {
  return conflicts.map(({ want, reach, reachable, against }, at) => {
    const figures = [reach, ...tried.map((trial) => trial.targets?.[want])].filter(
      (figure) => typeof figure === "number",
    );
    const [furthest = null] = figures.sort((a, b) => slackOf(targets[at], b) - slackOf(targets[at], a));
    return {
      want,
      reach: furthest,
      reachable: reachable || tried.some((trial) => trial.gaps && !missesTarget(trial, at)),
      against,
    };
  });
}
