import type { Dice } from "../base/dice.ts";
import type { Goal } from "../evaluate/goals.ts";
import type { Picker } from "../evaluate/judge.ts";
import type { Pool } from "../execute/pool.ts";
import type { Condition } from "../level/condition.ts";
import type { Sample } from "../maps/sampler.ts";
import { pickerScore, weightScore } from "../maps/scorer.ts";
import type { OpenCondition } from "../study/study.ts";
import { stepsOf } from "./thresholds.ts";
import type { Evaluate, Trial } from "./trials.ts";
import { byLoss, WeightSearch } from "./weights.ts";

const MOST_STEPS = 100;
const QUICK_STEPS = 24;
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
  readonly #steps = new Map<string, number[]>();

  constructor(
    readonly rule: OpenCondition[],
    readonly sample: Sample,
    readonly pool: Pool,
    readonly evaluate: Evaluate,
  ) {}

  async thorough(weights: number[], goals: Goal[], dice: Dice): Promise<Trial[]> {
    let best: Picker = { rule: ruleNearGoals(this.rule, goals), weights };
    const ends: Trial[] = [];
    if (this.rule.some(({ low, high }) => low < high)) {
      for (const rule of [best.rule, this.rule.map(lenient)]) ends.push(await this.#climb({ rule, weights }));
      best = ends.toSorted(byLoss)[0].picker;
    }
    const finalists = await (await this.#weights(best)).thorough(dice);
    if (ends.length > 0) ends.push(await this.#climb(finalists[0].picker));
    return [...finalists, ...ends].sort(byLoss);
  }

  /** One turn each, from a picker that is expected to be good already. */
  quick(start: Picker): Promise<Trial> {
    return this.#turn(start, QUICK_STEPS);
  }

  async #climb(start: Picker): Promise<Trial> {
    let best = await this.#turn(start, MOST_STEPS);
    for (let round = 1; round < MOST_ROUNDS; round++) {
      const next = await this.#turn(best.picker, MOST_STEPS);
      if (next.loss >= best.loss) break;
      best = next;
    }
    return best;
  }

  /** Scans each threshold's steps with all else held, and then lets the weights follow. */
  async #turn({ rule: start, weights }: Picker, mostSteps: number): Promise<Trial> {
    let rule = start;
    for (const [index, open] of this.rule.entries()) {
      if (open.low === open.high) continue;
      const key = `${index} ${mostSteps}`;
      const steps = this.#steps.get(key) ?? stepsOf(open, this.sample, mostSteps);
      this.#steps.set(key, steps);
      // The present value comes first, so a threshold moves only for a gain.
      const values = [...new Set([rule[index].value, ...steps])];
      const pickers = values.map((value) => ({ rule: rule.with(index, fixed(open, value)), weights }));
      const losses = await this.evaluate(pickers, pickerScore(this.sample, this.pool));
      rule = pickers[losses.indexOf(Math.min(...losses))].rule;
    }
    return (await this.#weights({ rule, weights })).quick();
  }

  async #weights({ rule, weights }: Picker): Promise<WeightSearch> {
    return new WeightSearch(weights, await weightScore(this.sample, rule, this.pool), this.evaluate);
  }
}
