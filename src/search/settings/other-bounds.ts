import { aimsFor, senseOf } from "../../aims/aims.ts";
import { targetText } from "../../aims/target.ts";
import type { Score } from "../../result/score.ts";
import { type HeldBack, WORTH_TELLING } from "../conflicts.ts";
import type { BucketSettings } from "./bucket-settings.ts";
import type { Bounds } from "./settings-cost.ts";

// What the settings could do within other bounds than the study's, by the model of a search that has run.

/** A bound is mentioned only if it holds back this share of the gain made. The model cannot tell less. */
const SHARE_WORTH_TELLING = 0.1;

/** For each of several targets, the figures of all if the settings served that one alone. */
export function figuresForEachAlone(search: BucketSettings): Score["targets"][] {
  const { targets } = search.model;
  if (targets.length < 2) return [];
  return targets.map((_, alone) => search.expectedWithin({ binding: targets.map((_, at) => at === alone) }).targets);
}

/** What keeps the settings from taking the objective further. */
export function heldBackIn(search: BucketSettings): HeldBack[] {
  const { study, bucket, standard } = search.context;
  const { targets, objective } = aimsFor(study, bucket);
  if (!objective) return [];
  const reachWithin = (others: Partial<Bounds>) => senseOf(objective) * (search.expectedWithin(others).objective ?? 0);
  const eased: [string, Partial<Bounds>][] = [
    ["drift", { drift: Infinity }],
    ["maxAttempts", { mostLoss: 1 }],
    ...targets.map((target): [string, Partial<Bounds>] => [
      targetText(target),
      { binding: targets.map((other) => other !== target) },
    ]),
  ];
  const reach = reachWithin({});
  const least = Math.max(
    (WORTH_TELLING * (standard.spread ?? 0)) / Math.sqrt(study.maps.test),
    SHARE_WORTH_TELLING * (reach - senseOf(objective) * (standard.objective ?? 0)),
  );
  return eased.flatMap(([by, others]) => {
    const more = reachWithin(others) - reach;
    return more > least ? { by: [by], more } : [];
  });
}
