import { lossIsShare } from "../evaluate/goals.ts";
import type { RunResult } from "../evaluate/result.ts";
import { sum } from "../evaluate/statistics.ts";
import type { Sampler } from "../maps/sampler.ts";
import type { Watch } from "../maps/supply.ts";
import { searchBucket } from "../search/bucket.ts";
import { Journal } from "../search/trials.ts";
import type { Recorder } from "../store/recorder.ts";
import { searchesSettings } from "../study/study.ts";
import type { Clock } from "./budget.ts";
import { concludeBucket, presetOf } from "./conclude.ts";
import { planBucket } from "./plan.ts";
import type { Progress } from "./progress.ts";
import { validate } from "./validate.ts";

/** Long enough for the pace to have settled, and short enough to spare the user a wasted wait. */
const SECONDS_TO_JUDGE_PACE = 3;

/** Takes a run from its training maps to its verdicts. It proposes and records; the threads do the work. */
export class Coordinator {
  readonly #journals: Journal[];
  #activity = "";
  #racing = false;
  #maps = 0;
  #mapsLeft: number;

  constructor(
    readonly sampler: Sampler,
    readonly recorder: Recorder,
    readonly clock: Clock,
  ) {
    const { buckets, terms, maps } = sampler.study;
    this.#journals = buckets.map(({ name }) => new Journal(recorder, name, Object.keys(terms)));
    this.#mapsLeft = sampler.streams * (maps.train + maps.validation + maps.test);
  }

  async run(fingerprint: string): Promise<RunResult> {
    const { sampler, clock } = this;
    const { study } = sampler;
    const watch: Watch = {
      count: (maps) => {
        this.#maps += maps;
        this.#mapsLeft = Math.max(0, this.#mapsLeft - maps);
      },
    };

    this.#activity = sampler.streams > 0 ? "making training maps" : "splitting the maps";
    const train = await this.#drawTraining(watch);
    const plans = train.map((sample, bucket) => planBucket(sampler, bucket, sample));

    this.#racing = searchesSettings(study);
    this.#activity = this.#racing ? "searching weights and settings" : "searching";
    const findings = await Promise.all(
      plans.map((plan) => searchBucket(plan, sampler, this.#journals[plan.bucket], clock)),
    );
    this.#racing = false;
    for (const { setups } of findings)
      this.#mapsLeft += setups.length * study.maps.validation + (setups[0] ? study.maps.test : 0);

    this.#activity = "choosing on validation maps";
    const validation = await sampler.draw("validation", watch);
    const contenders = await Promise.all(
      plans.map(async (plan, bucket) => {
        const nominee = await validate(plan, findings[bucket], validation[bucket], sampler, watch);
        return { plan, folds: findings[bucket].folds, nominee };
      }),
    );

    this.#activity = "proving on test maps";
    const test = await sampler.draw("test", watch);
    const buckets = await Promise.all(
      contenders.map((own, bucket) => concludeBucket(own, contenders, test[bucket], sampler, watch)),
    );
    return {
      run: this.recorder.name,
      stoppedBy: this.#journals.some(({ outOfTime }) => outOfTime) ? "budget" : "convergence",
      budget: clock.budget ?? null,
      baseline: study.baselineName,
      lossIsShare: lossIsShare(study.goals),
      unusable: sampler.unusable,
      buckets,
      preset: presetOf(study, this.recorder.name, fingerprint, buckets),
    };
  }

  async #drawTraining(watch: Watch) {
    const { sampler, clock } = this;
    // Other machines may join at any time, so their pace so far says nothing of the time needed.
    let judged = sampler.supply.maker !== sampler.supply.local;
    const judgeAt = clock.elapsed + SECONDS_TO_JUDGE_PACE;
    const check = () => {
      if (judged || clock.elapsed < judgeAt) return;
      judged = true;
      clock.requireEnough();
    };
    const train = await sampler.draw("train", { ...watch, check });
    if (!judged) clock.requireEnough();
    return train;
  }

  get progress(): Progress {
    const { sampler, clock } = this;
    const known = {
      run: this.recorder.name,
      activity: this.#activity,
      maps: this.#maps,
      trials: sum(this.#journals.map((j) => j.trials)),
    };
    // A settings search ends when it stops gaining, so all that is known of its end is the budget.
    if (this.#racing)
      return clock.budget
        ? { ...known, done: clock.elapsed / clock.budget, secondsLeft: Math.max(0, clock.left), untilBudget: true }
        : known;
    // The first maps, made while the code is cold, say little of the pace.
    if (sampler.streams === 0 || this.#maps === 0) return known;
    const secondsLeft = sampler.secondsFor(this.#mapsLeft / sampler.streams);
    return { ...known, done: clock.elapsed / (clock.elapsed + secondsLeft), secondsLeft };
  }
}
