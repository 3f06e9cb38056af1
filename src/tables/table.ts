import type { Weights } from "../level/preset.ts";
import type { WhatIf } from "./advice-columns.ts";
import { joinShapes, type Shapes, sliceShapes } from "./map-shapes.ts";
import { inSharedMemory, joinColumns } from "./typed-arrays.ts";

/**
 * The rooms that could be final on some maps, a row each, in memory that all threads share.
 * A map that is unusable, or whose start reaches nothing, has no rows.
 */
export interface Table {
  /** The fact in each column of `values`: first the score's terms, signed, then the other facts. */
  columns: string[];
  /** The facts of those terms. */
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
  /** By map, for each that was asked for: what it would lose. NaN for most, which are not in the sample. */
  whatIfs: Partial<Record<WhatIf, Float32Array>>;
  /** The rows of map m run from `first[m]` up to `first[m + 1]`. */
  first: Int32Array;
  values: Float64Array;
  eligible: Uint8Array;
  /** Where there are several `starts`: a bit for each that gives this row's. */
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

export const mapsIn = (tables: Table[]): number => tables.reduce((sum, table) => sum + table.ids.length, 0);
export const usableIn = (tables: Table[]): number => tables.reduce((sum, t) => sum + t.ids.length - t.unusable, 0);

export function columnOf(table: Table, fact: string): number {
  const column = table.columns.indexOf(fact);
  if (column < 0) throw new Error(`The table has no column for ${fact}.`);
  return column;
}

/** Joins tables that have the same columns. */
export function joinTables(tables: Table[]): Table {
  const first = new Int32Array(mapsIn(tables) + 1);
  let map = 0;
  for (const table of tables) {
    const rowsBefore = first[map];
    for (let at = 1; at < table.first.length; at++) first[++map] = rowsBefore + table.first[at];
  }
  const joined = joinColumns(tables.map((table) => ({ ...table, shapes: {} })));
  const shapes = joinShapes(tables.map((table) => table.shapes));
  return inSharedMemory({ ...joined, first, shapes, unusable: mapsIn(tables) - usableIn(tables) });
}

/** The maps of some tables from position `from` up to `to`. Nothing is copied. */
export function sliceTables(tables: Table[], from: number, to: number): Table[] {
  let before = 0;
  return tables.flatMap((table) => {
    const maps = table.ids.length;
    const [start, end] = [Math.max(0, from - before), Math.min(maps, to - before)];
    before += maps;
    if (start >= end) return [];
    const [ids, keys] = [table.ids, table.keys].map((column) => column.subarray(start, end));
    const shapes = sliceShapes(table.shapes, start, end);
    return {
      ...table,
      ids,
      keys,
      shapes,
      whatIfs: Object.fromEntries(
        Object.entries(table.whatIfs).map(([name, losses]) => [name, losses.subarray(start, end)]),
      ),
      rooms: table.rooms.subarray(start, end),
      first: table.first.subarray(start, end + 1),
    };
  });
}
