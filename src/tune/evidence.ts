import { digest } from "../base/digest.ts";
import { type Duel, whatShips } from "../evaluate/shipping.ts";
import { enforces, pickerOf, ruleAlone, untunedPicker } from "../study/pickers.ts";
import type { Study } from "../study/study.ts";
import { asksWeightsAlone } from "../study/study.ts";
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
  /** Where settings were proposed: against going without them. */
  ofSettings?: Duel;
}

export const proposalOf = ({ picker, folds, settings }: Winner): Entrant => ({
  picker,
  folds: folds.map(({ ruled }) => ruled),
  settings,
});

/** Asks for the tallies that decide what ships. Call what it returns once the test maps have passed. */
export function weighEvidence(study: Study, winner: Winner, maps: TestMaps): () => Accepted {
  const { bucket } = maps;
  const proposal = proposalOf(winner);
  const untuned = { picker: untunedPicker(study, bucket) };
  const today = { picker: winner.ruled, folds: proposal.folds };
  const weightDuels = (tuned: Entrant) => {
    const [plain, alone] = [{ ...untuned, settings: tuned.settings }, ruleAlone(study, bucket)];
    return {
      underRule: maps.duel(tuned, plain),
      alone: maps.duel(underRule(tuned, alone), underRule(plain, alone), false),
    };
  };
  const isBaseline = digest(untuned.picker) === digest(pickerOf(study.baseline, study, bucket)) && !enforces(study);
  const whole = maps.duel(proposal, untuned);
  const parts = isBaseline
    ? undefined
    : {
        settings: proposal.settings && maps.duel(proposal, today),
        ...{ underToday: weightDuels(today), underNew: weightDuels(proposal) },
        aloneCounts: asksWeightsAlone(study),
      };
  return () => {
    const { weights, settings } = whatShips({ whole, parts });
    const tuned: Entrant = settings ? proposal : today;
    const shipped = weights ? tuned : { ...untuned, settings: tuned.settings };
    return {
      ...{ proposal, shipped, described: isBaseline ? proposal : shipped, weightsProven: weights },
      ofSettings: proposal.settings && (parts?.settings ?? whole),
    };
  };
}
