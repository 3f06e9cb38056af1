import { needsPlays } from "../evaluate/aims.ts";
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
import { OutOfTime, TrialLog } from "../search/trials.ts";
import type { Concluded, Recorder } from "../store/recorder.ts";
import { searchesSettings } from "../study/study.ts";
import type { Budget } from "./budget.ts";
import { HASTY_VALIDATION } from "./budget.ts";
import { conclude, presetOf } from "./conclude.ts";
import type { Plan } from "./plan.ts";
import { planBucket } from "./plan.ts";
import { testMapsFor } from "./precision.ts";
import type { Progress } from "./progress.ts";
import { whySettled } from "./settled.ts";
import { SoFar } from "./so-far.ts";
import { trainingMaps } from "./training.ts";
import { validate } from "./validate.ts";

/** Long enough for the pace to have settled, and short enough to spare the user a wasted wait. */
const SECONDS_TO_JUDGE_PACE = 3;
const UNPLAYED_NAMED = 5;

/** Takes one round of a run from its training maps to its verdicts. It proposes and records; the threads do the work. */
export class Coordinator {
  readonly #logs: TrialLog[] = [];
  readonly #soFar: SoFar;
  #racing = false;
  #made = 0;
  /** The maps that are still to be made again under the finalists' settings. */
  #toRemake = 0;

  constructor(
    readonly maps: RunMaps,
    readonly recorder: Recorder,
    readonly budget: Budget,
    readonly lesson?: Lesson,
    /** The round before this one, if it is not the first. */
    readonly previous?: Concluded,
    /** For a second try at the first round: by bucket, the trials that the first got to. It gives up unless it gets further. */
    readonly reached?: number[],
  ) {
    this.#soFar = new SoFar(maps.study);
  }

  async run(): Promise<Concluded> {
    const { maps, recorder, budget, previous } = this;
    const began = budget.elapsed();
    const unplayed = new Map<string, string>();
    const { study } = maps;
    const watch: Watch = { count: (count) => (this.#made += count), unplayed };
    const remaking: Watch = {
      unplayed,
      count: (count) => {
        this.#made += count;
        this.#toRemake = Math.max(0, this.#toRemake - count);
      },
    };

    // A settings search often has the generators wait for its next step, and the test maps are sure to be needed.
    const choose = () => this.#choose(watch, remaking);
    const { plans, winners } = await (searchesSettings(study) ? maps.makingAhead("test", choose) : choose());

    maps.lowerTo("test", testMapsFor(study, plans, winners));
    this.#doing("proving on test maps");
    const { buckets, advances } = await conclude(plans, winners, maps, watch, remaking, previous?.result, this.#soFar);
    await maps.maps.bot?.confirm(maps.orders);
    const isCut = this.#logs.some(({ outOfTime }) => outOfTime);
    const round = {
      number: previous ? previous.round.number + 1 : 0,
      maps: study.maps,
      trials: this.#trials,
      seconds: budget.elapsed() - began,
      isCut,
      settled: isCut ? undefined : whySettled(study, plans, buckets, advances),
    };
    const result: RunResult = {
      run: recorder.name,
      stoppedBy: isCut ? "budget" : "convergence",
      budget: study.budget ?? null,
      baseline: study.baselineName,
      lossIsShare: lossIsShare(study.goals),
      unusable: maps.unusable,
      unplayed:
        unplayed.size > 0
          ? {
              count: unplayed.size,
              examples: [...unplayed]
                .sort()
                .slice(0, UNPLAYED_NAMED)
                .map(([, text]) => text),
            }
          : undefined,
      notes: maps.notes,
      examples: this.lesson?.result,
      buckets,
      preset: presetOf(study, recorder.name, recorder.fingerprint, buckets),
    };
    return { result, round };
  }

  /** By bucket. */
  get #trials(): number[] {
    return this.maps.study.buckets.map(
      ({ name }, at) => this.#logs.find(({ bucket }) => bucket === name)?.count ?? this.previous?.round.trials[at] ?? 0,
    );
  }

  #doing(activity: string): void {
    this.recorder.activity = this.previous ? `round ${this.previous.round.number + 2}: ${activity}` : activity;
  }

  /** All that comes before the test maps. */
  async #choose(watch: Watch, remaking: Watch) {
    const { maps } = this;
    const { study } = maps;
    this.#doing(maps.wanted("train") > 0 ? "making training maps" : "splitting the maps");
    const plans = (await this.#trainingSplit(watch)).map((split, bucket) => planBucket(maps, bucket, split));

    this.#racing = searchesSettings(study) || needsPlays(study);
    this.#doing(
      searchesSettings(study)
        ? "searching weights and settings"
        : needsPlays(study)
          ? "playing and searching"
          : "searching",
    );
    const finalists = await Promise.all(plans.map((plan) => this.#search(plan, watch)));
    this.#racing = false;
    if (this.reached && this.#trials.every((count, bucket) => count <= (this.reached?.[bucket] ?? 0)))
      throw new OutOfTime();
    for (const { settings, front } of finalists.flatMap((own) => own ?? [])) {
      const { validation, test } = study.maps;
      this.#toRemake +=
        settings.length * validation + Math.min(1, settings.length) * test + front.length * frontMaps(test);
    }

    if (this.#logs.some(({ outOfTime }) => outOfTime)) maps.lowerTo("validation", HASTY_VALIDATION);
    this.#doing("choosing on validation maps");
    return {
      plans,
      winners: await validate(plans, finalists, maps, watch, remaking),
    };
  }

  async #trainingSplit(watch: Watch): Promise<MapSet[]> {
    const { maps, budget } = this;
    if (this.previous) return maps.split("train", watch, this.#soFar.see);
    const spent = () => budget.elapsed() - this.recorder.secondsBefore;
    // Other machines may join at any time, so their pace says little until the training maps are done.
    const judgeFrom = maps.orders.maker.remote ? (maps.study.budget ?? 0) : spent() + SECONDS_TO_JUDGE_PACE;
    const check = () => spent() >= judgeFrom && budget.requireEnough(spent());
    const train = await maps.split("train", { ...watch, check }, this.#soFar.see);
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
      this.previous ? () => {} : this.budget.deadline,
      this.previous?.round.trials[bucket],
    );
    this.#logs.push(log);
    return searchBucket(maps.study, bucket, log, train.map(mapsIn), folds.length);
  }

  get progress(): Progress {
    const { maps, budget } = this;
    const { name: run, activity } = this.recorder;
    const plays = maps.maps.bot?.plays;
    const best = this.#logs.flatMap(({ bucket, leader }) =>
      leader ? { bucket, loss: leader.loss, objective: leader.objective ?? undefined } : [],
    );
    const figures = this.#soFar.figures(best.length > 0);
    const known = {
      run,
      best,
      figures,
      activity,
      maps: this.#made,
      plays,
      trials: sum(this.#logs.map(({ count }) => count)),
    };
    const elapsed = budget.elapsed();
    // A search of settings, or by plays, ends when it stops gaining, so all that is known of its end is the budget.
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
