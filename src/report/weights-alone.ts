import type { TestedBucket } from "../advice/run-advice.ts";
import { GOALS } from "../core/preset/goals.ts";
import type { Checked } from "../inspect/check.ts";
import type { Insight } from "../result/result.ts";
import { COLOUR } from "./colours.ts";

// All that is said about "the weights alone": what the tuned weights would do with nothing enforced.

const LABEL = "Tuned weights alone";

export function weightsAloneInRun({ method, rule, objective, test, evidence, weightsProven }: TestedBucket) {
  const enforces = rule.includes(GOALS);
  if (method === "untuned" || (enforces && objective)) return undefined;
  const { losses, gainFrom } = evidence;
  const loss = enforces ? (test.weightsAlone ?? 0) : losses.tuned.mean + gainFrom.settings + gainFrom.rule;
  return { label: LABEL, colour: COLOUR.other, loss, isUnproven: !weightsProven };
}

export const weightsAloneInCheck = ({ ladder }: Checked) =>
  ladder?.weightsAlone !== undefined && { label: LABEL, loss: ladder.weightsAlone };

/** With every goal enforced, the charts that vary the weights go by the weights alone, and must say so. */
export const weightsAloneCaveats = ({ alone }: Insight) => ({
  short: alone ? ", by weights alone" : "",
  long: alone ? ", for the weights alone: with the goals enforced, weights cannot change the loss" : "",
});
