import { type Condition, passes, type Test, testOf } from "../level/condition.ts";
import { columnOf, type Table } from "./table.ts";

/** Applies a rule to one map of a table after another. */
export class Sieve {
  /** After `sift`, the first `count` entries are the eligible rows, in order. */
  rows = new Int32Array(64);
  count = 0;
  /** After `sift`, a bit for each condition that was skipped. */
  skipped = 0;
  readonly #tests: Test[];
  readonly #columns: number[];

  constructor(
    readonly table: Table,
    rule: Condition[],
  ) {
    const unapplied = table.sifted ? [] : rule;
    this.#tests = unapplied.map(testOf);
    this.#columns = unapplied.map(({ fact }) => columnOf(table, fact));
  }

  sift(map: number): void {
    this.begin(map);
    for (let step = 0; step < this.#tests.length && this.count > 0; step++) this.apply(step);
  }

  /** Takes all of a map's candidates. */
  begin(map: number): void {
    const { first } = this.table;
    const count = first[map + 1] - first[map];
    if (count > this.rows.length) this.rows = new Int32Array(count * 2);
    const { rows } = this;
    for (let index = 0; index < count; index++) rows[index] = first[map] + index;
    this.count = count;
    this.skipped = 0;
  }

  /** Takes one step of the rule. */
  apply(step: number): void {
    const { rows, count } = this;
    const { values, columns } = this.table;
    const width = columns.length;
    const test = this.#tests[step];
    const column = this.#columns[step];
    const head = rows[0];
    let passed = 0;
    // Every row is written down, and stays only if it passes.
    for (let index = 0; index < count; index++) {
      const row = rows[index];
      rows[passed] = row;
      passed += passes(values[row * width + column], test);
    }
    if (passed > 0) this.count = passed;
    else {
      rows[0] = head;
      this.skipped |= 1 << step;
    }
  }

  score(row: number, weights: number[]): number {
    const { values, columns } = this.table;
    const at = row * columns.length;
    let score = 0;
    for (let term = 0; term < weights.length; term++) score += values[at + term] * weights[term];
    return score;
  }

  /** The row that wins among those that are left, or -1. */
  winner(weights: number[]): number {
    const { rows, count } = this;
    if (count === 1) return rows[0];
    let best = -1;
    let top = -Infinity;
    for (let index = 0; index < count; index++) {
      const score = this.score(rows[index], weights);
      if (score > top) {
        top = score;
        best = rows[index];
      }
    }
    return best;
  }
}
