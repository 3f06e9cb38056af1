import type { Proposal } from "../evaluate/result.ts";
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
