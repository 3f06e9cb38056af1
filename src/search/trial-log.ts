import { RunError } from "../base/errors.ts";
import type { SettingsBySource } from "../level/preset.ts";
import type { Watch } from "../programs/cached-program.ts";
import type { FailedSettings } from "../result/result.ts";
import { type Score, TRIAL_FIGURES } from "../result/score.ts";
import type { Recorder, TrialRow } from "../store/recorder.ts";
import { readStored } from "../store/stored.ts";
import { type Picker, ruleText } from "../tables/picker.ts";
import type { PlayedMaps } from "./played-maps.ts";
import { byScore } from "./ranking.ts";
import type { SearchAim } from "./score-totals.ts";
import type { Scorer } from "./scorer.ts";

export interface Trial extends Score {
  picker: Picker;
}

/** All that a search knows of the maps that it is tuning on. */
export interface Trials {
  scorer: Pick<Scorer, "decidingTerms" | "valuesOf">;
  /** Scores each picker, and records it as a trial. `restarts` says which simplex proposed each, if any did. */
  evaluate(pickers: Picker[], restarts?: number[]): Promise<Trial[]>;
}

export type Stage = "weights" | "plays" | "rule" | "targets" | "settings";

/** A part of the search, as the budget sees it. The front belongs to the settings' stage, but can be done without. */
export type Task = Stage | "front";

/** Some of a bucket's training maps: without a fold's, or `limit` of them under other settings. */
export interface WhichMaps {
  fold?: number;
  settings?: SettingsBySource;
  from?: number;
  /** How many times the probes have been through all the maps. */
  lap?: number;
  limit?: number;
  /** Leaves out the targets and the objective. */
  aimless?: boolean;
  /** The picker whose levels the bot plays, where there is a `limit`. */
  playing?: Picker;
}

export interface TrainingMaps {
  count(which: WhichMaps): number;
  /** Where the study needs a bot: the maps under today's settings, and what it has played of them. */
  played(fold?: number): PlayedMaps;
  readonly aim: SearchAim;
  readonly watch: Watch;
  /** `check` is called while maps are being made, and throws to stop. */
  open(
    which: WhichMaps,
    check: () => void,
  ): Promise<{ scorer: Trials["scorer"]; scores(pickers: Picker[]): Promise<Score[]> }>;
}

export interface SearchLabel extends WhichMaps {
  stage: Stage;
  /** Whether it sees all the training maps and could supply the result, so that its losses can be ranked. */
  comparable: boolean;
  isForFront?: boolean;
}

const taskOf = ({ stage, isForFront }: SearchLabel): Task => (isForFront ? "front" : stage);

/** The columns of a stored trial that its score fills. One that passes a limit of the study is never `comparable`. */
function scoreColumns(score: Score, comparable: boolean, { drift = Infinity }: SearchAim) {
  const { loss, ...figures } = score;
  return {
    comparable: +(
      comparable &&
      !score.error &&
      (score.drift ?? 0) <= drift &&
      !score.overAttempts &&
      !score.offExamples
    ),
    loss,
    figures: Object.keys(figures).length > 0 ? JSON.stringify(figures) : null,
  };
}

/** What a search needs of the run's `Recorder`. */
type TrialStore = Pick<
  Recorder,
  "name" | "lastTrial" | "trials" | "closedSearch" | "addSearch" | "addTrials" | "closeSearch"
>;

export class OutOfTime extends Error {}

/**
 * One bucket's trials, numbered in the order that the search asks for them. The search is deterministic, so a
 * resumed run asks for the same trials again, and the log answers from history until it runs out.
 */
export class TrialLog {
  /** Once the budget has ended the search, no new trial is made. */
  outOfTime = false;
  /** What would win so far on the training maps. */
  leader: Score | undefined;
  /** The settings under which the generator has failed. */
  readonly failures = new Map<string, FailedSettings>();
  #next: number;
  readonly #stored: number;

  constructor(
    readonly recorder: TrialStore,
    readonly bucket: string,
    readonly training: TrainingMaps,
    /** Throws OutOfTime once what must follow a stage needs the rest of the budget. */
    readonly deadline: (task: Task) => void,
    /** How many trials earlier rounds made. */
    before = 0,
  ) {
    this.#next = before + 1;
    this.#stored = recorder.lastTrial(bucket);
  }

  get count(): number {
    return this.#next - 1;
  }

  /**
   * Runs one search and returns its finalists, best first. A search that history holds whole is not run at all, so
   * its maps need not be made. If the budget runs out, the finalist is the best trial so far, if there is one.
   */
  async search(
    label: SearchLabel,
    work: (trials: Trials) => Promise<Trial[]>,
    opened?: ReturnType<TrainingMaps["open"]>,
  ): Promise<Trial[]> {
    if (this.outOfTime) return [];
    const { recorder, bucket, training } = this;
    const { stage, fold = null, settings = null, comparable } = label;
    const first = this.#next;
    const closed = recorder.closedSearch(bucket, first);
    if (closed) {
      this.#next = closed.next;
      this.#note(label, closed.finalists[0]);
      return closed.finalists;
    }
    const check = () => this.deadline(taskOf(label));
    let best: Trial | undefined;
    try {
      const scoring = await (opened ?? training.open(label, check));
      const evaluate: Trials["evaluate"] = async (pickers, restarts) => {
        if (pickers.length === 0) return [];
        const usualRule = ruleText(pickers[0].rule);
        const rows = pickers.map(({ weights, rule }, at) => ({
          bucket,
          number: this.#next + at,
          search: first,
          restart: restarts?.[at] ?? null,
          weights: JSON.stringify(weights),
          rule: rule === pickers[0].rule ? usualRule : ruleText(rule),
        }));
        let scores: Score[];
        if (this.#next <= this.#stored) scores = this.#replay(rows);
        else {
          check();
          scores = await scoring.scores(pickers);
          if (!best) recorder.addSearch({ bucket, first, stage, fold, settings, maps: training.count(label) });
          recorder.addTrials(
            scores.map((score, at) => Object.assign(rows[at], scoreColumns(score, comparable, training.aim))),
          );
        }
        this.#next += pickers.length;
        const trials = scores.map((score, at) => ({ picker: pickers[at], ...score }));
        for (const trial of trials) if (!best || byScore(trial, best) < 0) best = trial;
        this.#note(label, best);
        return trials;
      };
      const finalists = await work({ evaluate, scorer: scoring.scorer });
      recorder.closeSearch(bucket, first, this.#next, finalists);
      return finalists;
    } catch (error) {
      if (!(error instanceof OutOfTime)) throw error;
      this.outOfTime = true;
      return best ? [best] : [];
    }
  }

  /** Does some work until the budget runs out, which it learns from `check`. */
  async unlessLate(task: Task, work: (check: () => void) => Promise<void>): Promise<void> {
    if (this.outOfTime) return;
    await work(() => this.deadline(task)).catch((error) => {
      if (!(error instanceof OutOfTime)) throw error;
      this.outOfTime = true;
    });
  }

  /** Has a bot play. Answers that are kept take no time, so a resume gets as far again. */
  play(work: (watch: Watch) => Promise<void>): Promise<void> {
    return this.unlessLate("plays", (check) => work({ ...this.training.watch, check }));
  }

  /** One trial of a picker on each of several sets of maps, which are made side by side. Fewer if the budget runs out. */
  async probe(labels: SearchLabel[], picker: Picker): Promise<Trial[]> {
    const opened = labels.map((label, at) => {
      if (this.outOfTime || this.recorder.closedSearch(this.bucket, this.#next + at)) return undefined;
      const opening = this.training.open(label, () => this.deadline(taskOf(label)));
      // Its failure surfaces when its turn comes.
      opening.catch(() => {});
      return opening;
    });
    const trials: Trial[] = [];
    for (const [at, label] of labels.entries())
      trials.push(...(await this.search(label, ({ evaluate }) => evaluate([picker]), opened[at])));
    return trials;
  }

  /** Scores a picker without recording a trial, even once the budget has run out. */
  async score(which: WhichMaps, picker: Picker): Promise<Trial> {
    const [score] = await (await this.training.open(which, () => {})).scores([picker]);
    return { picker, ...score };
  }

  /** Notes a failure or a new leader. Other settings lead only once the search for them has found them within the drift. */
  #note({ fold, stage, settings }: SearchLabel, best: Trial | undefined): void {
    if (settings && best?.error !== undefined)
      this.failures.set(JSON.stringify(settings), { settings, error: best.error });
    if (!best || fold !== undefined || stage === "settings" || stage === "targets") return;
    if (!this.leader || (best.gaps && !this.leader.gaps) || best.lack !== undefined || byScore(best, this.leader) < 0)
      this.leader = best;
  }

  #replay(asked: Omit<TrialRow, "loss" | "figures" | "comparable">[]): Score[] {
    const stored = this.recorder.trials(this.bucket, this.#next, asked.length);
    return asked.map((row, at) => {
      const keys = Object.keys(row) as (keyof typeof row)[];
      if (stored[at] && keys.every((key) => stored[at][key] === row[key])) {
        const { loss, figures } = stored[at];
        return { loss, ...readStored(TRIAL_FIGURES, figures ?? "{}", `trial ${row.number}`) };
      }
      throw new RunError(
        `trial ${row.number} of ${this.recorder.name} is not the one that the search asks for, so the run cannot be ` +
          'resumed. Start afresh with another "seed" or "name" in the study.',
      );
    });
  }
}
