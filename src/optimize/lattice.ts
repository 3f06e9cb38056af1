/** A place on a grid: an index along each axis. */
export type GridIndices = number[];

/** On an axis that is not ordered, such as a list of choices, no value is nearer to one than to another. */
export interface Axis {
  size: number;
  isOrdered: boolean;
  /** One that seems to matter little gets only a slope and a bend in a regression, which leaves more terms for the others. */
  isMinor?: boolean;
}

const STEPS_TO_MEND = 400;

/** Searches a grid: it scatters places over it, and descends to the cheapest. */
export class Lattice {
  constructor(
    readonly axes: Axis[],
    readonly random: () => number,
    /** How far a place is from being allowed: 0 if it is. */
    readonly breach: (indices: GridIndices) => number = () => 0,
  ) {}

  /**
   * Places that cover each axis evenly. Its ends get more than their share, as they tell most of a slope. One that is
   * not allowed moves until it is, or else is left out.
   */
  scatter(count: number): GridIndices[] {
    const columns = this.axes.map(({ size, isOrdered }, axis) =>
      Array.from({ length: count }, (_, at) => ({ share: (at + this.random()) / count, turn: this.random() }))
        .sort((a, b) => a.turn - b.turn)
        .map(({ share }) =>
          this.#clamped(axis, isOrdered ? (0.5 - Math.cos(Math.PI * share) / 2) * (size - 1) : share * size - 0.5),
        ),
    );
    return Array.from({ length: count }, (_, at) => columns.map((column) => column[at])).flatMap((indices) =>
      this.#allowedNear(indices),
    );
  }

  #allowedNear(start: GridIndices): GridIndices[] {
    let [indices, breach] = [start, this.breach(start)];
    for (let step = 0; breach > 0 && step < STEPS_TO_MEND; step++) {
      const next = this.#stepFrom(indices);
      const nextBreach = this.breach(next);
      if (nextBreach < breach) [indices, breach] = [next, nextBreach];
    }
    return breach > 0 ? [] : [indices];
  }

  /** Random steps from the best start. `cost` may stop counting once it has reached `toBeat`. */
  descend(cost: (indices: GridIndices, toBeat: number) => number, starts: GridIndices[], steps: number): GridIndices {
    const known = new Set<string>();
    let best = { indices: starts[0], cost: Infinity };
    const attempt = (indices: GridIndices) => {
      if (known.size === known.add(String(indices)).size || this.breach(indices) > 0) return;
      const found = cost(indices, best.cost);
      if (found < best.cost) best = { indices, cost: found };
    };
    starts.forEach(attempt);
    for (let step = 0; step < steps; step++) attempt(this.#stepFrom(best.indices));
    return best.indices;
  }

  /** A step goes along several axes at once, so that it can slide along a bound. */
  #stepFrom(indices: GridIndices): GridIndices {
    const { axes, random } = this;
    const reach = 0.5 * random() ** 2;
    return indices.map((index, axis) => {
      const { size, isOrdered } = axes[axis];
      if (random() >= 2 / (axes.length + 1)) return index;
      return this.#clamped(
        axis,
        isOrdered ? index + (2 * random() - 1) * Math.max(1.5, reach * size) : random() * size - 0.5,
      );
    });
  }

  #clamped(axis: number, index: number): number {
    return Math.min(this.axes[axis].size - 1, Math.max(0, Math.round(index)));
  }
}
