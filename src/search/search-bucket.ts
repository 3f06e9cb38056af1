import { aimsFor, needsPlays } from "../aims/aims.ts";
import type { Conflict, FailedSettings } from "../result/result.ts";
import { openRule, untunedPicker } from "../study/pickers.ts";
import type { Study } from "../study/study.ts";
import { findConflicts, findHeldBack, type HeldBack, withSettings } from "./conflicts.ts";
import { searchByPlays } from "./play-search.ts";
import { aimingAt, missesTarget, targetsMissed } from "./ranking.ts";
import { type SearchContext, searchRule } from "./rule-search.ts";
import { BucketSettings, type SettingsTrial } from "./settings/bucket-settings.ts";
import { figuresForEachAlone, heldBackIn } from "./settings/other-bounds.ts";
import type { SettingsModel } from "./settings/settings-model.ts";
import type { Trial, TrialLog } from "./trial-log.ts";
import { searchFromWeightsAlone } from "./weights-alone.ts";

/** The best trials under today's settings, best first. */
interface PickerFinalists {
  pickers: Trial[];
  /** The best of the search's first stage, from which the others were found. */
  firstStage: Trial[];
}

/** All that one bucket's search found. */
export interface Finalists extends PickerFinalists {
  /** The best trials under other settings: within the study's drift, and at other drifts. */
  settings: SettingsTrial[];
  front: SettingsTrial[];
  /** What the search of settings learnt, if there was one. */
  model?: SettingsModel;
  failures: FailedSettings[];
  conflicts?: Conflict[];
  heldBack: HeldBack[];
  /** In a cross-validation: what was found without each fold's maps. */
  folds: PickerFinalists[];
  /** The search itself, whose training maps can score further pickers. */
  context: SearchContext;
}

/** The whole search for one bucket. `maps` holds each source's number of training maps. */
export async function searchBucket(
  study: Study,
  bucket: number,
  log: TrialLog,
  maps: number[],
  foldCount: number,
): Promise<Finalists> {
  const context = { study, bucket, log };
  // A fold starts from nothing but its own maps' findings, or its test would not be fair.
  const folds: PickerFinalists[] = [];
  for (let fold = 1; fold <= foldCount; fold++) folds.push(await searchPickers({ ...context, fold }));
  const today = await searchPickers(context);
  const [standard] = today.pickers;
  const search = await BucketSettings.of({ ...context, maps, standard });
  const { finalists = [], front = [], checked = [] } = (await search?.run()) ?? {};

  const probed = search?.hasProbed ? search : undefined;
  // Explanations come last, so that a short budget goes to the answer.
  const missesAny = (finalists.length > 0 ? finalists : [standard]).some((trial) => targetsMissed(trial) > 0);
  const inWeights = missesAny ? await findConflicts(context, standard, checked) : undefined;
  const conflicts =
    inWeights &&
    withSettings(inWeights, aimsFor(study, bucket).targets, checked, probed ? figuresForEachAlone(probed) : []);
  const byWeights = await findHeldBack(context, standard);
  const bySettings = probed ? heldBackIn(probed) : [];
  return {
    ...today,
    settings: finalists,
    front,
    model: probed?.model,
    failures: [...log.failures.values()],
    conflicts,
    heldBack: [
      ...bySettings,
      ...byWeights.filter(({ by }) => !bySettings.some((held) => String(held.by) === String(by))),
    ],
    folds,
    context,
  };
}

async function searchPickers(context: SearchContext): Promise<PickerFinalists> {
  const { study, bucket, log, fold } = context;
  const rule = openRule(study, bucket);
  const untuned = untunedPicker(study, bucket);
  if (needsPlays(aimsFor(study, bucket))) {
    const leader = await searchByPlays(context, rule, untuned);
    // To choose among several, the bot would play far more validation levels than it has played to find them.
    const [best] = log.outOfTime
      ? [await log.score({ fold }, leader)]
      : await searchRule(context, "rule", rule, leader.weights);
    return { firstStage: [best], pickers: [best] };
  }
  const { firstStage, finalists } = await searchFromWeightsAlone(context, rule, untuned.weights);
  const [best] = finalists;
  if (targetsMissed(best) === 0 || study.goals.every(({ enforce }) => enforce))
    return { firstStage, pickers: finalists };
  // Loss may have been given up for a step toward a target that is only noise. The validation maps will tell.
  const order = aimingAt((target) => !missesTarget(best, target));
  const modest = await searchRule(context, "rule", rule, best.picker.weights, { order });
  return { firstStage, pickers: [...finalists, ...modest] };
}
