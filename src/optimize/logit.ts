import { sum } from "../stats/averages.ts";
import { cholesky, dot, drawErrors, type Factor, solve } from "./cholesky.ts";

/** Somebody took one of several options, each a row of numbers. */
export interface ObservedChoice {
  options: number[][];
  chosen: number;
}

/** A normal belief about each weight, before any choice is seen. */
export interface Prior {
  mean: number[];
  spread: number;
}

/** The chance that a choice was a slip, and fell on any option alike. */
const SLIP = 0.1;
const MOST_STEPS = 25;

/** The chance of each option, slips aside. */
function chancesOf(options: number[][], weights: number[]): number[] {
  const scores = options.map((option) => dot(option, weights));
  const top = scores.reduce((a, b) => Math.max(a, b));
  const odds = scores.map((score) => Math.exp(score - top));
  const total = sum(odds);
  return odds.map((odd) => odd / total);
}

/** The negative log of how likely some weights are, given the choices (conditional logit) and the prior. */
export function surpriseOf(weights: number[], choices: ObservedChoice[], { mean, spread }: Prior): number {
  let surprise = sum(weights.map((weight, at) => (weight - mean[at]) ** 2 / (2 * spread ** 2)));
  for (const { options, chosen } of choices)
    surprise -= Math.log((1 - SLIP) * chancesOf(options, weights)[chosen] + SLIP / options.length);
  return surprise;
}

/** The slope and the curvature of the surprise, with each choice counted by the chance that it was meant. */
function derivativesAt(
  weights: number[],
  choices: ObservedChoice[],
  { mean, spread }: Prior,
): { slope: number[]; curvature: Factor } {
  const size = weights.length;
  const slope = weights.map((weight, at) => (weight - mean[at]) / spread ** 2);
  const matrix = new Float64Array(size * size);
  for (const { options, chosen } of choices) {
    const chances = chancesOf(options, weights);
    const meant = 1 / (1 + SLIP / options.length / ((1 - SLIP) * chances[chosen]));
    const expected = weights.map((_, at) =>
      options.reduce((total, option, index) => total + chances[index] * option[at], 0),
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

/** The likeliest weights. The prior is loosened by steps, so that no choice is written off as a slip too soon. */
export function fitLogit(choices: ObservedChoice[], prior: Prior): number[] {
  let weights = prior.mean;
  for (const spread of [1 / 8, 1 / 4, 1 / 2, 1].map((share) => share * prior.spread)) {
    const scaled = { ...prior, spread };
    let surprise = surpriseOf(weights, choices, scaled);
    for (let step = 0, gain = 1; step < MOST_STEPS && gain > 0.003; step++) {
      const { slope, curvature } = derivativesAt(weights, choices, scaled);
      const newton = solve(curvature, slope);
      gain = 0;
      for (let length = 1; length > 0.01 && gain <= 0; length /= 3) {
        const next = weights.map((weight, at) => weight - length * newton[at]);
        gain = surprise - surpriseOf(next, choices, scaled);
        if (gain > 0) [weights, surprise] = [next, surprise - gain];
      }
    }
  }
  return weights;
}

/** Other weights that would explain the choices about as well (Laplace's approximation). */
export function plausibleWeights(
  choices: ObservedChoice[],
  prior: Prior,
  count: number,
  random: () => number,
): number[][] {
  const best = fitLogit(choices, prior);
  const { curvature } = derivativesAt(best, choices, prior);
  return Array.from({ length: count }, () => {
    const away = drawErrors(curvature, random);
    return best.map((weight, at) => weight + away[at]);
  });
}

/** The first of the options with the highest score. */
export function favourite(options: number[][], weights: number[]): number {
  const scores = options.map((option) => dot(option, weights));
  return scores.indexOf(scores.reduce((a, b) => Math.max(a, b)));
}
