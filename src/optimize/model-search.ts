import type { Observation, Surface } from "./gaussian-process.ts";
import { GaussianProcess } from "./gaussian-process.ts";

/** A rung on each axis of a grid. */
export type Rungs = number[];

/** Where one of the further figures must lie. Of two that cannot both be kept, the one with more `weight` is. */
export interface Bound {
  low: number;
  high: number;
  weight: number;
}

const STEPS_TO_PROPOSE = 150;
const STEPS_TO_RECOMMEND = 600;

/**
 * Minimises a costly, noisy figure on a grid, while further figures keep within bounds. It fits a model of each to all
 * that was measured, so every measurement tells of its neighbours too, and none need be precise.
 */
export class ModelSearch {
  readonly #models: GaussianProcess[];
  readonly #tried: Rungs[] = [];
  #fitted = false;

  constructor(
    /** For each axis, where its rungs lie from 0 to 1. */
    readonly axes: number[][],
    figures: number,
    readonly random: () => number,
  ) {
    this.#models = Array.from({ length: figures }, () => new GaussianProcess(axes.length));
  }

  /** The best is often at an end of an axis, so draws overshoot a little and are held at the ends. */
  anywhere(): Rungs {
    return this.axes.map(({ length }, axis) => this.#held(axis, (this.random() * 1.2 - 0.1) * length - 0.5));
  }

  /** The first figure is the one to minimise. `at` may lie off the grid. */
  tell(at: number[], figures: (Omit<Observation, "at"> | undefined)[]): void {
    for (const [index, figure] of figures.entries())
      if (figure) this.#models[index].observations.push({ at, ...figure });
    this.#tried.push(
      at.map((place, axis) =>
        Math.max(
          0,
          this.axes[axis].findLastIndex((rung) => rung <= place),
        ),
      ),
    );
    this.#fitted = false;
  }

  placeOf(rungs: Rungs): number[] {
    return rungs.map((rung, axis) => this.axes[axis][rung]);
  }

  /** The best point if the models are right, a standard error inside the bounds. `bounds` are by figure, after the first. */
  recommend(bounds: (Bound | undefined)[]): Rungs {
    const models = this.#fit();
    const means = models.map((model) => model.mean());
    const first = this.#descend(costUnder(means, bounds), this.#tried, STEPS_TO_RECOMMEND);
    const narrowed = bounds.map((bound, at) => {
      const margin = bound ? models[at + 1].deviation(this.placeOf(first)) : 0;
      return bound && { ...bound, low: bound.low + margin, high: bound.high - margin };
    });
    return this.#descend(costUnder(means, narrowed), [first, ...this.#tried], STEPS_TO_RECOMMEND);
  }

  /** The best point in one world that the models allow (Thompson sampling), and how much less it loses there than `leader`. */
  propose(bounds: (Bound | undefined)[], leader: Rungs): { rungs: Rungs; gain: number } {
    const world = this.#fit().map((model) => model.sample(this.random));
    const cost = costUnder(world, bounds);
    const rungs = this.#descend(cost, [leader, ...Array.from({ length: 20 }, () => this.anywhere())], STEPS_TO_PROPOSE);
    return { rungs, gain: cost(this.placeOf(leader)) - cost(this.placeOf(rungs)) };
  }

  #fit(): GaussianProcess[] {
    if (!this.#fitted) for (const model of this.#models) model.fit();
    this.#fitted = true;
    return this.#models;
  }

  #held(axis: number, rung: number): number {
    return Math.min(this.axes[axis].length - 1, Math.max(0, Math.round(rung)));
  }

  /** Random steps from the best start. They go along several axes at once, so as to slide along a bound. */
  #descend(cost: Surface, starts: Rungs[], steps: number): Rungs {
    const { axes, random } = this;
    const known = new Set<string>();
    let best = { rungs: starts[0], cost: Infinity };
    const attempt = (rungs: Rungs) => {
      if (known.size === known.add(String(rungs)).size) return;
      const own = cost(this.placeOf(rungs));
      if (own < best.cost) best = { rungs, cost: own };
    };
    starts.forEach(attempt);
    for (let step = 0; step < steps; step++) {
      const reach = 0.5 * random() ** 2;
      const stride = (axis: number) => (2 * random() - 1) * Math.max(1.5, reach * axes[axis].length);
      attempt(
        best.rungs.map((rung, axis) =>
          random() < 2 / (axes.length + 1) ? this.#held(axis, rung + stride(axis)) : rung,
        ),
      );
    }
    return best.rungs;
  }
}

function costUnder([loss, ...figures]: Surface[], bounds: (Bound | undefined)[]): Surface {
  return (at) =>
    bounds.reduce((cost, bound, index) => {
      if (!bound) return cost;
      const figure = figures[index](at);
      return cost + bound.weight * Math.max(0, bound.low - figure, figure - bound.high);
    }, loss(at));
}
