import { RunError } from "../base/errors.ts";
import type { Settings } from "../level/preset.ts";
import type { Timed } from "./pool.ts";

/** Some maps to make. `source` is a position in the study's list, so an order names no program and no path. */
export interface Order {
  source: number;
  settings: Settings;
  requests: number[];
}

/** A generator keeps failing on some request. `reason` says how, in a line that names no request. */
export class GeneratorFailure extends RunError {
  constructor(
    message: string,
    readonly reason: string,
  ) {
    super(message);
  }
}

export const MAX_ORDER = 200;

/** Runs a study's generators, here or on other machines. */
export interface Maker {
  /** Whether the maps are made on other machines, which may come and go. */
  readonly remote: boolean;
  /** How many orders it can work on at once, just now. */
  readonly slots: number;
  /** The most copies of one source's generator that it runs, where that is limited. */
  instancesOf?(source: number): number;
  /** One line of JSON for each request, in order. Rejects with GeneratorFailure if the generator keeps failing. */
  make(order: Order): Promise<Timed<string[]>>;
  /** Rejects with OutOfStep unless the answers that a source has given so far are those to their requests. */
  confirm(source: number): Promise<void>;
  close(): Promise<void>;
}
