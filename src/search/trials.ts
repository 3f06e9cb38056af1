import { RunError } from "../base/errors.ts";
import type { Picker } from "../evaluate/judge.ts";
import { conditionText } from "../level/condition.ts";
import type { Settings } from "../level/preset.ts";
import type { Score } from "../maps/scorer.ts";
import type { Recorder, TrialRow } from "../store/recorder.ts";

export interface Trial {
  picker: Picker;
  loss: number;
}

/** Scores pickers, each as a recorded trial. `restarts` says which simplex proposed each, if any did. */
export type Evaluate = (pickers: Picker[], score: Score, restarts?: number[]) => Promise<number[]>;

export interface SearchLabel {
  stage: "weights" | "rule" | "settings";
  maps: number;
  /** Whether it sees all the training maps and could supply the result, so that its losses can be ranked. */
  comparable: boolean;
  fold?: number;
  settings?: Record<string, Settings>;
}

export class OutOfTime extends Error {}

/**
 * One bucket's trials, numbered in the order that the search asks for them. The search is deterministic, so a
 * resumed run asks for the same trials again, and the journal answers from history until it runs out.
 */
export class Journal {
  /** Set when the clock has ended the search. No new trial is made after that. */
  outOfTime = false;
  #next = 1;
  readonly #stored: number;

  constructor(
    readonly recorder: Recorder,
    readonly bucket: string,
    readonly valueTerms: string[],
  ) {
    this.#stored = recorder.lastTrial(bucket);
  }

  get trials(): number {
    return this.#next - 1;
  }

  /**
   * Runs one search and returns its finalists, best first. A search that history holds whole is not run at all, so
   * its maps need not be made. If `check` throws OutOfTime, the finalist is the best trial so far, if there is one.
   */
  async search(
    label: SearchLabel,
    check: () => void,
    work: (evaluate: Evaluate) => Promise<Trial[]>,
  ): Promise<Trial[]> {
    if (this.outOfTime) return [];
    const { recorder, bucket } = this;
    const first = this.#next;
    const closed = recorder.closedSearch(bucket, first);
    if (closed) {
      this.#next = closed.next;
      return JSON.parse(closed.outcome);
    }
    let best: Trial | undefined;
    const evaluate: Evaluate = async (pickers, score, restarts) => {
      if (pickers.length === 0) return [];
      const rows = pickers.map((picker, at) => this.#row(picker, this.#next + at, first, label, restarts?.[at]));
      let losses: number[];
      if (this.#next <= this.#stored) losses = this.#replay(rows);
      else {
        check();
        losses = await score(pickers);
        for (const [at, row] of rows.entries()) row.loss = losses[at];
        const { stage, maps, fold = null, settings } = label;
        if (!best) recorder.addSearch({ bucket, first, stage, maps, fold, settings: JSON.stringify(settings) ?? null });
        recorder.addTrials(rows);
      }
      this.#next += pickers.length;
      for (const [at, loss] of losses.entries()) if (!best || loss < best.loss) best = { picker: pickers[at], loss };
      return losses;
    };
    try {
      const finalists = await work(evaluate);
      recorder.closeSearch(bucket, first, this.#next, JSON.stringify(finalists));
      return finalists;
    } catch (error) {
      if (!(error instanceof OutOfTime)) throw error;
      this.outOfTime = true;
      return best ? [best] : [];
    }
  }

  #row({ weights, rule }: Picker, number: number, search: number, label: SearchLabel, restart?: number): TrialRow {
    const [depthShare, leaf, turniness, areaShare, nearSpecial, ...further] = weights;
    const valueWeights = further.map((weight, at) => [this.valueTerms[at], weight]);
    return {
      bucket: this.bucket,
      number,
      search,
      restart: restart ?? null,
      comparable: label.comparable ? 1 : 0,
      loss: 0,
      depthShare,
      leaf,
      turniness,
      areaShare,
      nearSpecial,
      valueWeights: further.length > 0 ? JSON.stringify(Object.fromEntries(valueWeights)) : null,
      rule: rule.map(conditionText).join(", "),
    };
  }

  #replay(asked: TrialRow[]): number[] {
    const stored = this.recorder.trials(this.bucket, this.#next, asked.length);
    return asked.map((row, at) => {
      const keys = Object.keys(row) as (keyof TrialRow)[];
      if (stored[at] && keys.every((key) => key === "loss" || stored[at][key] === row[key])) return stored[at].loss;
      throw new RunError(
        `trial ${row.number} of ${this.recorder.name} is not the one that the search asks for, so the run cannot be ` +
          'resumed. Start afresh with another "seed" or "name" in the study.',
      );
    });
  }
}
