import { floorRemark, NO_EXIT_REMARK, wallsAdvice } from "../dungeon/remarks.ts";
import type { Pool } from "../execute/pool.ts";
import { reclaimTables } from "../execute/shared-memory.ts";
import type { LevelChoice } from "../execute/write-levels.ts";
import type { SettingsBySource } from "../level/preset.ts";
import type { RunResult } from "../result/result.ts";
import type { RunSplit } from "../sources/requests.ts";
import { sum } from "../stats/averages.ts";
import { atAllSizes, TODAY } from "../study/settings.ts";
import { joinReadings, missesExits } from "../tables/reading-notes.ts";
import type { MapSet, Table } from "../tables/table.ts";
import { FileSupply } from "./file-supply.ts";
import { GeneratorSupply, type Remade, type Remake } from "./generator-supply.ts";
import type { Watch } from "./map-source.ts";
import type { StudyMaps } from "./study-maps.ts";
import type { Supply } from "./supply.ts";

export interface Chunk {
  source: number;
  bucket: number;
  table: Table;
}

/** About how many levels a bot plays. */
export const PLAYS_A_MAP: Record<RunSplit, number> = { train: 0, validation: 0, test: 2 };

/** The three splits of a run, from sources that have been prepared. New maps come through `orders`. */
export class RunMaps {
  readonly pool: Pool;
  readonly sources: Supply[];
  /** By source; undefined for files. */
  readonly generators: (GeneratorSupply | undefined)[];

  constructor(
    readonly maps: StudyMaps,
    readonly orders = maps.orders,
    /** It may ask for more maps than it did at first. */
    public study = maps.study,
  ) {
    this.pool = maps.pool;
    this.generators = maps.supplies.map((own) => (own instanceof GeneratorSupply ? own.anew(study) : undefined));
    this.sources = maps.supplies.map((own, at) => this.generators[at] ?? own);
  }

  /** Before any of a split's maps are read. */
  lowerTo(split: RunSplit, most: number): void {
    const { maps } = this.study;
    if (most >= maps[split]) return;
    this.study = { ...this.study, maps: { ...maps, [split]: most } };
    for (const own of this.generators) own?.replan(this.study, split);
  }

  /** One split's maps under today's settings, a table at a time. */
  async *stream(split: RunSplit, watch: Watch = {}): AsyncGenerator<Chunk> {
    for (const [source, own] of this.sources.entries()) {
      for await (const group of own.split(split, this.orders, watch)) yield { source, ...group };
    }
  }

  /** The same, all held at once, by bucket. */
  async split(split: RunSplit, watch: Watch = {}, see?: (chunk: Chunk) => void): Promise<MapSet[]> {
    const buckets = this.study.buckets.map(() => this.sources.map((): Table[] => []));
    for await (const chunk of this.stream(split, watch)) {
      buckets[chunk.bucket][chunk.source].push(chunk.table);
      see?.(chunk);
    }
    return buckets;
  }

  /** Runs `work`, and has the generators make a later split's maps whenever it leaves them waiting. */
  async makingAhead<T>(split: RunSplit, work: () => Promise<T>): Promise<T> {
    const { orders } = this;
    if (!orders.maker.remote) orders.makeAhead(this.generators.flatMap((own) => own?.ahead(split) ?? []));
    const result = await work().catch((error) => {
      orders.makeAhead([]);
      throw error;
    });
    await orders.stopAhead();
    return result;
  }

  /** The saved maps that lie in some parts of a bucket. */
  parts(bucket: number, parts: number[]): MapSet {
    return this.sources.map((own) => (own instanceof FileSupply ? own.parts(bucket, parts) : []));
  }

  /** One source's maps again, seed for seed, under other settings. */
  async remake(source: number, tables: Table[], how: Remake, watch: Watch): Promise<Remade> {
    if (how.split === "train" && !how.probe) reclaimTables();
    return this.generators[source]?.remake(tables, how, this.orders, watch) ?? { tables };
  }

  /** The bot's answers for some levels of each of a source's maps. */
  async play(
    source: number,
    ids: number[],
    finals: LevelChoice[][],
    settings: SettingsBySource | undefined,
    watch: Watch,
  ) {
    const batch = await this.sources[source].batchOf(ids, settings ? atAllSizes(settings) : TODAY, this.orders);
    return this.maps.play(batch, finals, this.orders, watch);
  }

  /** How many maps of a split are to be made, in all. */
  wanted(split: RunSplit): number {
    return sum(
      this.generators.flatMap((own) => this.study.buckets.map((_, bucket) => own?.wanted(split, bucket) ?? 0)),
    );
  }

  /** The time on the clock that the rest of these splits will take. */
  secondsFor(...splits: RunSplit[]): number {
    return sum(
      splits.flatMap((split) =>
        this.generators.map((own) => own?.secondsFor(split, this.orders, false, PLAYS_A_MAP[split]) ?? 0),
      ),
    );
  }

  /** The time that it takes to make a whole split again under other settings. */
  secondsToRemake(split: RunSplit): number {
    return sum(this.generators.map((own) => own?.secondsFor(split, this.orders, true, 1) ?? 0));
  }

  /** What the user should know of how the maps were read. */
  get notes(): string[] {
    const ofSources = this.sources.flatMap(({ reading }, at) =>
      [
        reading.walls.length > 0 && wallsAdvice(reading.walls),
        floorRemark([...reading.floor.keys()]),
        missesExits(reading, this.study.goals) && NO_EXIT_REMARK,
      ]
        .filter(Boolean)
        .map((remark) => `${this.study.sources[at].name}: ${remark}`),
    );
    return [...ofSources, ...(this.maps.bot?.notes ?? [])];
  }

  get unusable(): RunResult["unusable"] {
    const { unusable, problems } = joinReadings(...this.sources.map(({ reading }) => reading));
    return { count: unusable, examples: problems };
  }
}
