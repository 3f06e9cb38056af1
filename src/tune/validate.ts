import type { Picker } from "../evaluate/picker.ts";
import type { Insight } from "../evaluate/result.ts";
import type { MapSet } from "../evaluate/table.ts";
import { mapsIn } from "../evaluate/table.ts";
import type { SettingsBySource } from "../level/preset.ts";
import type { Watch } from "../maps/map-source.ts";
import type { RunMaps } from "../maps/run-maps.ts";
import { Scorer } from "../maps/scorer.ts";
import type { Finalists } from "../search/bucket.ts";
import { byScore, Objective } from "../search/objective.ts";
import type { Trial } from "../search/trials.ts";
import { enforcedStep, ruleAlone, untunedPicker } from "../study/pickers.ts";
import type { Plan } from "./plan.ts";
import { sweepWeights } from "./sweeps.ts";

/** What goes to the test maps, and the two steps on the way to it that the gain is split by. */
export interface Winner {
  weightsOnly: Picker;
  ruled: Picker;
  picker: Picker;
  /** Undefined for today's. */
  settings?: SettingsBySource;
  /** In a cross-validation: what was found without each fold's maps. */
  folds: Finalists["folds"];
  insight?: Insight;
}

/** Chooses among a bucket's finalists. On a tie the one that trained best wins, and today's settings before others. */
export async function validate(
  plan: Plan,
  finalists: Finalists | undefined,
  split: MapSet,
  maps: RunMaps,
  watch: Watch,
): Promise<Winner> {
  const { study, pool } = maps;
  const { bucket } = plan;
  if (!finalists) {
    const picker = untunedPicker(study, bucket);
    return { weightsOnly: picker, ruled: picker, picker, folds: [] };
  }
  async function best(trials: Trial[], on: MapSet, settings?: SettingsBySource) {
    const scorer = new Scorer(on, pool);
    const scores = await new Objective(scorer, ruleAlone(study, bucket)).scores(trials.map(({ picker }) => picker));
    const [score] = scores.toSorted(byScore);
    const { picker, loss } = trials[scores.indexOf(score)];
    return { picker, trainLoss: loss, validationLoss: score.loss, scorer, settings };
  }

  // A cross-validation has no maps to spare, so it chooses by training loss, as each of its folds did.
  const today = plan.whole ? plan.train : plan.only(split);
  const ruled = await best(finalists.ruled, today);
  const weightsOnly = study.rule && !enforcedStep(study) ? await best(finalists.weightsOnly, today) : ruled;
  let chosen = ruled;
  for (const trial of finalists.settings) {
    const { settings } = trial;
    const rival = await best(
      [trial],
      await maps.remake(today, { split: "validation", bucket, settings }, watch),
      settings,
    );
    if (rival.validationLoss < chosen.validationLoss) chosen = rival;
  }

  const { picker, settings, trainLoss, validationLoss, scorer } = chosen;
  const alone = study.goals.every(({ enforce }) => enforce);
  const sweeps = await (alone
    ? sweepWeights({ ...picker, rule: ruleAlone(study, bucket) }, ruled.scorer)
    : sweepWeights(picker, scorer));
  const counts = { train: mapsIn(plan.train.flat()), validation: plan.whole ? 0 : mapsIn(today.flat()) };
  const insight = { maps: counts, trainLoss, validationLoss, ...sweeps, alone };
  return { weightsOnly: weightsOnly.picker, ruled: ruled.picker, picker, settings, folds: finalists.folds, insight };
}
