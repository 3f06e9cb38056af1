import type { Batch } from "../sources/batch.ts";
import type { TunedSettings } from "../study/settings.ts";
import type { Orders } from "./orders.ts";
import type { Spot } from "./spots.ts";

export interface Watch {
  /** Called before each piece of work; it throws to stop. */
  check?(): void;
  /** Called as maps arrive. */
  count?(maps: number): void;
  /** Gathers the levels that a bot could not play, by their hash. */
  unplayed?: Map<string, string>;
  /** Called with the time that a generator took over some requests. */
  timed?(requests: number[], seconds: number): void;
}

/** How many maps to look at outside a run. Files give their first `maps`, or all. */
export interface Amount {
  maps: number | undefined;
  /** What a generator makes when `maps` is not given. */
  usual: number;
  /** Whether a generator makes that many in all, of any size, rather than for each bucket. */
  mixed?: boolean;
  /** Set for a run that plays its test seeds as a game would ask for them. */
  run?: { orders: Orders; watch: Watch };
}

/** One map, as the options of `draw` name it. */
export interface WhichMap {
  map?: number;
  seed?: number;
  rooms?: number;
}

/** What history keeps of a source, to find a run's maps again. */
export interface SourceInput {
  files: string[];
  fingerprint: string;
  /** For a user's generator: where its maps are kept, and a sample of those that the run has had. */
  shelf?: string;
  spots: Spot[];
  /** By bucket, the seconds that a generator takes for a map; null where that is not known. */
  secondsPerMap: (number | null)[];
}

/** A source of a study, be it files or a generator, as one looks at its maps. */
export interface MapSource {
  /** Refuses a source that cannot be used at all, and returns a generator's fingerprint. It reads no file of maps. */
  probe(): Promise<string | undefined>;
  /** Maps that belong to no run: a batch at a time, with the same maps under each of the settings. */
  fresh(amount: Amount, under: TunedSettings[]): AsyncIterable<Batch[]>;
  one(which: WhichMap, under: TunedSettings): Promise<Batch>;
  /** A past run's maps, each as a batch of its own, or why it is gone. It runs no program of the user's. */
  recall(input: SourceInput, ids: number[], under: TunedSettings): Promise<{ batch?: Batch; gone: string }[]>;
}
