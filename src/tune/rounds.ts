import { formatDuration } from "../base/units.ts";
import { InputError } from "../core/runtime.ts";
import type { RunResult } from "../evaluate/result.ts";
import type { Lesson } from "../examples/lesson.ts";
import type { Orders } from "../maps/orders.ts";
import { RunMaps } from "../maps/run-maps.ts";
import type { StudyMaps } from "../maps/study-maps.ts";
import { OutOfTime, type Task } from "../search/trials.ts";
import { MAX_MAPS } from "../sources/requests.ts";
import type { Concluded, Recorder } from "../store/recorder.ts";
import type { Study } from "../study/study.ts";
import { Budget, HOPEFUL_MARGINS } from "./budget.ts";
import { Coordinator } from "./coordinator.ts";
import { callsForMore, mapsAfter } from "./precision.ts";

/** A round on twice the maps takes about this many times as long, since some of its maps and plays are kept. */
const TIMES_AS_LONG = 1.75;
const WATCH_MS = 100;

/** Whether a run that has finished would get further with the study's budget. */
export function goesFurther(study: Study, last: Concluded): boolean {
  const [{ budget }, { result, round }] = [study, last];
  if (round.isCut || callsForMore(study, last)) return (budget ?? Infinity) > (result.budget ?? Infinity);
  return (budget ?? 0) > (result.budget ?? 0);
}

function whyCut(task?: Task): string {
  if (task === "front") return "The budget ended the search at other drifts, and shortened the check of the settings.";
  return `The budget ended the search${task === "settings" ? " of settings" : ""}.`;
}

/** A run's rounds. While the precision or the budget has room, each is followed by one on twice the maps, if that could change the answer. */
export class Rounds {
  coordinator: Coordinator | undefined;

  constructor(
    readonly maps: StudyMaps,
    readonly orders: Orders,
    readonly recorder: Recorder,
    /** The seconds that the run has taken, over all its sittings. */
    readonly elapsed: () => number,
    readonly lesson?: Lesson,
  ) {}

  get #left(): number {
    return (this.maps.study.budget ?? Infinity) - this.elapsed();
  }

  async run(): Promise<Concluded> {
    const { recorder, maps } = this;
    const { budget } = maps.study;
    const ending = ({ result, round }: Concluded, stoppedBy: RunResult["stoppedBy"], why?: string): Concluded => ({
      round,
      result: { ...result, stoppedBy, why: budget === undefined ? undefined : why, budget: budget ?? null },
    });
    let last = recorder.latest;
    if (!last || last.round.isCut) last = await this.#begin(maps.study).run();
    let stop = this.coordinator?.budget.stop;
    for (const margin of HOPEFUL_MARGINS) {
      if (!last.round.isCut || this.#left <= 0) break;
      recorder.concludeRound(ending(last, "budget"));
      const reached: number[] | undefined = margin > 0 ? last.round.trials : undefined;
      const again = await this.#withinBudget(this.#begin(maps.study, undefined, margin, reached).run());
      if (again) [last, stop] = [again, this.coordinator?.budget.stop];
    }
    if (last.round.isCut) return ending(last, "budget", whyCut(stop));
    for (;;) {
      const { settled, seconds, trials } = last.round;
      if (settled || (budget === undefined && !callsForMore(maps.study, last)))
        return ending(last, "convergence", settled);
      const study = this.#grown(mapsAfter(maps.study, last));
      if (!study) return ending(last, "convergence", "The run has had as many maps as this machine can hold.");
      const isBegun = study.buckets.some(({ name }, at) => recorder.lastTrial(name) > trials[at]);
      const more = "A round on twice the maps might change the answer";
      if (!isBegun && TIMES_AS_LONG * seconds > this.#left)
        return ending(
          last,
          "budget",
          `${more}, but would take about ${formatDuration(TIMES_AS_LONG * seconds)}, which is more than is left.`,
        );
      recorder.concludeRound(ending(last, budget === undefined ? "convergence" : "budget"));
      const next = await this.#withinBudget(this.#begin(study, last).run());
      if (!next) return ending(last, "budget", `${more}, but the budget ended during it.`);
      last = next;
    }
  }

  #begin(study: Study, previous?: Concluded, margin?: number, reached?: number[]): Coordinator {
    const maps = new RunMaps(this.maps, this.orders, study);
    this.coordinator = new Coordinator(
      maps,
      this.recorder,
      new Budget(maps, this.elapsed, margin),
      this.lesson,
      previous,
      reached,
    );
    return this.coordinator;
  }

  /** Undefined where that is too many maps. */
  #grown(maps: Study["maps"]): Study | undefined {
    if (Math.max(...Object.values(maps)) > MAX_MAPS) return undefined;
    const grown = { ...this.maps.study, maps };
    try {
      this.maps.requireMemoryFor(grown);
      return grown;
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    }
  }

  /** A later round keeps no time in hand, since there is a result to fall back on. Undefined if the budget ends first. */
  #withinBudget(work: Promise<Concluded>): Promise<Concluded | undefined> {
    let timer: NodeJS.Timeout;
    return new Promise<Concluded | undefined>((resolve, reject) => {
      timer = setInterval(() => this.#left <= 0 && resolve(undefined), WATCH_MS).unref();
      work.then(resolve, (error) => (error instanceof OutOfTime ? resolve(undefined) : reject(error)));
    }).finally(() => clearInterval(timer));
  }
}
