import type { Weights } from "../level/preset.ts";
import type { Candidate } from "../measure/candidate.ts";
import type { Measured } from "../measure/measure.ts";
import { baselineRule, enforces, type OpenStep, opened } from "../study/pickers.ts";
import type { Study } from "../study/study.ts";
import { isGoalsStep, type Picker } from "../tables/picker.ts";
import { type SearchContext, searchRule } from "./rule-search.ts";
import type { Scorer } from "./scorer.ts";
import type { Trial } from "./trial-log.ts";

// The weights alone: what they would do under the baseline's rule and today's settings, with nothing enforced.
//
// With every goal enforced all weights give the same bad maps, so this is what tells good weights from poor ones.
// It also serves a game that takes only the weights. Examples or an objective say more, and then take its place.

const judgesWeightsAlone = (study: Study) => study.examples === undefined && !study.objective;

function alone(study: Study, { bucket, picker, folds }: Candidate): Candidate {
  const rule = baselineRule(study, bucket);
  return { bucket, picker: { ...picker, rule }, folds: folds?.map((fold) => ({ ...fold, rule })) };
}

/** Searches the weights alone, and then the study's own rule from the best of them. Both lists have the best first. */
export async function searchFromWeightsAlone(
  context: SearchContext,
  rule: OpenStep[],
  start: Weights,
): Promise<{ firstStage: Trial[]; finalists: Trial[] }> {
  const { study, bucket } = context;
  const changesRule = enforces(study) || study.rule !== undefined;
  if (!judgesWeightsAlone(study) || !changesRule) {
    const finalists = await searchRule(context, judgesWeightsAlone(study) ? "weights" : "rule", rule, start);
    return { firstStage: finalists, finalists };
  }
  const firstStage = await searchRule(context, "weights", opened(baselineRule(study, bucket)), start, {
    aimless: true,
  });
  const [best, ...others] = firstStage;
  const rivals = enforces(study) ? others : [];
  return { firstStage, finalists: await searchRule(context, "rule", rule, best.picker.weights, { rivals }) };
}

/** For pickers that enforce goals, their losses by the weights alone, which break ties on the training maps. */
export async function trainingTieBreaks(
  study: Study,
  bucket: number,
  pickers: Picker[],
  scorer: Scorer,
): Promise<number[]> {
  if (!judgesWeightsAlone(study) || !pickers[0].rule.some(isGoalsStep)) return [];
  const rule = baselineRule(study, bucket);
  return scorer.losses(pickers.map(({ weights }) => ({ rule, weights })));
}

/** The candidate whose loss breaks ties on the validation maps, if any does. */
export const validationTieBreak = (study: Study, candidate: Candidate): Candidate | undefined =>
  enforces(study) && !study.objective ? alone(study, candidate) : undefined;

/** The weights are swept by themselves where, under the study's rule, they could not change the loss. */
export function candidateToSweep(study: Study, proposal: Candidate): { swept: Candidate; alone: boolean } {
  const isAllEnforced = study.goals.every(({ enforce }) => enforce);
  return { swept: isAllEnforced ? alone(study, proposal) : proposal, alone: isAllEnforced };
}

/** Whether tuned weights clearly beat the untuned ones on the test maps, by themselves. */
export function gainsAlone(measured: Measured, study: Study, tuned: Candidate, untuned: Candidate): boolean {
  const [better, worse] = [tuned, untuned].map((candidate) => measured.of(alone(study, candidate)));
  return judgesWeightsAlone(study) && better.gainOver(worse, tuned.bucket).low > 0;
}

/** What `gainsAlone` and `weightsAloneFigures` read from the test maps. */
export const weightsAloneCandidates = (study: Study, candidates: Candidate[]): Candidate[] =>
  candidates.map((candidate) => alone(study, candidate));

/**
 * The measurements behind `test.weightsAlone` and `gainFrom.weights`. They differ only where a written rule with
 * nothing enforced has weights of its own, which are not those of the `firstStage`.
 */
export function weightsAloneFigures(measured: Measured, study: Study, proposal: Candidate, firstStage: Candidate) {
  const weightsAlone = measured.of(alone(study, proposal));
  return { weightsAlone, afterWeights: enforces(study) ? weightsAlone : measured.of(firstStage) };
}
