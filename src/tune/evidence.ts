import { digest } from "../base/digest.ts";
import { enforcedStep, pickerOf, ruleAlone, untunedPicker } from "../study/pickers.ts";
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

/** Goals and a written rule need no evidence. Weights, thresholds and settings must gain clearly over going without. */
export async function weighEvidence(study: Study, bucket: number, winner: Winner, maps: TestMaps): Promise<Accepted> {
  const gains = async (entrant: Entrant, rival: Entrant) => (await maps.gain(entrant, rival)).low > 0;
  const folds = winner.folds.map(({ ruled }) => ruled);
  const proposal = { picker: winner.picker, folds, remade: winner.settings !== undefined };
  const untuned = { picker: untunedPicker(study, bucket) };
  const asAWhole = await gains(proposal, untuned);
  if (digest(untuned.picker) === digest(pickerOf(study.baseline, study, bucket)) && !enforcedStep(study))
    return { proposal, shipped: asAWhole ? proposal : untuned, described: proposal, weightsProven: asAWhole };

  const today = { picker: winner.ruled, folds };
  const remade = proposal.remade && asAWhole && (await gains(proposal, today));
  const [tuned, plain] = [remade ? proposal : today, { ...untuned, remade }];
  const gain = await maps.gain(tuned, plain);
  const alone = ruleAlone(study, bucket);
  const weightsProven =
    gain.low > 0 || (gain.mean >= 0 && (await gains(underRule(tuned, alone), underRule(plain, alone))));
  // Two gains that are each too small to show may show together.
  if (asAWhole && !remade && !weightsProven)
    return { proposal, shipped: proposal, described: proposal, weightsProven: true };
  const shipped = weightsProven ? tuned : plain;
  return { proposal, shipped, described: shipped, weightsProven };
}
