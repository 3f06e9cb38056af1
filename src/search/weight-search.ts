import type { Dice } from "../base/dice.ts";
import type { Weights } from "../level/preset.ts";
import { NelderMead, type Ranking } from "../optimize/nelder-mead.ts";
import { normalise, randomWeights, roundedWeights, simplexAround, weightsAt } from "../optimize/weight-space.ts";
import type { Score } from "../result/score.ts";
import { sum } from "../stats/averages.ts";
import type { Picker } from "../tables/picker.ts";
import { byScore } from "./ranking.ts";
import type { Trial, Trials } from "./trial-log.ts";

const SCATTERED_PER_TERM = 20;
const RESTARTS = 5;
/** How far a first simplex reaches toward the corners: wide for a restart, narrow for the last look around the best. */
const WIDE = 0.5;
const NARROW = 0.1;

/** Searches the weights under one rule. Proposals have three decimals, as a preset does, and none is scored twice. */
export class WeightSearch {
  readonly #known = new Map<string, Trial>();

  private constructor(
    readonly start: Picker,
    /** The terms that are searched. One that decides nothing on these maps keeps its weight, rather than wander. */
    readonly free: string[],
    readonly trials: Trials,
    readonly order: Ranking<Score>,
  ) {}

  static async from(start: Picker, trials: Trials, order = byScore): Promise<WeightSearch> {
    const terms = Object.keys(start.weights);
    const deciding = await trials.scorer.decidingTerms(terms, start.rule);
    return new WeightSearch(start, deciding.length === 1 ? terms : deciding, trials, order);
  }

  /** Descends from the start, and from the best of some scattered weights. Returns the start and each descent's best, best first. */
  async thorough(dice: Dice): Promise<Trial[]> {
    if (this.free.length === 0) return [await this.quick()];
    const scattered = Array.from({ length: SCATTERED_PER_TERM * this.free.length }, () =>
      this.#complete(randomWeights(this.free.length, dice.next)),
    );
    const [start, ...others] = await this.#evaluate([this.start.weights, ...scattered]);
    const seeds = [start, ...others.sort(this.order).slice(0, RESTARTS)];
    const ends = await this.#descend(seeds, WIDE, 0);
    const polished = await this.#descend([ends.toSorted(this.order)[0]], NARROW, seeds.length);
    return [start, ...ends, ...polished].sort(this.order);
  }

  /** One descent, from a start that is expected to be good already. */
  async quick(): Promise<Trial> {
    const start = await this.#evaluate([this.start.weights]);
    return (this.free.length === 0 ? start : await this.#descend(start, WIDE, 0))[0];
  }

  /** The best trial that Nelder–Mead finds from each seed. The descents move in step, so that a round is one batch of work. */
  async #descend(seeds: Trial[], reach: number, firstRestart: number): Promise<Trial[]> {
    const best = [...seeds];
    const descents = seeds.map(({ picker }) => this.#simplexAt(picker.weights, reach));
    for (;;) {
      const asked = descents.flatMap((descent, seed) => descent.ask().map((position) => ({ position, seed })));
      if (asked.length === 0) return best;
      const proposals = asked.map(({ position }) => this.#complete(weightsAt(position)));
      const restarts = asked.map(({ seed }) => firstRestart + seed);
      const trials = await this.#evaluate(proposals, restarts);
      for (const [at, { seed }] of asked.entries()) if (this.order(trials[at], best[seed]) < 0) best[seed] = trials[at];
      for (const descent of descents) descent.tell(trials.splice(0, descent.ask().length));
    }
  }

  #simplexAt(weights: Weights, reach: number): NelderMead<Score> {
    const shares = normalise(this.free.map((term) => weights[term]));
    return new NelderMead(simplexAround(shares, reach), { width: 0.005, evaluations: 40 * shares.length }, this.order);
  }

  /** All the weights, given the shares of the searched ones. */
  #complete(shares: number[]): Weights {
    const weights = { ...this.start.weights };
    const searched = Math.max(0.1, sum(this.free.map((term) => weights[term])));
    for (const [at, term] of this.free.entries()) weights[term] = searched * shares[at];
    return roundedWeights(weights);
  }

  async #evaluate(proposals: Weights[], restarts?: number[]): Promise<Trial[]> {
    const keys = proposals.map((weights) => String(Object.values(weights)));
    const unseen = [...keys.keys()].filter((at) => !this.#known.has(keys[at]) && keys.indexOf(keys[at]) === at);
    const trials = await this.trials.evaluate(
      unseen.map((at) => ({ rule: this.start.rule, weights: proposals[at] })),
      restarts && unseen.map((at) => restarts[at]),
    );
    for (const [index, at] of unseen.entries()) this.#known.set(keys[at], trials[index]);
    return keys.map((key) => this.#known.get(key) as Trial);
  }
}
