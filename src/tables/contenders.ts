import { FULL_LOSS } from "../core/preset/goals.ts";
import { addMoments, type Moments, noMoments } from "../stats/moments.ts";
import { ruleKey, type Step } from "./picker.ts";
import { RuleFilter } from "./rule-filter.ts";
import { mapsIn, type Table } from "./table.ts";

/** The scoring loop has this many terms written out, which is faster than looping over them. */
export const UNROLLED = 5;

/** Where terms oppose each other no row beats another, and comparing every pair would take hours on a huge map. */
const MOST_RIVALS = 64;

/** The rooms that weights choose between, under one rule. All that weights cannot change is summed up or dropped. */
export interface Contenders {
  maps: number;
  /** The summed loss of the maps on which every contender has the same loss. */
  settled: number;
  /** With aims: their sums over those maps, and each contender's values. */
  moments: Moments;
  aimValues: Float64Array;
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
 * Narrows a map to the rows that pass the rule and that some weights could pick. A row falls only to an earlier one
 * that matches or beats it on every term: a later one may be better and still tie, under a zero weight, and lose the tie.
 */
function keepContenders(filter: RuleFilter, map: number): void {
  filter.sift(map);
  const { rows, table } = filter;
  const { values, columns } = table;
  const termCount = table.terms.length;
  let kept = 0;
  for (let index = 0; index < filter.count; index++) {
    const row = rows[index] * columns.length;
    let beaten = false;
    for (let earlier = 0; earlier < Math.min(kept, MOST_RIVALS) && !beaten; earlier++) {
      const rival = rows[earlier] * columns.length;
      let term = 0;
      while (term < termCount && values[rival + term] >= values[row + term]) term++;
      beaten = term === termCount;
    }
    if (!beaten) rows[kept++] = rows[index];
  }
  filter.count = kept;
}

/** Whether it makes no difference, to the loss and to so many measures, which of two rows is picked. */
function areAlike({ loss, aimValues }: Table, a: number, b: number, measures: number): boolean {
  for (let at = 0; at < measures; at++)
    if (!Object.is(aimValues[a * measures + at], aimValues[b * measures + at])) return false;
  return loss[a] === loss[b];
}

function isSettled({ rows, count, table }: RuleFilter, measures: number): boolean {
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
  const filters = rules.map((rule) => new RuleFilter(table, rule));
  const eligible = new Uint8Array(table.loss.length);
  const first = new Int32Array(table.first.length);
  const rows: number[] = [];
  const measures = table.edges.length;
  for (let map = 0; map < table.ids.length; map++) {
    const end = table.first[map + 1];
    for (let rule = 0; rule < filters.length; rule++) {
      const filter = filters[rule];
      keepContenders(filter, map);
      const contenders = filter.rows;
      if (!isSettled(filter, measures))
        for (let index = 0; index < filter.count; index++) eligible[contenders[index]] |= 1 << rule;
      else if (filter.count > 0) {
        // Any row that is like them can stand for them all, so one that is kept anyway is best.
        let row = table.first[map];
        while (row < end && !(eligible[row] && areAlike(table, row, contenders[0], measures))) row++;
        eligible[row < end ? row : contenders[0]] |= 1 << rule;
      }
    }
    for (let row = table.first[map]; row < end; row++) if (eligible[row]) rows.push(row);
    first[map + 1] = rows.length;
  }
  // The rules have been applied, so the facts that they test can go.
  const columns = table.columns.slice(0, table.terms.length);
  const values = new Float64Array(rows.length * columns.length);
  const aimValues = new Float64Array(rows.length * measures);
  gather(table.values, table.columns.length, rows, columns.length, values);
  gather(table.aimValues, measures, rows, measures, aimValues);
  return {
    ...table,
    columns,
    sifted: rules.map(ruleKey),
    first,
    values,
    aimValues,
    misses: new Int32Array(0),
    startedBy: new Uint8Array(0),
    broken: new Uint8Array(0),
    charged: new Uint8Array(0),
    eligible: new Uint8Array(rows.map((row) => eligible[row])),
    loss: new Int32Array(rows.map((row) => table.loss[row])),
  };
}

/**
 * The contenders of some tables under a rule. They are built straight in shared memory, since a copy of a million maps'
 * contenders would be much of a run's peak.
 */
export function contendersOf(tables: Table[], rule: Step[], withAims = false): Contenders {
  const edges = (withAims && tables[0]?.edges) || [];
  const measures = edges.length;
  const facts = tables[0]?.terms ?? [];
  const width = Math.max(UNROLLED, facts.length);
  let settled = 0;
  const moments = noMoments(edges);
  // The contenders of the maps that have n of them: for each table, their rows.
  const bySize: number[][][] = [];
  tables.forEach((table, tableAt) => {
    const filter = new RuleFilter(table, rule);
    for (let map = 0; map < table.ids.length; map++) {
      keepContenders(filter, map);
      const { rows, count } = filter;
      if (count === 0) settled += FULL_LOSS;
      else if (isSettled(filter, measures)) {
        settled += table.loss[rows[0]];
        addMoments(moments, table.aimValues, rows[0]);
      } else {
        bySize[count] ??= [];
        bySize[count][tableAt] ??= [];
        for (let index = 0; index < count; index++) bySize[count][tableAt].push(rows[index]);
      }
    }
  });
  const rowsIn = (lists: number[][]) => lists.reduce((sum, rows) => sum + rows.length, 0);
  const total = rowsIn(bySize.flat());
  const terms = new Float64Array(new SharedArrayBuffer(8 * total * width));
  const aimValues = new Float64Array(new SharedArrayBuffer(8 * total * measures));
  const loss = new Int32Array(new SharedArrayBuffer(4 * total));
  const contested = bySize.reduce((sum, byTable, size) => sum + rowsIn(byTable) / size, 0);
  const first = new Int32Array(new SharedArrayBuffer(4 * (contested + 1)));
  let at = 0;
  let map = 0;
  bySize.forEach((byTable, size) => {
    byTable.forEach((rows, tableAt) => {
      gather(tables[tableAt].values, tables[tableAt].columns.length, rows, facts.length, terms, width, at);
      gather(tables[tableAt].aimValues, measures, rows, measures, aimValues, measures, at);
      for (let end = at + size; end <= at + rows.length; end += size) first[++map] = end;
      for (const row of rows) loss[at++] = tables[tableAt].loss[row];
    });
  });
  return { maps: mapsIn(tables), settled, moments, aimValues, facts, width, first, terms, loss };
}

/** Whether a term tells any two contenders apart. Where it does not, these maps say nothing about its weight. */
export function decides({ facts, width, first, terms }: Contenders, fact: string): boolean {
  const term = facts.indexOf(fact);
  for (let map = 0; map < first.length - 1; map++) {
    for (let row = first[map] + 1; row < first[map + 1]; row++) {
      if (terms[row * width + term] !== terms[first[map] * width + term]) return true;
    }
  }
  return false;
}
