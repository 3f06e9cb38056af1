import type { Picker } from "../evaluate/judge.ts";
import type { Insight } from "../evaluate/result.ts";
import { mapsIn } from "../evaluate/table.ts";
import type { Settings } from "../level/preset.ts";
import type { Sample, Sampler } from "../maps/sampler.ts";
import { pickerScore } from "../maps/scorer.ts";
import type { Watch } from "../maps/supply.ts";
import type { Findings } from "../search/bucket.ts";
import type { Trial } from "../search/trials.ts";
import { searchesSettings, searchesThresholds } from "../study/study.ts";
import type { Plan } from "./plan.ts";
import { adviseCondition, probeWeights } from "./sweeps.ts";

/** What goes to the test maps, and the two steps on the way to it that the gain is split by. */
export interface Nominee {
  weightsOnly: Picker;
  ruled: Picker;
  picker: Picker;
  /** Undefined for today's. */
  settings?: Settings[];
  insight?: Insight;
}

/** Chooses among a bucket's finalists. On a tie the one that trained best wins, and today's settings before others. */
export async function validate(
  plan: Plan,
  findings: Findings,
  drawn: Sample,
  sampler: Sampler,
  watch: Watch,
): Promise<Nominee> {
  const { study } = sampler;
  const { pool } = sampler.supply;
  if (plan.method === "untuned") {
    const { picker } = findings.ruled[0];
    return { weightsOnly: picker, ruled: picker, picker };
  }
  async function best(finalists: Trial[], sample: Sample, settings?: Settings[]) {
    const losses = await pickerScore(sample, pool)(finalists.map(({ picker }) => picker));
    const validationLoss = Math.min(...losses);
    const { picker, loss } = finalists[losses.indexOf(validationLoss)];
    return { picker, trainLoss: loss, validationLoss, sample, settings };
  }

  // A cross-validation has no maps to spare, so it chooses by training loss, as each of its folds did.
  const sample = plan.whole ? plan.train : plan.only(drawn);
  const ruled = await best(findings.ruled, sample);
  const weightsOnly = study.rule ? await best(findings.weightsOnly, sample) : ruled;
  let chosen = ruled;
  for (const setup of findings.setups) {
    const redrawn = await sampler.redraw(sample, "validation", plan.bucket, setup.settings, Infinity, watch);
    const rival = await best([setup], redrawn, setup.settings);
    if (rival.validationLoss < chosen.validationLoss) chosen = rival;
  }

  const { picker, settings, trainLoss, validationLoss } = chosen;
  const wantsAdvice = !plan.whole && !searchesThresholds(study) && !searchesSettings(study);
  const [shape, advice] = await Promise.all([
    probeWeights(picker, chosen.sample, study, pool),
    wantsAdvice ? adviseCondition(picker, sample, study, pool) : undefined,
  ]);
  const maps = { train: mapsIn(plan.train.flat()), validation: plan.whole ? 0 : mapsIn(sample.flat()) };
  const insight = { maps, trainLoss, validationLoss, ...shape, advice };
  return { weightsOnly: weightsOnly.picker, ruled: ruled.picker, picker, settings, insight };
}
