import { digest } from "../base/digest.ts";
import type { Candidate } from "../measure/candidate.ts";
import { type Comparison, compareMeasured, onBalance } from "../measure/contrast.ts";
import type { Measured } from "../measure/measure.ts";
import { REJECTED_SINCE } from "../report/stored-sentences.ts";
import type { RejectedSettings } from "../result/result.ts";
import { gainsAlone } from "../search/weights-alone.ts";
import { enforces, pickerOf, untunedPicker } from "../study/pickers.ts";
import type { Study } from "../study/study.ts";
import type { Winner } from "./validate.ts";

// How much of a winner reaches the preset. It follows from the measurements of the test maps and from nothing else.

export interface Decision {
  shipped: Candidate;
  /** What the test figures are of: what ships or, where that is simply the baseline, the proposal. */
  described: Candidate;
  weightsProven: boolean;
  /** The proposed settings, if they do not ship. */
  lost: RejectedSettings[];
}

export const baselineOf = (study: Study, bucket: number): Candidate => ({
  bucket,
  picker: pickerOf(study.baseline, study, bucket),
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

/** Weights, thresholds and settings each ship only if they clearly gain over going without. */
export function decide(measured: Measured, study: Study, { proposal, underToday }: Winner): Decision {
  const balance = (candidate: Candidate, rival: Candidate) =>
    onBalance(compareMeasured(measured, candidate, rival).contrast);
  const untuned = untunedOf(study, proposal.bucket);
  const lostTo = (rival: Candidate, { settings }: Candidate) =>
    proposal.settings && !settings
      ? [{ settings: proposal.settings, why: REJECTED_SINCE.unproven(compareMeasured(measured, proposal, rival)) }]
      : [];
  const wins = balance(proposal, untuned) > 0;
  if (fallsBackOnBaseline(study, proposal.bucket)) {
    const shipped = wins ? proposal : untuned;
    return { shipped, described: proposal, weightsProven: wins, lost: lostTo(untuned, shipped) };
  }

  const settingsWin = wins && proposal.settings !== undefined && balance(proposal, underToday) > 0;
  const tuned = settingsWin ? proposal : underToday;
  const withUntunedWeights = { ...untuned, settings: tuned.settings };
  const { contrast, inLoss } = compareMeasured(measured, tuned, withUntunedWeights);
  const holdsUp = inLoss.mean >= 0 && onBalance(contrast) >= 0;
  const weightsWin = onBalance(contrast) > 0 || (holdsUp && gainsAlone(measured, study, tuned, untuned));
  // Two gains that are each too small to show may show together.
  const winTogether = wins && !settingsWin && !weightsWin;
  const shipped = winTogether ? proposal : weightsWin ? tuned : withUntunedWeights;
  return { shipped, described: shipped, weightsProven: weightsWin || winTogether, lost: lostTo(underToday, shipped) };
}

/** What one bucket shipped in the round before. */
export interface EarlierWinner extends Pick<Winner, "effects" | "insight"> {
  shipped: Candidate;
}

/** How the proposal compares with the round before. It is undefined in the first round, and if that round's settings now fail. */
export function advanceOver(measured: Measured, { proposal }: Winner, earlier?: EarlierWinner): Comparison | undefined {
  if (!earlier || measured.of(earlier.shipped).failure !== undefined) return undefined;
  return compareMeasured(measured, proposal, earlier.shipped);
}

/** The winner to test instead, if this one's settings fail on the test maps or it clearly loses to the round before. */
export function fallbackFor(measured: Measured, winner: Winner, earlier?: EarlierWinner): Winner | undefined {
  const { proposal, underToday } = winner;
  const { settings } = proposal;
  const { failure } = measured.of(proposal);
  if (settings && failure !== undefined)
    return { ...winner, proposal: underToday, failures: [{ settings, error: failure }, ...winner.failures] };
  // In a cross-validation the earlier winner has seen the test maps, and so proves nothing.
  const advance = proposal.folds ? undefined : advanceOver(measured, winner, earlier);
  if (!earlier || !advance || onBalance(advance.contrast) >= 0) return undefined;
  const { shipped, effects, insight } = earlier;
  return {
    ...winner,
    proposal: shipped,
    underToday: shipped.settings ? underToday : shipped,
    effects,
    insight,
    lost: [...(settings ? [{ settings, why: REJECTED_SINCE.behindLastRound }] : []), ...winner.lost],
  };
}
