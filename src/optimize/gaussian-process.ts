import type { Factor } from "./cholesky.ts";
import { backward, cholesky, dot, forward, normal } from "./cholesky.ts";

export interface Observation {
  /** Each coordinate runs from about 0 to 1. */
  at: number[];
  value: number;
  variance: number;
}

export type Surface = (at: number[]) => number;

const USUAL_LENGTH = 1;
const STEP = 1.7;
/** So many of the kernel's numbers are tried up and down in one fit, which keeps a fit's cost apart from the dimensions. */
const TRIED_AT_ONCE = 7;
const WAVES = 24;

/** Regression of a smooth function on noisy observations, with a length for each axis over which it changes. */
export class GaussianProcess {
  readonly observations: Observation[] = [];
  /** Its height and its roughness, as multiples of the observations' spread, and then the lengths. */
  #kernel: number[];
  #turn = 0;
  #centre = 0;
  #spread = 1;
  /** The Cholesky factor of the observations' covariance, by rows. */
  #factor: Factor = [];

  constructor(dimensions: number) {
    this.#kernel = [1.5, 0.03, ...new Array(dimensions).fill(USUAL_LENGTH)];
  }

  /** Takes in the new observations, and moves the kernel a step toward the one that explains them best. */
  fit(): void {
    const values = this.observations.map(({ value }) => value);
    this.#centre = values.reduce((a, b) => a + b, 0) / Math.max(1, values.length);
    this.#spread =
      Math.sqrt(values.reduce((sum, value) => sum + (value - this.#centre) ** 2, 0) / values.length) || 1e-6;
    let best = this.#explain(this.#kernel);
    for (let tried = 0; tried < Math.min(TRIED_AT_ONCE, this.#kernel.length); tried++) {
      const at = this.#turn++ % this.#kernel.length;
      for (const step of [STEP, 1 / STEP]) {
        const other = this.#explain(best.kernel.with(at, best.kernel[at] * step));
        if (!(other.surprise < best.surprise)) continue;
        best = other;
        break;
      }
    }
    this.#kernel = best.kernel;
    this.#factor = best.factor;
  }

  /** The best guess at the function. */
  mean(): Surface {
    return this.#through(
      () => this.#centre,
      () => 0,
    );
  }

  /** The standard error of that guess. */
  deviation(at: number[]): number {
    const known = forward(
      this.#factor,
      this.observations.map((own) => this.#covariance(this.#kernel, at, own.at)),
    );
    return Math.sqrt(Math.max(0, this.#covariance(this.#kernel, at, at) - dot(known, known, known.length)));
  }

  /** One function that the observations allow, drawn by lot: a sum of random waves, bent to pass near them. */
  sample(random: () => number): Surface {
    const [height, , ...lengths] = this.#kernel;
    const waves = Array.from({ length: WAVES }, () => ({
      slope: lengths.map((length) => normal(random) / length),
      phase: 2 * Math.PI * random(),
      size: normal(random) * height * this.#spread * Math.sqrt(2 / WAVES),
    }));
    const prior: Surface = (at) =>
      waves.reduce(
        (sum, { slope, phase, size }) => sum + size * Math.cos(dot(slope, at, at.length) + phase),
        this.#centre,
      );
    return this.#through(prior, (own) => normal(random) * Math.sqrt(this.#noise(this.#kernel, own)));
  }

  #through(prior: Surface, error: (observation: Observation) => number): Surface {
    const [observations, kernel] = [[...this.observations], this.#kernel];
    const pulls = backward(
      this.#factor,
      forward(
        this.#factor,
        observations.map((own) => own.value - prior(own.at) - error(own)),
      ),
    );
    return (at) =>
      observations.reduce((sum, own, index) => sum + pulls[index] * this.#covariance(kernel, at, own.at), prior(at));
  }

  #covariance(kernel: number[], a: number[], b: number[]): number {
    let squares = 0;
    for (let axis = 0; axis < a.length; axis++) {
      const apart = (a[axis] - b[axis]) / kernel[2 + axis];
      squares += apart * apart;
    }
    const height = kernel[0] * this.#spread;
    return height * height * Math.exp(-squares / 2);
  }

  #noise(kernel: number[], { variance }: Observation): number {
    return variance + (kernel[1] ** 2 + 1e-6 * kernel[0] ** 2) * this.#spread ** 2;
  }

  /** `surprise` is the negative log of the kernel's likelihood, with a mild liking for the usual lengths. */
  #explain(kernel: number[]) {
    const { observations } = this;
    const factor = cholesky(
      observations.length,
      (row, column) =>
        this.#covariance(kernel, observations[row].at, observations[column].at) +
        (row === column ? this.#noise(kernel, observations[row]) : 0),
    );
    const oddness = [kernel[0], ...kernel.slice(2).map((length) => length / USUAL_LENGTH)].reduce(
      (sum, own) => sum + Math.log(own) ** 2 / 3,
      0,
    );
    const surprise = factor.reduce((sum, row, at) => sum + Math.log(row[at]), oddness);
    const misfit = forward(
      factor,
      observations.map(({ value }) => value - this.#centre),
    );
    return { kernel, factor, surprise: surprise + dot(misfit, misfit, misfit.length) / 2 };
  }
}
