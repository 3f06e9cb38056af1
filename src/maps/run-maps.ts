import type { Pool } from "../execute/pool.ts";
import { reclaimTables } from "../execute/shared-memory.ts";
import type { LevelChoice } from "../execute/write-levels.ts";
import type { SettingsBySource } from "../level/preset.ts";
import type { Watch } from "../programs/cached-program.ts";
import type { RunResult } from "../result/result.ts";
import type { RunSplit } from "../sources/requests.ts";
import { sum } from "../stats/averages.ts";
import { untunedPreset } from "../study/pickers.ts";
import { atAllSizes, TODAY } from "../study/settings.ts";
import { type Study, searchesCounts } from "../study/study.ts";
import { joinReadings } from "../tables/reading-notes.ts";
import type { MapSet, Table } from "../tables/table.ts";
import type { MapSource, Remade, Remake } from "./map-source.ts";
import { remarksOn } from "./reading-remarks.ts";
import type { StudyMaps } from "./study-maps.ts";

/** Some of a source's maps that lie in one bucket. */
export interface Chunk {
  source: number;
  bucket: number;
  table: Table;
}

export interface PlayedUnder {
  /** The searched settings and counts, or undefined for today's. */
  settings?: SettingsBySource;
  salt?: number;
}

const SPLIT_SALTS = { train: 0, validation: -1, test: -2 };

/**
 * A search of counts may have few saved maps, and go over them many times. So each `lap`, and each split, gives a map another
 * seed. No level that is tested has then been searched on, even in a cross-validation.
 */
export const saltFor = (study: Study, split: RunSplit, lap = 0): number =>
  searchesCounts(study) ? SPLIT_SALTS[split] + lap : 0;

/** About how many levels a bot plays on each map of a split. */
export const PLAYS_A_MAP: Record<RunSplit, number> = { train: 0, validation: 0, test: 2 };

/** The three splits of one round of a run, from sources that have been prepared. */
export class RunMaps {
  readonly pool: Pool;
  readonly sources: MapSource[];

  constructor(
    readonly maps: StudyMaps,
    /** A later round's study asks for more maps than the first's. */
    public study = maps.study,
  ) {
    this.pool = maps.pool;
    this.sources = maps.sources.map((source) => source.forRound?.(study) ?? source);
  }

  /** Whether other machines make the maps and play the levels. */
  get isRemote(): boolean {
    return this.maps.programs.runner.isRemote;
  }

  /** Call it before any of the split's maps are read. */
  lowerTo(split: RunSplit, most: number): void {
    const { maps } = this.study;
    if (most >= maps[split]) return;
    this.study = { ...this.study, maps: { ...maps, [split]: most } };
    for (const source of this.sources) source.replan?.(this.study, split);
  }

  /** One split's maps under today's settings, a table at a time. */
  async *stream(split: RunSplit, watch: Watch = {}): AsyncGenerator<Chunk> {
    for (const [index, source] of this.sources.entries()) {
      for await (const { bucket, table } of source.split(split, watch)) yield { source: index, bucket, table };
    }
  }

  /** One split's maps under today's settings, all held at once, in a set for each bucket. */
  async split(split: RunSplit, watch: Watch = {}, see?: (chunk: Chunk) => void): Promise<MapSet[]> {
    const buckets = this.study.buckets.map(() => this.sources.map((): Table[] => []));
    for await (const chunk of this.stream(split, watch)) {
      buckets[chunk.bucket][chunk.source].push(chunk.table);
      see?.(chunk);
    }
    return buckets;
  }

  /** Runs `work`, and has the generators make a later split's maps whenever it leaves them waiting. */
  makingAhead<T>(split: RunSplit, work: () => Promise<T>): Promise<T> {
    const jobs = this.isRemote ? [] : this.sources.flatMap((source) => source.jobsAhead?.(split) ?? []);
    return this.maps.programs.whilePrefetching(jobs, work);
  }

  /** The saved maps that lie in some parts of a bucket. */
  parts(bucket: number, parts: number[]): MapSet {
    return this.sources.map((source) => source.parts?.(bucket, parts) ?? []);
  }

  /** One source's maps again, seed for seed, under other settings. Saved maps stay as they are, and so do all under other counts alone. */
  async remake(source: number, tables: Table[], how: Remake, watch: Watch): Promise<Remade> {
    if (!Object.hasOwn(how.settings, this.study.sources[source].name)) return { tables };
    if (how.split === "train" && !how.probe) reclaimTables();
    return this.sources[source].remake?.(tables, how, watch) ?? { tables };
  }

  /** The bot's answers for some levels of each of a source's maps. */
  async play(source: number, ids: number[], finals: LevelChoice[][], { settings, salt }: PlayedUnder, watch: Watch) {
    const tuned = settings ? atAllSizes(settings) : TODAY;
    const playing = { source, settings: tuned, preset: untunedPreset(this.study, tuned), salt };
    return this.maps.play(await this.sources[source].batchOf(ids, tuned), finals, playing, watch);
  }

  /** How many maps of a split are to be made, in all. */
  wanted(split: RunSplit): number {
    return sum(this.sources.flatMap((source) => this.study.buckets.map((_, bucket) => source.wanted(split, bucket))));
  }

  /** The time on the clock that the rest of these splits will take. */
  secondsFor(...splits: RunSplit[]): number {
    return sum(splits.map((split) => this.#seconds(split, false, PLAYS_A_MAP[split])));
  }

  /** The time that it takes to make a whole split again under other settings. */
  secondsToRemake(split: RunSplit): number {
    return this.#seconds(split, true, 1);
  }

  #seconds(split: RunSplit, remade: boolean, playsAMap: number): number {
    const playing = playsAMap * (this.maps.bot?.secondsPerAnswer ?? 0);
    return sum(this.sources.map((source) => source.secondsFor?.(split, remade, playing) ?? 0));
  }

  /** What the user should know of how the maps were read, and of the bot. */
  get notes(): string[] {
    const { sources, goals } = this.study;
    const remarks = this.sources.flatMap(({ reading }, at) =>
      remarksOn(reading, goals).map((remark) => `${sources[at].name}: ${remark}`),
    );
    return [...remarks, ...(this.maps.bot?.notes ?? [])];
  }

  get unusable(): RunResult["unusable"] {
    const { unusable, problems } = joinReadings(...this.sources.map(({ reading }) => reading));
    return { count: unusable, examples: problems };
  }
}
