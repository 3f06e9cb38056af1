import { InputError } from "../core/runtime.ts";
import type { Lesson } from "../examples/learn.ts";
import { RunMaps } from "../maps/run-maps.ts";
import type { StudyMaps } from "../maps/study-maps.ts";
import { ENDINGS } from "../report/stored-sentences.ts";
import type { RunResult } from "../result/result.ts";
import { MAX_MAPS } from "../sources/requests.ts";
import type { Recorder } from "../store/recorder.ts";
import type { RoundResult } from "../store/stored-result.ts";
import type { Study } from "../study/study.ts";
import { Budget, HOPEFUL_MARGINS, USUAL_MARGIN, withinBudget } from "./budget.ts";
import { Coordinator, type RoundOptions } from "./coordinator.ts";
import { callsForMore, mapsAfter } from "./precision.ts";
import type { Progress } from "./progress.ts";

/** A round on twice the maps takes about this many times as long, since some of its maps and plays are kept. */
const TIMES_AS_LONG = 1.75;

/** Whether a run that has finished would get further with the study's budget. */
export function goesFurther(study: Study, last: RoundResult): boolean {
  const [{ budget }, { result, round }] = [study, last];
  if (round.isCut || callsForMore(study, last)) return (budget ?? Infinity) > (result.budget ?? Infinity);
  return (budget ?? 0) > (result.budget ?? 0);
}

/** A run's rounds. While the precision or the budget has room, each is followed by one on twice the maps, if that could change the answer. */
export class Rounds {
  #coordinator: Coordinator | undefined;

  constructor(
    readonly maps: StudyMaps,
    readonly recorder: Recorder,
    /** The seconds that the run has taken, over all its sessions. */
    readonly elapsed: () => number,
    readonly lesson?: Lesson,
  ) {}

  get progress(): Progress | undefined {
    return this.#coordinator?.progress;
  }

  get #left(): number {
    return (this.maps.study.budget ?? Infinity) - this.elapsed();
  }

  async run(): Promise<RoundResult> {
    const { recorder, maps } = this;
    const { budget } = maps.study;
    const ending = ({ result, round }: RoundResult, stoppedBy: RunResult["stoppedBy"], why?: string): RoundResult => ({
      round,
      result: { ...result, stoppedBy, why: budget === undefined ? undefined : why, budget: budget ?? null },
    });
    const stored = recorder.latest;
    let last = stored ?? (await this.#begin(maps.study, {}).run());
    let stop = this.#coordinator?.budget.stop;
    for (const margin of stored ? [USUAL_MARGIN, ...HOPEFUL_MARGINS] : HOPEFUL_MARGINS) {
      if (!last.round.isCut || this.#left <= 0) break;
      recorder.concludeRound(ending(last, "budget"));
      const retry = this.#begin(maps.study, { cutShort: last }, margin);
      const again = await withinBudget(retry.run(), () => this.#left);
      if (again) [last, stop] = [again, this.#coordinator?.budget.stop];
    }
    if (last.round.isCut) return ending(last, "budget", ENDINGS.cutShort(stop));
    for (;;) {
      const { settled, seconds, trials } = last.round;
      if (settled || (budget === undefined && !callsForMore(maps.study, last)))
        return ending(last, "convergence", settled);
      const study = this.#grown(mapsAfter(maps.study, last));
      if (!study) return ending(last, "convergence", ENDINGS.outOfMemory);
      const isBegun = study.buckets.some(({ name }, at) => recorder.lastTrial(name) > trials[at]);
      if (!isBegun && TIMES_AS_LONG * seconds > this.#left)
        return ending(last, "budget", ENDINGS.noTimeForRound(TIMES_AS_LONG * seconds));
      recorder.concludeRound(ending(last, budget === undefined ? "convergence" : "budget"));
      const next = await withinBudget(this.#begin(study, { previous: last }).run(), () => this.#left);
      if (!next) return ending(last, "budget", ENDINGS.roundUnfinished);
      last = next;
    }
  }

  #begin(study: Study, options: RoundOptions, margin?: number): Coordinator {
    const maps = new RunMaps(this.maps, study);
    const budget = new Budget(maps, this.elapsed, margin);
    this.#coordinator = new Coordinator(maps, this.recorder, budget, { ...options, lesson: this.lesson });
    return this.#coordinator;
  }

  /** The study with more maps, or undefined if that is more than a run or this machine can hold. */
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
}
