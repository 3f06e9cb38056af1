/** A rung on each axis of a lattice. */
export type Rungs = number[];

/** Points on some axes, each of which has a number of rungs: scattered ones, and the cheapest. */
export class Lattice {
  constructor(
    readonly sizes: number[],
    readonly random: () => number,
  ) {}

  /** Points that cover each axis evenly. Its ends get more than their share, as they tell most of a slope. */
  scatter(count: number): Rungs[] {
    const columns = this.sizes.map((size, axis) =>
      Array.from({ length: count }, (_, at) => ({ share: (at + this.random()) / count, turn: this.random() }))
        .sort((a, b) => a.turn - b.turn)
        .map(({ share }) => this.#held(axis, (0.5 - Math.cos(Math.PI * share) / 2) * (size - 1))),
    );
    return Array.from({ length: count }, (_, at) => columns.map((column) => column[at]));
  }

  /** Random steps from the best start. They go along several axes at once, so as to slide along a bound. `cost` may stop
   * counting once it has reached `toBeat`. */
  descend(
    cost: (rungs: Rungs, toBeat: number) => number,
    starts: Rungs[],
    steps: number,
  ): { rungs: Rungs; cost: number } {
    const { sizes, random } = this;
    const known = new Set<string>();
    let best = { rungs: starts[0], cost: Infinity };
    const attempt = (rungs: Rungs) => {
      if (known.size === known.add(String(rungs)).size) return;
      const own = cost(rungs, best.cost);
      if (own < best.cost) best = { rungs, cost: own };
    };
    starts.forEach(attempt);
    for (let step = 0; step < steps; step++) {
      const reach = 0.5 * random() ** 2;
      const stride = (axis: number) => (2 * random() - 1) * Math.max(1.5, reach * sizes[axis]);
      attempt(
        best.rungs.map((rung, axis) =>
          random() < 2 / (sizes.length + 1) ? this.#held(axis, rung + stride(axis)) : rung,
        ),
      );
    }
    return best;
  }

  #held(axis: number, rung: number): number {
    return Math.min(this.sizes[axis] - 1, Math.max(0, Math.round(rung)));
  }
}
