import { percent, plural } from "../base/wording.ts";
import { termsOf } from "../core/preset/parsed-preset.ts";
import type { Terms, Weights } from "../level/preset.ts";
import type { ExamplesResult } from "../result/result.ts";
import { average } from "../stats/averages.ts";

/** What the examples showed, in sentences. */
export function examplesSentences({ count, agreement, baseline, verdict, excluded }: ExamplesResult): string[] {
  if (count === 0) return ["There are no examples yet."];
  return [
    `Of your ${plural(count, "choice")}, weights learnt from the others pick the same room in ${percent(agreement)}, and the untuned weights in ${percent(baseline)}.`,
    verdict === "better" ? "That is a clear gain." : "That is no evidence of a gain, so the examples change no weight.",
    ...excluded.map(
      ({ condition, count: choices }) =>
        `${plural(choices, "choice")} ${choices === 1 ? "contradicts" : "contradict"} "${condition}", which excludes the room.`,
    ),
  ];
}

/** What a high and a low value of each fact is like. */
const LIKINGS: Record<string, [string, string]> = {
  depthShare: ["deep in the dungeon", "near the start"],
  leaf: ["a dead end", "not a dead end"],
  guards: ["in front of other rooms", "in front of few rooms"],
  turns: ["many turns away", "few turns away"],
  turniness: ["at the end of a winding route", "at the end of a straight route"],
  areaShare: ["large", "small"],
  narrowSide: ["wide", "narrow"],
  special: ["a special room", "not a special room"],
  specialDistance: ["far from special rooms", "not far from special rooms"],
  nearSpecial: ["next to a special room", "not next to a special room"],
  closable: ["easy to shut", "open"],
  beeline: ["far from the start as the crow flies", "near the start as the crow flies"],
  walkShare: ["a long walk away", "a short walk away"],
};

/** The likings that carry a tenth of the weight or more, the strongest first. `weights` are by bucket. */
export function likingsOf(terms: Terms, weights: Weights[]): { words: string; share: number }[] {
  return termsOf(terms)
    .map(({ fact, sign }) => ({
      words: (LIKINGS[fact] ?? [`high in ${fact}`, `low in ${fact}`])[sign > 0 ? 0 : 1],
      share: average(weights.map((bucket) => bucket[fact])),
    }))
    .filter(({ share }) => share >= 0.1)
    .sort((a, b) => b.share - a.share);
}
