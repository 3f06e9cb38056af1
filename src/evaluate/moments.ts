/** Running sums of one statistic's measures, each level by its weight. */
export interface Moment {
  levels: number;
  weight: number;
  total: number;
  squares: number;
  /** For a percentile: the weight of the levels up to each edge, and past the one before. */
  edges: number[];
  bins: number[];
}

/** One for each column of a table's `measured`. The last of those is the level's weight. */
export type Moments = Moment[];

/** `edges` are by column. */
export const noMoments = (edges: number[][]): Moments =>
  edges.map((own) => ({ levels: 0, weight: 0, total: 0, squares: 0, edges: own, bins: own.map(() => 0) }));

export const copyOf = (moments: Moments): Moments => moments.map((own) => ({ ...own, bins: [...own.bins] }));

/** Adds one row of a table's `measured`. */
export function addMoments(moments: Moments, measured: Float64Array, row: number): void {
  const from = row * moments.length;
  const weight = measured[from + moments.length - 1];
  for (let at = 0; at < moments.length; at++) {
    const value = measured[from + at];
    if (Number.isNaN(value)) continue;
    const own = moments[at];
    own.levels++;
    own.weight += weight;
    own.total += weight * value;
    own.squares += weight * value * value;
    if (own.edges.length > 0) own.bins[binOf(own.edges, value)] += weight;
  }
}

function binOf(edges: number[], value: number): number {
  let [low, high] = [0, edges.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (edges[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}
