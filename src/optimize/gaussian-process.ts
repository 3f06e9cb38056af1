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
  #factor: Float64Array[] = [];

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
    const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
    const [height, , ...lengths] = this.#kernel;
    const waves = Array.from({ length: WAVES }, () => ({
      slope: lengths.map((length) => normal() / length),
      phase: 2 * Math.PI * random(),
      size: normal() * height * this.#spread * Math.sqrt(2 / WAVES),
    }));
    const prior: Surface = (at) =>
      waves.reduce(
        (sum, { slope, phase, size }) => sum + size * Math.cos(dot(slope, at, at.length) + phase),
        this.#centre,
      );
    return this.#through(prior, (own) => normal() * Math.sqrt(this.#noise(this.#kernel, own)));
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
    const factor: Float64Array[] = [];
    let surprise = kernel
      .slice(2)
      .reduce((sum, length) => sum + Math.log(length / USUAL_LENGTH) ** 2 / 3, Math.log(kernel[0]) ** 2 / 3);
    for (const [index, own] of observations.entries()) {
      const row = new Float64Array(index + 1);
      for (let other = 0; other < index; other++) {
        row[other] =
          (this.#covariance(kernel, own.at, observations[other].at) - dot(row, factor[other], other)) /
          factor[other][other];
      }
      row[index] = Math.sqrt(
        this.#covariance(kernel, own.at, own.at) + this.#noise(kernel, own) - dot(row, row, index),
      );
      factor.push(row);
      surprise += Math.log(row[index]);
    }
    const misfit = forward(
      factor,
      observations.map(({ value }) => value - this.#centre),
    );
    return { kernel, factor, surprise: surprise + dot(misfit, misfit, misfit.length) / 2 };
  }
}

function dot(a: ArrayLike<number>, b: ArrayLike<number>, length: number): number {
  let sum = 0;
  for (let at = 0; at < length; at++) sum += a[at] * b[at];
  return sum;
}

/** Solves L x = b for a lower triangle L. */
function forward(factor: Float64Array[], b: number[]): Float64Array {
  const x = Float64Array.from(b);
  for (const [at, row] of factor.entries()) x[at] = (x[at] - dot(row, x, at)) / row[at];
  return x;
}

/** Solves the same for L transposed, in place. */
function backward(factor: Float64Array[], x: Float64Array): Float64Array {
  for (let at = x.length - 1; at >= 0; at--) {
    x[at] /= factor[at][at];
    for (let before = 0; before < at; before++) x[before] -= factor[at][before] * x[at];
  }
  return x;
}
