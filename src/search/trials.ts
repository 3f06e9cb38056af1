import { RunError } from "../base/errors.ts";
import type { Picker } from "../evaluate/judge.ts";
import { ruleText } from "../level/condition.ts";
import type { SettingsBySource } from "../level/preset.ts";
import type { Scorer } from "../maps/scorer.ts";
import type { Recorder, TrialRow } from "../store/recorder.ts";

export interface Trial {
  picker: Picker;
  loss: number;
}

export const byLoss = (a: Trial, b: Trial): number => a.loss - b.loss;

/** All that a search knows of the maps that it is tuning on. */
export interface Trials extends Pick<Scorer, "decidingTerms" | "valuesOf"> {
  /** The loss of each picker, each recorded as a trial. `restarts` says which simplex proposed each, if any did. */
  evaluate(pickers: Picker[], restarts?: number[]): Promise<number[]>;
}

export type Stage = "weights" | "rule" | "settings";

/** Some of a bucket's training maps: without a fold's, or the first `limit` under other settings. */
export interface WhichMaps {
  fold?: number;
  settings?: SettingsBySource;
  limit?: number;
}

export interface TrainingMaps {
  count(which: WhichMaps): number;
  /** `check` is called while maps are being made, and throws to stop. */
  open(which: WhichMaps, check: () => void): Promise<Pick<Scorer, "losses" | "decidingTerms" | "valuesOf">>;
}

export interface SearchLabel extends WhichMaps {
  stage: Stage;
  /** Whether it sees all the training maps and could supply the result, so that its losses can be ranked. */
  comparable: boolean;
}

export class OutOfTime extends Error {}

/**
 * One bucket's trials, numbered in the order that the search asks for them. The search is deterministic, so a
 * resumed run asks for the same trials again, and the log answers from history until it runs out.
 */
export class TrialLog {
  /** Set when the budget has ended the search. No new trial is made after that. */
  outOfTime = false;
  #next = 1;
  readonly #stored: number;

  constructor(
    readonly recorder: Recorder,
    readonly bucket: string,
    readonly training: TrainingMaps,
    /** Throws OutOfTime once what must follow a stage needs the rest of the budget. */
    readonly deadline: (stage: Stage) => void,
  ) {
    this.#stored = recorder.lastTrial(bucket);
  }

  get count(): number {
    return this.#next - 1;
  }

  /**
   * Runs one search and returns its finalists, best first. A search that history holds whole is not run at all, so
   * its maps need not be made. If the budget runs out, the finalist is the best trial so far, if there is one.
   */
  async search(label: SearchLabel, work: (trials: Trials) => Promise<Trial[]>): Promise<Trial[]> {
    if (this.outOfTime) return [];
    const { recorder, bucket, training } = this;
    const { stage, fold = null, settings = null, comparable } = label;
    const first = this.#next;
    const closed = recorder.closedSearch(bucket, first);
    if (closed) {
      this.#next = closed.next;
      return closed.finalists;
    }
    const check = () => this.deadline(stage);
    let best: Trial | undefined;
    try {
      const scorer = await training.open(label, check);
      const evaluate: Trials["evaluate"] = async (pickers, restarts) => {
        if (pickers.length === 0) return [];
        const rows = pickers.map(({ weights, rule }, at) => ({
          ...{ bucket, number: this.#next + at, search: first, restart: restarts?.[at] ?? null },
          ...{ comparable: +comparable, weights: JSON.stringify(weights), rule: ruleText(rule) },
        }));
        let losses: number[];
        if (this.#next <= this.#stored) losses = this.#replay(rows);
        else {
          check();
          losses = await scorer.losses(pickers);
          if (!best) recorder.addSearch({ bucket, first, stage, fold, settings, maps: training.count(label) });
          recorder.addTrials(rows.map((row, at) => ({ ...row, loss: losses[at] })));
        }
        this.#next += pickers.length;
        for (const [at, loss] of losses.entries()) if (!best || loss < best.loss) best = { picker: pickers[at], loss };
        return losses;
      };
      const finalists = await work({
        evaluate,
        decidingTerms: (terms, rule) => scorer.decidingTerms(terms, rule),
        valuesOf: (fact, low, high) => scorer.valuesOf(fact, low, high),
      });
      recorder.closeSearch(bucket, first, this.#next, finalists);
      return finalists;
    } catch (error) {
      if (!(error instanceof OutOfTime)) throw error;
      this.outOfTime = true;
      return best ? [best] : [];
    }
  }

  /** A picker's loss, outside any search and whatever the time. */
  async measure(which: WhichMaps, picker: Picker): Promise<Trial> {
    const [loss] = await (await this.training.open(which, () => {})).losses([picker]);
    return { picker, loss };
  }

  #replay(asked: Omit<TrialRow, "loss">[]): number[] {
    const stored = this.recorder.trials(this.bucket, this.#next, asked.length);
    return asked.map((row, at) => {
      const keys = Object.keys(row) as (keyof typeof row)[];
      if (stored[at] && keys.every((key) => stored[at][key] === row[key])) return stored[at].loss;
      throw new RunError(
        `trial ${row.number} of ${this.recorder.name} is not the one that the search asks for, so the run cannot be ` +
          'resumed. Start afresh with another "seed" or "name" in the study.',
      );
    });
  }
}
