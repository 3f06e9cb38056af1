import { aimsFor } from "../aims/aims.ts";
import { slackOf } from "../aims/statistic.ts";
import { type Target, targetText } from "../aims/target.ts";
import { mapValues } from "../base/collections.ts";
import { Dice } from "../base/dice.ts";
import { termsOf } from "../core/preset/parsed-preset.ts";
import type { Ranking } from "../optimize/nelder-mead.ts";
import type { Conflict, TargetResult } from "../result/result.ts";
import type { Score } from "../result/score.ts";
import { aimingAt, byObjective, missesTarget } from "./ranking.ts";
import { ignoresRoom } from "./room-effect.ts";
import type { SearchContext } from "./rule-search.ts";
import type { Trial } from "./trial-log.ts";
import { WeightSearch } from "./weight-search.ts";

/** With more searches than this to make, each is one descent. */
const MOST_THOROUGH = 6;

/** For each order, the best weights by it that a search from `start` finds. `purpose` seeds the search. */
async function bestByEach(
  orders: Ranking<Score>[],
  start: Trial,
  purpose: string,
  { study, bucket, log }: SearchContext,
) {
  if (orders.length === 0) return [];
  const dice = new Dice(`${study.seed} ${purpose} ${bucket}`);
  return log.search({ stage: "targets", comparable: false }, async (trials) => {
    const ends: Trial[] = [];
    for (const order of orders) {
      const search = await WeightSearch.from(start.picker, trials, order);
      ends.push(orders.length > MOST_THOROUGH ? await search.quick() : (await search.thorough(dice))[0]);
    }
    return ends;
  });
}

/**
 * Where targets are missed: how far the weights can take each by itself, and which pairs cannot both be met. `best` has
 * today's settings, and `checked` others. Undefined if the budget runs out first.
 */
export async function findConflicts(
  context: SearchContext,
  best: Trial,
  checked: Trial[],
): Promise<Conflict[] | undefined> {
  const { study, bucket, log } = context;
  const { targets } = aimsFor(study, bucket);
  const all = [...targets.keys()];
  const figureOf = ({ targets: figures }: Score, at: number) => figures?.[targetText(targets[at])] ?? null;
  const bySlack = (at: number) => (a: Score, b: Score) =>
    slackIn(targets[at], figureOf(b, at)) - slackIn(targets[at], figureOf(a, at));
  const movable = all.filter((at) => !ignoresRoom(context, targets[at]));
  const alone = await bestByEach(movable.map(bySlack), best, "targets", context);
  if (log.outOfTime) return undefined;

  const byWeights = all.map((at) => alone[movable.indexOf(at)] ?? best);
  const meets = (trial: Trial, some: number[]) => some.every((at) => !missesTarget(trial, at));
  const inReach = movable.filter((at) => meets(byWeights[at], [at]));
  const pairs = inReach
    .flatMap((a) => inReach.filter((b) => b > a).map((b) => [a, b]))
    .filter((pair) => ![best, ...alone, ...checked].some((trial) => meets(trial, pair)));
  const orders = pairs.map((pair) => aimingAt((at) => pair.includes(at)));
  const together = await bestByEach(orders, best, "pairs", context);
  if (log.outOfTime) return undefined;

  const clashes = pairs.filter((pair, at) => !meets(together[at], pair));
  return all.map((at) => {
    const [nearest] = [byWeights[at], ...checked].sort(bySlack(at));
    return {
      want: targetText(targets[at]),
      reach: figureOf(nearest, at),
      reachable: meets(nearest, [at]),
      against: clashes
        .flatMap(([a, b]) => (a === at ? b : b === at ? a : []))
        .map((other) => targetText(targets[other])),
      ignoresRoom: !movable.includes(at) || undefined,
    };
  });
}

/**
 * Adds what other settings would do. `forEachAlone` has the figures that are expected of the best settings for each target.
 * Two targets conflict if each can be reached, but only by settings that miss the other.
 */
export function withSettings(
  conflicts: Conflict[],
  targets: Target[],
  checked: Trial[],
  forEachAlone: Score["targets"][],
): Conflict[] {
  if (forEachAlone.length === 0) return conflicts;
  const figureOf = (servedAlone: number, at: number) => forEachAlone[servedAlone]?.[targetText(targets[at])] ?? null;
  const reaches = (servedAlone: number, at: number) => slackIn(targets[at], figureOf(servedAlone, at)) >= 0;
  const clash = (a: number, b: number) =>
    reaches(a, a) &&
    reaches(b, b) &&
    !reaches(a, b) &&
    !reaches(b, a) &&
    // Each source has its own settings.
    [targets[a].source, targets[b].source].some(
      (source, side, both) => source === undefined || source === both[1 - side],
    ) &&
    !checked.some((trial) => !missesTarget(trial, a) && !missesTarget(trial, b));
  return conflicts.map((conflict, at) => {
    const against = targets.filter((_, other) => clash(at, other)).map(targetText);
    if (slackIn(targets[at], figureOf(at, at)) <= slackIn(targets[at], conflict.reach) && against.length === 0)
      return conflict;
    const [reach] = [conflict.reach, figureOf(at, at)].sort(
      (a, b) => slackIn(targets[at], b) - slackIn(targets[at], a),
    );
    return {
      ...conflict,
      reach,
      reachable: conflict.reachable || reaches(at, at),
      against: [...new Set([...conflict.against, ...against])],
    };
  });
}

const slackIn = (target: Target, figure: number | null) =>
  figure === null ? -Number.MAX_VALUE : slackOf(target, figure);

/**
 * Corrects the conflicts by the test maps, and returns undefined where those show every target met. `noise` is the standard
 * error on the training maps, as a multiple of that on the test maps.
 */
export function asTested(
  conflicts: Conflict[],
  targets: Target[],
  tested: TargetResult[],
  noise: number,
): Conflict[] | undefined {
  const isMet = (want: string) => tested.some((target) => target.want === want && target.verdict === "met");
  if (tested.every(({ want }) => isMet(want))) return undefined;
  return conflicts.map((conflict, at) => {
    const { want, tuned, low, high } = tested[at];
    // The best of many trials is lucky too, so it must be clearly nearer than the preset to say anything more.
    const chance = (((high ?? 0) - (low ?? 0)) / 2) * Math.hypot(1, noise);
    const goesFurther = slackIn(targets[at], conflict.reach) - slackIn(targets[at], tuned) > chance;
    return {
      ...conflict,
      reach: goesFurther ? conflict.reach : tuned,
      reachable: isMet(want) || ((goesFurther || conflict.against.length > 0) && conflict.reachable),
      against: conflict.against.filter((other) => !isMet(want) || !isMet(other)),
    };
  });
}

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
