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
    const { first, values, columns } = this.table;
    const width = columns.length;
    let count = first[map + 1] - first[map];
    if (count > this.rows.length) this.rows = new Int32Array(count * 2);
    const { rows } = this;
    for (let index = 0; index < count; index++) rows[index] = first[map] + index;
    let skipped = 0;
    for (let step = 0; step < this.#tests.length && count > 0; step++) {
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
      if (passed > 0) count = passed;
      else {
        rows[0] = head;
        skipped |= 1 << step;
      }
    }
    this.count = count;
    this.skipped = skipped;
  }
}
