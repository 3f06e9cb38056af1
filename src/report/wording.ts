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

export const listText = (items: string[]): string => items.join(", ") || "none";

export const lossName = (lossIsShare: boolean): string => (lossIsShare ? "Bad maps" : "Loss");
