import { Dice } from "../base/dice.ts";
import type { Condition } from "../core/preset/condition.ts";
import type { Goal } from "../core/preset/goals.ts";
import type { Weights } from "../level/preset.ts";
import type { Ranking } from "../optimize/nelder-mead.ts";
import type { Score } from "../result/score.ts";
import { fixedAt, type OpenStep, ruleNearGoals } from "../study/pickers.ts";
import { mostLenient, type OpenCondition } from "../study/searched-condition.ts";
import type { Study } from "../study/study.ts";
import { isGoalsStep, type Picker } from "../tables/picker.ts";
import { byScore } from "./ranking.ts";
import { thresholdsOf } from "./thresholds.ts";
import type { Stage, Trial, TrialLog, Trials } from "./trial-log.ts";
import { WeightSearch } from "./weight-search.ts";

const MOST_THRESHOLDS = 100;
const QUICK_THRESHOLDS = 24;
const MOST_ROUNDS = 6;

const isOpen = (step: OpenStep): step is OpenCondition => !isGoalsStep(step) && step.low < step.high;

/** Searches a rule's open thresholds and the weights by turns. With no open threshold it searches the weights. */
export class RuleSearch {
  readonly #thresholds = new Map<string, number[]>();

  constructor(
    readonly rule: OpenStep[],
    readonly trials: Trials,
    readonly order = byScore,
  ) {}

  async thorough(weights: Weights, goals: Goal[], dice: Dice): Promise<Trial[]> {
    let best: Picker = { rule: ruleNearGoals(this.rule, goals), weights };
    const ends: Trial[] = [];
    if (this.rule.some(isOpen)) {
      for (const rule of [best.rule, this.rule.map((step) => fixedAt(step, mostLenient))])
        ends.push(await this.#climb({ rule, weights }));
      best = ends.toSorted(this.order)[0].picker;
    }
    const finalists = await (await WeightSearch.from(best, this.trials, this.order)).thorough(dice);
    if (ends.length > 0) ends.push(await this.#climb(finalists[0].picker));
    return [...finalists, ...ends].sort(this.order);
  }

  /** One turn each, from a picker that is expected to be good already. */
  quick(start: Picker): Promise<Trial> {
    return this.#turn(start, QUICK_THRESHOLDS);
  }

  async #climb(start: Picker): Promise<Trial> {
    let best = await this.#turn(start, MOST_THRESHOLDS);
    for (let round = 1; round < MOST_ROUNDS; round++) {
      const next = await this.#turn(best.picker, MOST_THRESHOLDS);
      if (this.order(next, best) >= 0) break;
      best = next;
    }
    return best;
  }

  /** Scans each open condition's thresholds with all else held, and then lets the weights follow. */
  async #turn({ rule: start, weights }: Picker, most: number): Promise<Trial> {
    let rule = start;
    for (const [index, open] of this.rule.entries()) {
      if (!isOpen(open)) continue;
      const key = `${index} ${most}`;
      const thresholds =
        this.#thresholds.get(key) ??
        thresholdsOf(open, this.trials.scorer.valuesOf(open.fact, open.low, open.high), most);
      this.#thresholds.set(key, thresholds);
      // The present value comes first, so a threshold moves only for a gain.
      const values = [...new Set([(rule[index] as Condition).value, ...thresholds])];
      const steps = values.map((value) => ({ fact: open.fact, op: open.op, value }));
      const pickers = steps.map((step) => ({ rule: rule.with(index, step), weights }));
      rule = (await this.trials.evaluate(pickers)).sort(this.order)[0].picker.rule;
    }
    return (await WeightSearch.from({ rule, weights }, this.trials, this.order)).quick();
  }
}

/** One bucket's search: on all its training maps, or without those of a `fold`. */
export interface SearchContext {
  study: Study;
  bucket: number;
  log: TrialLog;
  fold?: number;
}

interface RuleSearchOptions {
  /** Further weights to try under the best rule. */
  rivals?: Trial[];
  order?: Ranking<Score>;
  /** Leaves out the targets and the objective. Its trials then cannot be compared with others. */
  aimless?: boolean;
}

/** One thorough search, recorded as a stage of the run. It returns at least one trial, and the best first. */
export async function searchRule(
  { study, bucket, log, fold }: SearchContext,
  stage: Stage,
  rule: OpenStep[],
  weights: Weights,
  { rivals = [], order = byScore, aimless = false }: RuleSearchOptions = {},
): Promise<Trial[]> {
  const dice = new Dice(`${study.seed} ${stage} ${bucket} ${fold}`);
  const label = { stage, fold, aimless, comparable: fold === undefined && !aimless };
  const found = await log.search(label, async (trials) => {
    const best = await new RuleSearch(rule, trials, order).thorough(weights, study.goals, dice);
    const others = await trials.evaluate(rivals.map(({ picker }) => ({ ...picker, rule: best[0].picker.rule })));
    return [...best, ...others].sort(order);
  });
  // A budget that runs out before the first trial leaves the search's starting point.
  return found.length > 0 ? found : [await log.score({ fold }, { rule: ruleNearGoals(rule, study.goals), weights })];
}
