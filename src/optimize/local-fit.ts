import { sum } from "../stats/averages.ts";
import { cholesky, dot, type Factor, forward, solve } from "./cholesky.ts";
import type { Axis } from "./lattice.ts";

/** The figure of so many levels, at a place whose coordinates run from 0 to 1, or are NaN where an axis is not in play. */
export interface Observation {
  place: number[];
  figure: number;
  levels: number;
}

/** How far the figure rises from one end of an ordered axis to the other, with the standard deviation of that. */
export interface Slope {
  mean: number;
  deviation: number;
}

interface Surroundings {
  axes: Axis[];
  centre: number[];
  /** By axis: how far the probes are scattered, and what its slope is expected to be. */
  scatter: number[];
  prior: Slope[];
  /** The standard deviation of one level's value. */
  spread: number;
}

/** An observation that lies so many scatters from the centre has a quarter of its weight. */
const BANDWIDTH = 2.5;
const LEAST_WEIGHT = 0.01;
/** How far another choice on an unordered axis lies, in bandwidths. */
const OTHER_CHOICE = 0.7;
// The next three are in standard deviations of a level's value.
/** How far the figure may lie off a plane: nearby, and at one place alone. */
const BEND = 0.25;
const JUMP = 0.05;
/** The places over which the plane rises by this much have little of their bend in common. */
const BEND_LENGTH = 1.5;

/**
 * A target's figure near some settings. A regression that is weighted toward them gives its slopes. What that plane
 * misses is interpolated between the observations (kriging), so that many levels at one place overrule the plane there.
 */
export class LocalFit {
  /** Each ordered axis has one term, and each unordered one a term for every choice but the centre's. */
  readonly #terms: { axis: number; choice?: number }[];
  /** The terms' coefficients and then the constant, with the Cholesky factor of their precision matrix. */
  #plane = new Float64Array();
  #planeFactor: Factor = [];
  readonly #rows: Float64Array[];
  readonly #bendUnit: number;
  readonly #bendFactor: Factor;
  readonly #bendWeights: Float64Array;

  constructor(
    all: Observation[],
    readonly around: Surroundings,
  ) {
    const { axes, centre, scatter, spread } = around;
    this.#terms = axes.flatMap(({ size, isOrdered }, axis) => {
      const choices = Array.from({ length: size }, (_, at) => at / (size - 1));
      return isOrdered ? { axis } : choices.flatMap((choice) => (choice === centre[axis] ? [] : { axis, choice }));
    });
    const near = all
      .map((observation) => ({ ...observation, row: this.#rowAt(observation.place) }))
      .map((observation) => ({ ...observation, weight: this.#weightOf(observation.row) }))
      .filter(({ weight }) => weight >= LEAST_WEIGHT);
    this.#rows = near.map(({ row }) => row);
    const figures = near.map(({ figure }) => figure);
    const misfits = () => figures.map((figure, at) => figure - dot(this.#rows[at], this.#plane));

    const precisions = near.map(({ levels, weight }) => weight / spread ** 2 / (1 / levels + 4 * JUMP ** 2));
    this.#fitPlane(figures, precisions);
    // Where the figure bends more than its noise explains, an idle axis would seem to matter.
    const freedom = Math.max(1, sum(near.map(({ weight }) => weight)) - this.#terms.length);
    const excess = sum(misfits().map((misfit, at) => precisions[at] * misfit ** 2)) / freedom;
    if (excess > 1)
      this.#fitPlane(
        figures,
        precisions.map((precision) => precision / excess),
      );

    this.#bendUnit = Math.max(
      spread,
      sum(this.#terms.map(({ axis }, at) => Math.abs(this.#plane[at]) * scatter[axis])),
    );
    const noises = near.map(
      ({ levels, weight }) => spread ** 2 / levels / weight + (1 - weight) * (BEND * this.#bendUnit) ** 2,
    );
    this.#bendFactor = cholesky(
      near.length,
      (a, b) =>
        this.#covariance(this.#rows[a], this.#rows[b]) + (a === b ? noises[a] + (1e-4 * this.#bendUnit) ** 2 : 0),
    );
    this.#bendWeights = solve(this.#bendFactor, misfits());
  }

  /** Each term's value at a place, which is 0 at the centre, and then 1 for the constant. */
  #rowAt(place: number[]): Float64Array {
    const { centre } = this.around;
    const fromMiddle = (position: number) => position - 0.5 || 0;
    const row = new Float64Array(this.#terms.length + 1).fill(1);
    for (const [at, { axis, choice }] of this.#terms.entries())
      row[at] = choice === undefined ? fromMiddle(place[axis]) - fromMiddle(centre[axis]) : +(place[axis] === choice);
    return row;
  }

  #weightOf(row: Float64Array): number {
    const distances = this.#terms.map(({ axis, choice }, at) =>
      choice === undefined ? row[at] / (BANDWIDTH * this.around.scatter[axis]) : OTHER_CHOICE * row[at],
    );
    // Among many axes every place is far from the centre along some.
    return 1 / (1 + dot(distances, distances) * Math.min(1, 4 / distances.length)) ** 2;
  }

  #fitPlane(figures: number[], precisions: number[]): void {
    const { prior, spread } = this.around;
    const expected = [
      ...this.#terms.map(({ axis }) => prior[axis]),
      { mean: figures[0] ?? 0, deviation: 1000 * spread },
    ];
    const weighted = (of: (row: Float64Array, at: number) => number) =>
      sum(this.#rows.map((row, at) => precisions[at] * of(row, at)));
    this.#planeFactor = cholesky(
      expected.length,
      (a, b) => weighted((row) => row[a] * row[b]) + (a === b ? expected[a].deviation ** -2 : 0),
    );
    const pulls = expected.map(
      ({ mean, deviation }, term) => weighted((row, at) => row[term] * figures[at]) + mean / deviation ** 2,
    );
    this.#plane = solve(this.#planeFactor, pulls) as Float64Array<ArrayBuffer>;
  }

  /** Of the plane's misfits at two places. It goes by how far the plane rises between them, axis by axis (a Matérn kernel). */
  #covariance(a: Float64Array, b: Float64Array): number {
    let rise = 0;
    for (let at = 0; at < this.#terms.length; at++) rise += Math.abs(this.#plane[at] * (a[at] - b[at]));
    const distance = (Math.sqrt(3) * rise) / (BEND_LENGTH * this.#bendUnit);
    const inCommon = 1 + BEND ** 2 * (1 + distance) * Math.exp(-distance);
    return this.#bendUnit ** 2 * inCommon + (rise === 0 ? (JUMP * this.around.spread) ** 2 : 0);
  }

  figureAt(place: number[]): number {
    const row = this.#rowAt(place);
    return (
      dot(row, this.#plane) +
      dot(
        this.#rows.map((other) => this.#covariance(row, other)),
        this.#bendWeights,
      )
    );
  }

  /** The standard error of `figureAt`. */
  errorAt(place: number[]): number {
    const row = this.#rowAt(place);
    const known = forward(
      this.#bendFactor,
      this.#rows.map((other) => this.#covariance(row, other)),
    );
    const ofSlopes = forward(this.#planeFactor, row.with(-1, 0));
    return Math.sqrt(Math.max(0, this.#covariance(row, row) - dot(known, known)) + dot(ofSlopes, ofSlopes));
  }

  /** An ordered axis's slope, or the clearest difference that a choice makes on an unordered one. */
  slopeOf(axis: number): Slope {
    const slopes = this.#terms.flatMap((term, at) => {
      if (term.axis !== axis) return [];
      const scaled = forward(
        this.#planeFactor,
        this.#plane.map((_, other) => +(other === at)),
      );
      return { mean: this.#plane[at], deviation: Math.sqrt(dot(scaled, scaled)) };
    });
    return slopes.sort((a, b) => errorsIn(b) - errorsIn(a))[0] ?? { mean: 0, deviation: Infinity };
  }
}

/** How many standard errors a slope lies from none. */
export const errorsIn = ({ mean, deviation }: Slope): number => Math.abs(mean) / deviation;
