import { GOALS } from "../core/preset/goals.ts";
import type { Terms, Weights } from "../level/preset.ts";

// Figures and sentences that the terminal and the HTML report share.

/** With `terms`, those that the preset turns round or adds say which way they count. */
export const weightsText = (weights: Weights, terms: Terms = {}): string =>
  Object.entries(weights)
    .map(
      ([fact, weight]) =>
        `${fact} ${weight}${terms[fact] === "penalise" ? " (penalised)" : terms[fact] && fact === "nearSpecial" ? " (rewarded)" : ""}`,
    )
    .join(", ");

export const ruleWords = (rule: string[]): string =>
  rule.map((step) => (step === GOALS ? "your goals" : step)).join(", then ") || "none";

export const lossName = (lossIsShare: boolean): string => (lossIsShare ? "Bad maps" : "Loss");
