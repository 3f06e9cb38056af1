import { isWithin } from "../aims/statistic.ts";
import { targetText } from "../aims/target.ts";
import { formatDuration } from "../base/units.ts";
import { unlessEmpty } from "../dungeon/write.ts";
import type { Score } from "../result/score.ts";
import type { Estimate } from "../stats/intervals.ts";
import type { Study } from "../study/study.ts";

export interface Progress {
  /** The run's name, once its input has been read. */
  run?: string;
  /** What is being done, in a few words. */
  activity: string;
  /** The share of the work that is done, from 0 to 1, and the time left, where they can be known. */
  done?: number;
  secondsLeft?: number;
  /** True when `done` and `secondsLeft` go by the budget, and the run may well end sooner. */
  untilBudget?: true;
  maps: number;
  /** With a bot: the levels that it has played in this session. */
  plays?: number;
  trials: number;
  /** The figures on the training maps of what leads so far, for each bucket that has had a trial. */
  best?: {
    bucket: string;
    loss: number;
    objective?: number;
    targets?: { want: string; figure: number | null; isWithin: boolean }[];
  }[];
  /** The loss of each bucket that has had some maps: on the training maps without tuning, and later on the test maps. */
  figures?: { bucket: string; maps: number; loss: Estimate }[];
  /** With Redis: how many machines are lending a hand. */
  workers?: number;
}

export function leaderOf(study: Study, bucket: string, { loss, objective, targets: figures = {} }: Score) {
  const targets = study.targets
    .filter((target) => Object.hasOwn(figures, targetText(target)))
    .map((target) => {
      const figure = figures[targetText(target)];
      return { want: targetText(target), figure, isWithin: figure !== null && isWithin(figure, target) };
    });
  return { bucket, loss, objective: objective ?? undefined, targets: unlessEmpty(targets) };
}

export const timeLeftText = ({ secondsLeft, untilBudget }: Progress): string =>
  secondsLeft ? `${untilBudget ? "at most" : "about"} ${formatDuration(Math.ceil(secondsLeft))} left` : "";
