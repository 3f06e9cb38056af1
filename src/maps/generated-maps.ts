import { digest } from "../base/digest.ts";
import { InputError, quote } from "../base/errors.ts";
import { inOrder, slices } from "../base/flow.ts";
import type { Table } from "../evaluate/table.ts";
import { mapsIn, usableIn } from "../evaluate/table.ts";
import type { LocalMaker } from "../execute/local-maker.ts";
import { joinReadings, NOTHING_READ, valuesUsed } from "../execute/reading.ts";
import type { Tabulated, Tabulation } from "../execute/tabulate.ts";
import { bucketIndex } from "../level/preset.ts";
import type { Batch } from "../sources/batch.ts";
import type { RunSplit, Split } from "../sources/requests.ts";
import { MAX_BUCKETS, requestOf, requestsIn, roomsOf, roomsWithin, wantedRooms } from "../sources/requests.ts";
import type { GeneratorSource, SettingsBySize } from "../sources/source.ts";
import { recipeOf } from "../store/kept-maps.ts";
import type { TunedSettings } from "../study/settings.ts";
import { atAllSizes, settingsAt, settingsBySize, TODAY } from "../study/settings.ts";
import type { Study } from "../study/study.ts";
import { FEWEST_TO_TUNE } from "../study/study.ts";
import type { Amount, MapSource, Remake, SourceInput, Watch, WhichMap } from "./map-source.ts";
import type { Orders } from "./orders.ts";
import { Pace } from "./pace.ts";
import { probe } from "./probe.ts";
import { specFor, tablingFor } from "./table-spec.ts";

const FRESH_BATCH = 100;
const TABLE_BATCH = 500;
const TRIAL_MAPS = 8;
/** A bucket is asked for this many maps first, and given up if fewer than a twentieth come out its size. */
const PILOT_MAPS = 100;
/** However few come out the right size, a bucket is asked for no more than this many times its maps. */
const MOST_ASKED = 4;

/** A generator's maps, built in or the user's. Each split has its own seeds. */
export class GeneratedMaps implements MapSource {
  reading = NOTHING_READ;
  readonly #index: number;
  readonly #readingPace = new Pace();
  #fingerprint: string | undefined;

  constructor(
    readonly study: Study,
    readonly source: GeneratorSource,
    readonly local: LocalMaker,
    /** On this machine, as all is but a run's own maps. */
    readonly orders: Orders,
  ) {
    this.#index = study.sources.indexOf(source);
  }

  async probe(): Promise<string> {
    this.#fingerprint ??= await probe(this.local, this.#index, settingsBySize(this.study, this.source));
    return this.#fingerprint;
  }

  fresh({ maps, usual, mixed }: Amount, under: TunedSettings[]): AsyncIterable<Batch[]> {
    const { study, source } = this;
    const anySize = { studySeed: study.seed, source: source.name, bucket: MAX_BUCKETS - 1, rooms: source.rooms };
    const requests = mixed
      ? requestsIn({ ...anySize, split: "fresh" }, 0, maps ?? usual)
      : study.buckets.flatMap((_, bucket) => this.#requests("fresh", bucket, 0, maps ?? usual));
    const settings = under.map((tuned) => settingsBySize(study, source, tuned));
    const names = settings.map(digest);
    return inOrder(slices(requests, FRESH_BATCH), this.local.slots + 1, (ids) => {
      const batches: Promise<Batch>[] = [];
      for (const [at, own] of settings.entries())
        batches.push(batches[names.indexOf(names[at])] ?? this.#batch(ids, own));
      return Promise.all(batches);
    });
  }

  async one({ map, seed = 1, rooms = wantedRooms(seed, this.source.rooms) }: WhichMap, under: TunedSettings) {
    if (map !== undefined) throw new InputError("--map is for files. With a generator, choose with --seed.");
    return this.#batch([requestOf(seed, rooms)], settingsBySize(this.study, this.source, under));
  }

  async recall({ fingerprint }: SourceInput, ids: number[], under: TunedSettings) {
    const { study, source } = this;
    const { kept } = this.orders;
    const gone = `the maps that ${source.name} made are no longer in ${kept?.path}`;
    const find = async (id: number): Promise<Batch | undefined> => {
      if (source.kind === "generator") return this.#batch([id], settingsBySize(study, source, under));
      const [text] = kept?.get(recipeOf(fingerprint, settingsAt(study, source, roomsOf(id), under)), [id]) ?? [];
      return text === undefined ? undefined : { kind: "answers", source: source.name, ids: [id], texts: [text] };
    };
    return Promise.all(ids.map(async (id) => ({ batch: await find(id), gone })));
  }

  async prepare() {
    const input = { files: [], fingerprint: await this.probe() };
    const spec = specFor(this.study, "test");
    const attempt = async (maps: number) => {
      const requests = this.study.buckets.flatMap((_, bucket) => this.#requests("train", bucket, 0, maps));
      let all = NOTHING_READ;
      for await (const { reading } of this.#tabulate(requests, TODAY, { spec }, this.orders, {}))
        all = joinReadings(all, reading);
      return all;
    };
    const few = await attempt(TRIAL_MAPS);
    const convincing = few.unusable < few.maps && valuesUsed(spec).every((fact) => few.values.includes(fact));
    return { input, reading: convincing ? few : await attempt(PILOT_MAPS) };
  }

  wanted(split: RunSplit, bucket: number): number {
    return roomsWithin(this.source.rooms, this.study.buckets, bucket) ? this.study.maps[split] : 0;
  }

  async split(split: RunSplit, orders: Orders, watch: Watch): Promise<Table[][]> {
    const { buckets } = this.study;
    const wanted = this.study.maps[split];
    const tables = buckets.map((): Table[] => []);
    const asked = buckets.map(() => 0);
    const shortfall = (bucket: number) => {
      if (asked[bucket] === 0) return this.source.kind === "generator" ? wanted : Math.min(wanted, PILOT_MAPS);
      if (usableIn(tables[bucket]) < asked[bucket] / 20) return 0;
      return Math.min(wanted - mapsIn(tables[bucket]), MOST_ASKED * wanted - asked[bucket]);
    };
    for (;;) {
      const requests = buckets.flatMap((_, bucket) => {
        const own = this.#requests(split, bucket, asked[bucket], shortfall(bucket));
        asked[bucket] += own.length;
        return own;
      });
      if (requests.length === 0) return tables;
      for await (const { groups, reading } of this.#tabulate(
        requests,
        TODAY,
        tablingFor(this.study, split),
        orders,
        watch,
      )) {
        this.reading = joinReadings(this.reading, reading);
        for (const { bucket, table } of groups) tables[bucket].push(table);
      }
    }
  }

  readonly parts = (): Table[] => [];

  async remake(tables: Table[], { split, bucket, settings, limit }: Remake, orders: Orders, watch: Watch) {
    const requests = tables.flatMap(({ ids }) => Array.from(ids)).slice(0, limit);
    const how = { ...tablingFor(this.study, split), within: bucket };
    const remade: Table[] = [];
    for await (const { groups } of this.#tabulate(requests, atAllSizes(settings), how, orders, watch))
      remade.push(groups[0].table);
    return remade;
  }

  secondsFor(maps: number, orders: Orders, lessKept: boolean): number {
    const { study, source } = this;
    const count = maps * study.buckets.filter((_, bucket) => this.wanted("train", bucket) > 0).length;
    const recipe = recipeOf(this.#fingerprint ?? "", settingsAt(study, source, source.rooms.low));
    const kept = (lessKept && orders.kept?.count(recipe)) || 0;
    const reading = (count * this.#readingPace.perMap) / this.local.slots;
    return reading + Math.max(0, count - kept) * orders.secondsPerMap(this.#index);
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

  async #batch(ids: number[], settings: SettingsBySize, orders = this.orders, watch: Watch = {}): Promise<Batch> {
    const { source } = this;
    watch.check?.();
    // Making a built-in generator's map in the thread that reads it is quicker than keeping it.
    if (source.kind === "generator" && !orders.maker.remote)
      return { kind: "generate", source: source.name, generator: source.generator, settings, ids };
    const texts: string[] = [];
    const ask = async ({ settings: own }: SettingsBySize[number], size: number) => {
      const places = [...ids.keys()].filter((at) => bucketIndex(settings, roomsOf(ids[at])) === size);
      const order = { source: this.#index, settings: own, requests: places.map((at) => ids[at]) };
      for (const [at, text] of (await orders.answers(order, this.#fingerprint, watch)).entries())
        texts[places[at]] = text;
    };
    await Promise.all(settings.map(ask));
    return { kind: "answers", source: source.name, ids, texts };
  }

  #tabulate(
    requests: number[],
    under: TunedSettings,
    how: Pick<Tabulation, "spec" | "onlyFor" | "within">,
    orders: Orders,
    watch: Watch,
  ): AsyncGenerator<Tabulated> {
    const { study } = this;
    const { pool } = this.local;
    const settings = settingsBySize(study, this.source, under);
    const size = Math.min(TABLE_BATCH, Math.max(50, Math.ceil(requests.length / pool.size)));
    return inOrder(slices(requests, size), 2 * pool.size + 2, async (ids) => {
      const batch = await this.#batch(ids, settings, orders, watch);
      const { output, seconds } = await pool.timed("tabulate", {
        batch,
        ...how,
        buckets: study.buckets,
        studySeed: study.seed,
      });
      this.#readingPace.add(ids.length, seconds);
      if (batch.kind === "generate") watch.count?.(ids.length);
      return output;
    });
  }
}
