import { mapValues } from "../base/collections.ts";
import type { Weights } from "../level/preset.ts";
import { sum } from "../stats/averages.ts";
import type { WhatIf } from "./advice-columns.ts";
import { joinWithShapes, type Shapes } from "./map-shapes.ts";
import { inSharedMemory } from "./typed-arrays.ts";

/**
 * The rooms that could be final on some maps, a row each, in memory that all threads share.
 * A map that is unusable, or whose start reaches nothing, has no rows.
 */
export interface Table {
  /** The fact in each column of `values`: first the score's terms, signed, then the other facts. */
  columns: string[];
  /** The fact of each term of the score. */
  terms: string[];
  /** The keys of the only rules that a pruned table serves. `eligible` then has a bit for each, in every row. */
  sifted?: string[];
  /** Whether rooms that guard others have rows too. Only a rule that lets them be final sees those. */
  guarding: boolean;
  /** The keys of the ways to choose the start, where there are any, after "" for the map's own. */
  starts: string[];
  unusable: number;
  /** By map: which one it is, its size, and the hash that twins share (empty for generated maps). */
  ids: Float64Array;
  rooms: Int32Array;
  keys: Float64Array;
  shapes: Shapes;
  /** For each what-if that was asked for, the loss that each map would have. NaN for a map outside the sample. */
  whatIfs: Partial<Record<WhatIf, Float32Array>>;
  /** The rows of map m run from `first[m]` up to `first[m + 1]`. */
  first: Int32Array;
  values: Float64Array;
  eligible: Uint8Array;
  /** Where there are several `starts`: a bit for each one under which this row was measured. */
  startedBy: Uint8Array;
  misses: Int32Array;
  /** All that is broken, and what of that the loss counts. */
  broken: Uint8Array;
  charged: Uint8Array;
  loss: Int32Array;
  /** Empty unless advice was asked for, and 0 outside its sample. */
  letdowns: Uint8Array;
  /** For a search, each row has a value for each statistic and then a weight: NaN where a game would not keep the level. */
  aimValues: Float64Array;
  /** For each column of `aimValues`, the edges of a percentile's bins. */
  edges: number[][];
}

/** One bucket's maps: the tables of each source. */
export type MapSet = Table[][];

/** The weights in the order of a table's terms. */
export const weightsInOrder = (terms: string[], weights: Weights): number[] => terms.map((fact) => weights[fact] ?? 0);

export const mapsIn = (tables: Table[]): number => sum(tables.map(({ ids }) => ids.length));
export const usableIn = (tables: Table[]): number => mapsIn(tables) - sum(tables.map(({ unusable }) => unusable));

export function columnOf(table: Table, fact: string): number {
  const column = table.columns.indexOf(fact);
  if (column < 0) throw new Error(`The table has no column for ${fact}.`);
  return column;
}

export const valueIn = (table: Table, row: number, fact: string): number =>
  table.values[row * table.columns.length + columnOf(table, fact)];

/** Joins tables that have the same columns. */
export function joinTables(tables: Table[]): Table {
  const first = new Int32Array(mapsIn(tables) + 1);
  let map = 0;
  for (const table of tables) {
    const rowsBefore = first[map];
    for (let at = 1; at < table.first.length; at++) first[++map] = rowsBefore + table.first[at];
  }
  return inSharedMemory({ ...joinWithShapes(tables), first, unusable: mapsIn(tables) - usableIn(tables) });
}

/** The maps of some tables from position `from` up to `to`. Nothing is copied. */
export function sliceTables(tables: Table[], from: number, to: number): Table[] {
  let before = 0;
  return tables.flatMap((table) => {
    const maps = table.ids.length;
    const start = Math.max(0, from - before);
    const end = Math.min(maps, to - before);
    before += maps;
    if (start >= end) return [];
    return {
      ...table,
      ids: table.ids.subarray(start, end),
      rooms: table.rooms.subarray(start, end),
      keys: table.keys.subarray(start, end),
      shapes: mapValues(table.shapes, (column) => column.subarray(start, end)),
      whatIfs: mapValues(table.whatIfs, (losses) => losses.subarray(start, end)),
      first: table.first.subarray(start, end + 1),
    };
  });
}
