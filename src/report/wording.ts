import { percent, points, span } from "../base/wording.ts";
import type { BucketResult, Evidence, Proposal } from "../evaluate/result.ts";
import type { Weights } from "../level/score.ts";

// Figures and sentences that the terminal and the HTML report share.

export const weightsText = (weights: Weights): string =>
  Object.entries(weights)
    .map(([fact, weight]) => `${fact} ${weight}`)
    .join(", ");

export const listText = (items: string[]): string => items.join(", ") || "none";

export function settingsText(settings: Proposal["settings"] | null): string {
  const sources = Object.entries(settings ?? {});
  const own = sources.map(([source, values]) => {
    const list = Object.entries(values)
      .map(([name, value]) => `${name} ${JSON.stringify(value)}`)
      .join(", ");
    return sources.length > 1 ? `${source}: ${list}` : list;
  });
  return own.join("; ");
}

export const lossName = (lossIsShare: boolean): string => (lossIsShare ? "Bad maps" : "Loss");

/** Where the gain came from, unless it all came from weights. */
export function gainSplit({ gainFrom: { weights, rule, settings } }: Evidence): string | undefined {
  if (rule === 0 && settings === 0) return undefined;
  return `${points(weights)} from weights, ${points(rule)} from the rule, ${points(settings)} from settings`;
}

const HIGH_FLOOR = 0.1;

/** What to try next in a bucket, if its figures point to anything. */
export function advice({ evidence, insight, test }: BucketResult): string[] {
  const sentences: string[] = [];
  if (insight?.advice) {
    const { condition, gain } = insight.advice;
    sentences.push(
      `Weights cannot reach the floor here. Adding "${condition}" to the end of the rule would gain ` +
        `${points(gain.mean)} more points (${span(gain)}, on validation maps).`,
    );
  }
  if (evidence && (test.floor ?? 0) >= HIGH_FLOOR) {
    const [worst] = evidence.goals.toSorted((a, b) => b.unmet * b.cost - a.unmet * a.cost);
    const cause =
      worst.unmet > 0
        ? `The generator fails "${worst.goal}" most: on ${percent(worst.unmet)} of maps no eligible room meets it.`
        : "The generator meets each goal somewhere, but seldom all in one room.";
    const cost =
      evidence.regenerations === null
        ? "No test map was good, so regenerating would not help."
        : `A good map costs ${evidence.regenerations.toFixed(1)} regenerations on average.`;
    sentences.push(`The floor is high. ${cause} ${cost}`);
  }
  return sentences;
}
