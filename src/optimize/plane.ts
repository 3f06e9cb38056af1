import { sum } from "../stats/averages.ts";
import { cholesky, dot, type Factor, forward, solve } from "./cholesky.ts";

/** How far a figure rises from one end of an axis to the other, with the standard deviation of that. */
export interface Slope {
  mean: number;
  deviation: number;
}

/** How many standard errors a slope lies from none. */
export const errorsIn = ({ mean, deviation }: Slope): number => Math.abs(mean) / deviation;

interface Point {
  /** Each term's value, and then 1 for the constant. */
  row: Float64Array;
  figure: number;
  /** One over the variance of its noise, and from 0 to 1 how much it counts. */
  precision: number;
  weight: number;
}

/** A weighted linear regression, with a normal prior for each coefficient. */
export class Plane {
  coefficients: Float64Array = new Float64Array();
  /** How many times the variance of the noise the points lie off it, and at least 1. */
  readonly excess: number;
  #factor: Factor = [];

  constructor(
    readonly points: Point[],
    readonly prior: Slope[],
  ) {
    this.#fit(1);
    // Where the figure bends more than its noise explains, an idle axis would seem to matter.
    const freedom = Math.max(
      sum(points.map(({ weight }) => weight)) / 2,
      sum(points.map(({ weight }) => weight)) - prior.length,
      1e-9,
    );
    const squares = sum(
      points.map(({ row, figure, precision, weight }) => weight * precision * (figure - this.at(row)) ** 2),
    );
    this.excess = Math.max(1, squares / freedom);
    if (this.excess > 1) this.#fit(this.excess);
  }

  #fit(excess: number): void {
    const { points, prior } = this;
    const weighted = (of: (point: Point) => number) =>
      sum(points.map((point) => (point.weight * point.precision * of(point)) / excess));
    this.#factor = cholesky(
      prior.length,
      (a, b) => weighted(({ row }) => row[a] * row[b]) + (a === b ? prior[a].deviation ** -2 : 0),
    );
    const pulls = prior.map(
      ({ mean, deviation }, term) => weighted(({ row, figure }) => row[term] * figure) + mean / deviation ** 2,
    );
    this.coefficients = solve(this.#factor, pulls);
  }

  at(row: Float64Array): number {
    return dot(row, this.coefficients);
  }

  slopeOf(term: number): Slope {
    const scaled = forward(
      this.#factor,
      this.coefficients.map((_, other) => +(other === term)),
    );
    return { mean: this.coefficients[term], deviation: Math.sqrt(dot(scaled, scaled)) };
  }
}
