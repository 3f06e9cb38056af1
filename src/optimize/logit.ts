import { backward, cholesky, dot, type Factor, forward, normal } from "./cholesky.ts";

/** Somebody took one of several options, each a row of numbers. */
export interface ObservedChoice {
  options: number[][];
  chosen: number;
}

/** A normal belief about each weight, before any decision is seen. */
export interface Prior {
  mean: number[];
  spread: number;
}

/** The chance that a decision was a slip, and fell on any option alike. */
const SLIP = 0.1;
const MOST_STEPS = 25;

/** The chance of each option, slips aside. */
function chancesOf(options: number[][], weights: number[]): number[] {
  const scores = options.map((option) => dot(option, weights));
  const top = scores.reduce((a, b) => Math.max(a, b));
  const odds = scores.map((score) => Math.exp(score - top));
  const total = odds.reduce((a, b) => a + b);
  return odds.map((odd) => odd / total);
}

/** The negative log of how likely some weights are, given the decisions (conditional logit) and the prior. */
export function surpriseOf(weights: number[], decisions: ObservedChoice[], { mean, spread }: Prior): number {
  return decisions.reduce(
    (sum, { options, chosen }) =>
      sum - Math.log((1 - SLIP) * chancesOf(options, weights)[chosen] + SLIP / options.length),
    weights.reduce((sum, weight, at) => sum + (weight - mean[at]) ** 2 / (2 * spread ** 2), 0),
  );
}

/** The slope and the curvature of the surprise, with each decision counted by the chance that it was meant. */
function shapeAt(
  weights: number[],
  decisions: ObservedChoice[],
  { mean, spread }: Prior,
): { slope: number[]; curvature: Factor } {
  const size = weights.length;
  const slope = weights.map((weight, at) => (weight - mean[at]) / spread ** 2);
  const matrix = new Float64Array(size * size);
  for (const { options, chosen } of decisions) {
    const chances = chancesOf(options, weights);
    const meant = 1 / (1 + SLIP / options.length / ((1 - SLIP) * chances[chosen]));
    const expected = weights.map((_, at) =>
      options.reduce((sum, option, index) => sum + chances[index] * option[at], 0),
    );
    for (let row = 0; row < size; row++) slope[row] += meant * (expected[row] - options[chosen][row]);
    options.forEach((option, index) => {
      for (let row = 0; chances[index] > 1e-6 && row < size; row++) {
        const pull = meant * chances[index] * (option[row] - expected[row]);
        for (let column = 0; column <= row; column++)
          matrix[row * size + column] += pull * (option[column] - expected[column]);
      }
    });
  }
  return {
    slope,
    curvature: cholesky(size, (row, column) => matrix[row * size + column] + (row === column ? spread ** -2 : 0)),
  };
}

/** The likeliest weights. The prior is loosened by steps, so that no decision is written off as a slip too soon. */
export function fitLogit(decisions: ObservedChoice[], prior: Prior): number[] {
  let weights = prior.mean;
  for (const spread of [1 / 8, 1 / 4, 1 / 2, 1].map((share) => share * prior.spread)) {
    const scaled = { ...prior, spread };
    let surprise = surpriseOf(weights, decisions, scaled);
    for (let step = 0, gain = 1; step < MOST_STEPS && gain > 0.003; step++) {
      const { slope, curvature } = shapeAt(weights, decisions, scaled);
      const [from, newton] = [weights, backward(curvature, forward(curvature, slope))];
      gain = 0;
      for (let length = 1; length > 0.01 && gain <= 0; length /= 3) {
        const next = from.map((weight, at) => weight - length * newton[at]);
        gain = surprise - surpriseOf(next, decisions, scaled);
        if (gain > 0) [weights, surprise] = [next, surprise - gain];
      }
    }
  }
  return weights;
}

/** Other weights that would explain the decisions about as well (Laplace's approximation). */
export function plausibleWeights(
  decisions: ObservedChoice[],
  prior: Prior,
  count: number,
  random: () => number,
): number[][] {
  const best = fitLogit(decisions, prior);
  const { curvature } = shapeAt(best, decisions, prior);
  return Array.from({ length: count }, () => {
    const away = backward(
      curvature,
      Float64Array.from(best, () => normal(random)),
    );
    return best.map((weight, at) => weight + away[at]);
  });
}

/** The first of the options with the highest score. */
export function favourite(options: number[][], weights: number[]): number {
  const scores = options.map((option) => dot(option, weights));
  return scores.indexOf(scores.reduce((a, b) => Math.max(a, b)));
}
