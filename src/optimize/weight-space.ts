import { sum } from "../stats/averages.ts";

/**
 * Weights are at least 0 and sum to 1, so n of them are a position in n - 1 dimensions: all but the last.
 * A position outside the simplex stands for the weights on its edge, which is how a search reaches exact zeros.
 */
export function weightsAt(position: number[]): number[] {
  const last = 1 - sum(position);
  return normalise([...position, last].map((x) => Math.max(0, x)));
}

/** Scales to a sum of 1; all zeros become equal shares. */
export function normalise(amounts: number[]): number[] {
  const total = sum(amounts);
  return amounts.map((x) => (total > 0 ? x / total : 1 / amounts.length));
}

/** Scales to a sum of exactly 1 in three decimals, giving the spare thousandths to the largest remainders. */
export function toThousandths(amounts: number[]): number[] {
  const exact = normalise(amounts).map((x) => 1000 * x);
  const whole = exact.map(Math.floor);
  const spare = 1000 - sum(whole);
  const byRemainder = exact.map((_, i) => i).sort((a, b) => exact[b] - whole[b] - (exact[a] - whole[a]));
  for (const index of byRemainder.slice(0, spare)) whole[index]++;
  return whole.map((x) => x / 1000);
}

/** As `toThousandths`, for weights by name. */
export function roundedWeights(weights: Record<string, number>): Record<string, number> {
  const rounded = toThousandths(Object.values(weights));
  return Object.fromEntries(Object.keys(weights).map((fact, at) => [fact, rounded[at]]));
}

/** A starting simplex: the weights themselves, and a step of `reach` toward each corner but the nearest. */
export function simplexAround(weights: number[], reach: number): number[][] {
  const nearest = weights.indexOf(Math.max(...weights));
  const toward = (corner: number) => weights.map((w, i) => w + reach * ((i === corner ? 1 : 0) - w));
  const corners = weights.map((_, corner) => corner).filter((corner) => corner !== nearest);
  return [weights, ...corners.map(toward)].map((vertex) => vertex.slice(0, -1));
}

/** Uniform on the simplex: the gaps between sorted random cuts. */
export function randomWeights(count: number, random: () => number): number[] {
  const cuts = [0, ...Array.from({ length: count - 1 }, () => random()).sort((a, b) => a - b), 1];
  return cuts.slice(1).map((cut, i) => cut - cuts[i]);
}
