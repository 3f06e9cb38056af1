import { formatDuration } from "../base/units.ts";
import type { Estimate } from "../stats/intervals.ts";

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
  /** The loss and the objective on the training maps of what leads so far, for each bucket that has had a trial. */
  best?: { bucket: string; loss: number; objective?: number }[];
  /** The loss of each bucket that has had some maps: on the training maps without tuning, and later on the test maps. */
  figures?: { bucket: string; maps: number; loss: Estimate }[];
  /** With Redis: how many machines are lending a hand. */
  workers?: number;
}

export const timeLeftText = ({ secondsLeft, untilBudget }: Progress): string =>
  secondsLeft ? `${untilBudget ? "at most" : "about"} ${formatDuration(Math.ceil(secondsLeft))} left` : "";
