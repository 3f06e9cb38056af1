import { aimsFor, needsPlays } from "../aims/aims.ts";
import { isBeyondDoubt } from "../aims/target.ts";
import type { Comparison } from "../measure/contrast.ts";
import { CONVERGED_SINCE, ENDINGS } from "../report/stored-sentences.ts";
import type { BucketResult } from "../result/result.ts";
import { pickerMatters, type Study, searchesSettings, searchesThresholds } from "../study/study.ts";
import { mapsIn } from "../tables/table.ts";
import type { BucketPlan } from "./plan.ts";

/** Gains smaller than these change nothing for a game: in loss, and in standard deviations of a level's value. */
const SLIGHT_LOSS = 0.005;
const SLIGHT_OBJECTIVE = 0.02;
/** With so many plays for each map from a file, every level that could win has been played. */
const PLAYS_A_SAVED_MAP = 8;

/** Whether more test maps could change the verdict on one of a bucket's targets. */
export function hasTargetInDoubt(study: Study, bucket: number, { targets = [] }: BucketResult): boolean {
  return targets.some(({ tuned: mean, low, high, verdict }, at) => {
    const figure = mean === null || low === null || high === null ? null : { mean, low, high };
    return !isBeyondDoubt(aimsFor(study, bucket).targets[at], { figure, verdict });
  });
}

/** Why a round on twice the maps would not change the result, or undefined if it might. `advances` compare this round with the last. */
export function whyConverged(
  study: Study,
  plans: BucketPlan[],
  buckets: BucketResult[],
  advances: (Comparison | undefined)[],
): string | undefined {
  const slight = study.precision === undefined ? SLIGHT_LOSS : study.precision / 4;
  const reasons = plans.map(({ bucket, method, isUnsplit, train }) => {
    if (method === "untuned") return "";
    const { test, targets = [] } = buckets[bucket];
    const hasGenerator = !isUnsplit && study.sources.some(({ kind }, at) => kind !== "files" && train[at].length > 0);
    if (!hasGenerator && (!needsPlays(study) || study.maps.train >= PLAYS_A_SAVED_MAP * mapsIn(train.flat())))
      return CONVERGED_SINCE.noMoreMaps;
    if (!searchesSettings(study) && !pickerMatters(study, bucket)) return CONVERGED_SINCE.weightsCannotHelp;
    if (hasTargetInDoubt(study, bucket, buckets[bucket])) return undefined;
    const floor = searchesSettings(study) || searchesThresholds(study) ? 0 : (test.floor ?? 0);
    if (!study.objective && (test.tuned ?? 0) - floor < slight && targets.every(({ verdict }) => verdict === "met"))
      return CONVERGED_SINCE.littleLeft(slight);
    const advance = advances[bucket];
    if (!advance) return undefined;
    const { inLoss, inObjective, spread = 0, lead } = advance;
    const isSlight = inObjective ? inObjective.high <= SLIGHT_OBJECTIVE * spread : inLoss.high <= slight;
    return isSlight && lead.targets <= 0 ? CONVERGED_SINCE.littleGained(study) : undefined;
  });
  if (reasons.includes(undefined)) return undefined;
  return ENDINGS.converged([...new Set(reasons)].flatMap((reason) => reason || []));
}
