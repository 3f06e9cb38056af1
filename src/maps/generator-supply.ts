import { inOrder, slices } from "../base/flow.ts";
import { roomsOf } from "../base/request.ts";
import { quote } from "../core/base/text.ts";
import { bucketIndex } from "../core/preset/rules.ts";
import { BOT, ProgramFailure } from "../execute/maker.ts";
import type { Pool } from "../execute/pool.ts";
import type { Tabulated, Tabulation } from "../execute/tabulate.ts";
import type { SettingsBySource } from "../level/preset.ts";
import type { Batch, Landing } from "../sources/batch.ts";
import { type RunSplit, roomsWithin } from "../sources/requests.ts";
import type { GeneratorSource } from "../sources/source.ts";
import { sum } from "../stats/averages.ts";
import { atAllSizes, settingsAt, settingsBySize, TODAY, type TunedSettings } from "../study/settings.ts";
import { FEWEST_TO_TUNE, type Study } from "../study/study.ts";
import { prune } from "../tables/contenders.ts";
import { joinReadings, NOTHING_READ, valuesUsed } from "../tables/reading-notes.ts";
import type { Table } from "../tables/table.ts";
import { bytesOf } from "../tables/typed-arrays.ts";
import { Filling, PILOT_MAPS, type Stretch } from "./filling.ts";
import { type GeneratedMaps, missedSizes } from "./generated-maps.ts";
import type { GeneratorAnswers } from "./generator-answers.ts";
import type { SourceInput, Watch } from "./map-source.ts";
import type { Ahead, Orders } from "./orders.ts";
import { Pace } from "./pace.ts";
import { specFor, tablingFor } from "./study-tables.ts";
import type { Supply } from "./supply.ts";

const TABLE_BATCH = 500;
/** The figures so far move when a table arrives, and a user's generator may take long over one. */
const TABLE_BATCH_BY_PRECISION = 50;
const TRIAL_MAPS = 8;
const MOST_AHEAD = 5000;
/** How many of a split's maps are looked up to tell the share that is kept, and how often. */
const LOOKED_UP = 64;
const LOOK_AGAIN_MS = 200;
/** Up to so many seconds of a map's time may be a wait for a busy search, or the overhead of a small probe. */
const MOST_WAIT = 0.002;

export interface Remake {
  split: RunSplit;
  bucket: number;
  settings: SettingsBySource;
  /** Set for a probe: its tables keep every candidate, and it is one of several small ones that are made side by side. */
  probe?: boolean;
  /** Set where test tables need not try other starts. */
  plain?: boolean;
}

export interface Remade {
  tables: Table[];
  /** How the generator failed under these settings, if it did. All the maps are then unusable. */
  error?: string;
}

/** Has a generator make a run's maps. */
export class GeneratorSupply implements Supply {
  reading = NOTHING_READ;
  /** About how much memory the training maps will take, once the source has been prepared. */
  bytesToTrain = 0;
  readonly source: GeneratorSource;
  readonly generator: GeneratorAnswers;
  readonly pool: Pool;
  #landings: Landing[] | undefined;
  #readingPace = new Pace();
  /** The time on the clock that a new training map took, from the request to its table. */
  #bulkPace = Infinity;
  readonly #fillings: Record<RunSplit, Filling>;
  readonly #unmade = new Map<RunSplit, { maps: number; at: number }>();
  /** By bucket: settles when the probes that have been asked for so far are made. */
  readonly #probing: Promise<void>[] = [];

  constructor(
    readonly maps: GeneratedMaps,
    public study = maps.study,
  ) {
    [this.source, this.generator, this.pool] = [maps.source, maps.generator, maps.pool];
    this.#fillings = {
      train: this.#filling("train"),
      validation: this.#filling("validation"),
      test: this.#filling("test"),
    };
  }

  /** The same source, from the start, for the study with other numbers of maps. */
  anew(study: Study): GeneratorSupply {
    const supply = new GeneratorSupply(this.maps, study);
    supply.#landings = this.#landings;
    supply.#readingPace = this.#readingPace;
    supply.#bulkPace = this.#bulkPace;
    return supply;
  }

  /** The study now asks for another number of one split's maps. */
  replan(study: Study, split: RunSplit): void {
    this.study = study;
    this.#fillings[split] = this.#filling(split);
  }

  batchOf(ids: number[], under: TunedSettings, orders: Orders): Promise<Batch> {
    const { study, source, generator } = this;
    return this.maps.batch(
      ids,
      settingsBySize(study, source, under),
      source.kind === "generator" ? generator.orders : orders,
    );
  }

  get input(): SourceInput {
    return this.generator.input;
  }

  async prepare() {
    const { study } = this;
    const [spec, { onlyFor }] = [specFor(study, "files"), tablingFor(study, "train")];
    const attempt = async (count: number) => {
      const stretches = study.buckets.map((_, bucket) => ({ from: 0, count: this.wanted("train", bucket) && count }));
      const batches = this.#requestBatches("train", stretches);
      let [all, bytes] = [NOTHING_READ, 0];
      for await (const { reading, groups } of this.#tabulate(batches, TODAY, { spec }, this.generator.orders, {})) {
        all = joinReadings(all, reading);
        for (const { bucket, table } of groups) bytes += bytesOf(onlyFor ? prune(table, onlyFor[bucket]) : table);
      }
      await this.generator.confirm(this.generator.orders);
      this.bytesToTrain = (bytes / count) * study.maps.train;
      return all;
    };
    if (this.source.kind !== "generator") {
      const ids = study.buckets.flatMap((_, bucket) => this.maps.requests("train", bucket, 0, TRIAL_MAPS));
      this.#landings = missedSizes(
        await this.maps.landingsIn([await this.maps.batch(ids, settingsBySize(study, this.source))]),
      );
    }
    const few = await attempt(TRIAL_MAPS);
    const convincing = few.unusable < few.maps && valuesUsed(spec).every((fact) => few.values.includes(fact));
    return convincing ? few : attempt(PILOT_MAPS);
  }

  /** How many maps of a split are to be made for a bucket. */
  wanted(split: RunSplit, bucket: number): number {
    return roomsWithin(this.source.rooms, this.study.buckets, bucket) ? this.study.maps[split] : 0;
  }

  async *split(split: RunSplit, orders: Orders, watch: Watch) {
    const again = this.#fillings[split].done;
    const [began, before] = [performance.now(), this.generator.made];
    const filling = again ? this.#filling(split) : this.#fillings[split];
    for (let round = filling.nextRound(); !filling.done; round = filling.nextRound()) {
      const batches = this.#requestBatches(split, round, filling.isEven);
      for await (const { groups, reading } of this.#tabulate(
        batches,
        TODAY,
        tablingFor(this.study, split),
        orders,
        watch,
      )) {
        if (!again) this.reading = joinReadings(this.reading, reading);
        filling.read += reading.maps;
        if (split === "train" && this.generator.made - before > 0.9 * filling.read)
          this.#bulkPace = (performance.now() - began) / 1000 / filling.read;
        for (const { bucket, table } of groups) {
          filling.land(bucket, table);
          yield { bucket, table };
        }
      }
      await this.generator.confirm(orders);
    }
  }

  #filling(split: RunSplit): Filling {
    const wanted = this.study.buckets.map((_, bucket) => this.wanted(split, bucket));
    return new Filling(
      this.study.buckets,
      wanted,
      this.maps.widths,
      this.source.kind === "generator" ? Infinity : PILOT_MAPS,
    );
  }

  #batchSize(maps: number): number {
    if (this.study.precision !== undefined && this.source.kind !== "generator") return TABLE_BATCH_BY_PRECISION;
    return Math.min(TABLE_BATCH, Math.max(50, Math.ceil(maps / this.pool.size)));
  }

  #requestBatches(split: RunSplit, stretches: Stretch[], mixed?: boolean): Iterable<number[]> {
    return this.maps.requestBatches(split, stretches, this.#batchSize(sum(stretches.map(({ count }) => count))), mixed);
  }

  /** The first maps of a split, where they can be made early and kept. */
  ahead(split: RunSplit): Ahead[] {
    const { study, source } = this;
    const { index, shelf, timed } = this.generator;
    if (source.kind === "generator" || !shelf) return [];
    return study.buckets.flatMap((_, bucket) => {
      const requests = this.maps.requests(split, bucket, 0, Math.min(MOST_AHEAD, this.wanted(split, bucket)));
      const sizes = settingsBySize(study, source);
      return sizes.map(({ settings }, size) => ({
        ...{ source: index, settings, shelf, timed },
        requests: requests.filter((request) => bucketIndex(sizes, roomsOf(request)) === size),
      }));
    });
  }

  /** The maps of these tables again, seed for seed, under other settings. They stay in the bucket, whatever their size. */
  async remake(tables: Table[], how: Remake, orders: Orders, watch: Watch): Promise<Remade> {
    const making = this.#remake(tables, how, orders, watch);
    // A program shows that it is in step by making a map again, which would be much of a probe, so a round shares that.
    if (how.probe) this.#probing[how.bucket] = Promise.allSettled([this.#probing[how.bucket], making]).then(() => {});
    const remade = await making;
    if (how.probe) await this.#probing[how.bucket];
    await this.generator.confirm(orders);
    return remade;
  }

  async #remake(tables: Table[], { split, bucket, settings, probe, plain }: Remake, orders: Orders, watch: Watch) {
    const { study, source } = this;
    const ids = tables.flatMap((table) => Array.from(table.ids));
    const batches = slices(ids, this.#batchSize(ids.length));
    const how = { ...tablingFor(study, split), within: bucket, ...(probe && { onlyFor: undefined, usedOnce: true }) };
    if (plain) how.spec = { ...how.spec, adviceSample: undefined };
    const remade: Table[] = [];
    try {
      for await (const { groups } of this.#tabulate(batches, atAllSizes(settings), how, orders, watch))
        remade.push(groups[0].table);
      return { tables: remade };
    } catch (error) {
      if (!(error instanceof ProgramFailure)) throw error;
      const batch: Batch = { kind: "answers", source: source.name, ids, texts: ids.map(() => "null") };
      const { groups } = await this.pool.run("tabulate", {
        batch,
        ...how,
        buckets: study.buckets,
        studySeed: study.seed,
      });
      return { tables: [groups[0].table], error: error.reason };
    }
  }

  /** The time on the clock that the rest of a split will take, or all of it if it is to be `remade`, with so many `plays` a map. */
  secondsFor(split: RunSplit, orders: Orders, remade: boolean, plays: number): number {
    const { wanted, read, done } = this.#fillings[split];
    if (done && !remade) return 0;
    const toAsk = wanted.map((own, bucket) => this.#fillings.train.toAskFor(own, bucket));
    const toRead = Math.max(0, sum(toAsk) - (remade ? 0 : read));
    const perMap = orders.secondsPerMap(this.generator.index);
    const toMake = remade || perMap === 0 ? toRead : this.#notKept(split, toAsk);
    const making = (toRead * this.#readingPace.perMap) / this.pool.size + toMake * perMap;
    return (
      Math.min(making, Math.max(toRead * this.#bulkPace, making - toRead * MOST_WAIT)) +
      toRead * plays * orders.secondsPerMap(BOT)
    );
  }

  /** Of the first `toAsk` maps of each bucket. */
  #notKept(split: RunSplit, toAsk: number[]): number {
    const known = this.#unmade.get(split);
    if (known && performance.now() < known.at + LOOK_AGAIN_MS) return known.maps;
    const { shelf = "", orders } = this.generator;
    const byBucket = toAsk.map((count, bucket) => {
      const looked = Math.min(count, LOOKED_UP);
      if (looked === 0) return 0;
      const requests = Array.from(
        { length: looked },
        (_, at) => this.maps.requests(split, bucket, Math.floor(((at + 0.5) * count) / looked), 1)[0],
      );
      const settings = settingsAt(this.study, this.source, roomsOf(requests[0]));
      return count * (1 - (orders.kept?.count(shelf, settings, requests) ?? 0) / looked);
    });
    this.#unmade.set(split, { maps: sum(byBucket), at: performance.now() });
    return sum(byBucket);
  }

  /** Why a bucket may have next to no maps, as a sentence; or nothing. */
  whyFew(bucket: number): string | undefined {
    const { name, rooms } = this.source;
    const asked = roomsWithin(rooms, this.study.buckets, bucket);
    if (!asked) return `${quote(name)} is asked for ${rooms.low} to ${rooms.high} rooms only.`;
    if (this.study.maps.train < FEWEST_TO_TUNE) return undefined;
    return `Asked for ${asked.low} to ${asked.high} rooms, ${quote(name)} seldom or never makes a usable map of this size.`;
  }

  /** Have the generator `confirm` them before anything rests on these tables. */
  async *#tabulate(
    batches: Iterable<number[]>,
    under: TunedSettings,
    how: Pick<Tabulation, "spec" | "onlyFor" | "within" | "usedOnce">,
    orders: Orders,
    watch: Watch,
  ): AsyncGenerator<Tabulated> {
    const { study, pool } = this;
    const settings = settingsBySize(study, this.source, under);
    yield* inOrder(batches, 2 * pool.size + 2, async (ids) => {
      const batch = { ...(await this.maps.batch(ids, settings, orders, watch)), landings: this.#landings };
      const { output, seconds } = await pool.timed("tabulate", {
        batch,
        ...how,
        buckets: study.buckets,
        studySeed: study.seed,
      });
      this.#readingPace.add(ids.length, seconds);
      if (batch.kind !== "generate") return output;
      watch.count?.(ids.length);
      this.generator.timed(ids, seconds);
      return output;
    });
  }
}
