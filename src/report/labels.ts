import type { TargetVerdict } from "../aims/target.ts";
import { amount, amountSpan, amountWithin, percent, points, span, wholePercent } from "../base/wording.ts";
import { GOALS, type Goal } from "../core/preset/goals.ts";
import type { Terms, Weights } from "../level/preset.ts";
import { settingsText } from "../level/settings.ts";
import type { WrittenCandidate } from "../result/result.ts";
import type { Estimate } from "../stats/intervals.ts";
import type { StoredTrial } from "../store/history.ts";
import { lossIsShare } from "../tables/loss.ts";

/** With `terms`, a term that the preset turns round or adds says which way it counts. */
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
export const lossNameFor = (goals: Goal[]): string => lossName(lossIsShare(goals));

export const PLAYERS_GET = "what players get";

export const rateText = (rate: number | undefined): string => (rate === undefined ? "-" : percent(rate));

/** "35.5 (28.4 to 41.9)", in percentage points. */
export const pointsWithSpan = (gain: Estimate): string => `${points(gain.mean)} (${span(gain)})`;
export const amountWithSpan = (gain: Estimate): string => `${amount(gain.mean)} (${amountSpan(gain)})`;

/** A gain in the objective, which may be below zero. */
export const gainWords = ({ mean, low, high }: Estimate): string =>
  mean >= 0
    ? `a gain of ${amountWithin({ mean, low, high })}`
    : `worse by ${amountWithin({ mean: -mean, low: -high, high: -low })}`;

export const candidateFacts = ({ weights, rule, settings }: WrittenCandidate | StoredTrial, terms?: Terms) => ({
  Weights: weightsText(weights, terms),
  Rule: ruleWords(rule),
  Settings: settingsText(settings),
});

export const verdictWords = (verdict: TargetVerdict): string => (verdict === "unclear" ? "too close to call" : verdict);

/** Whether the source must be named to tell these apart. */
export const hasSeveralSources = (things: { source: string }[]): boolean =>
  things.some(({ source }) => source !== things[0].source);

/** What a floor without a target or an objective wants. */
export const FEW_BAD_MAPS = "few bad maps";

/** The share of games that get to a floor. It shows as all or none only where it is. */
export function reachText(share: number): string {
  if (share > 0 && share < 0.01) return "<1%";
  return wholePercent(share < 1 ? Math.min(share, 0.99) : 1);
}
