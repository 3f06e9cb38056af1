import { sum } from "../stats/averages.ts";
import { cholesky, dot, drawErrors, type Factor, forward, solve } from "./cholesky.ts";
import type { Polynomials } from "./polynomials.ts";

/** The mean of `size` measurements at one place. */
interface Observation {
  /** The polynomials there. */
  terms: Float64Array;
  /** Other things that are known of these measurements and may explain them. */
  clues: number[];
  value: number;
  size: number;
}

/** What is expected before anything has been measured. */
interface Expectation {
  /** Whether the figure runs from 0 to 1. The surface is then of its log odds. */
  share?: boolean;
  /** How far an ordinary axis moves the surface, as a standard deviation. */
  effect: number;
  /** Whether each observation is a difference between two places, so that there is no constant. */
  ofDifferences?: boolean;
  /** The coefficient of each clue. */
  clues?: { mean: number; deviation: number }[];
}

/** The figure, or its log odds, where the polynomials and the clues have these values. */
export type Surface = (terms: Float64Array, clues?: number[]) => number;

export const fromLogOdds = (odds: number): number => 1 / (1 + Math.exp(-odds));

/** Each further degree is expected to explain this share of what the one before did. */
const USUAL_BEND = 0.1;
const CONSTANT_VARIANCE = 9;
const USUAL_NOISE = 0.15 ** 2;
const USUAL_ROUGHNESS = 0.003 ** 2;
/** Nearer to 0 or 1 than this, a share would count for nothing, and one surprise there would throw the fit. */
const LEAST_SPREAD = 0.01;
const FAR_ODDS = 5;
const FIRST_STEPS = 6;
const LATER_STEPS = 2;

/**
 * Bayesian regression on polynomials. It learns from the observations which axes matter, how much the surface bends and
 * how noisy it is (by MacKay's updates), so an idle axis costs next to nothing, and single measurements may be very rough.
 */
export class Regression {
  readonly observations: Observation[] = [];
  /** The variance of one measurement; for a share, as a multiple of a coin's. */
  noise: number;
  /** The variance of what the polynomials cannot follow, which no number of measurements averages away. */
  #roughness = USUAL_ROUGHNESS;
  /** By axis, the variance of its slope. */
  #relevance: number[];
  #bend = USUAL_BEND;
  /** The terms' coefficients, then the constant, then the clues' coefficients. */
  #coefficients: Float64Array;
  readonly #expected: number[];
  /** The Cholesky factor of the coefficients' precision matrix. */
  #factor: Factor = [];

  constructor(
    readonly polynomials: Polynomials,
    readonly expectation: Expectation,
  ) {
    this.noise = expectation.share ? 1 : USUAL_NOISE;
    // An axis that starts out as idle would be slow to show that it is not.
    this.#relevance = polynomials.axes.map(() => 10 * expectation.effect ** 2);
    this.#expected = [...polynomials.terms.map(() => 0), 0, ...(expectation.clues ?? []).map(({ mean }) => mean)];
    this.#coefficients = Float64Array.from(this.#expected);
  }

  observe(terms: Float64Array, value: number, size: number, clues: number[] = []): void {
    if (size > 0) this.observations.push({ terms, clues, value, size });
  }

  /** Goes on from the last fit. */
  fit(): void {
    const rows = this.observations.map(({ terms, clues }) => rowOf(terms, clues));
    const steps = this.#factor.length === 0 ? FIRST_STEPS : LATER_STEPS;
    for (let step = 1; step <= steps; step++) {
      const variances = this.#priorVariances();
      this.#solve(rows, variances);
      this.#learn(rows, variances);
    }
  }

  /** The best guess. Clues that are not given count as 0. */
  mean(): Surface {
    return surfaceOf(this.#coefficients);
  }

  /** One surface that the observations allow, drawn by lot. */
  sample(random: () => number): Surface {
    const errors = drawErrors(this.#factor, random);
    return surfaceOf(this.#coefficients.map((coefficient, at) => coefficient + errors[at]));
  }

  /** The variance of the guess at a place or, with `from`, of the difference between two. */
  varianceAt(terms: Float64Array, from?: Float64Array): number {
    const row = new Float64Array(this.#coefficients.length);
    for (let at = 0; at < terms.length; at++) row[at] = terms[at] - (from ? from[at] : 0);
    row[terms.length] = from ? 0 : 1;
    const scaled = forward(this.#factor, row);
    return dot(scaled, scaled) + this.#roughness;
  }

  /** A term on two axes is no likelier than the idler of them. */
  #idlest(axes: number[]): number {
    return axes.reduce((a, b) => (this.#relevance[b] < this.#relevance[a] ? b : a));
  }

  #priorVariances(): number[] {
    return [
      ...this.polynomials.terms.map(
        ({ axes, degree }) => this.#relevance[this.#idlest(axes)] * this.#bend ** (degree - 1),
      ),
      this.expectation.ofDifferences ? 1e-12 : CONSTANT_VARIANCE,
      ...(this.expectation.clues ?? []).map(({ deviation }) => deviation ** 2),
    ];
  }

  /** How far an observation lies from the surface, and the part of that distance's variance that is noise. */
  #misfit(row: Float64Array, { value, size }: Observation) {
    const fitted = dot(row, this.#coefficients);
    if (!this.expectation.share) return { fitted, residual: value - fitted, noise: this.noise / size };
    const share = fromLogOdds(fitted);
    const spread = Math.max(LEAST_SPREAD, share * (1 - share));
    return { fitted, residual: (value - share) / spread, noise: this.noise / size / spread };
  }

  /** Weighted least squares. For a share it is one step of Newton's method. */
  #solve(rows: Float64Array[], variances: number[]): void {
    const precision = variances.map((variance, at) => new Float64Array(at + 1).fill(1 / variance, at));
    const pulls = variances.map((variance, at) => this.#expected[at] / variance);
    for (const [index, row] of rows.entries()) {
      const { fitted, residual, noise } = this.#misfit(row, this.observations[index]);
      // A full step from a share that is far out would overshoot further still.
      const reach = this.expectation.share && Math.abs(fitted) > FAR_ODDS ? FAR_ODDS : Infinity;
      const aim = fitted + Math.max(-reach, Math.min(reach, residual));
      const weight = 1 / (noise + this.#roughness);
      for (let a = 0; a < row.length; a++) {
        const weighted = weight * row[a];
        const line = precision[a];
        pulls[a] += weighted * aim;
        for (let b = 0; b <= a; b++) line[b] += weighted * row[b];
      }
    }
    this.#factor = cholesky(variances.length, (a, b) => precision[a][b]);
    this.#coefficients = solve(this.#factor, pulls);
  }

  /** Each variance grows by what it explains over what it was expected to, with its usual value as `weight` more observations. */
  #learn(rows: Float64Array[], variances: number[]): void {
    const tally = (usual: number, now: number, weight = 1) => ({ now, seen: (weight * usual) / now, expected: weight });
    const next = ({ now, seen, expected }: ReturnType<typeof tally>) => (now * seen) / expected;
    const { share, effect } = this.expectation;
    const axes = this.#relevance.map((now) => tally(effect ** 2, now, 0.5));
    const bend = tally(USUAL_BEND, this.#bend, 2);
    const uncertainties = inverseDiagonal(this.#factor);
    const settled = variances.map((variance, at) => Math.max(0, 1 - uncertainties[at] / variance));
    for (const [at, term] of this.polynomials.terms.entries()) {
      for (const group of [axes[this.#idlest(term.axes)], ...(term.degree > 1 ? [bend] : [])]) {
        group.seen += this.#coefficients[at] ** 2 / variances[at];
        group.expected += settled[at];
      }
    }
    const noise = share ? tally(1, this.noise, 4) : tally(USUAL_NOISE, this.noise);
    const roughness = tally(USUAL_ROUGHNESS, this.#roughness);
    const free = Math.max(0, 1 - sum(settled) / rows.length);
    for (const [index, row] of rows.entries()) {
      const misfit = this.#misfit(row, this.observations[index]);
      const variance = misfit.noise + this.#roughness;
      for (const [group, part] of [
        [noise, misfit.noise / variance],
        [roughness, this.#roughness / variance],
      ] as const) {
        group.seen += (part * misfit.residual ** 2) / variance;
        group.expected += part * free;
      }
    }
    this.#relevance = axes.map(next);
    this.#bend = Math.min(0.7, next(bend));
    this.noise = next(noise);
    this.#roughness = next(roughness);
  }
}

function rowOf(terms: Float64Array, clues: number[]): Float64Array {
  const row = new Float64Array(terms.length + 1 + clues.length);
  row.set(terms);
  row.set([1, ...clues], terms.length);
  return row;
}

const surfaceOf =
  (coefficients: Float64Array): Surface =>
  (terms, clues = []) =>
    clues.reduce(
      (total, clue, at) => total + clue * coefficients[terms.length + 1 + at],
      dot(terms, coefficients) + coefficients[terms.length],
    );

/** The diagonal of the inverse of the matrix that the factor was made of. */
function inverseDiagonal(factor: Factor): number[] {
  const column = new Float64Array(factor.length);
  return factor.map((_, first) => {
    let squares = 0;
    for (let at = first; at < factor.length; at++) {
      const row = factor[at];
      let rest = +(at === first);
      for (let before = first; before < at; before++) rest -= row[before] * column[before];
      column[at] = rest / row[at];
      squares += column[at] ** 2;
    }
    return squares;
  });
}
