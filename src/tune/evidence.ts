import { digest } from "../base/digest.ts";
import { contrast, gainIn } from "../evaluate/tally.ts";
import { enforces, pickerOf, ruleAlone, untunedPicker } from "../study/pickers.ts";
import type { Study } from "../study/study.ts";
import type { Entrant } from "./test-maps.ts";
import { type TestMaps, underRule } from "./test-maps.ts";
import type { Winner } from "./validate.ts";

/** How much of a bucket's winner reaches the preset. */
export interface Accepted {
  proposal: Entrant;
  shipped: Entrant;
  /** What the test figures describe: the preset or, where that is simply the baseline kept, the proposal. */
  described: Entrant;
  weightsProven: boolean;
}

export const proposalOf = ({ picker, folds, settings }: Winner): Entrant => ({
  picker,
  folds: folds.map(({ ruled }) => ruled),
  settings,
});

/**
 * Goals and a written rule need no evidence. Weights, thresholds and settings must gain clearly over going without.
 * Call what it returns once the test maps have passed.
 */
export function weighEvidence(study: Study, winner: Winner, maps: TestMaps): () => Accepted {
  const { bucket, targets } = maps;
  const duel = (entrant: Entrant, rival: Entrant) => {
    const own = maps.tally(entrant, rival);
    const other = targets.length > 0 ? maps.tally(rival) : [];
    return () => ({
      wins: contrast(own, other, targets) > 0,
      holdsUp: gainIn(own).mean >= 0 && contrast(own, other, targets) >= 0,
    });
  };
  const proposal = proposalOf(winner);
  const untuned = { picker: untunedPicker(study, bucket) };
  const asAWhole = duel(proposal, untuned);
  if (digest(untuned.picker) === digest(pickerOf(study.baseline, study, bucket)) && !enforces(study)) {
    return () => ({
      proposal,
      shipped: asAWhole().wins ? proposal : untuned,
      described: proposal,
      weightsProven: asAWhole().wins,
    });
  }

  const today = { picker: winner.ruled, folds: proposal.folds };
  const settingsGain = proposal.settings && duel(proposal, today);
  const alone = ruleAlone(study, bucket);
  const [underToday, underNew] = [today, proposal].map((tuned: Entrant) => {
    const plain = { ...untuned, settings: tuned.settings };
    return {
      tuned,
      plain,
      weights: duel(tuned, plain),
      byThemselves: maps.tally(underRule(tuned, alone), underRule(plain, alone)),
    };
  });
  return () => {
    const remade = asAWhole().wins && settingsGain?.().wins;
    const { tuned, plain, weights, byThemselves } = remade ? underNew : underToday;
    const weightsProven =
      weights().wins || (weights().holdsUp && study.examples === undefined && gainIn(byThemselves).low > 0);
    // Two gains that are each too small to show may show together.
    if (asAWhole().wins && !remade && !weightsProven)
      return { proposal, shipped: proposal, described: proposal, weightsProven: true };
    const shipped = weightsProven ? tuned : plain;
    return { proposal, shipped, described: shipped, weightsProven };
  };
}
