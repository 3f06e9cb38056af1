import { inOrder } from "../base/async.ts";
import { slices } from "../base/collections.ts";
import { digest } from "../base/digest.ts";
import { requestOf, roomsOf } from "../base/map-id.ts";
import { quote } from "../core/base/text.ts";
import { bucketIndex } from "../core/preset/parsed-preset.ts";
import { InputError } from "../core/runtime.ts";
import type { Pool, Timed } from "../execute/pool.ts";
import type { Tabulated, Tabulation } from "../execute/tabulate.ts";
import type { CachedGenerator } from "../programs/cached-generator.ts";
import type { Watch } from "../programs/cached-program.ts";
import { type MapsJob, ProgramFailure } from "../programs/runner.ts";
import type { Batch, Landing } from "../sources/batch.ts";
import { MAX_BUCKETS, type RunSplit, requestsIn, roomsWithin, type Split, wantedRooms } from "../sources/requests.ts";
import type { GeneratorSource, SettingsBySize } from "../sources/source.ts";
import { sum } from "../stats/averages.ts";
import { atAllSizes, settingsAt, settingsBySize, TODAY, type TunedSettings } from "../study/settings.ts";
import { FEWEST_TO_TUNE, type Study } from "../study/study.ts";
import { prune } from "../tables/contenders.ts";
import { joinReadings, NOTHING_READ, type ReadingNotes, valuesUsed } from "../tables/reading-notes.ts";
import type { Table } from "../tables/table.ts";
import type { TableSpec } from "../tables/table-spec.ts";
import { bytesOf } from "../tables/typed-arrays.ts";
import { Filling, PILOT_MAPS } from "./fill-buckets.ts";
import type { Amount, MapSource, Remade, Remake, SourceInput, WhichMap } from "./map-source.ts";
import { MapTime } from "./map-time.ts";
import { evenly, requestBatches, requestForLevel, requestsFor, type Stretch, sizesByBucket } from "./seed-streams.ts";
import { specFor, tablingFor } from "./study-tables.ts";

const FRESH_BATCH = 100;
const FRESH_PILOT = 40;
const TABLE_BATCH = 500;
/** The figures so far move when a table arrives, and a user's generator may take long over one. */
const TABLE_BATCH_BY_PRECISION = 50;
const TRIAL_MAPS = 8;
const MOST_AHEAD = 5000;

type Tabling = Pick<Tabulation, "spec" | "onlyFor" | "within" | "usedOnce">;

/** Undefined where every map has the size asked for. */
const missedSizes = (landings: Landing[]): Landing[] | undefined =>
  landings.some(([asked, rooms]) => asked !== rooms) ? landings : undefined;

/** A generator's maps, built in or the user's. */
export class GeneratedMaps implements MapSource {
  reading = NOTHING_READ;
  bytesToTrain = 0;
  readonly source: GeneratorSource;
  #landings: Landing[] | undefined;
  /** What an earlier session of the run stored. */
  #before: SourceInput | undefined;
  #ignoresRooms = false;
  #time: MapTime;
  readonly #fillings: Record<RunSplit, Filling>;
  /** For each bucket, a promise that settles when the probes that have been asked for so far are made. */
  readonly #probing: Promise<void>[] = [];

  constructor(
    public study: Study,
    readonly generator: CachedGenerator,
    readonly pool: Pool,
  ) {
    this.source = study.sources[generator.index] as GeneratorSource;
    this.#time = new MapTime(generator, pool.size);
    this.#fillings = {
      train: this.#newFilling("train"),
      validation: this.#newFilling("validation"),
      test: this.#newFilling("test"),
    };
  }

  get #isBuiltIn(): boolean {
    return this.source.kind === "generator";
  }

  verify(): Promise<string> {
    return this.generator.verify();
  }

  async learnIfRoomsIgnored(): Promise<void> {
    this.#ignoresRooms = !this.#isBuiltIn && (await this.generator.ignoresRooms());
  }

  async *fresh({ maps, usual, mixed, run }: Amount, settingsList: TunedSettings[]): AsyncGenerator<Batch[]> {
    const { study, source, pool } = this;
    const count = maps ?? usual;
    const bySize = settingsList.map((settings) => settingsBySize(study, source, settings));
    const hashes = bySize.map(digest);
    const make = (requests: Iterable<number[]>) =>
      inOrder(requests, pool.size + 1, (ids) => {
        const batches: Promise<Batch>[] = [];
        for (const [at, settings] of bySize.entries())
          batches.push(batches[hashes.indexOf(hashes[at])] ?? this.#batch(ids, settings, run?.watch));
        return Promise.all(batches);
      });
    if (mixed) {
      const anySize = { studySeed: study.seed, source: source.name, bucket: MAX_BUCKETS - 1, rooms: source.rooms };
      yield* make(slices(requestsIn({ ...anySize, split: "fresh" }, 0, count), FRESH_BATCH));
    } else {
      const makeStretches = (stretches: Stretch[]) =>
        make(requestBatches(study, source, run ? "test" : "fresh", stretches, FRESH_BATCH));
      const sizes = sizesByBucket(study, source);
      const alike = sizes.map((inBucket) => inBucket && count);
      const even = evenly(sum(alike), sizes);
      const first = alike.map((wanted, bucket) => ({ from: 0, count: Math.min(wanted, even[bucket], FRESH_PILOT) }));
      const pilot: Batch[][] = [];
      for await (const batches of makeStretches(first)) pilot.push(batches);
      const landings = await Promise.all(bySize.map((_, at) => this.#landingsIn(pilot.map((batches) => batches[at]))));
      const strays = landings
        .flat()
        .some(([asked, rooms]) => bucketIndex(study.buckets, asked) !== bucketIndex(study.buckets, rooms));
      const totals = strays || run?.hasStrays ? even : alike;
      const rest = first.map(({ count: from }, bucket) => ({ from, count: totals[bucket] - from }));
      for (const stream of [pilot, makeStretches(rest)]) {
        for await (const batches of stream)
          yield batches.map((batch, at) => ({ ...batch, landings: missedSizes(landings[at]) }));
      }
    }
    await this.generator.confirm();
  }

  async #landingsIn(batches: Batch[]): Promise<Landing[]> {
    const answered = batches.filter(({ kind }) => kind === "answers");
    return (await Promise.all(answered.map((batch) => this.pool.run("sizesIn", batch)))).flat();
  }

  async one({ map, seed = 1, rooms = wantedRooms(seed, this.source.rooms) }: WhichMap, settings: TunedSettings) {
    if (map !== undefined) throw new InputError("--map is for files. With a generator, choose with --seed.");
    return this.batchOf([requestOf(seed, rooms)], settings);
  }

  forLevels(split: Split, positions: number[], attempt: number, settings: TunedSettings, watch: Watch): Promise<Batch> {
    const ids = positions.map((position) => requestForLevel(this.study, this.source, split, position, attempt));
    return this.#batch(ids, settingsBySize(this.study, this.source, settings), watch);
  }

  async recall({ shelf: cacheId = "" }: SourceInput, ids: number[], settings: TunedSettings) {
    const { study, source } = this;
    const { cache } = this.generator.context;
    const gone = `the maps that ${source.name} made are no longer in ${cache?.path}`;
    const find = async (id: number) => {
      if (this.#isBuiltIn) return this.batchOf([id], settings);
      const [text] = cache?.getMaps(cacheId, settingsAt(study, source, roomsOf(id), settings), [id]) ?? [];
      return text === undefined ? undefined : this.#answered([id], [text]);
    };
    return Promise.all(ids.map(async (id) => ({ batch: await find(id), gone })));
  }

  batchOf(ids: number[], settings: TunedSettings): Promise<Batch> {
    return this.#batch(ids, settingsBySize(this.study, this.source, settings), {}, false);
  }

  /** With `sharesBuiltIn` the runner makes even a built-in generator's maps, which pays only on other machines. */
  async #batch(
    ids: number[],
    settings: SettingsBySize,
    watch: Watch = {},
    sharesBuiltIn = this.generator.context.runner.isRemote,
  ): Promise<Batch> {
    const { source } = this;
    watch.check?.();
    // Making a built-in generator's map in the thread that reads it is quicker than caching it.
    if (source.kind === "generator" && !sharesBuiltIn)
      return { kind: "generate", source: source.name, generator: source.generator, settings, ids };
    return this.#answered(ids, await this.generator.maps(ids, settings, watch));
  }

  #answered(ids: number[], texts: string[]): Batch {
    return {
      kind: "answers",
      source: this.source.name,
      ids,
      texts,
      tiles: this.source.tiles,
      ignoresRooms: this.#ignoresRooms,
    };
  }

  async prepare(): Promise<ReadingNotes> {
    const { study, source } = this;
    if (!this.#isBuiltIn) {
      const stretch = { from: 0, count: TRIAL_MAPS };
      const ids = study.buckets.flatMap((_, bucket) => requestsFor(study, source, "train", bucket, stretch));
      this.#landings = missedSizes(await this.#landingsIn([await this.batchOf(ids, TODAY)]));
    }
    const spec = specFor(study, "files");
    const few = await this.#readFirst(TRIAL_MAPS, spec);
    const isConvincing = few.unusable < few.maps && valuesUsed(spec).every((fact) => few.values.includes(fact));
    return isConvincing ? few : this.#readFirst(PILOT_MAPS, spec);
  }

  /** Reads so many of each bucket's training maps, and estimates the memory that all of them will take. */
  async #readFirst(count: number, spec: TableSpec): Promise<ReadingNotes> {
    const { study } = this;
    const { onlyFor } = tablingFor(study, "train");
    const stretches = study.buckets.map((_, bucket) => ({ from: 0, count: this.wanted("train", bucket) && count }));
    let all = NOTHING_READ;
    let bytes = 0;
    for await (const { reading, groups } of this.#tabulate(this.#batches("train", stretches), TODAY, { spec }, {})) {
      all = joinReadings(all, reading);
      for (const { bucket, table } of groups) bytes += bytesOf(onlyFor ? prune(table, onlyFor[bucket]) : table);
    }
    await this.generator.confirm();
    this.bytesToTrain = (bytes / count) * study.maps.train;
    return all;
  }

  get input(): SourceInput {
    const { fingerprint, used, times, made } = this.generator;
    const shelf = this.#isBuiltIn ? undefined : this.generator.cacheId;
    const timed = {
      secondsPerMap: this.study.buckets.map((_, bucket) => times[bucket]?.mean ?? null),
      mapsTimed: made,
    };
    // A session that resumes may make only the few maps that check the generator, and those while it starts up.
    const { secondsPerMap, mapsTimed } = this.#before && (this.#before.mapsTimed ?? 0) > made ? this.#before : timed;
    return { secondsPerMap, mapsTimed, files: [], fingerprint, shelf, spots: used.maps };
  }

  async stillGives(before: SourceInput): Promise<boolean> {
    const isSame = await this.generator.stillMakes(before.spots);
    if (isSame) this.#before = before;
    return isSame;
  }

  forRound(study: Study): GeneratedMaps {
    const maps = new GeneratedMaps(study, this.generator, this.pool);
    maps.#landings = this.#landings;
    maps.#time = new MapTime(this.generator, this.pool.size, this.#time.reading);
    return maps;
  }

  replan(study: Study, split: RunSplit): void {
    this.study = study;
    this.#fillings[split] = this.#newFilling(split);
  }

  wanted(split: RunSplit, bucket: number): number {
    return roomsWithin(this.source.rooms, this.study.buckets, bucket) ? this.study.maps[split] : 0;
  }

  whyFew(bucket: number): string | undefined {
    const { name, rooms } = this.source;
    const asked = roomsWithin(rooms, this.study.buckets, bucket);
    if (!asked) return `${quote(name)} is asked for ${rooms.low} to ${rooms.high} rooms only.`;
    if (this.study.maps.train < FEWEST_TO_TUNE) return undefined;
    return `Asked for ${asked.low} to ${asked.high} rooms, ${quote(name)} seldom or never makes a usable map of this size.`;
  }

  async *split(split: RunSplit, watch: Watch) {
    const isRepeat = this.#fillings[split].done;
    const filling = isRepeat ? this.#newFilling(split) : this.#fillings[split];
    const began = performance.now();
    const madeBefore = this.generator.made;
    for (let stretches = filling.nextPass(); !filling.done; stretches = filling.nextPass()) {
      const batches = this.#batches(split, stretches, filling.isEven);
      for await (const { groups, reading } of this.#tabulate(batches, TODAY, tablingFor(this.study, split), watch)) {
        if (!isRepeat) this.reading = joinReadings(this.reading, reading);
        filling.read += reading.maps;
        if (split === "train" && this.generator.made - madeBefore > 0.9 * filling.read)
          this.#time.secondsInBulk = (performance.now() - began) / 1000 / filling.read;
        for (const { bucket, table } of groups) {
          filling.land(bucket, table);
          yield { bucket, table };
        }
      }
      await this.generator.confirm();
    }
  }

  #newFilling(split: RunSplit): Filling {
    const { study, source } = this;
    const wanted = study.buckets.map((_, bucket) => this.wanted(split, bucket));
    return new Filling(study.buckets, wanted, sizesByBucket(study, source), this.#isBuiltIn ? Infinity : PILOT_MAPS);
  }

  #batchSize(maps: number): number {
    if (this.study.precision !== undefined && !this.#isBuiltIn) return TABLE_BATCH_BY_PRECISION;
    return Math.min(TABLE_BATCH, Math.max(50, Math.ceil(maps / this.pool.size)));
  }

  #batches(split: RunSplit, stretches: Stretch[], mixed?: boolean): Iterable<number[]> {
    const size = this.#batchSize(sum(stretches.map(({ count }) => count)));
    return requestBatches(this.study, this.source, split, stretches, size, mixed);
  }

  /** Have the generator `confirm` its answers before anything rests on these tables. */
  #tabulate(batches: Iterable<number[]>, settings: TunedSettings, tabling: Tabling, watch: Watch) {
    const bySize = settingsBySize(this.study, this.source, settings);
    return inOrder(batches, 2 * this.pool.size + 2, async (ids): Promise<Tabulated> => {
      const batch = { ...(await this.#batch(ids, bySize, watch)), landings: this.#landings };
      const { output, seconds } = await this.#tabulateBatch(batch, tabling);
      this.#time.reading.add(ids.length, seconds);
      if (batch.kind === "generate") {
        watch.count?.(ids.length);
        this.generator.noteTime(ids, seconds);
      }
      return output;
    });
  }

  #tabulateBatch(batch: Batch, tabling: Tabling): Promise<Timed<Tabulated>> {
    return this.pool.timed("tabulate", { batch, ...tabling, buckets: this.study.buckets, studySeed: this.study.seed });
  }

  async remake(tables: Table[], how: Remake, watch: Watch): Promise<Remade> {
    const making = this.#remake(tables, how, watch);
    // A program shows that it is in step by making a map again, which would be much of a probe, so a bucket's probes share that.
    if (how.probe) this.#probing[how.bucket] = Promise.allSettled([this.#probing[how.bucket], making]).then(() => {});
    const remade = await making;
    if (how.probe) await this.#probing[how.bucket];
    await this.generator.confirm();
    return remade;
  }

  async #remake(tables: Table[], { split, bucket, settings, probe }: Remake, watch: Watch): Promise<Remade> {
    const ids = tables.flatMap((table) => Array.from(table.ids));
    const batches = slices(ids, this.#batchSize(ids.length));
    const tabling: Tabling = { ...tablingFor(this.study, split), within: bucket };
    if (probe) Object.assign(tabling, { onlyFor: undefined, usedOnce: true });
    try {
      const remade: Table[] = [];
      for await (const { groups } of this.#tabulate(batches, atAllSizes(settings), tabling, watch))
        remade.push(groups[0].table);
      return { tables: remade };
    } catch (error) {
      if (!(error instanceof ProgramFailure)) throw error;
      const failed = ids.map(() => "null");
      const { output } = await this.#tabulateBatch(this.#answered(ids, failed), tabling);
      return { tables: [output.groups[0].table], error: error.reason };
    }
  }

  jobsAhead(split: RunSplit): MapsJob[] {
    const { study, source, generator } = this;
    if (this.#isBuiltIn || !generator.cacheId) return [];
    return study.buckets.flatMap((_, bucket) => {
      const stretch = { from: 0, count: Math.min(MOST_AHEAD, this.wanted(split, bucket)) };
      return generator.jobsFor(requestsFor(study, source, split, bucket, stretch), settingsBySize(study, source));
    });
  }

  secondsFor(split: RunSplit, remade: boolean, secondsToPlayAMap: number): number {
    const { wanted, read, done } = this.#fillings[split];
    if (done && !remade) return 0;
    const toAsk = wanted.map((maps, bucket) => this.#fillings.train.toAskFor(maps, bucket));
    const toRead = Math.max(0, sum(toAsk) - (remade ? 0 : read));
    return this.#time.secondsFor(this.study, { split, toAsk, toRead, remade }) + toRead * secondsToPlayAMap;
  }
}
