/** A rung on each axis of a lattice. */
export type Rungs = number[];

/** On an axis that is not ordered, no rung is nearer to one than to another. */
export interface Axis {
  size: number;
  isOrdered: boolean;
}

const STEPS_TO_MEND = 400;

/** Points on some axes, each of which has a number of rungs: scattered ones, and the cheapest. */
export class Lattice {
  constructor(
    readonly axes: Axis[],
    readonly random: () => number,
    /** How far a point is from being allowed: 0 if it is. */
    readonly breach: (rungs: Rungs) => number = () => 0,
  ) {}

  /**
   * Points that cover each axis evenly. Its ends get more than their share, as they tell most of a slope. One that is
   * not allowed moves until it is, or else is left out.
   */
  scatter(count: number): Rungs[] {
    const columns = this.axes.map(({ size, isOrdered }, axis) =>
      Array.from({ length: count }, (_, at) => ({ share: (at + this.random()) / count, turn: this.random() }))
        .sort((a, b) => a.turn - b.turn)
        .map(({ share }) =>
          this.#held(axis, isOrdered ? (0.5 - Math.cos(Math.PI * share) / 2) * (size - 1) : share * size - 0.5),
        ),
    );
    return Array.from({ length: count }, (_, at) => columns.map((column) => column[at])).flatMap((rungs) =>
      this.#allowedNear(rungs),
    );
  }

  #allowedNear(start: Rungs): Rungs[] {
    let [rungs, breach] = [start, this.breach(start)];
    for (let step = 0; breach > 0 && step < STEPS_TO_MEND; step++) {
      const next = this.#stepFrom(rungs);
      const own = this.breach(next);
      if (own < breach) [rungs, breach] = [next, own];
    }
    return breach > 0 ? [] : [rungs];
  }

  /** Random steps from the best start. `cost` may stop counting once it has reached `toBeat`. */
  descend(
    cost: (rungs: Rungs, toBeat: number) => number,
    starts: Rungs[],
    steps: number,
  ): { rungs: Rungs; cost: number } {
    const known = new Set<string>();
    let best = { rungs: starts[0], cost: Infinity };
    const attempt = (rungs: Rungs) => {
      if (known.size === known.add(String(rungs)).size || this.breach(rungs) > 0) return;
      const own = cost(rungs, best.cost);
      if (own < best.cost) best = { rungs, cost: own };
    };
    starts.forEach(attempt);
    for (let step = 0; step < steps; step++) attempt(this.#stepFrom(best.rungs));
    return best;
  }

  /** Along several axes at once, so as to slide along a bound. */
  #stepFrom(rungs: Rungs): Rungs {
    const { axes, random } = this;
    const reach = 0.5 * random() ** 2;
    return rungs.map((rung, axis) => {
      const { size, isOrdered } = axes[axis];
      if (random() >= 2 / (axes.length + 1)) return rung;
      return this.#held(
        axis,
        isOrdered ? rung + (2 * random() - 1) * Math.max(1.5, reach * size) : random() * size - 0.5,
      );
    });
  }

  #held(axis: number, rung: number): number {
    return Math.min(this.axes[axis].size - 1, Math.max(0, Math.round(rung)));
  }
}
