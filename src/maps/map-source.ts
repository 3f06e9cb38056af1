import type { Table } from "../evaluate/table.ts";
import type { Reading } from "../execute/reading.ts";
import type { SettingsBySource } from "../level/preset.ts";
import type { Batch } from "../sources/batch.ts";
import type { RunSplit } from "../sources/requests.ts";
import type { TunedSettings } from "../study/settings.ts";
import type { Ahead, Orders } from "./orders.ts";
import type { Spot } from "./spots.ts";

export interface Watch {
  /** Called before each piece of work; it throws to stop. */
  check?(): void;
  /** Called as maps arrive. */
  count?(maps: number): void;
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

/** A source of a study, be it files or a generator. */
export interface MapSource {
  /** Refuses a source that cannot be used at all, and returns a generator's fingerprint. It reads no file of maps. */
  probe(): Promise<string | undefined>;

  /** Maps that belong to no run: a batch at a time, with the same maps under each of the settings. */
  fresh(amount: Amount, under: TunedSettings[]): AsyncIterable<Batch[]>;
  one(which: WhichMap, under: TunedSettings): Promise<Batch>;
  /** A past run's maps, each as a batch of its own, or why it is gone. It runs no program of the user's. */
  recall(input: SourceInput, ids: number[], under: TunedSettings): Promise<{ batch?: Batch; gone: string }[]>;

  /** Before a run: reads the files, or tries the generator on a few maps. */
  prepare(watch: Watch): Promise<Reading>;
  /** As it stands now, once the source has been prepared. */
  readonly input: SourceInput;
  /** Whether it still gives the maps of a run that had the same fingerprint. */
  stillGives(before: SourceInput): Promise<boolean>;
  /** The maps that could not be used, of those that the run has had under today's settings. */
  readonly reading: Reading;
  /** How many maps of a split are to be made for a bucket. */
  wanted(split: RunSplit, bucket: number): number;
  /** About how much memory the training maps that are still to be made will take, once the source has been prepared. */
  readonly bytesToTrain: number;
  /** A split's tables under today's settings, as they come. It gives the same maps, in the same order, every time. */
  split(split: RunSplit, orders: Orders, watch: Watch): AsyncIterable<{ bucket: number; table: Table }>;
  /** The tables of some parts of a bucket, for a source whose maps are all there from the start. */
  parts(bucket: number, parts: number[]): Table[];
  /** The maps of these tables again, seed for seed, under other settings. */
  remake(tables: Table[], how: Remake, orders: Orders, watch: Watch): Promise<Table[]>;
  /** The first maps of a split, where they can be made early and kept. */
  ahead?(split: RunSplit): Ahead[];
  /** The time on the clock that the rest of a split will take, or all of it if it is to be `remade`. */
  secondsFor(split: RunSplit, orders: Orders, remade: boolean): number;
  /** Why a bucket may have next to no maps, as a sentence; or nothing. */
  whyFew(bucket: number): string | undefined;
}

/** A map that fails under the new settings, or leaves the bucket, stays among the others as a bad one. */
export interface Remake {
  split: RunSplit;
  bucket: number;
  settings: SettingsBySource;
  /** Set for a probe: its tables keep every candidate, and it is one of several small ones that are made side by side. */
  probe?: boolean;
}
