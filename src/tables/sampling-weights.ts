import type { Bound, Statistic } from "../aims/statistic.ts";
import { roomsOf } from "../base/map-id.ts";
import { SizeCounts } from "./size-counts.ts";
import type { MapSet, Table } from "./table.ts";
import { inSharedMemory } from "./typed-arrays.ts";

const BINS = 128;

/** Whether a game would keep the level of a row. */
export const isKept = ({ aimValues, edges }: Table, row: number): boolean =>
  !Number.isNaN(aimValues[(row + 1) * edges.length - 1]);

/**
 * Tables that are ready to have some statistics summed. A level of a size at which few maps are kept weighs as many as
 * a game makes for it, and a percentile has its bins.
 */
export function withLevelWeights(maps: MapSet, statistics: (Statistic & Partial<Bound>)[]): MapSet {
  if (!maps.flat()[0]?.edges.length) return maps;
  const ofStatistics = statistics.map((statistic, at) =>
    statistic.percentile ? edgesOf(maps.flat(), at, statistic) : [],
  );
  // The last column is the level's weight, which has no bins.
  const edges = [...ofStatistics, []];
  return maps.map((tables) => weighed(tables).map((table) => ({ ...table, edges })));
}

function weighed(tables: Table[]): Table[] {
  if (tables.length === 0 || tables[0].keys.length > 0) return tables;
  const sizes = new SizeCounts();
  for (const table of tables) {
    for (const [map, id] of table.ids.entries()) {
      let row = table.first[map];
      while (row < table.first[map + 1] && !isKept(table, row)) row++;
      sizes.add(roomsOf(id), 0, +(row === table.first[map + 1]), 0);
    }
  }
  const { weights } = sizes;
  return tables.map((table) => {
    const { aimValues } = inSharedMemory({ aimValues: table.aimValues });
    const width = table.edges.length;
    for (const [map, id] of table.ids.entries()) {
      const weight = weights.get(roomsOf(id)) ?? 1;
      for (let row = table.first[map]; row < table.first[map + 1]; row++) aimValues[(row + 1) * width - 1] *= weight;
    }
    return { ...table, aimValues };
  });
}

/** The edges of a percentile's bins: every value that occurs or, of many, some that part them evenly. A bound has a bin to itself. */
function edgesOf(tables: Table[], column: number, { value, upTo }: Partial<Bound>): number[] {
  const values = Float64Array.from(
    tables.flatMap(({ aimValues, edges }) => [
      ...aimValues.filter((measure, at) => at % edges.length === column && !Number.isNaN(measure)),
    ]),
  ).sort();
  const distinct = new Set(values);
  const some =
    distinct.size <= BINS
      ? distinct
      : Array.from({ length: BINS }, (_, at) => values[Math.ceil(((at + 1) * values.length) / BINS) - 1]);
  const bounds = [value, upTo].flatMap((bound) =>
    bound === undefined ? [] : [bound - 1e-9 * Math.max(1, Math.abs(bound)), bound],
  );
  return [...new Set([...some, ...bounds])].sort((a, b) => a - b);
}
