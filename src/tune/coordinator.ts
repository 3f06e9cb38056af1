import { lossIsShare } from "../evaluate/loss.ts";
import type { RunResult } from "../evaluate/result.ts";
import { sum } from "../evaluate/statistics.ts";
import type { MapSet } from "../evaluate/table.ts";
import { mapsIn } from "../evaluate/table.ts";
import type { Lesson } from "../examples/lesson.ts";
import type { Watch } from "../maps/map-source.ts";
import type { RunMaps } from "../maps/run-maps.ts";
import type { Finalists } from "../search/bucket.ts";
import { searchBucket } from "../search/bucket.ts";
import { frontMaps } from "../search/settings.ts";
import { TrialLog } from "../search/trials.ts";
import type { Recorder } from "../store/recorder.ts";
import { searchesSettings } from "../study/study.ts";
import type { Budget } from "./budget.ts";
import { conclude, presetOf } from "./conclude.ts";
import type { Plan } from "./plan.ts";
import { planBucket } from "./plan.ts";
import type { Progress } from "./progress.ts";
import { trainingMaps } from "./training.ts";
import { validate } from "./validate.ts";

/** Long enough for the pace to have settled, and short enough to spare the user a wasted wait. */
const SECONDS_TO_JUDGE_PACE = 3;

/** Takes a run from its training maps to its verdicts. It proposes and records; the threads do the work. */
export class Coordinator {
  readonly #logs: TrialLog[] = [];
  #racing = false;
  #made = 0;
  /** The maps that are still to be made again under the finalists' settings. */
  #toRemake = 0;

  constructor(
    readonly maps: RunMaps,
    readonly recorder: Recorder,
    readonly budget: Budget,
    readonly lesson?: Lesson,
  ) {}

  async run(): Promise<RunResult> {
    const { maps, recorder } = this;
    const { study } = maps;
    const watch: Watch = { count: (count) => (this.#made += count) };
    const remaking: Watch = {
      count: (count) => {
        this.#made += count;
        this.#toRemake = Math.max(0, this.#toRemake - count);
      },
    };

    // A settings search often has the generators wait for its next step, and the test maps are sure to be needed.
    const choose = () => this.#choose(watch, remaking);
    const { plans, winners } = await (searchesSettings(study) ? maps.makingAhead("test", choose) : choose());

    recorder.activity = "proving on test maps";
    const buckets = await conclude(plans, winners, maps, watch, remaking);
    return {
      run: recorder.name,
      stoppedBy: this.#logs.some(({ outOfTime }) => outOfTime) ? "budget" : "convergence",
      budget: study.budget ?? null,
      baseline: study.baselineName,
      lossIsShare: lossIsShare(study.goals),
      unusable: maps.unusable,
      notes: maps.notes,
      examples: this.lesson?.result,
      buckets,
      preset: presetOf(study, recorder.name, recorder.fingerprint, buckets),
    };
  }

  /** All that comes before the test maps. */
  async #choose(watch: Watch, remaking: Watch) {
    const { maps, recorder } = this;
    const { study } = maps;
    recorder.activity = maps.wanted("train") > 0 ? "making training maps" : "splitting the maps";
    const plans = (await this.#trainingSplit(watch)).map((split, bucket) => planBucket(maps, bucket, split));

    this.#racing = searchesSettings(study);
    recorder.activity = this.#racing ? "searching weights and settings" : "searching";
    const finalists = await Promise.all(plans.map((plan) => this.#search(plan, watch)));
    this.#racing = false;
    for (const { settings, front } of finalists.flatMap((own) => own ?? [])) {
      const { validation, test } = study.maps;
      this.#toRemake +=
        settings.length * validation + Math.min(1, settings.length) * test + front.length * frontMaps(test);
    }

    recorder.activity = "choosing on validation maps";
    return { plans, winners: await validate(plans, finalists, maps, watch, remaking) };
  }

  async #trainingSplit(watch: Watch): Promise<MapSet[]> {
    const { maps, budget } = this;
    const spent = () => budget.elapsed() - this.recorder.secondsBefore;
    // Other machines may join at any time, so their pace says little until the training maps are done.
    const judgeFrom = maps.orders.maker.remote ? (maps.study.budget ?? 0) : spent() + SECONDS_TO_JUDGE_PACE;
    const check = () => spent() >= judgeFrom && budget.requireEnough(spent());
    const train = await maps.split("train", { ...watch, check });
    budget.requireEnough(spent());
    return train;
  }

  async #search(plan: Plan, watch: Watch): Promise<Finalists | undefined> {
    const { maps } = this;
    const { bucket, method, train, folds } = plan;
    if (method === "untuned") return undefined;
    const log = new TrialLog(
      this.recorder,
      maps.study.buckets[bucket].name,
      trainingMaps(plan, maps, this.lesson, watch),
      this.budget.deadline,
    );
    this.#logs.push(log);
    return searchBucket(maps.study, bucket, log, train.map(mapsIn), folds.length);
  }

  get progress(): Progress {
    const { maps, budget } = this;
    const { name: run, activity } = this.recorder;
    const best = this.#logs.flatMap(({ bucket, leader }) => (leader ? { bucket, loss: leader.loss } : []));
    const known = { run, best, activity, maps: this.#made, trials: sum(this.#logs.map(({ count }) => count)) };
    const elapsed = budget.elapsed();
    // A settings search ends when it stops gaining, so all that is known of its end is the budget.
    if (this.#racing)
      return maps.study.budget
        ? { ...known, done: elapsed / maps.study.budget, secondsLeft: Math.max(0, budget.left), untilBudget: true }
        : known;
    if (this.#made === 0) return known;
    const secondsLeft =
      maps.secondsFor("train", "validation", "test") +
      (this.#toRemake / maps.wanted("test")) * maps.secondsToRemake("test");
    return { ...known, done: elapsed / (elapsed + secondsLeft), secondsLeft };
  }
}
