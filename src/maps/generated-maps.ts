import { digest } from "../base/digest.ts";
import { inOrder, slices } from "../base/flow.ts";
import { requestOf, roomsOf } from "../base/request.ts";
import { quote } from "../core/base/text.ts";
import { bucketIndex } from "../core/preset/rules.ts";
import { InputError } from "../core/runtime.ts";
import { prune } from "../evaluate/contest.ts";
import { sum } from "../evaluate/statistics.ts";
import type { Table } from "../evaluate/table.ts";
import { bytesOf } from "../evaluate/table.ts";
import type { Pool } from "../execute/pool.ts";
import { joinReadings, NOTHING_READ, valuesUsed } from "../execute/reading.ts";
import type { Tabulated, Tabulation } from "../execute/tabulate.ts";
import type { Batch } from "../sources/batch.ts";
import type { RunSplit, Split } from "../sources/requests.ts";
import { MAX_BUCKETS, requestsIn, roomsWithin, wantedRooms } from "../sources/requests.ts";
import type { GeneratorSource, SettingsBySize } from "../sources/source.ts";
import type { TunedSettings } from "../study/settings.ts";
import { atAllSizes, settingsAt, settingsBySize, TODAY } from "../study/settings.ts";
import type { Study } from "../study/study.ts";
import { FEWEST_TO_TUNE } from "../study/study.ts";
import { Filling, PILOT_MAPS } from "./filling.ts";
import type { GeneratorAnswers } from "./generator-answers.ts";
import type { Amount, MapSource, Remake, SourceInput, Watch, WhichMap } from "./map-source.ts";
import type { Ahead, Orders } from "./orders.ts";
import { Pace } from "./pace.ts";
import { specFor, tablingFor } from "./table-spec.ts";

const FRESH_BATCH = 100;
const TABLE_BATCH = 500;
const TRIAL_MAPS = 8;
const MOST_AHEAD = 5000;
/** How many of a split's maps are looked up to tell the share that is kept, and how often. */
const LOOKED_UP = 64;
const LOOK_AGAIN_MS = 200;

/** A generator's maps, built in or the user's. Each split has its own seeds. */
export class GeneratedMaps implements MapSource {
  reading = NOTHING_READ;
  bytesToTrain = 0;
  readonly #readingPace = new Pace();
  readonly #fillings: Record<RunSplit, Filling>;
  readonly #unmade = new Map<RunSplit, { maps: number; at: number }>();
  /** By bucket: settles when the probes that have been asked for so far are made. */
  readonly #probing: Promise<void>[] = [];

  constructor(
    readonly study: Study,
    readonly source: GeneratorSource,
    readonly generator: GeneratorAnswers,
    readonly pool: Pool,
  ) {
    this.#fillings = {
      train: this.#filling("train"),
      validation: this.#filling("validation"),
      test: this.#filling("test"),
    };
  }

  readonly probe = () => this.generator.probe();
  readonly stillGives = ({ spots }: SourceInput) => this.generator.stillMakes(spots);

  get input(): SourceInput {
    return this.generator.input;
  }

  async *fresh({ maps, usual, mixed }: Amount, under: TunedSettings[]): AsyncGenerator<Batch[]> {
    const { study, source } = this;
    const anySize = { studySeed: study.seed, source: source.name, bucket: MAX_BUCKETS - 1, rooms: source.rooms };
    const requests = mixed
      ? requestsIn({ ...anySize, split: "fresh" }, 0, maps ?? usual)
      : study.buckets.flatMap((_, bucket) => this.#requests("fresh", bucket, 0, maps ?? usual));
    const settings = under.map((tuned) => settingsBySize(study, source, tuned));
    const names = settings.map(digest);
    yield* inOrder(slices(requests, FRESH_BATCH), this.pool.size + 1, (ids) => {
      const batches: Promise<Batch>[] = [];
      for (const [at, own] of settings.entries())
        batches.push(batches[names.indexOf(names[at])] ?? this.#batch(ids, own));
      return Promise.all(batches);
    });
    await this.generator.confirm(this.generator.orders);
  }

  async one({ map, seed = 1, rooms = wantedRooms(seed, this.source.rooms) }: WhichMap, under: TunedSettings) {
    if (map !== undefined) throw new InputError("--map is for files. With a generator, choose with --seed.");
    return this.#batch([requestOf(seed, rooms)], settingsBySize(this.study, this.source, under));
  }

  async recall({ shelf = "" }: SourceInput, ids: number[], under: TunedSettings) {
    const { study, source } = this;
    const { kept } = this.generator.orders;
    const gone = `the maps that ${source.name} made are no longer in ${kept?.path}`;
    const find = async (id: number): Promise<Batch | undefined> => {
      if (source.kind === "generator") return this.#batch([id], settingsBySize(study, source, under));
      const [text] = kept?.get(shelf, settingsAt(study, source, roomsOf(id), under), [id]) ?? [];
      return text === undefined
        ? undefined
        : { kind: "answers", source: source.name, ids: [id], texts: [text], tiles: source.tiles };
    };
    return Promise.all(ids.map(async (id) => ({ batch: await find(id), gone })));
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
    const few = await attempt(TRIAL_MAPS);
    const convincing = few.unusable < few.maps && valuesUsed(spec).every((fact) => few.values.includes(fact));
    return convincing ? few : attempt(PILOT_MAPS);
  }

  wanted(split: RunSplit, bucket: number): number {
    return roomsWithin(this.source.rooms, this.study.buckets, bucket) ? this.study.maps[split] : 0;
  }

  async *split(split: RunSplit, orders: Orders, watch: Watch) {
    const again = this.#fillings[split].done;
    const filling = again ? this.#filling(split) : this.#fillings[split];
    for (let round = filling.nextRound(); !filling.done; round = filling.nextRound()) {
      const batches = this.#requestBatches(split, round);
      for await (const { groups, reading } of this.#tabulate(
        batches,
        TODAY,
        tablingFor(this.study, split),
        orders,
        watch,
      )) {
        if (!again) this.reading = joinReadings(this.reading, reading);
        filling.read += reading.maps;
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
    return new Filling(wanted, this.source.kind === "generator" ? Infinity : PILOT_MAPS);
  }

  #batchSize(maps: number): number {
    return Math.min(TABLE_BATCH, Math.max(50, Math.ceil(maps / this.pool.size)));
  }

  /** `stretches` are by bucket. */
  *#requestBatches(split: Split, stretches: { from: number; count: number }[]): Generator<number[]> {
    const size = this.#batchSize(sum(stretches.map(({ count }) => count)));
    for (const [bucket, { from, count }] of stretches.entries()) {
      for (let done = 0; done < count; done += size)
        yield this.#requests(split, bucket, from + done, Math.min(size, count - done));
    }
  }

  ahead(split: RunSplit): Ahead[] {
    const { study, source } = this;
    const { index, shelf, timed } = this.generator;
    if (source.kind === "generator" || !shelf) return [];
    return study.buckets.flatMap((_, bucket) => {
      const requests = this.#requests(split, bucket, 0, Math.min(MOST_AHEAD, this.wanted(split, bucket)));
      const sizes = settingsBySize(study, source);
      return sizes.map(({ settings }, size) => ({
        ...{ source: index, settings, shelf, timed },
        requests: requests.filter((request) => bucketIndex(sizes, roomsOf(request)) === size),
      }));
    });
  }

  readonly parts = (): Table[] => [];

  async remake(tables: Table[], how: Remake, orders: Orders, watch: Watch) {
    const making = this.#remake(tables, how, orders, watch);
    // A program shows that it is in step by making a map again, which would be much of a probe, so a round shares that.
    if (how.probe) this.#probing[how.bucket] = Promise.allSettled([this.#probing[how.bucket], making]).then(() => {});
    const remade = await making;
    if (how.probe) await this.#probing[how.bucket];
    await this.generator.confirm(orders);
    return remade;
  }

  async #remake(tables: Table[], { split, bucket, settings, probe }: Remake, orders: Orders, watch: Watch) {
    const requests = tables.flatMap(({ ids }) => Array.from(ids));
    const batches = slices(requests, this.#batchSize(requests.length));
    const how = {
      ...tablingFor(this.study, split),
      within: bucket,
      ...(probe && { onlyFor: undefined, passing: true }),
    };
    const remade: Table[] = [];
    for await (const { groups } of this.#tabulate(batches, atAllSizes(settings), how, orders, watch))
      remade.push(groups[0].table);
    return remade;
  }

  secondsFor(split: RunSplit, orders: Orders, remade: boolean): number {
    const { wanted, read, done } = this.#fillings[split];
    if (done && !remade) return 0;
    const toAsk = wanted.map((own, bucket) => this.#fillings.train.toAskFor(own, bucket));
    const toRead = Math.max(0, sum(toAsk) - (remade ? 0 : read));
    const perMap = orders.secondsPerMap(this.generator.index);
    const toMake = remade || perMap === 0 ? toRead : this.#notKept(split, toAsk);
    return (toRead * this.#readingPace.perMap) / this.pool.size + toMake * perMap;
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
        (_, at) => this.#requests(split, bucket, Math.floor(((at + 0.5) * count) / looked), 1)[0],
      );
      const settings = settingsAt(this.study, this.source, roomsOf(requests[0]));
      return count * (1 - (orders.kept?.count(shelf, settings, requests) ?? 0) / looked);
    });
    this.#unmade.set(split, { maps: sum(byBucket), at: performance.now() });
    return sum(byBucket);
  }

  whyFew(bucket: number): string | undefined {
    const { name, rooms } = this.source;
    const asked = roomsWithin(rooms, this.study.buckets, bucket);
    if (!asked) return `${quote(name)} is asked for ${rooms.low} to ${rooms.high} rooms only.`;
    if (this.study.maps.train < FEWEST_TO_TUNE) return undefined;
    return `Asked for ${asked.low} to ${asked.high} rooms, ${quote(name)} seldom or never makes a usable map of this size.`;
  }

  #requests(split: Split, bucket: number, from: number, count: number): number[] {
    const { seed, buckets } = this.study;
    const rooms = roomsWithin(this.source.rooms, buckets, bucket);
    return rooms ? requestsIn({ studySeed: seed, source: this.source.name, bucket, split, rooms }, from, count) : [];
  }

  async #batch(
    ids: number[],
    settings: SettingsBySize,
    orders = this.generator.orders,
    watch: Watch = {},
  ): Promise<Batch> {
    const { source } = this;
    watch.check?.();
    // Making a built-in generator's map in the thread that reads it is quicker than keeping it.
    if (source.kind === "generator" && !orders.maker.remote)
      return { kind: "generate", source: source.name, generator: source.generator, settings, ids };
    const texts: string[] = [];
    const ask = async ({ settings: own }: SettingsBySize[number], size: number) => {
      const places = [...ids.keys()].filter((at) => bucketIndex(settings, roomsOf(ids[at])) === size);
      const answers = await this.generator.answers(
        own,
        places.map((at) => ids[at]),
        orders,
        watch,
      );
      for (const [at, text] of answers.entries()) texts[places[at]] = text;
    };
    await Promise.all(settings.map(ask));
    return { kind: "answers", source: source.name, ids, texts, tiles: source.tiles };
  }

  /** Have the generator `confirm` them before anything rests on these tables. */
  async *#tabulate(
    batches: Iterable<number[]>,
    under: TunedSettings,
    how: Pick<Tabulation, "spec" | "onlyFor" | "within" | "passing">,
    orders: Orders,
    watch: Watch,
  ): AsyncGenerator<Tabulated> {
    const { study, pool } = this;
    const settings = settingsBySize(study, this.source, under);
    yield* inOrder(batches, 2 * pool.size + 2, async (ids) => {
      const batch = await this.#batch(ids, settings, orders, watch);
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
