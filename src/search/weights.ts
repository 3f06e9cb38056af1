import type { Dice } from "../base/dice.ts";
import { sum } from "../evaluate/statistics.ts";
import type { WeightScore } from "../maps/scorer.ts";
import { NelderMead } from "../optimize/nelder-mead.ts";
import { normalise, randomWeights, simplexAround, toThousandths, weightsAt } from "../optimize/weight-space.ts";
import type { Evaluate, Trial } from "./trials.ts";

const SCATTERED_PER_TERM = 20;
const RESTARTS = 5;
/** How far a first simplex reaches toward the corners: wide for a restart, narrow for the last look around the best. */
const WIDE = 0.5;
const NARROW = 0.1;

export const byLoss = (a: Trial, b: Trial): number => a.loss - b.loss;

/** Searches the weights under one rule. Proposals have three decimals, as a preset does, and none is scored twice. */
export class WeightSearch {
  readonly #known = new Map<string, number>();
  /** The terms that are searched. One that decides nothing on these maps keeps its weight, rather than drift. */
  readonly #free: number[];

  constructor(
    readonly start: number[],
    readonly scoring: WeightScore,
    readonly evaluate: Evaluate,
  ) {
    const deciding = [...start.keys()].filter(scoring.matters);
    this.#free = deciding.length > 1 ? deciding : [...start.keys()];
  }

  /** All the weights, given the shares of the searched ones. */
  #complete(shares: number[]): number[] {
    const room = Math.max(0.1, sum(this.#free.map((term) => this.start[term])));
    const weights = [...this.start];
    for (const [at, term] of this.#free.entries()) weights[term] = room * shares[at];
    return toThousandths(weights);
  }

  /** From the start, and from the best of some scattered weights. Returns the start and each restart's best, best first. */
  async thorough(dice: Dice): Promise<Trial[]> {
    const scattered = Array.from({ length: SCATTERED_PER_TERM * this.#free.length }, () =>
      this.#complete(randomWeights(this.#free.length, dice.next)),
    );
    const [own, ...others] = await this.#try([this.start, ...scattered]);
    const seeds = [own, ...others.sort(byLoss).slice(0, RESTARTS)];
    const ends = await this.#descend(seeds, WIDE, 0);
    const polished = await this.#descend([ends.toSorted(byLoss)[0]], NARROW, seeds.length);
    return [own, ...ends, ...polished].sort(byLoss);
  }

  /** One descent, from a start that is expected to be good already. */
  async quick(): Promise<Trial> {
    return (await this.#descend(await this.#try([this.start]), WIDE, 0))[0];
  }

  /** The simplexes move in step, so that each round is one batch for the threads. */
  async #descend(seeds: Trial[], reach: number, firstRestart: number): Promise<Trial[]> {
    const best = [...seeds];
    const searches = seeds.map(({ picker: { weights } }) => {
      const shares = normalise(this.#free.map((term) => weights[term]));
      return new NelderMead(simplexAround(shares, reach), { width: 0.005, evaluations: 40 * shares.length });
    });
    for (let asked = searches.map((s) => s.ask()); asked.flat().length > 0; asked = searches.map((s) => s.ask())) {
      const restarts = asked.flatMap((points, index) => points.map(() => firstRestart + index));
      const trials = await this.#try(
        asked.flat().map((point) => this.#complete(weightsAt(point))),
        restarts,
      );
      searches.forEach((search, index) => {
        const own = trials.splice(0, asked[index].length);
        search.tell(own.map(({ loss }) => loss));
        for (const trial of own) if (trial.loss < best[index].loss) best[index] = trial;
      });
    }
    return best;
  }

  async #try(proposals: number[][], restarts?: number[]): Promise<Trial[]> {
    const pickers = proposals.map((weights) => ({ rule: this.scoring.rule, weights }));
    const keys = proposals.map(String);
    const unseen = [...keys.keys()].filter((at) => !this.#known.has(keys[at]) && keys.indexOf(keys[at]) === at);
    const losses = await this.evaluate(
      unseen.map((at) => pickers[at]),
      this.scoring.score,
      restarts && unseen.map((at) => restarts[at]),
    );
    for (const [index, at] of unseen.entries()) this.#known.set(keys[at], losses[index]);
    return pickers.map((picker, at) => ({ picker, loss: this.#known.get(keys[at]) as number }));
  }
}
