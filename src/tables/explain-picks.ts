import { SPECIAL_FINAL } from "../core/preset/broken.ts";
import type { Condition } from "../core/preset/condition.ts";
import { costOf, FULL_LOSS, type Goal } from "../core/preset/goals.ts";
import { bucketIndex } from "../core/preset/parsed-preset.ts";
import { goalKey } from "../level/goal-words.ts";
import { lossOf } from "./loss.ts";
import { isGoalsStep, letsGuards, type Picker, type PickersBySize } from "./picker.ts";
import { conditionOf } from "./roles-column.ts";
import { RuleFilter } from "./rule-filter.ts";
import { columnOf, type Table, weightsInOrder } from "./table.ts";

/** Why each pick came out as it did, map by map. */
export type Reasons = ReturnType<typeof blankReasons>;

function blankReasons(maps: number, steps: number, goals: Goal[]) {
  const fullLosses = () => new Int32Array(maps).fill(FULL_LOSS);
  return {
    /** A bit for each goal that no candidate meets. */
    absent: new Int32Array(maps),
    /** The least loss among all the table's rooms, with those that guard others. */
    best: fullLosses(),
    /** The least loss among the rule's candidates, and then among those left after each step of the rule. */
    least: Array.from({ length: steps + 1 }, fullLosses),
    /** For each step, the nearest that a room which reaches it comes to meeting it. */
    nearest: Array.from({ length: steps }, () => new Float64Array(maps)),
    /** 1 where several rooms are eligible, and all score alike. */
    alike: new Uint8Array(maps),
    /** For each goal, the loss if it were dropped. */
    without: goals.map(fullLosses),
    /** For each goal, the strictest threshold that would turn this bad map into a good one; NaN if none would. */
    needed: goals.map(() => new Float64Array(maps).fill(Number.NaN)),
  };
}

/** Scores this close leave the pick to the order of the rooms, or to very little more. */
const ALIKE = 0.02;

/** -1 where more is better, so that the best value is the least. */
export const signOf = ({ op }: Condition) => (op[0] === "<" ? 1 : -1);

/** Follows the rule step by step on every map. `goals` are those that the table was made with. */
export function explain(table: Table, pickers: PickersBySize, goals: Goal[]): Reasons {
  const maps = table.ids.length;
  const steps = Math.max(...pickers.map(({ rule }) => rule.length));
  const reasons = blankReasons(maps, steps, goals);
  const explainers = pickers.map((picker) => new Explainer(table, picker, goals, reasons));
  for (let map = 0; map < maps; map++) {
    if (table.first[map + 1] > table.first[map]) explainers[bucketIndex(pickers, table.rooms[map])].add(map);
  }
  return reasons;
}

class Explainer {
  readonly #filter: RuleFilter;
  readonly #weights: number[];
  readonly #columns: number[];
  /** The position of the rule's condition on special rooms, or -1. */
  readonly #specialAt: number;
  /** By goal: its fact's column, or -1, and what the step "goals" charges for missing it, and whether it alone lets a room guard others. */
  readonly #goals: { column: number; refund: number; sign: number; allowsGuards: boolean }[];

  constructor(
    readonly table: Table,
    readonly picker: Picker,
    readonly goals: Goal[],
    readonly reasons: Reasons,
  ) {
    const { rule, weights } = picker;
    this.#filter = new RuleFilter(table, rule);
    this.#weights = weightsInOrder(table.terms, weights);
    this.#columns = rule.map(({ fact }) => columnOf(table, fact));
    this.#specialAt = rule.findIndex(({ fact }) => fact === "special");
    this.#goals = goals.map((goal) => {
      const enforced = rule.find(isGoalsStep)?.goals.find((other) => goalKey(other) === goalKey(goal));
      const condition = conditionOf(goal);
      const column = condition.op === "==" ? -1 : table.columns.indexOf(condition.fact);
      const without = rule.map((step) =>
        isGoalsStep(step) ? { ...step, goals: step.goals.filter((other) => other !== enforced) } : step,
      );
      const allowsGuards = letsGuards(rule) && !letsGuards(without);
      return { column, refund: enforced ? costOf(enforced) : 0, sign: signOf(condition), allowsGuards };
    });
  }

  add(map: number): void {
    const { table, reasons } = this;
    const { misses, loss } = table;
    const final = this.#followRule(map);
    if (final < 0) return;
    for (let goal = 0; goal < this.#goals.length; goal++) {
      const { column, refund, allowsGuards } = this.#goals[goal];
      const bit = 1 << goal;
      // Where every goal is enforced a good map stays good, whichever is dropped, unless its final room needs that goal to guard others.
      const repick = refund > 0 && (loss[final] > 0 || allowsGuards || this.#goals.some((other) => other.refund === 0));
      const picked = repick ? this.#pickForgiving(map, goal, false) : final;
      reasons.without[goal][map] = lossOf(misses[picked] & ~bit, table.charged[picked], this.goals);
      if (loss[final] === 0 || column < 0) continue;
      const row = refund > 0 ? this.#pickForgiving(map, goal, true) : final;
      if (misses[row] === bit && table.charged[row] === 0)
        reasons.needed[goal][map] = table.values[row * table.columns.length + column];
    }
  }

  /** Notes what each step of the rule does to a map, and returns the final room's row, or -1. */
  #followRule(map: number): number {
    const { table, reasons } = this;
    const { rule } = this.picker;
    const filter = this.#filter;
    const width = table.columns.length;
    filter.begin(map);
    let absent = -1;
    for (let row = table.first[map]; row < table.first[map + 1]; row++) {
      if (!filter.hasStartOf(row)) continue;
      absent &= table.misses[row];
      reasons.best[map] = Math.min(reasons.best[map], this.#lossButSpecial(row));
    }
    reasons.absent[map] = absent;
    if (filter.count === 0) return -1;
    reasons.least[0][map] = this.#leastLoss(0);
    for (let step = 0; step < rule.length; step++) {
      const current = rule[step];
      const sign = isGoalsStep(current) ? 1 : signOf(current);
      let best = Infinity;
      for (let index = 0; index < filter.count; index++)
        best = Math.min(best, sign * table.values[filter.rows[index] * width + this.#columns[step]]);
      reasons.nearest[step][map] = sign * best;
      filter.apply(step);
      reasons.least[step + 1][map] = this.#leastLoss(step + 1);
    }
    const final = filter.winner(this.#weights);
    const top = filter.score(final, this.#weights);
    let alike = filter.count > 1;
    for (let index = 0; index < filter.count && alike; index++)
      alike = top - filter.score(filter.rows[index], this.#weights) < ALIKE;
    reasons.alike[map] = +alike;
    return final;
  }

  /** A special room is bad only because the rule says so, and so that step is to blame, not the generator. */
  #lossButSpecial(row: number): number {
    const { charged, misses, loss } = this.table;
    return charged[row] === SPECIAL_FINAL ? lossOf(misses[row], 0, this.goals) : loss[row];
  }

  /** The least loss among the rows that are left after so many steps. */
  #leastLoss(steps: number): number {
    const filter = this.#filter;
    if (this.#specialAt >= 0 && steps > this.#specialAt) return filter.leastLoss();
    let least = FULL_LOSS;
    for (let index = 0; index < filter.count; index++)
      least = Math.min(least, this.#lossButSpecial(filter.rows[index]));
    return least;
  }

  /** The pick if a goal were dropped or, with `loosened`, eased just enough for one of the rooms. */
  #pickForgiving(map: number, goal: number, loosened: boolean): number {
    const filter = this.#filter;
    const { column, refund, sign, allowsGuards } = this.#goals[goal];
    filter.begin(map);
    if (allowsGuards && !loosened) filter.keepLeast(columnOf(this.table, "guards"), 1);
    filter.applySteps(0, filter.goalsAt);
    filter.keepCheapest(this.#columns[filter.goalsAt], 1 << goal, refund);
    if (loosened) filter.keepLeast(column, sign);
    filter.applySteps(filter.goalsAt + 1);
    return filter.winner(this.#weights);
  }
}
