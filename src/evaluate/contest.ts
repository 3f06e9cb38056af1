import type { Condition } from "../level/condition.ts";
import { FULL_LOSS } from "./goals.ts";
import { Sieve } from "./sieve.ts";
import { mapsIn, type Table } from "./table.ts";

/** What is left of some tables under one rule once all that weights cannot change is summed up or dropped. */
export interface Contest {
  maps: number;
  /** The summed loss of the maps on which every contender has the same loss. */
  settled: number;
  termCount: number;
  /**
   * The contenders of each other map run from `first[m]` up to `first[m + 1]`. Maps with as many stand together,
   * which makes the scoring loop predictable.
   */
  first: Int32Array;
  terms: Float64Array;
  loss: Int32Array;
}

/**
 * Narrows a sifted map to the rows that some weights could pick. A row falls only to an earlier one that matches
 * or beats it on every term: a later one may be better and still tie, under a zero weight, and lose the tie.
 */
function keepContenders(sieve: Sieve): void {
  const { rows, table } = sieve;
  const { values, termCount, columns } = table;
  let kept = 0;
  for (let index = 0; index < sieve.count; index++) {
    const own = rows[index] * columns.length;
    let beaten = false;
    for (let earlier = 0; earlier < kept && !beaten; earlier++) {
      const rival = rows[earlier] * columns.length;
      let term = 0;
      while (term < termCount && values[rival + term] >= values[own + term]) term++;
      beaten = term === termCount;
    }
    if (!beaten) rows[kept++] = rows[index];
  }
  sieve.count = kept;
}

function isSettled({ rows, count, table: { loss } }: Sieve): boolean {
  for (let index = 1; index < count; index++) if (loss[rows[index]] !== loss[rows[0]]) return false;
  return true;
}

/** Copies the leading `width` columns of the given rows. */
function gather({ values, columns }: Table, rows: number[], width: number, into: Float64Array, at = 0): void {
  for (let index = 0; index < rows.length; index++) {
    const from = rows[index] * columns.length;
    for (let column = 0; column < width; column++) into[(at + index) * width + column] = values[from + column];
  }
}

/** A smaller table that gives the same loss as this one for any weights under any of these rules, and no more. */
export function prune(table: Table, rules: Condition[][]): Table {
  const sieves = rules.map((rule) => new Sieve(table, rule));
  const wanted = new Uint8Array(table.loss.length);
  const first = new Int32Array(table.first.length);
  const rows: number[] = [];
  for (let map = 0; map < table.ids.length; map++) {
    for (const sieve of sieves) {
      sieve.sift(map);
      keepContenders(sieve);
      const count = sieves.length === 1 && isSettled(sieve) ? Math.min(1, sieve.count) : sieve.count;
      for (let index = 0; index < count; index++) wanted[sieve.rows[index]] = 1;
    }
    for (let row = table.first[map]; row < table.first[map + 1]; row++) if (wanted[row]) rows.push(row);
    first[map + 1] = rows.length;
  }
  // What is left under a single rule has all passed it, so the facts that it tests can go too.
  const sifted = rules.length === 1;
  const columns = sifted ? table.columns.slice(0, table.termCount) : table.columns;
  const values = new Float64Array(rows.length * columns.length);
  gather(table, rows, columns.length, values);
  const loss = new Int32Array(rows.map((row) => table.loss[row]));
  return { ...table, columns, sifted, first, values, misses: new Int32Array(0), loss };
}

/** Built straight in shared memory, since a copy of a million maps' contenders would be much of a run's peak. */
export function contestOf(tables: Table[], rule: Condition[]): Contest {
  const termCount = tables[0]?.termCount ?? 0;
  let settled = 0;
  // The contenders of the maps that have n of them: for each table, their rows.
  const bySize: number[][][] = [];
  tables.forEach((table, own) => {
    const sieve = new Sieve(table, rule);
    for (let map = 0; map < table.ids.length; map++) {
      sieve.sift(map);
      keepContenders(sieve);
      const { rows, count } = sieve;
      if (isSettled(sieve)) settled += count > 0 ? table.loss[rows[0]] : FULL_LOSS;
      else {
        bySize[count] ??= [];
        bySize[count][own] ??= [];
        for (let index = 0; index < count; index++) bySize[count][own].push(rows[index]);
      }
    }
  });
  const rowsIn = (lists: number[][]) => lists.reduce((sum, rows) => sum + rows.length, 0);
  const total = rowsIn(bySize.flat());
  const terms = new Float64Array(new SharedArrayBuffer(8 * total * termCount));
  const loss = new Int32Array(new SharedArrayBuffer(4 * total));
  const contested = bySize.reduce((sum, byTable, size) => sum + rowsIn(byTable) / size, 0);
  const first = new Int32Array(new SharedArrayBuffer(4 * (contested + 1)));
  let at = 0;
  let map = 0;
  bySize.forEach((byTable, size) => {
    byTable.forEach((rows, own) => {
      gather(tables[own], rows, termCount, terms, at);
      for (let end = at + size; end <= at + rows.length; end += size) first[++map] = end;
      for (const row of rows) loss[at++] = tables[own].loss[row];
    });
  });
  return { maps: mapsIn(tables), settled, termCount, first, terms, loss };
}

/** The summed loss of the rooms that these weights pick. */
export function scoreContest({ settled, termCount, first, terms, loss }: Contest, weights: number[]): number {
  const own = new Float64Array(weights);
  const [depth, leaf, turniness, area, nearSpecial] = [own[0], own[1], own[2], own[3], own[4]];
  const maps = first.length - 1;
  let total = 0;
  for (let map = 0, row = 0, at = 0; map < maps; map++) {
    let top = -Infinity;
    let winner = row;
    for (const end = first[map + 1]; row < end; row++, at += termCount) {
      let score =
        terms[at] * depth +
        terms[at + 1] * leaf +
        terms[at + 2] * turniness +
        terms[at + 3] * area +
        terms[at + 4] * nearSpecial;
      for (let term = 5; term < termCount; term++) score += terms[at + term] * own[term];
      // "If score > top, this row wins", without the branch, which a processor would guess wrong half the time.
      winner ^= (winner ^ row) & ((0 - +(score > top)) | 0);
      top = Math.max(top, score);
    }
    total += loss[winner];
  }
  return settled + total;
}

/** Whether a term tells any two contenders apart. Where it does not, these maps say nothing about its weight. */
export function decides({ termCount, first, terms }: Contest, term: number): boolean {
  for (let map = 0; map < first.length - 1; map++) {
    for (let row = first[map] + 1; row < first[map + 1]; row++) {
      if (terms[row * termCount + term] !== terms[first[map] * termCount + term]) return true;
    }
  }
  return false;
}
