import { groupBy } from "../base/collections.ts";
import { sum } from "../stats/averages.ts";
import { cholesky, dot, type Factor, forward, solve } from "./cholesky.ts";
import type { Axis } from "./lattice.ts";
import type { Slope } from "./plane.ts";
import { errorsIn, Plane } from "./plane.ts";

/** The figure of so many levels, at a place whose coordinates run from 0 to 1, or are NaN where an axis is not in play. */
export interface Observation {
  place: number[];
  figure: number;
  levels: number;
  /** The standard deviation among those levels. */
  spread: number;
}

interface Surroundings {
  axes: Axis[];
  centre: number[];
  /** By axis: how far the probes are scattered, and what its slope is expected to be. */
  scatter: number[];
  prior: Slope[];
  /** The least that the standard deviation of a level's value is taken to be. */
  leastSpread: number;
}

/** An observation that lies so many scatters from the centre has a quarter of its weight. */
const BANDWIDTH = 2.5;
/** One with less weight is left out of the kriging, unless it has so many levels. */
const [LEAST_WEIGHT, LEVELS_TO_KEEP] = [0.01, 10];
/** One place never counts for more levels than this in the plane, since it may lie off it. */
const MOST_FOR_PLANE = 30;
/** How far another choice on an unordered axis lies, in bandwidths. */
const OTHER_CHOICE = 0.7;
// The next four are in standard deviations of a level's value or, if that is more, in what the scatter moves the figure.
/** How far the figure may bend away from a plane. */
const BEND = 0.25;
/** The places over which the plane rises by this much have little of their bend in common. */
const BEND_LENGTH = 1.5;
/** How much further off it a place may lie that has half its weight. */
const FAR_OFF = 0.15;
/** The figure may rise in steps, as where a monster takes one more blow. The height that explains the observations best is taken. */
const STEP_HEIGHTS = [0.15, 0.5, 1.2, 3];

/** What the plane misses, under one height of steps. `surprise` is the negative log-likelihood of the observations. */
interface Misfit {
  stepHeight: number;
  factor: Factor;
  weights: Float64Array;
  surprise: number;
}

function pooledByPlace(observations: Observation[]): Observation[] {
  return groupBy(observations, ({ place }) => String(place)).map((alike) => {
    const levels = sum(alike.map((one) => one.levels));
    const meanOf = (value: (one: Observation) => number) => sum(alike.map((one) => one.levels * value(one))) / levels;
    const figure = meanOf((one) => one.figure);
    return {
      place: alike[0].place,
      figure,
      levels,
      spread: Math.sqrt(meanOf((one) => one.spread ** 2 + (one.figure - figure) ** 2)),
    };
  });
}

/**
 * A target's figure near some settings. A regression that is weighted toward them gives its slopes. What that plane
 * misses is interpolated between the observations (kriging), so that many levels at one place overrule the plane there.
 */
export class LocalFit {
  /** Each ordered axis has one term, and each unordered one a term for every choice but the centre's. */
  readonly #terms: { axis: number; choice?: number }[];
  /** One plane is weighted toward the centre, and in the other all observations count alike. */
  readonly #plane: Plane;
  readonly #overall: Plane;
  readonly #rows: Float64Array[];
  /** The standard deviation of a level's value, near the centre. */
  readonly spread: number;
  readonly #unit: number;
  readonly #misfit: Misfit;

  constructor(
    all: Observation[],
    readonly around: Surroundings,
  ) {
    const { axes, centre, scatter, leastSpread } = around;
    this.#terms = axes.flatMap(({ size, isOrdered }, axis) => {
      const choices = Array.from({ length: size }, (_, at) => at / (size - 1));
      return isOrdered ? { axis } : choices.flatMap((choice) => (choice === centre[axis] ? [] : { axis, choice }));
    });
    const observations = pooledByPlace(all).map((observation) => {
      const row = this.#rowAt(observation.place);
      return { ...observation, row, weight: this.#weightOf(row) };
    });
    const near = observations.filter(({ weight, levels }) => weight >= LEAST_WEIGHT || levels >= LEVELS_TO_KEEP);
    this.#rows = near.map(({ row }) => row);
    const squares = sum(near.map(({ weight, levels, spread }) => weight * levels * spread ** 2));
    this.spread = Math.max(
      leastSpread,
      Math.sqrt(squares / sum(near.map(({ weight, levels }) => weight * (levels - 1)))) || 0,
    );
    const { spread } = this;
    const prior = [
      ...this.#terms.map(({ axis }) => around.prior[axis]),
      { mean: all[0].figure, deviation: 1000 * spread },
    ];
    const points = observations.map((one) => ({
      ...one,
      precision: spread ** -2 / (1 / one.levels + 1 / MOST_FOR_PLANE),
    }));
    this.#plane = new Plane(points, prior);
    this.#overall = new Plane(
      points.map((point) => ({ ...point, weight: 1 })),
      prior,
    );

    const rises = this.#terms.map(({ axis }, at) => Math.abs(this.#plane.coefficients[at]) * scatter[axis]);
    this.#unit = Math.max(spread, sum(rises));
    const misfits = near.map(({ row, figure }) => figure - this.#plane.at(row));
    const noises = near.map(({ levels }) => spread ** 2 / levels);
    [this.#misfit] = STEP_HEIGHTS.map((height) => this.#misfitWith(height, misfits, noises)).sort(
      (a, b) => a.surprise - b.surprise,
    );
  }

  #misfitWith(stepHeight: number, misfits: number[], noises: number[]): Misfit {
    const rows = this.#rows;
    const factor = cholesky(
      rows.length,
      (a, b) => this.#covariance(rows[a], rows[b], stepHeight) + (a === b ? noises[a] + (1e-4 * this.#unit) ** 2 : 0),
    );
    const weights = solve(factor, misfits);
    return {
      stepHeight,
      factor,
      weights,
      surprise: dot(misfits, weights) / 2 + sum(factor.map((row, at) => Math.log(row[at]))),
    };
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

  /** Of the plane's misfits at two places: a constant, a smooth bend, steps, and a far place's own. It goes by how far the plane rises between them, axis by axis. */
  #covariance(a: Float64Array, b: Float64Array, stepHeight = this.#misfit.stepHeight): number {
    let rise = 0;
    for (let at = 0; at < this.#terms.length; at++)
      rise += Math.abs(this.#plane.coefficients[at] * (a[at] - b[at])) / this.#unit;
    const distance = (Math.sqrt(3) * rise) / BEND_LENGTH;
    const ofSteps = (stepHeight ** 2 / 12) * Math.exp((-3 * rise) / stepHeight);
    const ofPlace = a.every((value, at) => value === b[at])
      ? (1 / Math.max(LEAST_WEIGHT, this.#weightOf(a)) - 1) * FAR_OFF ** 2
      : 0;
    return this.#unit ** 2 * (1 + BEND ** 2 * (1 + distance) * Math.exp(-distance) + ofSteps + ofPlace);
  }

  /** The figure at a place, and a way to its standard error, which takes longer. */
  at(place: number[]): { figure: number; error(): number } {
    const row = this.#rowAt(place);
    const covariances = this.#rows.map((other) => this.#covariance(row, other));
    const error = () => {
      const known = forward(this.#misfit.factor, covariances);
      return Math.sqrt(Math.max(0, this.#covariance(row, row) - dot(known, known)));
    };
    return { figure: this.#plane.at(row) + dot(covariances, this.#misfit.weights), error };
  }

  /** An ordered axis's slope, or the clearest difference that a choice makes on an unordered one. */
  slopeOf(axis: number, plane = this.#plane): Slope {
    const slopes = this.#terms.flatMap((term, at) => (term.axis === axis ? plane.slopeOf(at) : []));
    return slopes.sort((a, b) => errorsIn(b) - errorsIn(a))[0] ?? { mean: 0, deviation: Infinity };
  }

  /** By how many standard errors an axis moves the figure, near the centre or over all that was observed. */
  evidenceFor(axis: number): number {
    return Math.max(errorsIn(this.slopeOf(axis)), errorsIn(this.slopeOf(axis, this.#overall)));
  }

  /** Whether the observations differ by little more than their noise and the plane explain. */
  get isPlain(): boolean {
    return this.#overall.excess < 2;
  }
}
