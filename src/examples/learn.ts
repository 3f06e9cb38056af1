import { digest } from "../base/digest.ts";
import type { Weights } from "../level/preset.ts";
import type { ExamplesResult } from "../result/result.ts";
import { sum } from "../stats/averages.ts";
import { differenceOf } from "../stats/intervals.ts";
import { Mean, TwinCounter } from "../stats/mean.ts";
import { untunedPicker } from "../study/pickers.ts";
import type { Study } from "../study/study.ts";
import type { Example } from "./example.ts";
import { type Preferences, pickedBy, preferencesOf } from "./preferences.ts";

/** What a study's examples teach. */
export interface Lesson {
  /** The study, with the learnt terms and weights if there is evidence for them. */
  study: Study;
  /** What was learnt, with evidence or without. */
  preferences: Preferences;
  result: ExamplesResult;
  /** How badly some weights suit a bucket's examples or, without evidence, how far they lie from the baseline's. */
  surprise(bucket: number, weights: Weights): number;
}

const FOLDS = 10;

/** Each example is foreseen by weights that were fitted without it. One that the rule or a goal excludes is foreseen by none. */
export function learn(examples: Example[], study: Study): Lesson {
  const [agreement, baseline, gain] = [new Mean(), new Mean(), new Mean()];
  const untuned = study.buckets.map((_, bucket) => untunedPicker(study, bucket).weights);
  // The same map may have been chosen on twice, and must not help to foresee itself.
  const keys = examples.map(({ columns }) => digest([...columns]));
  const firstOf = new Map(keys.map((key, at) => [key, at] as const).reverse());
  const folds = keys.map((key) => (firstOf.get(key) as number) % FOLDS);
  const twinCounter = new TwinCounter<string>();
  for (const fold of new Set(folds)) {
    const others = examples.filter((_, at) => folds[at] !== fold);
    const { terms, weights } = preferencesOf(others, study);
    examples.forEach((example, at) => {
      if (folds[at] !== fold) return;
      const twins = twinCounter.add(keys[at]);
      const hit = +(pickedBy(example, terms, weights[example.bucket]) === example.chosen);
      const untunedHit = +(pickedBy(example, study.terms, untuned[example.bucket]) === example.chosen);
      agreement.add(hit, twins);
      baseline.add(untunedHit, twins);
      gain.add(hit - untunedHit, twins);
    });
  }
  const excluded = new Map<string, number>();
  for (const { chosen } of examples)
    if (typeof chosen === "string") excluded.set(chosen, (excluded.get(chosen) ?? 0) + 1);
  const gained = examples.length > 0 ? differenceOf([gain]) : null;
  const result: ExamplesResult = {
    count: examples.length,
    agreement: agreement.mean,
    baseline: baseline.mean,
    gain: gained,
    verdict: gained && gained.low > 0 ? "better" : "no evidence",
    excluded: [...excluded].map(([condition, count]) => ({ condition, count })).sort((a, b) => b.count - a.count),
  };
  const preferences = preferencesOf(examples, study);
  if (result.verdict === "better") {
    const taught = { ...study, terms: preferences.terms, taught: preferences.weights };
    return { study: taught, preferences, result, surprise: preferences.surprise };
  }
  const surprise = (bucket: number, weights: Weights) =>
    sum(Object.keys(weights).map((fact) => (weights[fact] - untuned[bucket][fact]) ** 2));
  return { study, preferences, result, surprise };
}
