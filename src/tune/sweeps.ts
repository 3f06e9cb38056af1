import type { Picker } from "../evaluate/judge.ts";
import type { Insight } from "../evaluate/result.ts";
import { mapsIn } from "../evaluate/table.ts";
import { gainOf, lossIn } from "../evaluate/tally.ts";
import type { Pool } from "../execute/pool.ts";
import { type Condition, conditionText } from "../level/condition.ts";
import { isGoalsOnly } from "../level/facts.ts";
import { termsOf } from "../level/score.ts";
import type { Sample } from "../maps/sampler.ts";
import { pickerScore, picksOn, weightScore } from "../maps/scorer.ts";
import { stepsOf } from "../search/thresholds.ts";
import type { Study } from "../study/study.ts";

const SWEEP = Array.from({ length: 41 }, (_, at) => at / 40);
const MIXES = Array.from({ length: 20 }, (_, at) => at / 20);
/** A picker within two points of its floor has little to gain from a stricter rule. */
const NEAR_FLOOR = 0.02;

/** The weights with one of them set to `share`, and the others kept in proportion. */
function withShare(weights: number[], term: number, share: number): number[] {
  const rest = weights.reduce((sum, weight, at) => sum + (at === term ? 0 : weight), 0);
  return weights.map((weight, at) =>
    at === term ? share : (1 - share) * (rest > 0 ? weight / rest : 1 / (weights.length - 1)),
  );
}

/** How the loss answers to each weight, and what each term adds. */
export async function probeWeights(
  picker: Picker,
  sample: Sample,
  study: Study,
  pool: Pool,
): Promise<Pick<Insight, "sweeps" | "tolerance" | "ladder">> {
  const terms = termsOf(study.terms).map(({ fact }) => fact);
  const { score } = await weightScore(sample, picker.rule, pool);
  const lossesOf = (proposals: number[][]) => score(proposals.map((weights) => ({ rule: picker.rule, weights })));
  const tolerance = Math.max(0.005, 1 / Math.max(1, mapsIn(sample.flat())));

  const sweep = async (term: string, index: number) => {
    const own = picker.weights[index];
    const shares = [...new Set([...SWEEP, own])].sort((a, b) => a - b);
    const losses = await lossesOf(
      shares.map((share) => (share === own ? picker.weights : withShare(picker.weights, index, share))),
    );
    const centre = shares.indexOf(own);
    const edge = (step: number) => {
      let at = centre;
      while (losses[at + step] <= losses[centre] + tolerance) at += step;
      return shares[at];
    };
    return { term, curve: shares.map((weight, at) => ({ weight, loss: losses[at] })), low: edge(-1), high: edge(1) };
  };
  const sweeps = await Promise.all(terms.map(sweep));

  let weights = terms.map((_, at): number => (at === 0 ? 1 : 0));
  const ladder = [{ term: terms[0], loss: (await lossesOf([weights]))[0] }];
  while (ladder.length < terms.length) {
    const unused = [...terms.keys()].filter((at) => !ladder.some(({ term }) => term === terms[at]));
    const options = unused.flatMap((at) => MIXES.map((share) => ({ at, weights: withShare(weights, at, share) })));
    const losses = await lossesOf(options.map((option) => option.weights));
    const loss = Math.min(...losses);
    const best = options[losses.indexOf(loss)];
    weights = best.weights;
    ladder.push({ term: terms[best.at], loss });
  }
  return { sweeps, tolerance, ladder };
}

/** The condition on a goal's fact that gains most at the end of the rule, if the picker is far from its floor. */
export async function adviseCondition(
  picker: Picker,
  sample: Sample,
  study: Study,
  pool: Pool,
): Promise<Insight["advice"]> {
  const before = await picksOn([{ sample, picker }], [], pool);
  if (lossIn(before, "loss").mean - lossIn(before, "floor").mean < NEAR_FLOOR) return undefined;
  const goals = study.goals.filter(({ fact }) => !isGoalsOnly(fact));
  const conditions = [
    ...goals,
    ...goals.flatMap((goal) => {
      const [low, high] = [goal.value * 0.5, goal.value * 1.5].sort((a, b) => a - b);
      return goal.op === "==" ? [] : stepsOf({ ...goal, low, high }, sample, 4).map((value) => ({ ...goal, value }));
    }),
  ].map(({ fact, op, value }): Condition => ({ fact, op, value }));
  if (conditions.length === 0) return undefined;

  const pickers = conditions.map((condition) => ({ ...picker, rule: [...picker.rule, condition] }));
  const losses = await pickerScore(sample, pool)(pickers);
  const best = losses.indexOf(Math.min(...losses));
  const gain = gainOf(before, await picksOn([{ sample, picker: pickers[best] }], [], pool));
  return gain.low > 0 ? { condition: conditionText(conditions[best]), gain } : undefined;
}
