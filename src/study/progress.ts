export interface Progress {
  /** The run's name, once its input has been read. */
  run?: string;
  /** What is being done, in a few words. */
  activity: string;
  /** The share of the work that is done, from 0 to 1, and the time left, where they can be known. */
  done?: number;
  secondsLeft?: number;
  maps: number;
  trials: number;
  /** With Redis: how many machines are lending a hand. */
  workers?: number;
}
