import { FULL_LOSS } from "../core/preset/goals.ts";
import type { Moments } from "./moments.ts";
import { addMoments, noMoments } from "./moments.ts";
import type { Step } from "./picker.ts";
import { ruleKey } from "./picker.ts";
import { Sieve } from "./sieve.ts";
import { mapsIn, type Table } from "./table.ts";

/** The scoring loop has this many terms written out, which is faster than looping over them. */
export const UNROLLED = 5;

/** Where terms oppose each other no row beats another, and comparing every pair would take hours on a huge map. */
const MOST_RIVALS = 64;

/** What is left of some tables under one rule once all that weights cannot change is summed up or dropped. */
export interface Contest {
  maps: number;
  /** The summed loss of the maps on which every contender has the same loss. */
  settled: number;
  /** Where statistics are measured: the sums over those maps, and each contender's measures. */
  moments: Moments;
  measured: Float64Array;
  /** The facts of the terms, and how many numbers a contender has in `terms`: as many, or UNROLLED if that is more. */
  facts: string[];
  width: number;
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
  const { values, columns } = table;
  const termCount = table.terms.length;
  let kept = 0;
  for (let index = 0; index < sieve.count; index++) {
    const own = rows[index] * columns.length;
    let beaten = false;
    for (let earlier = 0; earlier < Math.min(kept, MOST_RIVALS) && !beaten; earlier++) {
      const rival = rows[earlier] * columns.length;
      let term = 0;
      while (term < termCount && values[rival + term] >= values[own + term]) term++;
      beaten = term === termCount;
    }
    if (!beaten) rows[kept++] = rows[index];
  }
  sieve.count = kept;
}

/** Whether it makes no difference, to the loss and to so many measures, which of two rows is picked. */
function areAlike({ loss, measured }: Table, a: number, b: number, measures: number): boolean {
  for (let at = 0; at < measures; at++)
    if (!Object.is(measured[a * measures + at], measured[b * measures + at])) return false;
  return loss[a] === loss[b];
}

function isSettled({ rows, count, table }: Sieve, measures: number): boolean {
  for (let index = 1; index < count; index++) if (!areAlike(table, rows[index], rows[0], measures)) return false;
  return true;
}

/** Copies the leading `count` of the `columns` of the given rows, into rows of `width` numbers from row `at` on. */
function gather(
  values: Float64Array,
  columns: number,
  rows: number[],
  count: number,
  into: Float64Array,
  width = count,
  at = 0,
): void {
  for (let index = 0; index < rows.length; index++) {
    const from = rows[index] * columns;
    for (let column = 0; column < count; column++) into[(at + index) * width + column] = values[from + column];
  }
}

/** A smaller table that gives the same loss as this one for any weights under any of these rules, and no more. */
export function prune(table: Table, rules: Step[][]): Table {
  const sieves = rules.map((rule) => new Sieve(table, rule));
  const eligible = new Uint8Array(table.loss.length);
  const first = new Int32Array(table.first.length);
  const rows: number[] = [];
  for (let map = 0; map < table.ids.length; map++) {
    for (let rule = 0; rule < sieves.length; rule++) {
      const sieve = sieves[rule];
      sieve.sift(map);
      keepContenders(sieve);
      const contenders = sieve.rows;
      if (!isSettled(sieve, table.edges.length))
        for (let index = 0; index < sieve.count; index++) eligible[contenders[index]] |= 1 << rule;
      else if (sieve.count > 0) {
        // Any row that is like them can stand for them all, so one that is kept anyway is best.
        let row = table.first[map];
        while (
          row < table.first[map + 1] &&
          !(eligible[row] && areAlike(table, row, contenders[0], table.edges.length))
        )
          row++;
        eligible[row < table.first[map + 1] ? row : contenders[0]] |= 1 << rule;
      }
    }
    for (let row = table.first[map]; row < table.first[map + 1]; row++) if (eligible[row]) rows.push(row);
    first[map + 1] = rows.length;
  }
  // The rules have been applied, so the facts that they test can go.
  const columns = table.columns.slice(0, table.terms.length);
  const values = new Float64Array(rows.length * columns.length);
  const measured = new Float64Array(rows.length * table.edges.length);
  gather(table.values, table.columns.length, rows, columns.length, values);
  gather(table.measured, table.edges.length, rows, table.edges.length, measured);
  return {
    ...{ ...table, columns, sifted: rules.map(ruleKey), first, values, measured, misses: new Int32Array(0) },
    ...{ startedBy: new Uint8Array(0), broken: new Uint8Array(0), charged: new Uint8Array(0) },
    eligible: new Uint8Array(rows.map((row) => eligible[row])),
    loss: new Int32Array(rows.map((row) => table.loss[row])),
  };
}

/** Built straight in shared memory, since a copy of a million maps' contenders would be much of a run's peak. */
export function contestOf(tables: Table[], rule: Step[], isMeasured = false): Contest {
  const edges = (isMeasured && tables[0]?.edges) || [];
  const measures = edges.length;
  const facts = tables[0]?.terms ?? [];
  const width = Math.max(UNROLLED, facts.length);
  let settled = 0;
  const moments = noMoments(edges);
  // The contenders of the maps that have n of them: for each table, their rows.
  const bySize: number[][][] = [];
  tables.forEach((table, own) => {
    const sieve = new Sieve(table, rule);
    for (let map = 0; map < table.ids.length; map++) {
      sieve.sift(map);
      keepContenders(sieve);
      const { rows, count } = sieve;
      if (count === 0) settled += FULL_LOSS;
      else if (isSettled(sieve, measures)) {
        settled += table.loss[rows[0]];
        addMoments(moments, table.measured, rows[0]);
      } else {
        bySize[count] ??= [];
        bySize[count][own] ??= [];
        for (let index = 0; index < count; index++) bySize[count][own].push(rows[index]);
      }
    }
  });
  const rowsIn = (lists: number[][]) => lists.reduce((sum, rows) => sum + rows.length, 0);
  const total = rowsIn(bySize.flat());
  const terms = new Float64Array(new SharedArrayBuffer(8 * total * width));
  const measured = new Float64Array(new SharedArrayBuffer(8 * total * measures));
  const loss = new Int32Array(new SharedArrayBuffer(4 * total));
  const contested = bySize.reduce((sum, byTable, size) => sum + rowsIn(byTable) / size, 0);
  const first = new Int32Array(new SharedArrayBuffer(4 * (contested + 1)));
  let at = 0;
  let map = 0;
  bySize.forEach((byTable, size) => {
    byTable.forEach((rows, own) => {
      gather(tables[own].values, tables[own].columns.length, rows, facts.length, terms, width, at);
      gather(tables[own].measured, measures, rows, measures, measured, measures, at);
      for (let end = at + size; end <= at + rows.length; end += size) first[++map] = end;
      for (const row of rows) loss[at++] = tables[own].loss[row];
    });
  });
  return { maps: mapsIn(tables), settled, moments, measured, facts, width, first, terms, loss };
}

/** Whether a term tells any two contenders apart. Where it does not, these maps say nothing about its weight. */
export function decides({ facts, width, first, terms }: Contest, fact: string): boolean {
  const term = facts.indexOf(fact);
  for (let map = 0; map < first.length - 1; map++) {
    for (let row = first[map] + 1; row < first[map + 1]; row++) {
      if (terms[row * width + term] !== terms[first[map] * width + term]) return true;
    }
  }
  return false;
}
