import { type Aims, objectiveGain } from "./aims.ts";
import type { Levels } from "./figures.ts";
import type { Verdict } from "./result.ts";
import { type Estimate, errorsFor } from "./statistics.ts";
import { standing, targetsMet } from "./targets.ts";

/** Each is 1 where a side clearly gains, -1 where its rival does, and otherwise 0. */
export interface Contrast {
  inLoss: number;
  inTargets: number;
  /** Undefined without an objective. */
  inObjective?: number;
  /** How many more targets it meets. */
  moreMet: number;
}

const signIn = ({ low, high }: Estimate) => (low > 0 ? 1 : high < 0 ? -1 : 0);

/** With several `buckets` the objective must gain more clearly, so that chance favours a whole run no more often than one bucket. */
export function contrastOf(
  gain: Estimate,
  { targets, objective }: Aims,
  own: Levels,
  rival: Levels,
  buckets = 1,
): Contrast {
  const { mean, low, high } = objectiveGain(objective, own.objective, rival.objective) ?? { mean: 0, low: 0, high: 0 };
  const wider = errorsFor(0.025 / buckets) / errorsFor(0.025);
  return {
    inLoss: signIn(gain),
    inTargets: standing(targets, own.targets, rival.targets),
    inObjective: objective && signIn({ mean, low: mean + wider * (low - mean), high: mean + wider * (high - mean) }),
    moreMet: targetsMet(own.targets) - targetsMet(rival.targets),
  };
}

/**
 * 1 if a side is to be preferred, -1 if its rival is, and otherwise 0. Meeting a target comes first, and then the
 * objective. Coming nearer to one that is still missed is not worth more bad maps.
 */
export function onBalance({ inLoss, inTargets, inObjective = 0, moreMet }: Contrast): number {
  return inTargets * moreMet > 0 ? inTargets : inObjective || Math.sign(inLoss + inTargets);
}

/** With an objective, fewer bad maps alone are no gain. `taught` is set where examples gave evidence, which is one. */
export function verdictOf({ inLoss, inTargets, inObjective }: Contrast, taught = false): Verdict {
  const signs = [inLoss, inTargets, inObjective];
  if (signs.includes(-1)) return signs.includes(1) ? "mixed" : "worse";
  return inTargets > 0 || (inObjective ?? inLoss) > 0 || taught ? "better" : "no evidence";
}
