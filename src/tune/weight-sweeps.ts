import type { Weights } from "../level/preset.ts";
import type { Insight } from "../result/result.ts";
import type { Scorer } from "../search/scorer.ts";
import { sum } from "../stats/averages.ts";
import type { Picker } from "../tables/picker.ts";
import { mapsIn } from "../tables/table.ts";

const SWEEP = Array.from({ length: 41 }, (_, at) => at / 40);
const MIXES = Array.from({ length: 20 }, (_, at) => at / 20);

/** The weights with one of them set to `share`, and the others kept in proportion. */
function withShare(weights: Weights, term: string, share: number): Weights {
  const all = Object.entries(weights);
  const rest = sum(all.map(([fact, weight]) => (fact === term ? 0 : weight)));
  const scaled = (weight: number) => (1 - share) * (rest > 0 ? weight / rest : 1 / (all.length - 1));
  return Object.fromEntries(all.map(([fact, weight]) => [fact, fact === term ? share : scaled(weight)]));
}

/** How the loss answers to each weight, and what each term adds. */
export async function sweepWeights(
  picker: Picker,
  scorer: Scorer,
): Promise<Pick<Insight, "sweeps" | "tolerance" | "ladder">> {
  const terms = Object.keys(picker.weights);
  const lossesOf = (proposals: Weights[]) =>
    scorer.losses(proposals.map((weights) => ({ rule: picker.rule, weights })));
  const tolerance = Math.max(0.005, 1 / Math.max(1, mapsIn(scorer.maps.flat())));

  const sweep = async (term: string) => {
    const tuned = picker.weights[term];
    const shares = [...new Set([...SWEEP, tuned])].sort((a, b) => a - b);
    const losses = await lossesOf(
      shares.map((share) => (share === tuned ? picker.weights : withShare(picker.weights, term, share))),
    );
    const centre = shares.indexOf(tuned);
    const edge = (step: number) => {
      let at = centre;
      while (losses[at + step] <= losses[centre] + tolerance) at += step;
      return shares[at];
    };
    return { term, curve: shares.map((weight, at) => ({ weight, loss: losses[at] })), low: edge(-1), high: edge(1) };
  };
  const sweeps = await Promise.all(terms.map(sweep));

  let weights = withShare(picker.weights, terms[0], 1);
  const ladder = [{ term: terms[0], loss: (await lossesOf([weights]))[0] }];
  while (ladder.length < terms.length) {
    const unused = terms.filter((fact) => !ladder.some(({ term }) => term === fact));
    const options = unused.flatMap((term) =>
      MIXES.map((share) => ({ term, weights: withShare(weights, term, share) })),
    );
    const losses = await lossesOf(options.map((option) => option.weights));
    const loss = Math.min(...losses);
    const best = options[losses.indexOf(loss)];
    weights = best.weights;
    ladder.push({ term: best.term, loss });
  }
  return { sweeps, tolerance, ladder };
}
