import { slices } from "../base/collections.ts";
import type { Pool } from "../execute/pool.ts";
import { sum } from "../stats/averages.ts";
import { type Contenders, decides } from "../tables/contenders.ts";
import { type Picker, ruleKey, type Step } from "../tables/picker.ts";
import { meanLoss, type Totals } from "../tables/picks.ts";
import { scoreWeights } from "../tables/score-contenders.ts";
import { columnOf, type MapSet } from "../tables/table.ts";

/** Below this many rows scored, passing a task to a thread and back takes longer than the scoring. */
const ROWS_WORTH_A_TASK = 250_000;

const rowsIn = (proposals: unknown[], over: { loss: Int32Array }[]) =>
  proposals.length * sum(over.map(({ loss }) => loss.length));

/** Scores pickers on one set of tables, in the threads if there is enough to score. */
export class Scorer {
  /** The maps narrowed to the latest rule that was asked for, which scores weights many times faster. */
  #narrowed: { key: string; bySource: Promise<Contenders[]> } | undefined;

  constructor(
    readonly maps: MapSet,
    readonly pool: Pool,
    /** Whether the values of the targets and the objective are summed too. */
    readonly withAims = false,
  ) {}

  /** The loss of each picker, from 0 to 1. */
  async losses(pickers: Picker[]): Promise<number[]> {
    return (await this.totals(pickers)).map(meanLoss);
  }

  /** The sums for each picker, by source. */
  async totals(pickers: Picker[]): Promise<Totals[][]> {
    const { maps, pool, withAims } = this;
    const [{ rule }] = pickers;
    const key = ruleKey(rule);
    const shareRule = pickers.every((picker) => picker.rule === rule || ruleKey(picker.rule) === key);
    if (!shareRule || (pickers.length === 1 && key !== this.#narrowed?.key))
      return this.#spread(pickers, maps.flat(), (proposals) =>
        pool.run("scorePickers", { maps, pickers: proposals, withAims }),
      );
    const bySource = await this.#narrow(rule);
    const weights = pickers.map((picker) => picker.weights);
    if (rowsIn(weights, bySource) < 2 * ROWS_WORTH_A_TASK) return scoreWeights({ bySource, proposals: weights });
    return this.#spread(weights, bySource, (proposals) => pool.run("scoreWeights", { bySource, proposals }));
  }

  /** The terms whose weight can change the loss or an aim under this rule. */
  async decidingTerms(terms: string[], rule: Step[]): Promise<string[]> {
    const bySource = await this.#narrow(rule);
    return terms.filter((fact) => bySource.some((contenders) => decides(contenders, fact)));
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

  #narrow(rule: Step[]): Promise<Contenders[]> {
    const { maps, pool, withAims } = this;
    const key = ruleKey(rule);
    if (this.#narrowed?.key !== key)
      this.#narrowed = { key, bySource: pool.run("findContenders", { maps, rule, withAims }) };
    return this.#narrowed.bySource;
  }

  async #spread<T>(proposals: T[], over: { loss: Int32Array }[], score: (some: T[]) => Promise<Totals[][]>) {
    const rows = rowsIn(proposals, over);
    const tasks = Math.max(1, Math.min(this.pool.size, Math.floor(rows / ROWS_WORTH_A_TASK)));
    return (await Promise.all([...slices(proposals, Math.ceil(proposals.length / tasks))].map(score))).flat();
  }
}
