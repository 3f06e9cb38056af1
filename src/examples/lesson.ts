import { digest } from "../base/digest.ts";
import type { ExamplesResult } from "../evaluate/result.ts";
import { differenceOf, Mean, sum } from "../evaluate/statistics.ts";
import type { Weights } from "../level/preset.ts";
import { untunedPicker } from "../study/pickers.ts";
import type { Study } from "../study/study.ts";
import type { Example } from "./example.ts";
import type { Taste } from "./taste.ts";
import { pickedBy, tasteOf } from "./taste.ts";

/** What a study's examples teach. */
export interface Lesson {
  /** With the learnt terms and weights, if there is evidence for them. */
  study: Study;
  /** What was learnt, with evidence or without. */
  taste: Taste;
  result: ExamplesResult;
  /** How badly some weights suit a bucket's examples or, without evidence, how far they lie from the baseline's. */
  surprise(bucket: number, weights: Weights): number;
}

const FOLDS = 10;

/** Each example is foreseen by weights that were fitted without it. One that the rule or a goal excludes is foreseen by none. */
export function learn(examples: Example[], study: Study): Lesson {
  const [own, baseline, gain] = [new Mean(), new Mean(), new Mean()];
  const standard = study.buckets.map((_, bucket) => untunedPicker(study, bucket).weights);
  // The same map may have been chosen on twice, and must not help to foresee itself.
  const keys = examples.map(({ columns }) => digest([...columns]));
  const firstOf = new Map(keys.map((key, at) => [key, at] as const).reverse());
  const folds = keys.map((key) => (firstOf.get(key) as number) % FOLDS);
  const seen = new Map<string, number>();
  for (const fold of new Set(folds)) {
    const { terms, weights } = tasteOf(
      examples.filter((_, at) => folds[at] !== fold),
      study,
    );
    examples.forEach((example, at) => {
      if (folds[at] !== fold) return;
      const twins = seen.get(keys[at]) ?? 0;
      seen.set(keys[at], twins + 1);
      const hit = +(pickedBy(example, terms, weights[example.bucket]) === example.chosen);
      const standardHit = +(pickedBy(example, study.terms, standard[example.bucket]) === example.chosen);
      own.add(hit, twins);
      baseline.add(standardHit, twins);
      gain.add(hit - standardHit, twins);
    });
  }
  const excluded = new Map<string, number>();
  for (const { chosen } of examples)
    if (typeof chosen === "string") excluded.set(chosen, (excluded.get(chosen) ?? 0) + 1);
  const result: ExamplesResult = {
    count: examples.length,
    agreement: own.mean,
    baseline: baseline.mean,
    gain: examples.length > 0 ? differenceOf([gain]) : null,
    verdict: examples.length > 0 && differenceOf([gain]).low > 0 ? "better" : "no evidence",
    excluded: [...excluded].map(([condition, count]) => ({ condition, count })).sort((a, b) => b.count - a.count),
  };
  const taste = tasteOf(examples, study);
  if (result.verdict === "better")
    return { study: { ...study, terms: taste.terms, taught: taste.weights }, taste, result, surprise: taste.surprise };
  return {
    study,
    taste,
    result,
    surprise: (bucket, weights) =>
      sum(Object.keys(weights).map((fact) => (weights[fact] - standard[bucket][fact]) ** 2)),
  };
}
