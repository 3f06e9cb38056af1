import type { Dice } from "../base/dice.ts";
import type { Goal } from "../evaluate/goals.ts";
import type { Picker } from "../evaluate/judge.ts";
import type { Condition } from "../level/condition.ts";
import type { Weights } from "../level/score.ts";
import type { OpenCondition } from "../study/study.ts";
import { thresholdsOf } from "./thresholds.ts";
import type { Trial, Trials } from "./trials.ts";
import { byLoss } from "./trials.ts";
import { WeightSearch } from "./weights.ts";

const MOST_THRESHOLDS = 100;
const QUICK_THRESHOLDS = 24;
const MOST_ROUNDS = 6;

/** The rule's thresholds nearest to the goals on the same facts; where there is none, the most lenient. */
export function ruleNearGoals(rule: OpenCondition[], goals: Goal[]): Condition[] {
  return rule.map((open) => {
    const goal = goals.find(({ fact, op }) => fact === open.fact && op[0] === open.op[0]);
    return goal ? fixed(open, Math.min(open.high, Math.max(open.low, goal.value))) : lenient(open);
  });
}

const fixed = ({ fact, op }: OpenCondition, value: number): Condition => ({ fact, op, value });
const lenient = (open: OpenCondition) => fixed(open, open.op[0] === "<" ? open.high : open.low);

/** Searches a rule's open thresholds and the weights by turns. With no open threshold it searches the weights. */
export class RuleSearch {
  readonly #thresholds = new Map<string, number[]>();

  constructor(
    readonly rule: OpenCondition[],
    readonly trials: Trials,
  ) {}

  async thorough(weights: Weights, goals: Goal[], dice: Dice): Promise<Trial[]> {
    let best: Picker = { rule: ruleNearGoals(this.rule, goals), weights };
    const ends: Trial[] = [];
    if (this.rule.some(({ low, high }) => low < high)) {
      for (const rule of [best.rule, this.rule.map(lenient)]) ends.push(await this.#climb({ rule, weights }));
      best = ends.toSorted(byLoss)[0].picker;
    }
    const finalists = await (await WeightSearch.from(best, this.trials)).thorough(dice);
    if (ends.length > 0) ends.push(await this.#climb(finalists[0].picker));
    return [...finalists, ...ends].sort(byLoss);
  }

  /** One turn each, from a picker that is expected to be good already. */
  quick(start: Picker): Promise<Trial> {
    return this.#turn(start, QUICK_THRESHOLDS);
  }

  async #climb(start: Picker): Promise<Trial> {
    let best = await this.#turn(start, MOST_THRESHOLDS);
    for (let round = 1; round < MOST_ROUNDS; round++) {
      const next = await this.#turn(best.picker, MOST_THRESHOLDS);
      if (next.loss >= best.loss) break;
      best = next;
    }
    return best;
  }

  /** Scans each open condition's thresholds with all else held, and then lets the weights follow. */
  async #turn({ rule: start, weights }: Picker, most: number): Promise<Trial> {
    let rule = start;
    for (const [index, open] of this.rule.entries()) {
      if (open.low === open.high) continue;
      const key = `${index} ${most}`;
      const thresholds =
        this.#thresholds.get(key) ?? thresholdsOf(open, this.trials.valuesOf(open.fact, open.low, open.high), most);
      this.#thresholds.set(key, thresholds);
      // The present value comes first, so a threshold moves only for a gain.
      const values = [...new Set([rule[index].value, ...thresholds])];
      const pickers = values.map((value) => ({ rule: rule.with(index, fixed(open, value)), weights }));
      const losses = await this.trials.evaluate(pickers);
      rule = pickers[losses.indexOf(Math.min(...losses))].rule;
    }
    return (await WeightSearch.from({ rule, weights }, this.trials)).quick();
  }
}
