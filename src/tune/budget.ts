import { BudgetTooShort } from "../base/errors.ts";
import { formatDuration } from "../base/units.ts";
import type { RunMaps } from "../maps/run-maps.ts";
import { frontDrifts, frontMaps, SETTINGS_FINALISTS } from "../search/settings/bucket-settings.ts";
import { OutOfTime, type Task } from "../search/trial-log.ts";
import { fewerMaps } from "../study/study.ts";

/** The pace of map-making is an estimate, so somewhat more is kept back than it calls for. */
export const USUAL_MARGIN = 1.25;
/** That estimate errs on the long side, so with a result to fall back on, less time is kept back, and then none. */
export const HOPEFUL_MARGINS = [0.5, 0];
const SECONDS_TO_CONCLUDE = 0.5;
const SEARCH_SHARE = 0.05;
/** The validation maps, once the budget has cut the search. */
export const HASTY_VALIDATION = 2000;
/** An estimate that creeps just past the budget late in a run is no reason to give the run up. */
const LEEWAY = 0.05;

/** A run's time against its budget. It decides where the search stops, and nothing else. */
export class Budget {
  /** The part of the search that it cut short, if any. */
  stop: Task | undefined;
  #searchBegan: number | undefined;

  constructor(
    readonly maps: Pick<RunMaps, "study" | "secondsFor" | "secondsToRemake">,
    /** The seconds that the run has taken, over all its sessions. */
    readonly elapsed: () => number,
    /** Replaces the usual margin, where an earlier result stands if the time runs out. */
    readonly hopefulMargin?: number,
  ) {}

  get left(): number {
    return (this.maps.study.budget ?? Infinity) - this.elapsed();
  }

  /** Throws OutOfTime once what must follow this part of the search needs the rest of the budget. */
  readonly deadline = (task: Task): void => {
    const { maps } = this;
    const { budget } = maps.study;
    if (budget === undefined) return;
    if (task !== "settings" && task !== "front") {
      // Without this search all the maps are wasted, so it is allowed a little of even a tight budget.
      this.#searchBegan ??= this.elapsed();
      if (this.left > 0 && this.elapsed() - this.#searchBegan < SEARCH_SHARE * budget) return;
    }
    if (this.left >= this.#secondsAfter(task)) return;
    this.stop ??= task;
    throw new OutOfTime();
  };

  /** A search that is cut short has one finalist, a hasty validation and no front, so no time is kept for more until the front's turn. */
  #secondsAfter(task: Task): number {
    const { maps } = this;
    const { maps: counts } = maps.study;
    let seconds = maps.secondsFor("validation", "test");
    if (task === "settings" || task === "front") {
      const [perMap, testing] = [maps.secondsToRemake("validation") / counts.validation, maps.secondsToRemake("test")];
      const [finalists, validated, points] =
        task === "front"
          ? [SETTINGS_FINALISTS, counts.validation, frontDrifts(maps.study).length]
          : [1, Math.min(counts.validation, HASTY_VALIDATION), 0];
      seconds -= (1 - validated / counts.validation) * maps.secondsFor("validation");
      seconds += finalists * validated * perMap + (1 + (points * frontMaps(counts.test)) / counts.test) * testing;
    }
    return (this.hopefulMargin ?? USUAL_MARGIN) * seconds + SECONDS_TO_CONCLUDE;
  }

  /**
   * Refuses a budget that the maps alone would overrun. `spent` is this session's time: earlier ones may have used
   * the whole budget on the search, and the run must still be able to end.
   */
  requireEnough(spent: number): void {
    const { budget } = this.maps.study;
    if (budget === undefined || this.hopefulMargin !== undefined) return;
    const toCome = this.maps.secondsFor("train", "validation", "test");
    const needed = spent + toCome;
    if (needed <= budget + LEEWAY * spent || toCome < Math.min(budget, SECONDS_TO_CONCLUDE)) return;
    throw new BudgetTooShort(
      `a budget of ${formatDuration(budget)} is too short: this study's maps${this.maps.study.play ? " and plays" : ""} alone take about ` +
        `${formatDuration(needed)}. Raise the budget, or ${fewerMaps(this.maps.study)}.`,
    );
  }
}

const WATCH_MS = 100;

/** A later round keeps no time in hand, since there is a result to fall back on. Undefined if no seconds are `left` first. */
export function withinBudget<Result>(work: Promise<Result>, left: () => number): Promise<Result | undefined> {
  let timer: NodeJS.Timeout;
  return new Promise<Result | undefined>((resolve, reject) => {
    timer = setInterval(() => left() <= 0 && resolve(undefined), WATCH_MS).unref();
    work.then(resolve, (error) => (error instanceof OutOfTime ? resolve(undefined) : reject(error)));
  }).finally(() => clearInterval(timer));
}
