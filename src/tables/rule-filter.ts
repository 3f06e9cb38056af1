import { brokenCost, countedUnder } from "../core/preset/broken.ts";
import { MAX_CONDITIONS } from "../core/preset/check-roles.ts";
import { FULL_LOSS } from "../core/preset/goals.ts";
import { InputError } from "../core/runtime.ts";
import { type ConditionTest, passes, testOf } from "./condition-test.ts";
import { isGoalsStep, letsGuards, ruleKey, ruleText, type Step, withoutGoals } from "./picker.ts";
import { columnOf, type Table } from "./table.ts";

/** Applies a rule to one map of a table after another. */
export class RuleFilter {
  /** After `sift`, the first `count` entries are the eligible rows, in order. */
  rows = new Int32Array(64);
  count = 0;
  /** After `sift`, a bit for each condition that was skipped. */
  skipped = 0;
  /** The position of the step "goals", or the rule's length if it has none. */
  readonly goalsAt: number;
  /** The test of each step; undefined for the step "goals". */
  readonly #tests: (ConditionTest | undefined)[];
  readonly #columns: number[];
  /** The rule's bit in a table that has been sifted already. */
  readonly #bit: number;
  /** The column of `guards`, where rooms that guard others must be left out; otherwise -1. */
  readonly #guardsColumn: number;
  /** The bit of the rule's start, in a table that has several; otherwise 0. */
  readonly #start: number;
  /** What the step "goals" counts as broken. */
  readonly #counted: number;

  constructor(
    readonly table: Table,
    rule: Step[],
  ) {
    if (rule.length > MAX_CONDITIONS + 1)
      throw new InputError(`a rule has more than the limit of ${MAX_CONDITIONS} conditions.`);
    const unapplied = table.sifted ? [] : rule;
    this.#tests = unapplied.map((step) => (isGoalsStep(step) ? undefined : testOf(step)));
    this.#columns = unapplied.map(({ fact }) => columnOf(table, fact));
    this.#guardsColumn = table.guarding && !table.sifted && !letsGuards(rule) ? columnOf(table, "guards") : -1;
    const goals = rule.find(isGoalsStep);
    this.goalsAt = goals ? rule.indexOf(goals) : rule.length;
    this.#counted = countedUnder(withoutGoals(rule), goals?.counted ?? 0);
    this.#start = table.starts.length > 0 && !table.sifted ? 1 << table.starts.indexOf(goals?.start?.key ?? "") : 0;
    if (this.#start < 0) throw new Error(`The table lacks the start of ${ruleText(rule)}.`);
    this.#bit = table.sifted ? 1 << table.sifted.indexOf(ruleKey(rule)) : 0;
    if (this.#bit < 0) throw new Error(`The table was not sifted for ${ruleText(rule)}.`);
  }

  sift(map: number): void {
    this.begin(map);
    this.applySteps(0);
    if (this.#bit === 0) return;
    const { rows, count, table } = this;
    this.count = 0;
    for (let index = 0; index < count; index++)
      if (table.eligible[rows[index]] & this.#bit) rows[this.count++] = rows[index];
  }

  /** The row of a map that wins under these weights, or -1 if it has none. */
  pick(map: number, weights: number[]): number {
    this.sift(map);
    return this.winner(weights);
  }

  /** Takes the rule's steps from `from` up to `to`, or to its end. */
  applySteps(from: number, to = this.#tests.length): void {
    for (let step = from; step < to && this.count > 0; step++) this.apply(step);
  }

  /** Starts a map, with all its rows. */
  begin(map: number): void {
    const { first } = this.table;
    const count = first[map + 1] - first[map];
    if (count > this.rows.length) this.rows = new Int32Array(count * 2);
    const { rows } = this;
    for (let index = 0; index < count; index++) rows[index] = first[map] + index;
    this.count = count;
    this.skipped = 0;
    if (this.#guardsColumn < 0 && this.#start === 0) return;
    const { values, columns } = this.table;
    this.count = 0;
    for (let index = 0; index < count; index++) {
      const row = rows[index];
      if (this.hasStartOf(row) && (this.#guardsColumn < 0 || values[row * columns.length + this.#guardsColumn] === 0))
        rows[this.count++] = row;
    }
  }

  hasStartOf(row: number): boolean {
    return this.#start === 0 || (this.table.startedBy[row] & this.#start) !== 0;
  }

  /** Takes one step of the rule. */
  apply(step: number): void {
    const { rows, count } = this;
    const { values, columns } = this.table;
    const width = columns.length;
    const test = this.#tests[step];
    const column = this.#columns[step];
    if (!test) {
      this.keepCheapest(column);
      return;
    }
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

  /** The step "goals", whose costs are in a column. A row that misses one of the `forgiven` goals gets `refund` off. */
  keepCheapest(column: number, forgiven = 0, refund = 0): void {
    this.keepLeast(column, 1, this.#counted, forgiven, refund);
  }

  /** Keeps the rows with the least value in a column, times `sign`. */
  keepLeast(column: number, sign: number, counted = 0, forgiven = 0, refund = 0): void {
    const { rows, count } = this;
    const { values, columns, misses, broken } = this.table;
    let least = Infinity;
    this.count = 0;
    for (let index = 0; index < count; index++) {
      const row = rows[index];
      const value =
        sign * values[row * columns.length + column] +
        brokenCost(broken[row] & counted) -
        (forgiven !== 0 && misses[row] & forgiven ? refund : 0);
      if (value < least) {
        least = value;
        this.count = 0;
      }
      if (value === least) rows[this.count++] = row;
    }
  }

  /** The least loss among the rows that are left. */
  leastLoss(): number {
    let least = FULL_LOSS;
    for (let index = 0; index < this.count; index++) least = Math.min(least, this.table.loss[this.rows[index]]);
    return least;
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
