import { digest } from "../base/digest.ts";
import { inOrder, slices } from "../base/flow.ts";
import { requestOf, roomsOf } from "../base/request.ts";
import { bucketIndex } from "../core/preset/rules.ts";
import { InputError } from "../core/runtime.ts";
import type { Pool } from "../execute/pool.ts";
import type { Batch, Landing } from "../sources/batch.ts";
import { MAX_BUCKETS, requestsIn, roomsWithin, type Split, wantedRooms } from "../sources/requests.ts";
import type { GeneratorSource, SettingsBySize } from "../sources/source.ts";
import { sum } from "../stats/averages.ts";
import { settingsAt, settingsBySize, type TunedSettings } from "../study/settings.ts";
import type { Study } from "../study/study.ts";
import { evenly, type Stretch } from "./filling.ts";
import type { GeneratorAnswers } from "./generator-answers.ts";
import type { Amount, MapSource, SourceInput, Watch, WhichMap } from "./map-source.ts";

const FRESH_BATCH = 100;
const FRESH_PILOT = 40;
/** Streams that are mixed take turns after about this many requests in all. */
const TURN = 10;

/** Undefined where every map has the size asked for. */
export const missedSizes = (landings: Landing[]): Landing[] | undefined =>
  landings.some(([asked, rooms]) => asked !== rooms) ? landings : undefined;

/** A generator's maps, built in or the user's. Each split has its own seeds, in a stream for each bucket's sizes. */
export class GeneratedMaps implements MapSource {
  /** By bucket, how many sizes it is asked for. */
  readonly widths: number[];

  constructor(
    readonly study: Study,
    readonly source: GeneratorSource,
    readonly generator: GeneratorAnswers,
    readonly pool: Pool,
  ) {
    this.widths = study.buckets.map((_, bucket) => {
      const rooms = roomsWithin(source.rooms, study.buckets, bucket);
      return rooms ? rooms.high - rooms.low + 1 : 0;
    });
  }

  readonly probe = () => this.generator.probe();

  async *fresh({ maps, usual, mixed, run }: Amount, under: TunedSettings[]): AsyncGenerator<Batch[]> {
    const { study, source, pool, widths } = this;
    const count = maps ?? usual;
    const { orders = this.generator.orders, watch = {} } = run ?? {};
    const settings = under.map((tuned) => settingsBySize(study, source, tuned));
    const names = settings.map(digest);
    const make = (requests: Iterable<number[]>) =>
      inOrder(requests, pool.size + 1, (ids) => {
        const batches: Promise<Batch>[] = [];
        for (const [at, own] of settings.entries())
          batches.push(batches[names.indexOf(names[at])] ?? this.batch(ids, own, orders, watch));
        return Promise.all(batches);
      });
    if (mixed) {
      const anySize = { studySeed: study.seed, source: source.name, bucket: MAX_BUCKETS - 1, rooms: source.rooms };
      yield* make(slices(requestsIn({ ...anySize, split: "fresh" }, 0, count), FRESH_BATCH));
    } else {
      const split = run ? "test" : "fresh";
      const each = widths.map((width) => width && count);
      const even = evenly(sum(each), widths);
      const first = each.map((own, bucket) => ({ from: 0, count: Math.min(own, even[bucket], FRESH_PILOT) }));
      const pilot: Batch[][] = [];
      for await (const batches of make(this.requestBatches(split, first, FRESH_BATCH))) pilot.push(batches);
      const landings = await Promise.all(under.map((_, side) => this.landingsIn(pilot.map((own) => own[side]))));
      const strays = landings
        .flat()
        .some(([asked, rooms]) => bucketIndex(study.buckets, asked) !== bucketIndex(study.buckets, rooms));
      const totals = strays || run ? even : each;
      const rest = first.map(({ count: from }, bucket) => ({ from, count: totals[bucket] - from }));
      for (const some of [pilot, make(this.requestBatches(split, rest, FRESH_BATCH))]) {
        for await (const batches of some)
          yield batches.map((batch, side) => ({ ...batch, landings: missedSizes(landings[side]) }));
      }
    }
    await this.generator.confirm(orders);
  }

  async landingsIn(batches: Batch[]): Promise<Landing[]> {
    const made = batches.filter(({ kind }) => kind === "answers");
    return (await Promise.all(made.map((batch) => this.pool.run("sizesIn", batch)))).flat();
  }

  async one({ map, seed = 1, rooms = wantedRooms(seed, this.source.rooms) }: WhichMap, under: TunedSettings) {
    if (map !== undefined) throw new InputError("--map is for files. With a generator, choose with --seed.");
    return this.batch([requestOf(seed, rooms)], settingsBySize(this.study, this.source, under));
  }

  async recall({ shelf = "" }: SourceInput, ids: number[], under: TunedSettings) {
    const { study, source } = this;
    const { kept } = this.generator.orders;
    const gone = `the maps that ${source.name} made are no longer in ${kept?.path}`;
    const find = async (id: number): Promise<Batch | undefined> => {
      if (source.kind === "generator") return this.batch([id], settingsBySize(study, source, under));
      const [text] = kept?.get(shelf, settingsAt(study, source, roomsOf(id), under), [id]) ?? [];
      return text === undefined
        ? undefined
        : { kind: "answers", source: source.name, ids: [id], texts: [text], tiles: source.tiles };
    };
    return Promise.all(ids.map(async (id) => ({ batch: await find(id), gone })));
  }

  /** `stretches` are by bucket. If they are `mixed`, any run of the requests is like the whole. */
  *requestBatches(split: Split, stretches: Stretch[], size: number, mixed = false): Generator<number[]> {
    if (!mixed) {
      for (const [bucket, { from, count }] of stretches.entries()) {
        for (let done = 0; done < count; done += size)
          yield this.requests(split, bucket, from + done, Math.min(size, count - done));
      }
      return;
    }
    const turns = Math.ceil(sum(stretches.map(({ count }) => count)) / TURN);
    const batch: number[] = [];
    for (let turn = 0; turn < turns; turn++) {
      for (const [bucket, { from, count }] of stretches.entries()) {
        const [start, end] = [turn, turn + 1].map((own) => Math.floor((count * own) / turns));
        batch.push(...this.requests(split, bucket, from + start, end - start));
      }
      if (batch.length >= size || (turn === turns - 1 && batch.length > 0)) yield batch.splice(0);
    }
  }

  requests(split: Split, bucket: number, from: number, count: number): number[] {
    const { seed, buckets } = this.study;
    const rooms = roomsWithin(this.source.rooms, buckets, bucket);
    return rooms ? requestsIn({ studySeed: seed, source: this.source.name, bucket, split, rooms }, from, count) : [];
  }

  async batch(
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
}
