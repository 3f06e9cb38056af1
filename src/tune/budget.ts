import { RunError } from "../base/errors.ts";
import { formatDuration } from "../base/units.ts";
import { sum } from "../evaluate/statistics.ts";
import type { RunMaps } from "../maps/run-maps.ts";
import { frontDrifts, frontMaps, SETTINGS_FINALISTS } from "../search/settings.ts";
import type { Stage } from "../search/trials.ts";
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
  #searchBegan: number | undefined;

  constructor(
    readonly maps: Pick<RunMaps, "study" | "secondsFor" | "secondsToRemake">,
    /** The seconds that the run has taken, over all its sittings. */
    readonly elapsed: () => number,
  ) {}

  get left(): number {
    return (this.maps.study.budget ?? Infinity) - this.elapsed();
  }

  /** Throws OutOfTime once what must follow this stage of the search needs the rest of the budget. */
  readonly deadline = (stage: Stage): void => {
    const { maps } = this;
    const { budget } = maps.study;
    if (budget === undefined) return;
    if (stage !== "settings") {
      // Without this short search all the maps are wasted, so it is allowed a little of even a tight budget.
      this.#searchBegan ??= this.elapsed();
      if (this.left > 0 && this.elapsed() - this.#searchBegan < SEARCH_SHARE * budget) return;
    }
    const { test } = maps.study.maps;
    const tests = 1 + (frontDrifts(maps.study).length * frontMaps(test)) / test;
    const validating = stage === "settings" ? maps.secondsToRemake("validation") : 0;
    const settings = sum(maps.study.sources.map(({ ranges }) => Object.keys(ranges).length));
    const weighing = Math.min(budget / 4, SHARE_TO_WEIGH * settings * validating);
    const remaking =
      stage === "settings" ? SETTINGS_FINALISTS * validating + weighing + tests * maps.secondsToRemake("test") : 0;
    if (this.left < MARGIN * (maps.secondsFor("validation", "test") + remaking) + SECONDS_TO_CONCLUDE)
      throw new OutOfTime();
  };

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
      `a budget of ${formatDuration(budget)} is too short: this study's maps alone take about ` +
        `${formatDuration(needed)} to make. Raise the budget, or ask for fewer under "maps".`,
    );
  }
}
