import type { Totals } from "../evaluate/judge.ts";
import type { Picker, Step } from "../evaluate/picker.ts";
import { isGoalsStep } from "../evaluate/picker.ts";
import type { Scorer } from "../maps/scorer.ts";
import type { Aim } from "./aim.ts";
import { scoreOf } from "./aim.ts";
import type { Score } from "./score.ts";

/** Scores pickers on one set of maps. */
export class Scoring {
  /** With `alone`, a picker that enforces goals has its weights scored under that rule too. */
  constructor(
    readonly scorer: Scorer,
    readonly alone?: { rule: Step[]; scorer: Scorer },
    readonly aim?: Aim,
    /** The figures that take no further picks on these maps. The totals are by source. */
    readonly more?: (picker: Picker, totals: Totals[]) => Partial<Score>,
  ) {}

  async scores(pickers: Picker[]): Promise<Score[]> {
    const { rule, scorer } = (pickers[0].rule.some(isGoalsStep) && this.alone) || {};
    const [totals, alone] = await Promise.all([
      this.scorer.totals(pickers),
      rule && scorer?.losses(pickers.map(({ weights }) => ({ rule, weights }))),
    ]);
    return totals.map((own, at) => ({
      ...scoreOf(own, this.aim),
      ...(alone && { weightsAlone: alone[at] }),
      ...this.more?.(pickers[at], own),
    }));
  }

  readonly decidingTerms = (terms: string[], rule: Step[]) => this.scorer.decidingTerms(terms, rule);
  readonly valuesOf = (fact: string, low: number, high: number) => this.scorer.valuesOf(fact, low, high);
}
