import { slices } from "../base/flow.ts";
import type { Contest } from "../evaluate/contest.ts";
import { decides } from "../evaluate/contest.ts";
import type { Totals } from "../evaluate/judge.ts";
import type { Picker, Step } from "../evaluate/picker.ts";
import { ruleKey } from "../evaluate/picker.ts";
import { scoreWeights } from "../evaluate/score-contest.ts";
import { meanLoss, sum } from "../evaluate/statistics.ts";
import type { MapSet } from "../evaluate/table.ts";
import { columnOf } from "../evaluate/table.ts";
import type { Pool } from "../execute/pool.ts";

/** Below this many rows scored, passing a task to a thread and back takes longer than the scoring. */
const ROWS_WORTH_A_TASK = 250_000;

const rowsIn = (proposals: unknown[], over: { loss: Int32Array }[]) =>
  proposals.length * sum(over.map(({ loss }) => loss.length));

/** Answers questions about one set of maps, on the threads. */
export class Scorer {
  /** The maps narrowed to the latest rule that was asked for, which scores weights many times faster. */
  #narrowed: { rule: string; contests: Promise<Contest[]> } | undefined;

  constructor(
    readonly maps: MapSet,
    readonly pool: Pool,
    /** Whether the tables' measures are summed too. */
    readonly isMeasured = false,
  ) {}

  /** The loss of each picker, from 0 to 1. */
  async losses(pickers: Picker[]): Promise<number[]> {
    return (await this.totals(pickers)).map(meanLoss);
  }

  /** For each picker, by source. */
  async totals(pickers: Picker[]): Promise<Totals[][]> {
    const { maps, pool, isMeasured } = this;
    const rule = ruleKey(pickers[0].rule);
    if (
      pickers.some((picker) => picker.rule !== pickers[0].rule && ruleKey(picker.rule) !== rule) ||
      (pickers.length === 1 && rule !== this.#narrowed?.rule)
    )
      return this.#spread(pickers, maps.flat(), (proposals) =>
        pool.run("scorePickers", { maps, proposals, isMeasured }),
      );
    const contests = await this.#narrow(pickers[0].rule);
    const weights = pickers.map((picker) => picker.weights);
    if (rowsIn(weights, contests) < 2 * ROWS_WORTH_A_TASK) return scoreWeights({ contests, proposals: weights });
    return this.#spread(weights, contests, (proposals) => pool.run("scoreWeights", { contests, proposals }));
  }

  /** Those of the terms whose weight can change a pick that matters, under this rule. */
  async decidingTerms(terms: string[], rule: Step[]): Promise<string[]> {
    const contests = await this.#narrow(rule);
    return terms.filter((fact) => contests.some((contest) => decides(contest, fact)));
  }

  /** The finite values from `low` to `high` that a fact has in some candidate, in rising order. */
  valuesOf(fact: string, low: number, high: number): number[] {
    const seen = new Set<number>();
    for (const table of this.maps.flat()) {
      const { values, columns } = table;
      for (let at = columnOf(table, fact); at < values.length; at += columns.length) {
        if (values[at] >= low && values[at] <= high && Number.isFinite(values[at])) seen.add(values[at]);
      }
    }
    return [...seen].sort((a, b) => a - b);
  }

  #narrow(conditions: Step[]): Promise<Contest[]> {
    const rule = ruleKey(conditions);
    if (this.#narrowed?.rule !== rule)
      this.#narrowed = {
        rule,
        contests: this.pool.run("narrow", { maps: this.maps, rule: conditions, isMeasured: this.isMeasured }),
      };
    return this.#narrowed.contests;
  }

  async #spread<T>(proposals: T[], over: { loss: Int32Array }[], score: (some: T[]) => Promise<Totals[][]>) {
    const rows = rowsIn(proposals, over);
    const tasks = Math.max(1, Math.min(this.pool.size, Math.floor(rows / ROWS_WORTH_A_TASK)));
    return (await Promise.all([...slices(proposals, Math.ceil(proposals.length / tasks))].map(score))).flat();
  }
}
