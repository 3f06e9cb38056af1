import { type Aims, aimsFor, objectiveGain } from "../aims/aims.ts";
import { type Judging, type Lead, leadBy, nearerBy, onBalance } from "../aims/ranking.ts";
import type { Verdict } from "../result/result.ts";
import { sum } from "../stats/averages.ts";
import { errorsFor } from "../stats/distributions.ts";
import { type Estimate, errorOf, widened } from "../stats/intervals.ts";
import { pairedGap } from "../stats/sample.ts";
import type { Candidate } from "./candidate.ts";
import type { LevelFigures } from "./figures.ts";
import type { Measured } from "./measure.ts";

/** A candidate beside a rival, on one bucket's maps. */
export interface Comparison {
  lead: Lead;
  /** For each target: above 0 where the candidate is clearly nearer, and below where the rival is. */
  inTargets: number[];
  /** How much better its objective is, and how much less it loses. */
  inObjective?: Estimate;
  inLoss: Estimate;
  /** The standard deviation of the objective from level to level. */
  spread?: number;
}

interface CompareOptions {
  /** With several, the aims must gain more clearly, so that chance favours a whole run no more often than one bucket. */
  buckets?: number;
  judging?: Judging;
}

export function compareLevels(
  inLoss: Estimate,
  { targets, objective }: Aims,
  levels: LevelFigures,
  rival: LevelFigures,
  { buckets = 1, judging = { purpose: "claim" } }: CompareOptions = {},
): Comparison {
  const errors = errorsFor(0.025 / buckets / Math.max(1, targets.length));
  const inTargets = targets.map((target, at) => {
    const figures = [levels.targets[at], rival.targets[at]];
    return nearerBy(target, figures, { ...judging, errors }, pairedError(levels, rival, at));
  });
  const gain = objectiveGain(objective, levels.objective, rival.objective);
  const inObjective = gain && buckets > 1 ? widened(gain, errorsFor(0.025 / buckets)) : gain;
  return {
    lead: { targets: Math.sign(sum(inTargets)), objective: leadBy(inObjective), loss: leadBy(inLoss) },
    inTargets,
    inObjective,
    inLoss,
    spread: levels.objective?.spread,
  };
}

/** The standard error of the difference in one target's figure. The samples tell how alike the two are, map for map. */
function pairedError(levels: LevelFigures, rival: LevelFigures, target: number): number | undefined {
  const [first, second] = [levels, rival].map(({ targets, targetSamples }) => {
    const [{ figure }, sample] = [targets[target], targetSamples[target]];
    return figure && sample && { ...sample, figure };
  });
  return first && second ? errorOf(pairedGap(first, second)) : undefined;
}

/** Both must have been measured as `paired`, and with their aims. */
export function compareMeasured(
  measured: Measured,
  candidate: Candidate,
  rival: Candidate,
  options?: CompareOptions,
): Comparison {
  const { bucket } = candidate;
  const [first, second] = [candidate, rival].map(measured.of);
  const aims = aimsFor(first.study, bucket);
  return compareLevels(first.gainOver(second, bucket), aims, first.levels(bucket), second.levels(bucket), options);
}

/**
 * The verdict on a preset that has this lead over the baseline. While an objective or an unmet target `awaitsGain`, fewer
 * bad maps alone do not count. `taught` says that the designer's examples gave evidence, which counts as a gain.
 */
export function verdictOf(lead: Lead, { awaitsGain = false, taught = false } = {}): Verdict {
  if (onBalance(lead) < 0) return Object.values(lead).includes(1) ? "mixed" : "worse";
  const gains = lead.targets > 0 || lead.objective > 0 || (lead.loss > 0 && !awaitsGain);
  return gains || taught ? "better" : "no evidence";
}
