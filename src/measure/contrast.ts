import { type Aims, aimsFor, objectiveGain } from "../aims/aims.ts";
import { standing, targetsMet } from "../aims/target.ts";
import type { Verdict } from "../result/result.ts";
import { errorsFor } from "../stats/distributions.ts";
import type { Estimate } from "../stats/intervals.ts";
import type { Candidate } from "./candidate.ts";
import type { LevelFigures } from "./figures.ts";
import type { Measured } from "./measure.ts";

/** How a candidate compares with a rival. `inLoss`, `inTargets` and `inObjective` are 1 for a clear gain, -1 for a clear loss, and otherwise 0. */
export interface Contrast {
  inLoss: number;
  inTargets: number;
  inObjective?: number;
  /** How many more targets it meets. */
  moreMet: number;
}

const signIn = ({ low, high }: Estimate) => (low > 0 ? 1 : high < 0 ? -1 : 0);

/** With several `buckets` the objective must gain more clearly, so that chance favours a whole run no more often than one bucket. */
export function contrastOf(
  gain: Estimate,
  { targets, objective }: Aims,
  levels: LevelFigures,
  rival: LevelFigures,
  buckets = 1,
): Contrast {
  const { mean, low, high } = objectiveGain(objective, levels.objective, rival.objective) ?? {
    mean: 0,
    low: 0,
    high: 0,
  };
  const wider = errorsFor(0.025 / buckets) / errorsFor(0.025);
  return {
    inLoss: signIn(gain),
    inTargets: standing(targets, levels.targets, rival.targets),
    inObjective: objective && signIn({ mean, low: mean + wider * (low - mean), high: mean + wider * (high - mean) }),
    moreMet: targetsMet(levels.targets) - targetsMet(rival.targets),
  };
}

/** Two candidates of one bucket, side by side. */
export interface Comparison {
  contrast: Contrast;
  /** How much less the first loses, and how much better its objective is. */
  inLoss: Estimate;
  inObjective?: Estimate;
  /** The standard deviation of the objective from level to level. */
  spread?: number;
}

/** Both must have been measured as `paired`, and with their aims. */
export function compareMeasured(measured: Measured, candidate: Candidate, rival: Candidate): Comparison {
  const { bucket } = candidate;
  const [first, second] = [candidate, rival].map(measured.of);
  const [levels, rivalLevels] = [first, second].map((measurement) => measurement.levels(bucket));
  const aims = aimsFor(first.study, bucket);
  const inLoss = first.gainOver(second, bucket);
  return {
    contrast: contrastOf(inLoss, aims, levels, rivalLevels),
    inLoss,
    inObjective: objectiveGain(aims.objective, levels.objective, rivalLevels.objective),
    spread: levels.objective?.spread,
  };
}

/**
 * 1 if a candidate is to be preferred, -1 if its rival is, and otherwise 0. Meeting a target comes first, and then the
 * objective. Coming nearer to one that is still missed is not worth more bad maps.
 */
export function onBalance({ inLoss, inTargets, inObjective = 0, moreMet }: Contrast): number {
  return inTargets * moreMet > 0 ? inTargets : inObjective || Math.sign(inLoss + inTargets);
}

/** With an objective, fewer bad maps alone are no gain. `taught` says that the designer's examples gave evidence, which counts as a gain. */
export function verdictOf({ inLoss, inTargets, inObjective }: Contrast, taught = false): Verdict {
  const signs = [inLoss, inTargets, inObjective];
  if (signs.includes(-1)) return signs.includes(1) ? "mixed" : "worse";
  return inTargets > 0 || (inObjective ?? inLoss) > 0 || taught ? "better" : "no evidence";
}
