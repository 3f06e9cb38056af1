import { isDeepStrictEqual } from "node:util";
import { roomsOf } from "../../base/map-id.ts";
import { VERSION } from "../../base/version.ts";
import { bucketIndex } from "../../core/preset/parsed-preset.ts";
import type { Preset } from "../../level/preset.ts";
import type { Candidate } from "../../measure/candidate.ts";
import type { BucketResult, WrittenCandidate } from "../../result/result.ts";
import { storedFiguresIn } from "../../result/stored-figures.ts";
import { presetWith } from "../../study/pickers.ts";
import { atAllSizes, searchedCounts, TODAY, unfixedSettings } from "../../study/settings.ts";
import { goalTexts, type Study, searchesCounts, searchesSettings } from "../../study/study.ts";
import { stepText } from "../../tables/picker.ts";
import type { Decision } from "../decide.ts";
import type { BucketPlan } from "../plan.ts";

/** A candidate as results and presets write it. */
export const written = (study: Study, { bucket, picker, settings }: Candidate): WrittenCandidate => ({
  weights: picker.weights,
  rule: picker.rule.map(stepText),
  settings: unfixedSettings(study, bucket, settings ? atAllSizes(settings) : TODAY),
});

/** An untuned bucket takes the settings of the tuned one in which most maps come out that are asked for at its sizes. */
export function settingsLender(study: Study, plans: BucketPlan[], bucket: number): number | undefined {
  if (!searchesSettings(study) || plans[bucket].method !== "untuned") return undefined;
  const counts = plans.map(({ train }) => {
    let count = 0;
    for (const { ids, keys } of train.flat())
      if (keys.length === 0) for (const id of ids) count += +(bucketIndex(study.buckets, roomsOf(id)) === bucket);
    return count;
  });
  const most = counts.indexOf(Math.max(...counts));
  if (counts[most] > 0 && plans[most].method !== "untuned") return most;
  return searchesCounts(study) ? nearestWithSameCounts(study, plans, bucket) : undefined;
}

/** Where the study has one count for several sizes, the tuned one serves a size without maps better than today's does. */
function nearestWithSameCounts(study: Study, plans: BucketPlan[], bucket: number): number | undefined {
  const counts = searchedCounts(study, bucket);
  if (Object.keys(counts).length === 0) return undefined;
  return plans
    .flatMap((plan) => (plan.method === "untuned" ? [] : plan.bucket))
    .filter((other) => isDeepStrictEqual(searchedCounts(study, other), counts))
    .sort((a, b) => Math.abs(a - bucket) - Math.abs(b - bucket))[0];
}

export const presetBuckets = (study: Study, plans: BucketPlan[], decisions: Decision[]): WrittenCandidate[] =>
  decisions.map(({ shipped }, bucket) => {
    const { settings } = decisions[settingsLender(study, plans, bucket) ?? bucket].shipped;
    return written(study, { ...shipped, settings });
  });

export const presetFrom = (study: Study, buckets: WrittenCandidate[]): Preset =>
  presetWith(
    study,
    buckets.map(({ rule, weights, settings }, bucket) => ({ ...study.buckets[bucket], rule, weights, settings })),
  );

export function presetOf(study: Study, run: string, fingerprint: string, buckets: BucketResult[]): Preset {
  return {
    ...presetFrom(study, buckets),
    provenance: {
      run,
      fingerprint,
      dungeonTuner: VERSION,
      test: buckets.map(({ name, verdict, test }) => ({ bucket: name, verdict, ...test })),
      figures: { goals: goalTexts(study), buckets: storedFiguresIn({ buckets }) },
    },
  };
}
