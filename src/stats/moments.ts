/** Weighted sums of the levels' values, from which the search works out one statistic without keeping each level. */
const noMoment = (edges: number[]) => ({
  levels: 0,
  weight: 0,
  total: 0,
  squares: 0,
  /** For a percentile, `bins` has the weight of the levels up to each edge and past the one before. */
  edges,
  bins: edges.map(() => 0),
});

/** One for each column of a table's `aimValues`. The last of those is the level's weight. */
export type Moments = ReturnType<typeof noMoment>[];

export const noMoments = (edgesByColumn: number[][]): Moments => edgesByColumn.map(noMoment);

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
