import type { SettingsBySource } from "../level/preset.ts";
import type { Watch } from "../programs/cached-program.ts";
import type { SampledMap } from "../programs/map-sample.ts";
import type { MapsJob } from "../programs/runner.ts";
import type { Batch } from "../sources/batch.ts";
import type { RunSplit, Split } from "../sources/requests.ts";
import type { TunedSettings } from "../study/settings.ts";
import type { Study } from "../study/study.ts";
import type { ReadingNotes } from "../tables/reading-notes.ts";
import type { Table } from "../tables/table.ts";

/** How many maps to look at outside a run's splits. Files give their first `maps`, or all. */
export interface Amount {
  maps: number | undefined;
  /** What a generator makes when `maps` is not given. */
  usual: number;
  /** Whether a generator makes that many in all, of any size, rather than for each bucket. */
  mixed?: boolean;
  /** With this a generator is asked for a run's test seeds. Where maps stray, all sizes are asked for evenly, as a game would. */
  run?: { watch: Watch; hasStrays: boolean };
}

/** One map, as the options of `draw` name it. */
export interface WhichMap {
  map?: number;
  seed?: number;
  rooms?: number;
}

/** What history stores of a source, to find a run's maps again. */
export interface SourceInput {
  files: string[];
  fingerprint: string;
  /** The cache id of a user's generator. */
  shelf?: string;
  /** A sample of the maps that a user's generator made for the run. */
  spots: SampledMap[];
  /** The seconds that a generator takes for a map of each bucket, or null where that is not known. */
  secondsPerMap: (number | null)[];
  /** How many maps those times are the means of. */
  mapsTimed?: number;
}

/** How to make some of a bucket's maps again, seed for seed. */
export interface Remake {
  split: RunSplit;
  bucket: number;
  settings: SettingsBySource;
  /** A probe is one of several small trials that are made side by side. Its tables keep every candidate room. */
  probe?: boolean;
}

export interface Remade {
  tables: Table[];
  /** How the generator failed under these settings, if it did. All the maps are then unusable. */
  error?: string;
}

/** One of a study's sources, which streams maps. Of the optional members, files have `parts` and generators the rest. */
export interface MapSource {
  /** Refuses a source that cannot be used at all, and returns a generator's fingerprint. It reads no file of maps. */
  verify(): Promise<string | undefined>;
  /** Maps that belong to no split: a batch at a time, with the same maps under each of the settings. */
  fresh(amount: Amount, settingsList: TunedSettings[]): AsyncIterable<Batch[]>;
  one(which: WhichMap, settings: TunedSettings): Promise<Batch>;
  /**
   * A map for each of some levels of a floor, by their positions in a split. A generator gives another of the same size
   * for each `attempt`, as in a game. Files give none past the first, nor past their end but in the training split.
   */
  forLevels(split: Split, positions: number[], attempt: number, settings: TunedSettings, watch: Watch): Promise<Batch>;
  /** A past run's maps, each as a separate batch, or why it is gone. It runs no program of the user's. */
  recall(input: SourceInput, ids: number[], settings: TunedSettings): Promise<{ batch?: Batch; gone: string }[]>;

  /** Before a run: reads the files, or tries the generator on a few maps. The members below need this first. */
  prepare(watch: Watch): Promise<ReadingNotes>;
  readonly input: SourceInput;
  /** What reading showed of the maps that the round has had under today's settings. */
  readonly reading: ReadingNotes;
  /** A split's tables under today's settings, as they come. It gives the same maps, in the same order, every time. */
  split(split: RunSplit, watch: Watch): AsyncIterable<{ bucket: number; table: Table }>;
  /** Some of the maps that it has given, for a bot to play. */
  batchOf(ids: number[], settings: TunedSettings): Promise<Batch>;
  /** How many maps of a split are to be made for a bucket. */
  wanted(split: RunSplit, bucket: number): number;
  /** Why a bucket may have next to no maps, as a sentence. */
  whyFew(bucket: number): string | undefined;

  /** The saved maps that lie in some parts of a bucket. */
  parts?(bucket: number, parts: number[]): Table[];

  /** Finds out whether the size asked for makes no difference. If so, its maps are named without one from then on. */
  learnIfRoomsIgnored?(): Promise<void>;
  /** About how much memory the training maps will take. */
  readonly bytesToTrain?: number;
  /** Whether it still gives the maps of a run that had the same fingerprint. */
  stillGives?(before: SourceInput): Promise<boolean>;
  /** The same source with none of its splits begun, for a round whose study may ask for more maps. */
  forRound?(study: Study): MapSource;
  /** The round's study now asks for another number of one split's maps. */
  replan?(study: Study, split: RunSplit): void;
  /** The maps of these tables again under other settings. They stay in the bucket, whatever their size. */
  remake?(tables: Table[], how: Remake, watch: Watch): Promise<Remade>;
  /** The first maps of a split, where they can be made early and cached. */
  jobsAhead?(split: RunSplit): MapsJob[];
  /** The time on the clock that the rest of a split will take, or all of it if it is to be `remade`. */
  secondsFor?(split: RunSplit, remade: boolean, secondsToPlayAMap: number): number;
}
