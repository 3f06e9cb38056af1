import { RunError } from "../base/errors.ts";
import type { Settings } from "../level/preset.ts";
import type { Timed } from "./pool.ts";

/** Some maps to make. `source` is a position in the study's list, so an order names no program and no path. */
export interface Order {
  source: number;
  settings: Settings;
  requests: number[];
}

/** A level as a bot gets it, and as a message names it. */
export interface LevelRequest {
  request: string;
  name: string;
}

export type PlayOrder = LevelRequest[];

/** Stands for the bot, where a source's position is asked for. */
export const BOT = -1;

/** A generator or bot keeps failing on some request. `reason` says how, in a line that names no request. */
export class ProgramFailure extends RunError {
  /** For a bot, the line that it was sent. */
  request?: string;

  constructor(
    message: string,
    readonly reason: string,
  ) {
    super(message);
  }
}

export const MAX_ORDER = 200;

/** Runs a study's generators and its bot, here or on other machines. */
export interface Maker {
  /** Whether the maps are made on other machines, which may come and go. */
  readonly remote: boolean;
  /** How many orders it can work on at once, just now. */
  readonly slots: number;
  /** The most copies of one source's generator that it runs, where that is limited. */
  instancesOf?(source: number): number;
  /** One line of JSON for each request, in order. Rejects with ProgramFailure if the generator keeps failing. */
  make(order: Order): Promise<Timed<string[]>>;
  /** The same for levels, and the bot. */
  play(levels: PlayOrder): Promise<Timed<string[]>>;
  /** Rejects with OutOfStep unless the answers that a source has given so far are those to their requests. */
  confirm(source: number): Promise<void>;
  close(): Promise<void>;
}
