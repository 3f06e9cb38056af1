import { type Condition, holds } from "../level/condition.ts";
import { type Term, termColumn } from "../level/score.ts";
import type { Survey } from "../level/survey.ts";
import { type Goal, lossOf } from "./goals.ts";

/** What to keep of each candidate. */
export interface TableSpec {
  special: string[];
  terms: Term[];
  /** The facts that a rule may test or a report may chart. */
  facts: string[];
  goals: Goal[];
}

/**
 * The candidates of some maps, a row each, in memory that all threads share.
 * A map that is unusable, or whose start reaches nothing, has no rows.
 */
export interface Table {
  /** The fact in each column of `values`: first the score's terms, signed, then the other facts. */
  columns: string[];
  termCount: number;
  unusable: number;
  /** By map: which one it is, and the hash that twins share (empty for generated maps). */
  ids: Float64Array;
  keys: Float64Array;
  /** The rows of map m run from `first[m]` up to `first[m + 1]`. */
  first: Int32Array;
  values: Float64Array;
  misses: Int32Array;
  loss: Int32Array;
}

export const mapsIn = (tables: Table[]): number => tables.reduce((sum, table) => sum + table.ids.length, 0);
export const usableIn = (tables: Table[]): number => tables.reduce((sum, t) => sum + t.ids.length - t.unusable, 0);

/** A term that is its fact unchanged also serves conditions on that fact; a penalty or a scaled value does not. */
const columnName = ({ fact, sign }: Term) => (sign > 0 && !fact.includes(".") ? fact : `term:${fact}`);

export class TableBuilder {
  readonly #spec: TableSpec;
  readonly #facts: string[];
  readonly #columns: string[];
  readonly #ids: number[] = [];
  readonly #keys: number[] = [];
  readonly #first = [0];
  readonly #misses: number[] = [];
  #values = new Float64Array(4096);
  #unusable = 0;

  constructor(spec: TableSpec) {
    const terms = spec.terms.map(columnName);
    this.#spec = spec;
    this.#facts = [...new Set(spec.facts)].filter((fact) => !terms.includes(fact));
    this.#columns = [...terms, ...this.#facts];
  }

  /** Adds a map; an undefined one is unusable. */
  add(id: number, key: number | undefined, map: Survey | undefined): void {
    if (map) this.#addRows(map);
    else this.#unusable++;
    this.#ids.push(id);
    if (key !== undefined) this.#keys.push(key);
    this.#first.push(this.#misses.length);
  }

  #addRows(map: Survey): void {
    const { terms, goals } = this.#spec;
    const { candidates } = map;
    const misses = this.#misses;
    const width = this.#columns.length;
    const top = misses.length;
    const needed = (top + candidates.length) * width;
    if (needed > this.#values.length) {
      const larger = new Float64Array(needed * 2);
      larger.set(this.#values);
      this.#values = larger;
    }
    const values = this.#values;
    for (let column = 0; column < width; column++) {
      const term = column < terms.length ? terms[column] : undefined;
      const byRoom = term ? termColumn(map, term) : map.fact(this.#facts[column - terms.length]);
      const sign = term ? term.sign : 1;
      for (let row = 0; row < candidates.length; row++)
        values[(top + row) * width + column] = sign * byRoom[candidates[row]];
    }
    for (let row = 0; row < candidates.length; row++) misses.push(0);
    for (let goal = 0; goal < goals.length; goal++) {
      const byRoom = map.fact(goals[goal].fact);
      for (let row = 0; row < candidates.length; row++) {
        if (!holds(byRoom[candidates[row]], goals[goal])) misses[top + row] |= 1 << goal;
      }
    }
  }

  /** The table in this thread's own memory; see `share`. */
  build(): Table {
    const { terms, goals } = this.#spec;
    const misses = new Int32Array(this.#misses);
    return {
      columns: this.#columns,
      termCount: terms.length,
      unusable: this.#unusable,
      ids: new Float64Array(this.#ids),
      keys: new Float64Array(this.#keys),
      first: new Int32Array(this.#first),
      values: this.#values.subarray(0, misses.length * this.#columns.length),
      misses,
      loss: misses.map((missed) => lossOf(missed, goals)),
    };
  }
}

/** Copies a record's typed arrays into one shared buffer, so that passing it between threads copies nothing. */
export function share<T extends object>(record: T): T {
  const arrays = Object.entries(record).filter(([, value]) => ArrayBuffer.isView(value));
  const padded = (array: Float64Array | Int32Array) => Math.ceil(array.byteLength / 8) * 8;
  const buffer = new SharedArrayBuffer(arrays.reduce((sum, [, array]) => sum + padded(array), 0));
  let offset = 0;
  const copies = arrays.map(([name, array]) => {
    const copy = new array.constructor(buffer, offset, array.length);
    copy.set(array);
    offset += padded(array);
    return [name, copy];
  });
  return { ...record, ...Object.fromEntries(copies) };
}

export function columnOf(table: Table, fact: string): number {
  const column = table.columns.indexOf(fact);
  if (column < 0) throw new Error(`The table has no column for ${fact}.`);
  return column;
}

/** Applies a rule to one map of a table after another. */
export class Sieve {
  /** After `sift`, the first `count` entries are the eligible rows, in order. */
  rows = new Int32Array(64);
  count = 0;
  /** After `sift`, a bit for each condition that was skipped. */
  skipped = 0;
  readonly #columns: number[];

  constructor(
    readonly table: Table,
    readonly rule: Condition[],
  ) {
    this.#columns = rule.map(({ fact }) => columnOf(table, fact));
  }

  sift(map: number): void {
    const { first, values, columns } = this.table;
    const width = columns.length;
    let count = first[map + 1] - first[map];
    if (count > this.rows.length) this.rows = new Int32Array(count * 2);
    const { rows, rule } = this;
    for (let index = 0; index < count; index++) rows[index] = first[map] + index;
    let skipped = 0;
    for (let step = 0; step < rule.length && count > 0; step++) {
      const column = this.#columns[step];
      let passed = 0;
      for (let index = 0; index < count; index++) {
        if (holds(values[rows[index] * width + column], rule[step])) rows[passed++] = rows[index];
      }
      if (passed > 0) count = passed;
      else skipped |= 1 << step;
    }
    this.count = count;
    this.skipped = skipped;
  }
}

/** Joins tables that have the same columns. */
export function joinTables(tables: Table[]): Table {
  function join<Column extends Float64Array | Int32Array>(of: (table: Table) => Column): Column {
    const parts = tables.map(of);
    const Kind = parts[0].constructor as new (length: number) => Column;
    const joined = new Kind(parts.reduce((sum, part) => sum + part.length, 0));
    let at = 0;
    for (const part of parts) {
      joined.set(part, at);
      at += part.length;
    }
    return joined;
  }
  const first = new Int32Array(mapsIn(tables) + 1);
  let map = 0;
  for (const table of tables) {
    const rowsBefore = first[map];
    for (let own = 1; own < table.first.length; own++) first[++map] = rowsBefore + table.first[own];
  }
  return share({
    ...tables[0],
    unusable: mapsIn(tables) - usableIn(tables),
    ids: join((table) => table.ids),
    keys: join((table) => table.keys),
    first,
    values: join((table) => table.values),
    misses: join((table) => table.misses),
    loss: join((table) => table.loss),
  });
}
