import { RunError } from "../base/errors.ts";
import { formatDuration } from "../base/units.ts";
import { sum } from "../evaluate/statistics.ts";
import type { RunMaps } from "../maps/run-maps.ts";
import { frontDrifts, frontMaps, SETTINGS_FINALISTS } from "../search/settings.ts";
import type { Task } from "../search/trials.ts";
import { OutOfTime } from "../search/trials.ts";

/** The pace of map-making is an estimate, so somewhat more is kept back than it calls for. */
const MARGIN = 1.25;
const SECONDS_TO_CONCLUDE = 0.5;
const SEARCH_SHARE = 0.05;
/** About how many of the validation maps it takes to learn what one setting is worth. */
const SHARE_TO_WEIGH = 0.5;
/** An estimate that creeps just past the budget late in a run is no reason to give the run up. */
const LEEWAY = 0.05;

/** A run's time against its budget. It decides where the search stops, and nothing else. */
export class Budget {
  /** Where it has ended the search: in which part, with how many seconds left, and how many it kept for the proof. */
  stop: { task: Task; left: number; needed: number } | undefined;
  #searchBegan: number | undefined;

  constructor(
    readonly maps: Pick<RunMaps, "study" | "secondsFor" | "secondsToRemake">,
    /** The seconds that the run has taken, over all its sittings. */
    readonly elapsed: () => number,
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
    const needed = this.#secondsAfter(task);
    if (this.left >= needed) return;
    this.stop ??= { task, left: Math.max(0, this.left), needed };
    throw new OutOfTime();
  };

  /** A search that is cut short has one finalist and no front, so no time is kept for more until the front's turn. */
  #secondsAfter(task: Task): number {
    const { maps } = this;
    const { sources, budget = 0, maps: counts } = maps.study;
    let seconds = maps.secondsFor("validation", "test");
    if (task === "settings" || task === "front") {
      const [validating, testing] = [maps.secondsToRemake("validation"), maps.secondsToRemake("test")];
      const settings = sum(sources.map(({ ranges }) => Object.keys(ranges).length));
      seconds += validating + Math.min(budget / 4, SHARE_TO_WEIGH * settings * validating) + testing;
      if (task === "front")
        seconds +=
          (SETTINGS_FINALISTS - 1) * validating +
          (frontDrifts(maps.study).length * frontMaps(counts.test) * testing) / counts.test;
    }
    return MARGIN * seconds + SECONDS_TO_CONCLUDE;
  }

  /**
   * Refuses a budget that the maps alone would overrun. `spent` is this sitting's time: earlier ones may have used
   * the whole budget on the search, and the run must still be able to end.
   */
  requireEnough(spent: number): void {
    const { budget } = this.maps.study;
    if (budget === undefined) return;
    const toCome = this.maps.secondsFor("train", "validation", "test");
    const needed = spent + toCome;
    if (needed <= budget + LEEWAY * spent || toCome < Math.min(budget, SECONDS_TO_CONCLUDE)) return;
    throw new RunError(
      `a budget of ${formatDuration(budget)} is too short: this study's maps${this.maps.study.play ? " and plays" : ""} alone take about ` +
        `${formatDuration(needed)}. Raise the budget, or ask for fewer under "maps".`,
    );
  }
}
