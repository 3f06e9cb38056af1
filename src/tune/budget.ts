import { RunError } from "../base/errors.ts";
import { formatDuration } from "../base/units.ts";
import type { Sampler } from "../maps/sampler.ts";
import type { Deadlines } from "../search/bucket.ts";
import { SETTINGS_FINALISTS } from "../search/settings.ts";
import { OutOfTime } from "../search/trials.ts";

/** The pace of map-making is an estimate, so somewhat more is kept back than it calls for. */
const MARGIN = 1.25;
const SECONDS_TO_CONCLUDE = 0.5;
const SEARCH_SHARE = 0.05;

/** A run's time, over all its sittings, against its budget. It decides where the search stops, and nothing else. */
export class Clock implements Deadlines {
  #searchBegan: number | undefined;

  constructor(
    readonly sampler: Sampler,
    readonly budget: number | undefined,
    /** What `performance.now()` would have read had the run begun in this process and never paused. */
    readonly origin: number,
  ) {}

  get elapsed(): number {
    return (performance.now() - this.origin) / 1000;
  }

  get left(): number {
    return (this.budget ?? Infinity) - this.elapsed;
  }

  readonly pickers = (): void => {
    // Without this short search all the maps are wasted, so it is allowed a little of even a tight budget.
    this.#searchBegan ??= this.elapsed;
    if (this.left > 0 && this.elapsed - this.#searchBegan < SEARCH_SHARE * (this.budget ?? 0)) return;
    const { validation, test } = this.sampler.study.maps;
    this.#keepBack(validation + test);
  };

  readonly settings = (): void => {
    const { validation, test } = this.sampler.study.maps;
    this.#keepBack((1 + SETTINGS_FINALISTS) * validation + 2 * test);
  };

  #keepBack(maps: number): void {
    if (this.left < MARGIN * this.sampler.secondsFor(maps) + SECONDS_TO_CONCLUDE) throw new OutOfTime();
  }

  /** Refuses, early, a budget that the maps alone would overrun. */
  requireEnough(): void {
    if (this.budget === undefined) return;
    const { train, validation, test } = this.sampler.study.maps;
    const needed = this.sampler.secondsFor(train + validation + test, true);
    if (needed <= this.budget) return;
    throw new RunError(
      `a budget of ${formatDuration(this.budget)} is too short: this study's maps alone take about ` +
        `${formatDuration(needed)} to make. Raise the budget, or ask for fewer under "maps".`,
    );
  }
}
