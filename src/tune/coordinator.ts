import { needsPlays } from "../aims/aims.ts";
import type { Lesson } from "../examples/learn.ts";
import type { RunMaps } from "../maps/run-maps.ts";
import type { Watch } from "../programs/cached-program.ts";
import type { RunResult } from "../result/result.ts";
import { unplayedResult } from "../result/unplayed.ts";
import { type Finalists, searchBucket } from "../search/search-bucket.ts";
import { frontMaps } from "../search/settings/bucket-settings.ts";
import { OutOfTime, TrialLog } from "../search/trial-log.ts";
import type { RunSplit } from "../sources/requests.ts";
import { sum } from "../stats/averages.ts";
import type { Recorder } from "../store/recorder.ts";
import type { RoundResult } from "../store/stored-result.ts";
import { searchesSettings } from "../study/study.ts";
import { lossIsShare } from "../tables/loss.ts";
import { type MapSet, mapsIn } from "../tables/table.ts";
import { presetOf } from "./assemble/tuned-preset.ts";
import { type Budget, HASTY_VALIDATION } from "./budget.ts";
import { conclude } from "./conclude.ts";
import { whyConverged } from "./convergence.ts";
import { withCountsThatFit } from "./counts-that-fit.ts";
import { LossSoFar } from "./loss-so-far.ts";
import { type BucketPlan, planBucket, type Watches } from "./plan.ts";
import { testMapsFor } from "./precision.ts";
import { leaderOf, type Progress } from "./progress.ts";
import { trainingMaps } from "./training-maps.ts";
import { validate } from "./validate.ts";

/** Long enough for the pace to have settled, and short enough to spare the user a wasted wait. */
const SECONDS_TO_JUDGE_PACE = 3;

export interface RoundOptions {
  lesson?: Lesson;
  /** The round before this one, if it is not the first. */
  previous?: RoundResult;
  /** An earlier try at the first round, which the budget cut short. This one gives up if it is cut short as early. */
  cutShort?: RoundResult;
}

/** Takes one round of a run from its training maps to its verdicts. It proposes and records; the threads do the work. */
export class Coordinator {
  readonly #logs: TrialLog[] = [];
  readonly #lossSoFar: LossSoFar;
  #isOpenEnded = false;
  #made = 0;
  /** The maps that are still to be made again under the finalists' settings. */
  #toRemake = 0;

  readonly previous: RoundOptions["previous"];

  constructor(
    readonly maps: RunMaps,
    readonly recorder: Recorder,
    readonly budget: Budget,
    readonly options: RoundOptions = {},
  ) {
    this.previous = options.previous;
    this.#lossSoFar = new LossSoFar(maps.study);
  }

  async run(): Promise<RoundResult> {
    const { maps, recorder, budget, previous } = this;
    const began = budget.elapsed();
    const unplayed = new Map<string, string>();
    const { study } = maps;
    const { lesson, cutShort } = this.options;
    const making: Watch = { count: (count) => (this.#made += count), unplayed };
    const remaking: Watch = {
      unplayed,
      count: (count) => {
        this.#made += count;
        this.#toRemake = Math.max(0, this.#toRemake - count);
      },
    };
    const watchesFor = (split: RunSplit): Watches => {
      const played: Watch["played"] = (plays) => recorder.addPlays(split, plays);
      return { making: { ...making, played }, remaking: { ...remaking, played } };
    };

    // A settings search often has the generators wait for its next step, so they make maps that are sure to be needed.
    const ahead = study.precision === undefined ? "test" : "validation";
    const choose = () => this.#choose(watchesFor("train").making, watchesFor("validation"));
    const { plans, winners } = await (searchesSettings(study) ? maps.makingAhead(ahead, choose) : choose());

    const testMaps = testMapsFor(study, plans, winners);
    maps.lowerTo("test", testMaps.today);
    this.#doing("proving on test maps");
    const { buckets, things, advances } = await conclude(plans, winners, maps, watchesFor("test"), {
      presetMaps: testMaps.preset,
      lastResult: (previous ?? cutShort)?.result,
      lossSoFar: this.#lossSoFar,
    });
    await maps.maps.bot?.confirm();
    const isCut = this.#logs.some(({ outOfTime }) => outOfTime);
    const round = {
      number: previous ? previous.round.number + 1 : 0,
      maps: study.maps,
      trials: this.#trials,
      seconds: budget.elapsed() - began,
      isCut,
      settled: isCut ? undefined : whyConverged(study, plans, buckets, previous ? advances : []),
    };
    const result: RunResult = {
      run: recorder.name,
      stoppedBy: isCut ? "budget" : "convergence",
      budget: study.budget ?? null,
      baseline: study.baselineName,
      lossIsShare: lossIsShare(study.goals),
      unusable: maps.unusable,
      unplayed: unplayedResult(unplayed),
      notes: maps.notes,
      examples: lesson?.result,
      things,
      buckets,
      preset: presetOf(study, recorder.name, recorder.fingerprint, buckets),
    };
    return { result, round };
  }

  /** How many trials each bucket has had. */
  get #trials(): number[] {
    return this.maps.study.buckets.map(
      ({ name }, at) => this.#logs.find(({ bucket }) => bucket === name)?.count ?? this.previous?.round.trials[at] ?? 0,
    );
  }

  #doing(activity: string): void {
    this.recorder.activity = this.previous ? `round ${this.previous.round.number + 2}: ${activity}` : activity;
  }

  /** All that comes before the test maps. */
  async #choose(training: Watch, validation: Watches) {
    const { maps } = this;
    const { study } = maps;
    this.#doing(maps.wanted("train") > 0 ? "making training maps" : "splitting the maps");
    const plans = (await this.#trainingSplit(training)).map((split, bucket) => planBucket(maps, bucket, split));

    this.#isOpenEnded = searchesSettings(study) || needsPlays(study);
    if (searchesSettings(study)) this.#doing("searching weights and settings");
    else this.#doing(needsPlays(study) ? "playing and searching" : "searching");
    const finalists = await Promise.all(plans.map((plan) => this.#search(plan, training)));
    this.#isOpenEnded = false;
    const isCut = this.#logs.some(({ outOfTime }) => outOfTime);
    const reached = this.options.cutShort?.round.trials;
    if (isCut && reached && this.#trials.every((count, bucket) => count <= reached[bucket])) throw new OutOfTime();
    for (const { settings, front } of finalists.flatMap((found) => found ?? [])) {
      const counts = study.maps;
      this.#toRemake +=
        settings.length * counts.validation +
        Math.min(1, settings.length) * counts.test +
        front.length * frontMaps(counts.test);
    }

    if (isCut) maps.lowerTo("validation", HASTY_VALIDATION);
    this.#doing("choosing on validation maps");
    return { plans, winners: await validate(plans, finalists, maps, validation) };
  }

  async #trainingSplit(watch: Watch): Promise<MapSet[]> {
    const { maps, budget } = this;
    if (this.previous) return maps.split("train", watch, this.#lossSoFar.addTraining);
    const spent = () => budget.elapsed() - this.recorder.secondsBefore;
    // Other machines may join at any time, so their pace says little until the training maps are done.
    const judgeFrom = maps.isRemote ? (maps.study.budget ?? 0) : spent() + SECONDS_TO_JUDGE_PACE;
    const check = () => spent() >= judgeFrom && budget.requireEnough(spent());
    const train = await maps.split("train", { ...watch, check }, this.#lossSoFar.addTraining);
    budget.requireEnough(spent());
    return train;
  }

  async #search(plan: BucketPlan, watch: Watch): Promise<Finalists | undefined> {
    const { maps } = this;
    const { bucket, method, train, folds } = plan;
    if (method === "untuned") return undefined;
    const log = new TrialLog(
      this.recorder,
      maps.study.buckets[bucket].name,
      trainingMaps(plan, maps, this.options.lesson, watch),
      this.previous ? () => {} : this.budget.deadline,
      this.previous?.round.trials[bucket],
    );
    this.#logs.push(log);
    return searchBucket(await withCountsThatFit(maps, plan), bucket, log, train.map(mapsIn), folds.length);
  }

  get progress(): Progress {
    const { maps, budget } = this;
    const { name: run, activity } = this.recorder;
    const plays = maps.maps.bot?.plays;
    const best = this.#logs.flatMap(({ bucket, leader }) => (leader ? leaderOf(maps.study, bucket, leader) : []));
    const figures = this.#lossSoFar.figures(best.length > 0);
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
    if (this.#isOpenEnded)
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
