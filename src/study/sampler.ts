import { InputError, quote } from "../dungeon/errors.ts";
import { joinTables, mapsIn, type Table, usableIn } from "../evaluate/table.ts";
import type { TableSpec } from "../evaluate/table-builder.ts";
import { inOrder, Pace } from "../execute/flow.ts";
import { PARTS, PROBLEMS_NAMED, type Tabulated, type Tabulation } from "../execute/tabulate.ts";
import type { Condition } from "../level/condition.ts";
import { isGoalsOnly, isValue } from "../level/facts.ts";
import { bucketIndex, type Settings } from "../level/preset.ts";
import { termsOf } from "../level/score.ts";
import type { Problem } from "../sources/batch.ts";
import { fileBatches } from "../sources/file-batches.ts";
import { describeRequest, requestsIn, roomsOf, roomsWithin, type Split } from "../sources/requests.ts";
import type { SeededSource } from "../sources/source.ts";
import { isSeeded, pickerOf, type Study, searchesThresholds, settingsFor } from "./study.ts";
import type { Supply, Watch } from "./supply.ts";

/** One bucket's maps: the tables of each source. */
export type Sample = Table[][];
export type RunSplit = Exclude<Split, "fresh">;

const PARTS_OF: Record<RunSplit, number[]> = { train: [0, 1, 2, 3], validation: [4, 5], test: [6, 7, 8, 9] };
export const TEST_PARTS = PARTS_OF.test;
export const ALL_PARTS = Array.from({ length: PARTS }, (_, part) => part);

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
  /** The tables of the file sources, by source, bucket and part. */
  readonly #filed: Table[][][][] = [];
  readonly #paces: Pace[];
  readonly #values = new Set<string>();

  constructor(readonly supply: Supply) {
    this.study = supply.study;
    this.#paces = this.study.sources.map(() => new Pace());
  }

  /** Reads the files, tries the generators, and refuses a study that their maps cannot answer. */
  async prepare(watch: Watch): Promise<void> {
    const { sources, goals, terms } = this.study;
    for (const [index, source] of sources.entries()) if (!isSeeded(source)) await this.#readFiles(index, watch);
    const needed = [...this.#spec("test").facts, ...goals.map(({ fact }) => fact), ...Object.keys(terms)];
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
    for await (const { groups, problems } of this.#make(index, requests, { spec: this.#spec("test") }, {})) {
      trial.usable += usableIn(groups.map(({ table }) => table));
      trial.problems.push(...problems);
    }
    return trial;
  }

  async #readFiles(index: number, watch: Watch): Promise<void> {
    const { pool, files } = this.supply;
    const shelves = () => this.study.buckets.map(() => ALL_PARTS.map((): Table[] => []));
    const [filed, loose] = [shelves(), shelves()];
    const shelve = (bucket: number, part: number) =>
      filed[bucket][part].push(joinTables(loose[bucket][part].splice(0)));
    const named: string[] = [];
    const tabulated = inOrder(fileBatches(files[index]), pool.size + 1, async ({ batch, explain }) => {
      const result = await this.#tabulate(index, { batch, spec: this.#spec("test") }, explain);
      watch.count?.(batch.ids.length);
      return result;
    });
    for await (const { groups, problems } of tabulated) {
      if (named.length === 0) named.push(...problems);
      this.#note(groups, problems);
      // A batch leaves a sliver in each part, and thousands of slivers would be slow to pass between threads.
      for (const { bucket, part, table } of groups) if (loose[bucket][part].push(table) === 32) shelve(bucket, part);
    }
    for (const bucket of loose.keys())
      for (const part of ALL_PARTS) if (loose[bucket][part].length > 0) shelve(bucket, part);
    if (usableIn(filed.flat(2)) === 0) {
      throw new InputError(mapsIn(filed.flat(2)) > 1 ? `${named[0]}\nNo map of this source is usable.` : named[0]);
    }
    this.#filed[index] = filed;
  }

  /** The maps from files that lie in some parts of a bucket. */
  fromFiles(bucket: number, parts: number[]): Sample {
    return this.study.sources.map((_, index) => parts.flatMap((part) => this.#filed[index]?.[bucket][part] ?? []));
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
        for await (const { groups, problems } of this.#make(index, requests, this.#layout(split), watch)) {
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
      const how = { ...this.#layout(split), within: bucket };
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

  #spec(split: RunSplit): TableSpec {
    const { special, terms, goals, baseline, rule = [], buckets } = this.study;
    const conditions = [...buckets.flatMap((_, bucket) => pickerOf(baseline, this.study, bucket).rule), ...rule];
    const charted = goals.filter(({ fact }) => split === "test" || (split === "validation" && !isGoalsOnly(fact)));
    return { special, terms: termsOf(terms), goals, facts: [...conditions, ...charted].map(({ fact }) => fact) };
  }

  /** Training tables, which may hold millions of maps, keep only what the rules in play could pick. */
  #layout(split: RunSplit): Pick<Tabulation, "spec" | "onlyFor"> {
    const { study } = this;
    if (split !== "train" || searchesThresholds(study)) return { spec: this.#spec(split) };
    const own: Condition[][] = study.rule ? [study.rule.map(({ fact, op, low }) => ({ fact, op, value: low }))] : [];
    const onlyFor = study.buckets.map((_, bucket) => [pickerOf(study.baseline, study, bucket).rule, ...own]);
    return { spec: this.#spec(split), onlyFor };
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
