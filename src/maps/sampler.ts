import { InputError, quote } from "../base/errors.ts";
import { inOrder, Pace } from "../base/flow.ts";
import { mapsIn, type Table, usableIn } from "../evaluate/table.ts";
import { PROBLEMS_NAMED, type Tabulated, type Tabulation } from "../execute/tabulate.ts";
import { isValue } from "../level/facts.ts";
import { bucketIndex, type Settings } from "../level/preset.ts";
import type { Problem } from "../sources/batch.ts";
import { fileBatches } from "../sources/files/batches.ts";
import { describeRequest, type RunSplit, requestsIn, roomsOf, roomsWithin, type Split } from "../sources/requests.ts";
import type { SeededSource } from "../sources/source.ts";
import { isSeeded, type Study, settingsFor } from "../study/study.ts";
import { ALL_PARTS, FileTables, PARTS_OF } from "./file-tables.ts";
import type { Supply, Watch } from "./supply.ts";
import { specFor, tablingFor } from "./table-spec.ts";

/** One bucket's maps: the tables of each source. */
export type Sample = Table[][];

const CHUNK_MAPS = 500;
/** A bucket is asked for this many maps first, and given up if fewer than a twentieth come out its size. */
const PILOT_MAPS = 100;
/** However few come out the right size, a bucket is asked for no more than this many times its maps. */
const MOST_ASKED = 4;

/** Turns the study's sources into tables. */
export class Sampler {
  readonly study: Study;
  /** Of the maps from files and of those drawn under today's settings. */
  readonly unusable = { count: 0, examples: [] as string[] };
  /** By source, for those that are files. */
  readonly #corpora: FileTables[] = [];
  readonly #paces: Pace[];
  readonly #values = new Set<string>();

  constructor(readonly supply: Supply) {
    this.study = supply.study;
    this.#paces = this.study.sources.map(() => new Pace());
  }

  /** Reads the files, tries the generators, and refuses a study that their maps cannot answer. */
  async prepare(watch: Watch): Promise<void> {
    const { sources, terms } = this.study;
    for (const [index, source] of sources.entries()) if (!isSeeded(source)) await this.#readFiles(index, watch);
    const needed = [...specFor(this.study, "test").facts, ...Object.keys(terms)];
    const absent = () => needed.find((fact) => isValue(fact) && !this.#values.has(fact));
    for (const [index, source] of sources.entries()) {
      if (!isSeeded(source)) continue;
      let trial = await this.#try(index, 8);
      if (trial.usable === 0 || absent()) trial = await this.#try(index, PILOT_MAPS);
      if (trial.usable === 0) throw new InputError(`${source.place}: no map is usable. ${trial.problems[0]}`);
    }
    const fact = absent();
    if (fact)
      throw new InputError(`${sources[0].place}: no room in these maps has the value that ${quote(fact)} names.`);
  }

  async #try(index: number, maps: number) {
    const requests = this.study.buckets.flatMap((_, bucket) => this.#requests(index, "train", bucket, 0, maps));
    const trial = { usable: 0, problems: [] as string[] };
    for await (const { groups, problems } of this.#make(index, requests, { spec: specFor(this.study, "test") }, {})) {
      trial.usable += usableIn(groups.map(({ table }) => table));
      trial.problems.push(...problems);
    }
    return trial;
  }

  async #readFiles(index: number, watch: Watch): Promise<void> {
    const { pool, files } = this.supply;
    const corpus = new FileTables(this.study.buckets.length);
    const named: string[] = [];
    const tabulated = inOrder(fileBatches(files[index]), pool.size + 1, async ({ batch, explain }) => {
      const result = await this.#tabulate(index, { batch, spec: specFor(this.study, "test") }, explain);
      watch.count?.(batch.ids.length);
      return result;
    });
    for await (const { groups, problems } of tabulated) {
      if (named.length === 0) named.push(...problems);
      this.#note(groups, problems);
      corpus.add(groups);
    }
    const all = this.study.buckets.flatMap((_, bucket) => corpus.tables(bucket, ALL_PARTS));
    if (usableIn(all) === 0)
      throw new InputError(named[0] + (mapsIn(all) > 1 ? "\nNo map of this source is usable." : ""));
    this.#corpora[index] = corpus;
  }

  /** The maps from files that lie in some parts of a bucket. */
  fromFiles(bucket: number, parts: number[]): Sample {
    return this.study.sources.map((_, index) => this.#corpora[index]?.tables(bucket, parts) ?? []);
  }

  /** One split's maps under today's settings, for every bucket. */
  async draw(split: RunSplit, watch: Watch): Promise<Sample[]> {
    const { sources, buckets } = this.study;
    const samples = buckets.map((_, bucket) => this.fromFiles(bucket, PARTS_OF[split]));
    const wanted = this.study.maps[split];
    for (const [index, source] of sources.entries()) {
      if (!isSeeded(source)) continue;
      const tables = samples.map((sample) => sample[index]);
      const asked = buckets.map(() => 0);
      const pilot = source.kind === "generator" ? wanted : Math.min(wanted, PILOT_MAPS);
      const shortfall = (bucket: number) => {
        if (asked[bucket] === 0) return pilot;
        if (usableIn(tables[bucket]) < asked[bucket] / 20) return 0;
        return Math.min(wanted - mapsIn(tables[bucket]), MOST_ASKED * wanted - asked[bucket]);
      };
      for (;;) {
        const requests = buckets.flatMap((_, bucket) => {
          const own = this.#requests(index, split, bucket, asked[bucket], shortfall(bucket));
          asked[bucket] += own.length;
          return own;
        });
        if (requests.length === 0) break;
        for await (const { groups, problems } of this.#make(index, requests, tablingFor(this.study, split), watch)) {
          this.#note(groups, problems);
          for (const { bucket, table } of groups) tables[bucket].push(table);
        }
      }
    }
    return samples;
  }

  /**
   * The first `limit` generated maps of a sample again, seed for seed, under other settings.
   * A map that now fails, or leaves the bucket, stays in the sample as a bad one.
   */
  async redraw(
    sample: Sample,
    split: RunSplit,
    bucket: number,
    chosen: Settings[],
    limit: number,
    watch: Watch,
  ): Promise<Sample> {
    const redrawn: Sample = [];
    for (const [index, source] of this.study.sources.entries()) {
      redrawn[index] = isSeeded(source) ? [] : sample[index];
      if (!isSeeded(source)) continue;
      const requests = sample[index].flatMap(({ ids }) => Array.from(ids)).slice(0, limit);
      const how = { ...tablingFor(this.study, split), within: bucket };
      for await (const { groups } of this.#make(index, requests, how, watch, chosen[index]))
        redrawn[index].push(groups[0].table);
    }
    return redrawn;
  }

  /** The time on the clock that `maps` more maps for each bucket and generator will take. */
  secondsFor(maps: number, lessKept = false): number {
    const { supply, study } = this;
    return study.sources.reduce((seconds, source, index) => {
      if (!isSeeded(source)) return seconds;
      const count = maps * this.#bucketsOf(source).length;
      const kept = lessKept ? supply.kept(index, settingsFor(study, source, source.rooms.low)) : 0;
      const reading = (count * this.#paces[index].perMap) / supply.pool.size;
      return seconds + reading + Math.max(0, count - kept) * supply.secondsPerMap(index);
    }, 0);
  }

  /** How many pairs of a generator and a bucket there are to draw for. */
  get streams(): number {
    return this.study.sources.filter(isSeeded).flatMap((source) => this.#bucketsOf(source)).length;
  }

  #bucketsOf(source: SeededSource) {
    return this.study.buckets.filter((_, bucket, all) => roomsWithin(source.rooms, all, bucket));
  }

  #requests(index: number, split: Split, bucket: number, from: number, count: number): number[] {
    const { seed, sources, buckets } = this.study;
    const source = sources[index] as SeededSource;
    const rooms = roomsWithin(source.rooms, buckets, bucket);
    return rooms ? requestsIn({ studySeed: seed, source: source.name, bucket, split, rooms }, from, count) : [];
  }

  #make(
    index: number,
    requests: number[],
    how: Pick<Tabulation, "spec" | "onlyFor" | "within">,
    watch: Watch,
    chosen?: Settings,
  ) {
    const { supply, study } = this;
    const source = study.sources[index] as SeededSource;
    const size = Math.min(CHUNK_MAPS, Math.max(50, Math.ceil(requests.length / supply.pool.size)));
    // Today's settings may differ by bucket, so a chunk ends where the bucket asked for changes.
    const askedFor = (request: number) => bucketIndex(study.buckets, roomsOf(request));
    const chunks: number[][] = [];
    for (const request of requests) {
      const last = chunks.at(-1);
      if (last && last.length < size && askedFor(last[0]) === askedFor(request)) last.push(request);
      else chunks.push([request]);
    }
    return inOrder(chunks, 2 * supply.pool.size + 2, async (ids) => {
      const batch = await supply.batch(index, settingsFor(study, source, roomsOf(ids[0]), chosen), ids, watch);
      const explain = ({ index, message }: Problem) => `${source.name}, ${describeRequest(ids[index])}: ${message}`;
      const result = await this.#tabulate(index, { batch, ...how }, explain);
      if (batch.kind === "generate") watch.count?.(ids.length);
      return result;
    });
  }

  async #tabulate(
    index: number,
    task: Omit<Tabulation, "buckets" | "studySeed">,
    explain: (problem: Problem) => string,
  ) {
    const { buckets, seed } = this.study;
    const { output, seconds } = await this.supply.pool.timed("tabulate", { ...task, buckets, studySeed: seed });
    this.#paces[index].add(task.batch.ids.length, seconds);
    for (const fact of output.values) this.#values.add(fact);
    return { groups: output.groups, problems: output.problems.map(explain) };
  }

  #note(groups: Tabulated["groups"], problems: string[]): void {
    const { examples } = this.unusable;
    for (const { table } of groups) this.unusable.count += table.unusable;
    examples.push(...problems.slice(0, PROBLEMS_NAMED - examples.length));
  }
}
