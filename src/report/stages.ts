import type { TestedBucket } from "../advice/run-advice.ts";
import { present } from "../base/collections.ts";
import { percent } from "../base/wording.ts";
import { GOALS } from "../core/preset/goals.ts";
import type { Checked } from "../inspect/check.ts";
import type { Evidence } from "../result/evidence.ts";
import { pickerLabel } from "../study/pickers.ts";
import type { Study } from "../study/study.ts";
import { type Blocks, caption, chart, tableOf, textOnly } from "./blocks.ts";
import { COLOUR } from "./colours.ts";
import { lossNameFor } from "./labels.ts";

/** One step in using a result, and the loss that it leaves. Each stage has all that the one before has. */
interface Stage {
  label: string;
  loss: number;
  /** Whether its gain is not clear, which keeps it out of the preset. */
  isUnproven?: boolean;
}

const WEIGHTS_ALONE = "Tuned weights alone";
const REGENERATED = "After regenerating";

function enforcedLabel({ start, mend }: Study): string {
  if (start) return mend ? "Goals, start, mending" : "Goals and start";
  return mend ? "Goals and mending" : "Goals enforced";
}

const stagesTable = (stages: Stage[], { goals }: Study) =>
  tableOf(stages, [
    ["", ({ label }) => label],
    [lossNameFor(goals), ({ loss }) => percent(loss)],
    ["", ({ isUnproven }) => (isUnproven ? "no clear gain, so not in the preset" : "")],
  ]);

export function stagesOfCheck({ ladder: losses, regeneration }: Checked, study: Study): Blocks {
  const stages = present<Stage>([
    losses && { label: pickerLabel(study), loss: losses.today },
    losses?.weightsAlone !== undefined && { label: WEIGHTS_ALONE, loss: losses.weightsAlone },
    losses?.enforced !== undefined && { label: enforcedLabel(study), loss: losses.enforced },
    regeneration && { label: REGENERATED, loss: regeneration.loss },
  ]);
  return stages.length > 1 && stagesTable(stages, study);
}

/** What the tuned weights would do with nothing enforced. */
function weightsAloneInRun({ method, rule, objective, test, evidence, weightsProven }: TestedBucket) {
  const enforces = rule.includes(GOALS);
  if (method === "untuned" || (enforces && objective)) return undefined;
  const { losses, gainFrom } = evidence;
  const loss = enforces ? (test.weightsAlone ?? 0) : losses.tuned.mean + gainFrom.settings + gainFrom.rule;
  return { label: WEIGHTS_ALONE, colour: COLOUR.other, loss, isUnproven: !weightsProven };
}

export function stagesOfRun(bucket: TestedBucket, study: Study): Blocks {
  const { rule, regeneration, verdict, evidence } = bucket;
  const { baseline, tuned, floor } = evidence.losses;
  const { gainFrom } = evidence;
  const enforces = rule.includes(GOALS);
  const stages = present<Stage & { colour: string }>([
    { label: pickerLabel(study), colour: COLOUR.before, loss: baseline.mean },
    weightsAloneInRun(bucket),
    (enforces || gainFrom.rule !== 0) && {
      label: enforces ? enforcedLabel(study) : "With the rule",
      colour: COLOUR.after,
      loss: tuned.mean + gainFrom.settings,
    },
    gainFrom.settings !== 0 && {
      label: "Tuned settings",
      colour: COLOUR.after,
      loss: tuned.mean,
      isUnproven: !enforces && verdict !== "better",
    },
    regeneration && { label: REGENERATED, colour: COLOUR.floor, loss: regeneration.loss },
  ]);
  // Only today's loss and the preset's have an interval.
  const isPresets = ({ label, loss }: Stage) => label !== REGENERATED && Math.abs(loss - tuned.mean) < 1e-9;
  const bars = stages.map((stage, at) => ({
    label: stage.isUnproven ? `${stage.label}?` : stage.label,
    colour: stage.colour,
    loss: at === 0 ? baseline : isPresets(stage) ? tuned : stage.loss,
  }));
  if (canDoBetter(evidence)) bars.push({ label: "Best possible", colour: COLOUR.pale, loss: floor });
  return [
    chart("barChart", "Loss under each way to ship", bars),
    stages.some(({ isUnproven }) => isUnproven) &&
      caption("A question mark stands for a gain that is not clear, and so not in the preset."),
    textOnly(stagesTable(stages, study)),
  ];
}

/** Whether the best possible loss reads differently from the preset's. */
export const canDoBetter = ({ losses }: Evidence): boolean => percent(losses.floor.mean) !== percent(losses.tuned.mean);
