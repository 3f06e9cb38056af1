import { wallsAdvice } from "../dungeon/remarks.ts";
import type { RunResult } from "../evaluate/result.ts";
import { sum } from "../evaluate/statistics.ts";
import type { MapSet, Table } from "../evaluate/table.ts";
import type { Pool } from "../execute/pool.ts";
import { joinReadings } from "../execute/reading.ts";
import { reclaimTables } from "../execute/shared-memory.ts";
import type { RunSplit } from "../sources/requests.ts";
import type { Study } from "../study/study.ts";
import type { MapSource, Remake, Watch } from "./map-source.ts";
import type { StudyMaps } from "./study-maps.ts";

/** The three splits of a run, from sources that have been prepared. New maps come through `orders`. */
export class RunMaps {
  readonly study: Study;
  readonly pool: Pool;
  readonly sources: MapSource[];

  constructor(
    maps: StudyMaps,
    readonly orders = maps.orders,
  ) {
    this.study = maps.study;
    this.pool = maps.pool;
    this.sources = maps.sources;
  }

  /** One split's maps under today's settings, for every bucket. */
  async split(split: RunSplit, watch: Watch = {}): Promise<MapSet[]> {
    const bySource: Table[][][] = [];
    for (const source of this.sources) bySource.push(await source.split(split, this.orders, watch));
    return this.study.buckets.map((_, bucket) => bySource.map((tables) => tables[bucket]));
  }

  /** The saved maps that lie in some parts of a bucket. */
  parts(bucket: number, parts: number[]): MapSet {
    return this.sources.map((source) => source.parts(bucket, parts));
  }

  async remake(maps: MapSet, how: Remake, watch: Watch): Promise<MapSet> {
    reclaimTables();
    const remade: MapSet = [];
    for (const [at, source] of this.sources.entries())
      remade.push(await source.remake(maps[at], how, this.orders, watch));
    return remade;
  }

  /** How many maps of a split are to be made, in all. */
  wanted(split: RunSplit): number {
    return sum(this.sources.flatMap((source) => this.study.buckets.map((_, bucket) => source.wanted(split, bucket))));
  }

  /** The time on the clock that the rest of these splits will take. */
  secondsFor(...splits: RunSplit[]): number {
    return sum(splits.flatMap((split) => this.sources.map((source) => source.secondsFor(split, this.orders, false))));
  }

  /** The time that it takes to make a whole split again under other settings. */
  secondsToRemake(split: RunSplit): number {
    return sum(this.sources.map((source) => source.secondsFor(split, this.orders, true)));
  }

  /** What the user should know of how the maps were read. */
  get notes(): string[] {
    return this.sources.flatMap(({ reading: { walls } }, at) =>
      walls.length > 0 ? `${this.study.sources[at].name}: ${wallsAdvice(walls)}` : [],
    );
  }

  get unusable(): RunResult["unusable"] {
    const { unusable, problems } = joinReadings(...this.sources.map(({ reading }) => reading));
    return { count: unusable, examples: problems };
  }
}
