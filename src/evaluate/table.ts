import type { Weights } from "../level/score.ts";
import { inSharedMemory, joinColumns } from "./columns.ts";

/**
 * The candidates of some maps, a row each, in memory that all threads share.
 * A map that is unusable, or whose start reaches nothing, has no rows.
 */
export interface Table {
  /** The fact in each column of `values`: first the score's terms, signed, then the other facts. */
  columns: string[];
  /** The facts of those terms. */
  terms: string[];
  /** Set when it serves only these rules, by their keys. `eligible` then has a bit for each, in every row. */
  sifted?: string[];
  unusable: number;
  /** By map: which one it is, its size, and the hash that twins share (empty for generated maps). */
  ids: Float64Array;
  rooms: Int32Array;
  keys: Float64Array;
  /** The rows of map m run from `first[m]` up to `first[m + 1]`. */
  first: Int32Array;
  values: Float64Array;
  eligible: Uint8Array;
  misses: Int32Array;
  loss: Int32Array;
}

/** One bucket's maps: the tables of each source. */
export type MapSet = Table[][];

/** The weights in the order of a table's terms. */
export const weightsInOrder = (terms: string[], weights: Weights): number[] => terms.map((fact) => weights[fact] ?? 0);

export const mapsIn = (tables: Table[]): number => tables.reduce((sum, table) => sum + table.ids.length, 0);
export const usableIn = (tables: Table[]): number => tables.reduce((sum, t) => sum + t.ids.length - t.unusable, 0);

export function columnOf(table: Table, fact: string): number {
  const column = table.columns.indexOf(fact);
  if (column < 0) throw new Error(`The table has no column for ${fact}.`);
  return column;
}

/** Joins tables that have the same columns. */
export function joinTables(tables: Table[]): Table {
  const join = <T>(of: (table: Table) => T) => joinColumns(tables.map(of));
  const first = new Int32Array(mapsIn(tables) + 1);
  let map = 0;
  for (const table of tables) {
    const rowsBefore = first[map];
    for (let own = 1; own < table.first.length; own++) first[++map] = rowsBefore + table.first[own];
  }
  return inSharedMemory({
    ...tables[0],
    unusable: mapsIn(tables) - usableIn(tables),
    ids: join((table) => table.ids),
    rooms: join((table) => table.rooms),
    keys: join((table) => table.keys),
    first,
    values: join((table) => table.values),
    eligible: join((table) => table.eligible),
    misses: join((table) => table.misses),
    loss: join((table) => table.loss),
  });
}
