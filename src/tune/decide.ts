import { statisticsOf } from "../aims/aims.ts";
import { onBalance } from "../aims/ranking.ts";
import { digest } from "../base/digest.ts";
import type { Candidate } from "../measure/candidate.ts";
import { compareMeasured } from "../measure/contrast.ts";
import type { Measured } from "../measure/measure.ts";
import { REJECTED_SINCE } from "../report/stored-sentences.ts";
import type { RejectedSettings } from "../result/result.ts";
import { gainsAlone } from "../search/weights-alone.ts";
import { baselineRule, enforces, pickerOf, untunedPicker } from "../study/pickers.ts";
import type { Study } from "../study/study.ts";
import type { Winner } from "./winner.ts";

// How much of a winner reaches the preset. It follows from the measurements of the test maps and from nothing else.

export interface Decision {
  shipped: Candidate;
  /** What the test figures are of: what ships or, where that is simply the baseline in a study without aims, the proposal. */
  described: Candidate;
  weightsProven: boolean;
  /** The proposed settings, if they do not ship. */
  lost: RejectedSettings[];
}

export const baselineOf = (study: Study, bucket: number): Candidate => ({
  bucket,
  picker: pickerOf(study.baseline, study, bucket),
});

/** The same without a step that enforces goals, for which only the test maps have a column. */
export const plainBaselineOf = (study: Study, bucket: number): Candidate => ({
  bucket,
  picker: { ...baselineOf(study, bucket).picker, rule: baselineRule(study, bucket) },
});

/** The goals and a written rule need no evidence, so this ships if nothing else does. */
export const untunedOf = (study: Study, bucket: number): Candidate => ({
  bucket,
  picker: untunedPicker(study, bucket),
});

/** With no goal enforced and no rule written, a proposal stands or falls as a whole. */
const fallsBackOnBaseline = (study: Study, bucket: number) =>
  !enforces(study) && digest(untunedOf(study, bucket)) === digest(baselineOf(study, bucket));

/** Every candidate that `decide` may ship. */
export function shippable(study: Study, { proposal, underToday }: Winner): Candidate[] {
  const untuned = untunedOf(study, proposal.bucket);
  if (fallsBackOnBaseline(study, proposal.bucket)) return [proposal, untuned];
  return [proposal, untuned, underToday, { ...untuned, settings: proposal.settings }];
}

/** Weights, thresholds and settings each ship only if they rank above going without. */
export function decide(measured: Measured, study: Study, { proposal, underToday }: Winner): Decision {
  const compare = (candidate: Candidate, rival: Candidate) =>
    compareMeasured(measured, candidate, rival, { judging: { purpose: "confirm" } });
  const balance = (candidate: Candidate, rival: Candidate) => onBalance(compare(candidate, rival).lead);
  const untuned = untunedOf(study, proposal.bucket);
  const lostTo = (rival: Candidate, { settings }: Candidate) =>
    proposal.settings && !settings
      ? [{ settings: proposal.settings, why: REJECTED_SINCE.unproven(compare(proposal, rival)) }]
      : [];
  const wins = balance(proposal, untuned) > 0;
  if (fallsBackOnBaseline(study, proposal.bucket)) {
    const shipped = wins ? proposal : untuned;
    // A target or an objective is always told as the game will get it.
    const described = statisticsOf(study).length > 0 ? shipped : proposal;
    return { shipped, described, weightsProven: wins, lost: lostTo(untuned, shipped) };
  }

  const settingsWin = wins && proposal.settings !== undefined && balance(proposal, underToday) > 0;
  const tuned = settingsWin ? proposal : underToday;
  const withUntunedWeights = { ...untuned, settings: tuned.settings };
  const { lead, inLoss } = compare(tuned, withUntunedWeights);
  const holdsUp = inLoss.mean >= 0 && onBalance(lead) >= 0;
  const weightsWin = onBalance(lead) > 0 || (holdsUp && gainsAlone(measured, study, tuned, untuned));
  // Two gains that are each too small to show may show together.
  const winTogether = wins && !settingsWin && !weightsWin;
  const shipped = winTogether ? proposal : weightsWin ? tuned : withUntunedWeights;
  return { shipped, described: shipped, weightsProven: weightsWin || winTogether, lost: lostTo(underToday, shipped) };
}
