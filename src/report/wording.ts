import type { BucketResult, Evidence, Proposal } from "../evaluate/result.ts";
import type { Estimate } from "../evaluate/statistics.ts";
import type { Weights } from "../level/score.ts";

// Figures and sentences that the terminal and the HTML report share.

export const count = (amount: number): string => String(amount).replace(/\B(?=(\d{3})+$)/g, ",");
export const plural = (amount: number, noun: string): string => `${count(amount)} ${noun}${amount === 1 ? "" : "s"}`;

/** A rate that is not zero is never shown as zero. */
export const percent = (rate: number): string => (rate > 0 && rate < 0.0005 ? "<0.1%" : `${(100 * rate).toFixed(1)}%`);
export const points = (difference: number): string => (100 * difference).toFixed(1).replace(/^-(0\.0)$/, "$1");
export const span = ({ low, high }: Estimate): string => `${points(low)} to ${points(high)}`;

export const weightsText = (weights: Weights): string =>
  Object.entries(weights)
    .map(([fact, weight]) => `${fact} ${weight}`)
    .join(", ");

export const ruleText = (rule: string[]): string => rule.join(", ") || "none";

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
