/** Running sums of one statistic's measures, each level by its weight. */
interface Moment {
  levels: number;
  weight: number;
  total: number;
  squares: number;
  /** For a percentile: the weight of the levels up to each edge, and past the one before. */
  edges: number[];
  bins: number[];
}

/** One for each column of a table's `aimValues`. The last of those is the level's weight. */
export type Moments = Moment[];

/** `edges` are by column. */
export const noMoments = (edges: number[][]): Moments =>
  edges.map((ofColumn) => ({
    levels: 0,
    weight: 0,
    total: 0,
    squares: 0,
    edges: ofColumn,
    bins: ofColumn.map(() => 0),
  }));

export const copyOf = (moments: Moments): Moments => moments.map((moment) => ({ ...moment, bins: [...moment.bins] }));

/** Adds one row of a table's `aimValues`. */
export function addMoments(moments: Moments, aimValues: Float64Array, row: number): void {
  const from = row * moments.length;
  const weight = aimValues[from + moments.length - 1];
  for (let at = 0; at < moments.length; at++) {
    const value = aimValues[from + at];
    if (Number.isNaN(value)) continue;
    const moment = moments[at];
    moment.levels++;
    moment.weight += weight;
    moment.total += weight * value;
    moment.squares += weight * value * value;
    if (moment.edges.length > 0) moment.bins[binOf(moment.edges, value)] += weight;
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
