import type { Picker, Step } from "../evaluate/picker.ts";
import { isGoalsStep } from "../evaluate/picker.ts";
import { Scorer } from "../maps/scorer.ts";

/** How good a picker is. */
export interface Score {
  loss: number;
  /** Where goals are enforced: the loss that its weights would have with nothing enforced. */
  weightsAlone?: number;
}

/** Less loss is better. Among equals, weights that serve better by themselves are. */
export const byScore = (a: Score, b: Score): number => a.loss - b.loss || (a.weightsAlone ?? 0) - (b.weightsAlone ?? 0);

/** Scores pickers on one set of maps. */
export class Objective {
  readonly #alone: Scorer;

  /** With `ruleAlone`, a picker that enforces goals has its weights scored under that rule too. */
  constructor(
    readonly scorer: Scorer,
    readonly ruleAlone?: Step[],
  ) {
    this.#alone = new Scorer(scorer.maps, scorer.pool);
  }

  async scores(pickers: Picker[]): Promise<Score[]> {
    const rule = pickers[0].rule.some(isGoalsStep) ? this.ruleAlone : undefined;
    const [losses, alone] = await Promise.all([
      this.scorer.losses(pickers),
      rule && this.#alone.losses(pickers.map(({ weights }) => ({ rule, weights }))),
    ]);
    return losses.map((loss, at) => ({ loss, ...(alone && { weightsAlone: alone[at] }) }));
  }

  readonly decidingTerms = (terms: string[], rule: Step[]) => this.scorer.decidingTerms(terms, rule);
  readonly valuesOf = (fact: string, low: number, high: number) => this.scorer.valuesOf(fact, low, high);
}
