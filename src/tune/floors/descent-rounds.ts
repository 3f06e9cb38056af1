import { nearerBy } from "../../aims/ranking.ts";
import { isBeyondDoubt } from "../../aims/target.ts";
import { mapValues } from "../../base/collections.ts";
import { BudgetTooShort } from "../../base/errors.ts";
import { formatDuration } from "../../base/units.ts";
import type { Lesson } from "../../examples/learn.ts";
import type { StudyMaps } from "../../maps/study-maps.ts";
import { ENDINGS } from "../../report/stored-sentences.ts";
import type { BucketResult, RunResult } from "../../result/result.ts";
import { figureIn } from "../../result/result.ts";
import { OutOfTime } from "../../search/trial-log.ts";
import { sum } from "../../stats/averages.ts";
import type { Recorder } from "../../store/recorder.ts";
import type { RoundResult } from "../../store/stored-result.ts";
import { MOST_LEVELS_A_FLOOR } from "../../study/read-maps.ts";
import { floorsOf, type Study } from "../../study/study.ts";
import { withinBudget } from "../budget.ts";
import type { Progress } from "../progress.ts";
import { DescentRound } from "./descent-round.ts";
import { sharedWeights } from "./shared-weights.ts";

/** Under a budget the first round has about so many training levels a floor, so that every floor soon has an answer. */
const ROUGH_LEVELS = 125;

/** Whether a run with floors that has finished would get further with the study's budget. */
export function descendsFurther({ budget, maps }: Study, { result, round }: RoundResult): boolean {
  const isRough = round.maps.train < maps.train;
  return isRough ? (budget ?? Infinity) > (result.budget ?? Infinity) : (budget ?? 0) > (result.budget ?? 0);
}

/** The rounds of a run with floors. Each tunes every floor anew. With a budget they begin rough, and grow while that could change the answer. */
export class DescentRounds {
  #round: DescentRound | undefined;
  #roundBegan = 0;
  #buckets: BucketResult[] | undefined;

  constructor(
    readonly maps: StudyMaps,
    readonly recorder: Recorder,
    /** The seconds that the run has taken, over all its sessions. */
    readonly elapsed: () => number,
    readonly lesson?: Lesson,
  ) {}

  readonly #left = () => (this.maps.study.budget ?? Infinity) - this.elapsed();

  get progress(): Progress {
    const { name: run, activity } = this.recorder;
    const { done = 0, made: maps = 0, trials = 0 } = this.#round ?? {};
    const { budget } = this.maps.study;
    const known = { run, activity, maps, trials, plays: this.maps.bot?.plays };
    if (budget)
      return { ...known, done: this.elapsed() / budget, secondsLeft: Math.max(0, this.#left()), untilBudget: true };
    return {
      ...known,
      done,
      secondsLeft: done > 0 ? ((this.elapsed() - this.#roundBegan) * (1 - done)) / done : undefined,
    };
  }

  async run(): Promise<RoundResult> {
    const { recorder } = this;
    const { budget, maps: usual } = this.maps.study;
    const ending = ({ result, round }: RoundResult, stoppedBy: RunResult["stoppedBy"], why?: string): RoundResult => ({
      round,
      result: { ...result, stoppedBy, why: budget === undefined ? undefined : why, budget: budget ?? null },
    });
    const roughest = 2 ** -Math.max(0, Math.floor(Math.log2(usual.train / ROUGH_LEVELS)));
    let last = recorder.latest ?? (await this.#firstRound(budget === undefined ? 1 : roughest));
    for (;;) {
      const { maps, seconds, settled } = last.round;
      const scale = 2 ** Math.round(Math.log2(maps.train / usual.train));
      if (scale >= 1 && (settled || budget === undefined)) return ending(last, "convergence", settled);
      if (2 * Math.max(maps.train, maps.test) > MOST_LEVELS_A_FLOOR && scale >= 1)
        return ending(last, "convergence", ENDINGS.mostLevels);
      // From a rough round it goes straight to the largest that should fit, up to the study's own.
      const times = 2 ** Math.floor(Math.log2(Math.min(this.#left() / seconds, Math.max(2, 1 / scale))));
      if (!(times >= 2)) return ending(last, "budget", ENDINGS.noTimeForRound(2 * seconds));
      recorder.concludeRound(ending(last, "budget"));
      const next = await withinBudget(this.#runRound(scale * times, last), this.#left);
      if (!next) return ending(last, "budget", ENDINGS.roundUnfinished);
      last = isClearlyFurther(this.maps.study, next.result, last.result) ? { ...next, result: last.result } : next;
    }
  }

  /** It may use the whole budget in this session, whatever earlier ones took, or a run that was stopped could never end. */
  async #firstRound(scale: number): Promise<RoundResult> {
    const left = () => this.#left() + this.recorder.secondsBefore;
    const first = await withinBudget(this.#runRound(scale, undefined, left), left);
    if (first) return first;
    const needed = (this.elapsed() - this.recorder.secondsBefore) / (this.#round?.done ?? 0);
    throw new BudgetTooShort(
      `a budget of ${formatDuration(this.maps.study.budget ?? 0)} is too short to give every floor an answer` +
        `${Number.isFinite(needed) ? `: that takes about ${formatDuration(needed)}` : ""}. Raise the budget.`,
    );
  }

  /** `scale` is its size, as a multiple of the study's own. */
  async #runRound(scale: number, previous?: RoundResult, left = this.#left): Promise<RoundResult> {
    const { maps, recorder, elapsed, lesson } = this;
    this.#buckets ??= previous?.result.buckets ?? (await sharedWeights(maps, recorder, elapsed, lesson));
    const counts = mapValues(maps.study.maps, (count) => Math.ceil(scale * count));
    const check = () => {
      if (left() <= 0) throw new OutOfTime();
    };
    const round = new DescentRound(maps, recorder, counts, previous?.round.trials[0] ?? 0, check);
    [this.#round, this.#roundBegan] = [round, elapsed()];
    const number = previous ? previous.round.number + 1 : 0;
    const result = await round.run(this.#buckets, lesson, previous ? `round ${number + 1}: ` : "");
    const settled = isSettled(maps.study, result) ? ENDINGS.floorsSettled : undefined;
    return {
      result,
      round: {
        number,
        maps: counts,
        trials: [round.trials],
        seconds: elapsed() - this.#roundBegan,
        isCut: false,
        settled,
      },
    };
  }
}

/** Each target of each floor, with its figure if it has one. */
const testedTargets = (study: Study, { floors = [] }: RunResult) =>
  floorsOf(study).flatMap(({ targets }, at) =>
    targets.map((target, index) => {
      const { want, verdict, ...tested } = floors[at].targets[index];
      return { target, verdict, figure: figureIn(tested), isHeld: floors[at].held.some((held) => held.want === want) };
    }),
  );

/** Whether more levels would change nothing: each target is met beyond doubt, out of reach, or on a floor that nobody reaches. */
function isSettled(study: Study, result: RunResult): boolean {
  const isDecided = (tested: ReturnType<typeof testedTargets>[number]) =>
    !tested.figure || (isBeyondDoubt(tested.target, tested) && (tested.verdict === "met" || tested.isHeld));
  return !study.objective && testedTargets(study, result).every(isDecided);
}

/** Whether more targets are clearly further off than they were than are clearly nearer. */
function isClearlyFurther(study: Study, result: RunResult, earlier: RunResult): boolean {
  const before = testedTargets(study, earlier);
  const leads = testedTargets(study, result).map((now, at) =>
    nearerBy(now.target, [now, before[at]], { purpose: "claim", errors: 3 }),
  );
  return sum(leads.map(Math.sign)) < 0;
}
