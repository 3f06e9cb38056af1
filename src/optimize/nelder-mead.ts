interface Stops {
  /** Stop when every vertex is this close to the best one, in every coordinate. */
  width: number;
  evaluations: number;
}

/** Below zero if the first loss is the better one. The search only ever compares, so a loss need not be a number. */
export type Ranking<Loss> = (a: Loss, b: Loss) => number;

interface Vertex<Loss> {
  position: number[];
  loss: Loss;
}

/**
 * Nelder–Mead with Gao and Han's dimension-adaptive coefficients, as ask/tell.
 * It holds no randomness, so telling it the same losses replays the same search.
 */
export class NelderMead<Loss> {
  readonly #steps: Generator<number[][], number[][], Loss[]>;
  #asked: number[][];

  constructor(simplex: number[][], stops: Stops, order: Ranking<Loss>) {
    this.#steps = search(simplex, stops, order);
    this.#asked = this.#steps.next().value;
  }

  /** The positions to evaluate next; none once the search has stopped. */
  ask(): number[][] {
    return this.#asked;
  }

  tell(losses: Loss[]): void {
    if (losses.length !== this.#asked.length) throw new Error("tell() takes one loss for each position asked.");
    if (losses.length > 0) this.#asked = this.#steps.next(losses).value;
  }
}

function* search<Loss>(
  start: number[][],
  stops: Stops,
  order: Ranking<Loss>,
): Generator<number[][], number[][], Loss[]> {
  const n = start.length - 1;
  const expansion = 1 + 2 / n;
  const contraction = 0.75 - 1 / (2 * n);
  const shrinkage = 1 - 1 / n;
  const beats = (a: Vertex<Loss>, b: Vertex<Loss>) => order(a.loss, b.loss) < 0;
  let evaluations = 0;
  function* evaluate(...positions: number[][]): Generator<number[][], Vertex<Loss>[], Loss[]> {
    evaluations += positions.length;
    const losses = yield positions;
    return positions.map((position, index) => ({ position, loss: losses[index] }));
  }

  let simplex = yield* evaluate(...start);
  for (;;) {
    simplex.sort((a, b) => order(a.loss, b.loss));
    const best = simplex[0];
    const worst = simplex[n];
    const narrow = simplex.every(({ position }) =>
      position.every((x, i) => Math.abs(x - best.position[i]) <= stops.width),
    );
    if (narrow || evaluations >= stops.evaluations) return [];

    const others = simplex.slice(0, n);
    const centroid = best.position.map((_, i) => others.reduce((sum, { position }) => sum + position[i], 0) / n);
    const beyond = (reach: number) => centroid.map((x, i) => (1 + reach) * x - reach * worst.position[i]);

    const [reflected] = yield* evaluate(beyond(1));
    if (beats(reflected, best)) {
      const [expanded] = yield* evaluate(beyond(expansion));
      simplex[n] = beats(expanded, reflected) ? expanded : reflected;
    } else if (beats(reflected, simplex[n - 1])) {
      simplex[n] = reflected;
    } else {
      const outside = beats(reflected, worst);
      const [contracted] = yield* evaluate(beyond(outside ? contraction : -contraction));
      if (outside ? !beats(reflected, contracted) : beats(contracted, worst)) simplex[n] = contracted;
      else {
        const closer = ({ position }: Vertex<Loss>) =>
          position.map((x, i) => best.position[i] + shrinkage * (x - best.position[i]));
        simplex = [best, ...(yield* evaluate(...simplex.slice(1).map(closer)))];
      }
    }
  }
}
