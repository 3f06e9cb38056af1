import { roomsOf } from "../base/request.ts";
import { inSharedMemory } from "./columns.ts";
import { Sizes } from "./sizes.ts";
import type { Bound, Statistic } from "./statistic.ts";
import type { MapSet, Table } from "./table.ts";

const BINS = 128;

/** Whether a game would keep the level of a row. */
export const isKept = ({ measured, edges }: Table, row: number): boolean =>
  !Number.isNaN(measured[(row + 1) * edges.length - 1]);

/**
 * Tables that are ready to have some statistics summed. A level of a size at which few maps are kept weighs as many as
 * a game makes for it, and a percentile has its bins.
 */
export function asLevels(maps: MapSet, statistics: (Statistic & Partial<Bound>)[]): MapSet {
  if (!maps.flat()[0]?.edges.length) return maps;
  const edges = [...statistics.map((own, at) => (own.percentile ? edgesOf(maps.flat(), at, own) : [])), []];
  return maps.map((tables) => weighed(tables).map((table) => ({ ...table, edges })));
}

function weighed(tables: Table[]): Table[] {
  if (tables.length === 0 || tables[0].keys.length > 0) return tables;
  const sizes = new Sizes();
  for (const table of tables) {
    for (const [map, id] of table.ids.entries()) {
      let row = table.first[map];
      while (row < table.first[map + 1] && !isKept(table, row)) row++;
      sizes.add(roomsOf(id), 0, +(row === table.first[map + 1]), 0);
    }
  }
  const { weights } = sizes;
  return tables.map((table) => {
    const [{ measured }, width] = [inSharedMemory({ measured: table.measured }), table.edges.length];
    for (const [map, id] of table.ids.entries()) {
      const weight = weights.get(roomsOf(id)) ?? 1;
      for (let row = table.first[map]; row < table.first[map + 1]; row++) measured[(row + 1) * width - 1] *= weight;
    }
    return { ...table, measured };
  });
}

/** Every value that occurs or, of many, some that part them evenly. A bound has a bin to itself. */
function edgesOf(tables: Table[], column: number, { value, upTo }: Partial<Bound>): number[] {
  const values = Float64Array.from(
    tables.flatMap(({ measured, edges }) => [
      ...measured.filter((own, at) => at % edges.length === column && !Number.isNaN(own)),
    ]),
  ).sort();
  const distinct = new Set(values);
  const some =
    distinct.size <= BINS
      ? distinct
      : Array.from({ length: BINS }, (_, at) => values[Math.ceil(((at + 1) * values.length) / BINS) - 1]);
  const bounds = [value, upTo].flatMap((own) =>
    own === undefined ? [] : [own - 1e-9 * Math.max(1, Math.abs(own)), own],
  );
  return [...new Set([...some, ...bounds])].sort((a, b) => a - b);
}
