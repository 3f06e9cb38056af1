import { amount, count } from "../base/wording.ts";
import { needsPlays } from "../evaluate/aims.ts";
import type { BucketResult } from "../evaluate/result.ts";
import { contrastIn, type Duel, gainsIn } from "../evaluate/shipping.ts";
import { mapsIn } from "../evaluate/table.ts";
import { pickerMatters, type Study, searchesSettings, searchesThresholds } from "../study/study.ts";
import type { Plan } from "./plan.ts";

/** Gains smaller than these change nothing for a game: in loss, and in standard deviations of a level's value. */
const SLIGHT_LOSS = 0.005;
const SLIGHT_OBJECTIVE = 0.02;
/** With so many plays for each map from a file, every level that could win has been played. */
const PLAYS_A_SAVED_MAP = 8;

/** Why a round on twice the maps would not change the answer, as a sentence. Undefined if it might. */
export function whySettled(study: Study, plans: Plan[], buckets: BucketResult[], advances: Duel[]): string | undefined {
  const slight = study.precision === undefined ? SLIGHT_LOSS : study.precision / 4;
  const reasons = plans.map(({ bucket, method, whole, train }) => {
    if (method === "untuned") return "";
    const { test, targets = [] } = buckets[bucket];
    const hasGenerator = !whole && study.sources.some(({ kind }, at) => kind !== "files" && train[at].length > 0);
    if (!hasGenerator && (!needsPlays(study) || study.maps.train >= PLAYS_A_SAVED_MAP * mapsIn(train.flat())))
      return "the files hold no more maps";
    if (!searchesSettings(study) && !pickerMatters(study, bucket))
      return "with every goal enforced, no weights give fewer bad maps";
    const floor = searchesSettings(study) || searchesThresholds(study) ? 0 : (test.floor ?? 0);
    if (!study.objective && (test.tuned ?? 0) - floor < slight && targets.every(({ verdict }) => verdict === "met"))
      return `there is less than ${slight === SLIGHT_LOSS ? "half a point" : `${amount(100 * slight)} points`} left to gain`;
    if (!advances[bucket] || targets.some(({ verdict }) => verdict === "unclear")) return undefined;
    const { inLoss, inObjective, spread = 0 } = gainsIn(advances[bucket]);
    const isSlight = inObjective ? inObjective.high <= SLIGHT_OBJECTIVE * spread : inLoss.high <= slight;
    return isSlight && contrastIn(advances[bucket]).inTargets <= 0
      ? `going from ${count(study.maps.train / 2)} training ${needsPlays(study) ? "maps and plays" : "maps"} to ${count(study.maps.train)} gained next to nothing`
      : undefined;
  });
  if (reasons.includes(undefined)) return undefined;
  return `More time would not change the answer: ${[...new Set(reasons)].filter(Boolean).join(", and ") || "there are too few maps to tune on"}.`;
}
