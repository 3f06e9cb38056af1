import { InputError, messageOf } from "../base/errors.ts";
import { Pace, Turnstile } from "../base/flow.ts";
import { LocalMaker } from "../execute/local-maker.ts";
import { MAX_ORDER, type Maker } from "../execute/maker.ts";
import { Pool } from "../execute/pool.ts";
import type { Settings } from "../level/preset.ts";
import type { Batch } from "../sources/batch.ts";
import { findFiles } from "../sources/files/find.ts";
import { digestFiles } from "../sources/programs/fingerprint.ts";
import type { SeededSource } from "../sources/source.ts";
import { type MapCache, recipeOf } from "../store/map-cache.ts";
import type { Study } from "../study/study.ts";
import { probe } from "./probe.ts";

/** Long enough to dwarf the cost of handing an order out, short enough that little is lost with it. */
const ORDER_SECONDS = 0.25;

export interface Watch {
  /** Called before each piece of work; it throws to stop. */
  check?(): void;
  /** Called as maps arrive. */
  count?(maps: number): void;
}

/** Where a study's maps come from: its files, or its generators behind the cache. */
export class Supply {
  readonly local: LocalMaker;
  /** Who makes the maps. */
  maker: Maker;
  /** By source: its files, if it has any, and its fingerprint once that has been taken. */
  readonly files: string[][] = [];
  readonly fingerprints: string[] = [];
  readonly #paces: Pace[];
  // Twice the slots, so that a worker finds its next order waiting.
  readonly #turnstile = new Turnstile(() => 2 * Math.max(1, this.maker.slots));

  constructor(
    readonly study: Study,
    readonly pool: Pool,
    readonly cache?: MapCache,
  ) {
    this.local = new LocalMaker(study.sources, study.folder, pool);
    this.maker = this.local;
    this.#paces = study.sources.map(() => new Pace());
  }

  async findFiles(): Promise<void> {
    for (const [index, source] of this.study.sources.entries()) {
      this.files[index] = await findFiles(source.kind === "files" ? source.patterns : [], this.study.folder).catch(
        (error) => {
          throw new InputError([source.place, messageOf(error)].filter(Boolean).join(": "));
        },
      );
    }
  }

  async probeGenerators(): Promise<void> {
    for (const [index, source] of this.study.sources.entries()) {
      if (source.kind !== "files") this.fingerprints[index] = await probe(this.local, index);
    }
  }

  async open(): Promise<void> {
    await this.findFiles();
    await this.probeGenerators();
  }

  /** Opens the sources, and fingerprints the files as well as the generators. */
  async identify(): Promise<void> {
    await this.open();
    for (const [index, files] of this.files.entries()) this.fingerprints[index] ??= await digestFiles(files);
  }

  /** Whether a source's maps are made in the thread that reads them, which is quicker than keeping them. */
  isInstant(source: number): boolean {
    return this.study.sources[source].kind === "generator" && this.maker === this.local;
  }

  /** The time on the clock that one more new map takes to make. */
  secondsPerMap(source: number): number {
    return this.#paces[source].perMap / Math.max(1, this.maker.slots);
  }

  kept(source: number, settings: Settings): number {
    return this.isInstant(source) ? 0 : (this.cache?.count(recipeOf(this.fingerprints[source], settings)) ?? 0);
  }

  async batch(index: number, settings: Settings, ids: number[], watch: Watch = {}): Promise<Batch> {
    const source = this.study.sources[index] as SeededSource;
    watch.check?.();
    if (source.kind === "generator" && this.isInstant(index))
      return { kind: "generate", generator: source.generator, settings, ids };
    return { kind: "answers", ids, texts: await this.answers(index, settings, ids, watch) };
  }

  /** The generator's answer to each request: from the cache, or made now and kept at once. */
  async answers(source: number, settings: Settings, requests: number[], watch: Watch = {}): Promise<string[]> {
    const recipe = recipeOf(this.fingerprints[source] ?? "", settings);
    const answers = this.cache?.get(recipe, requests) ?? requests.map(() => undefined);
    const missing = [...answers.keys()].filter((at) => answers[at] === undefined);
    watch.count?.(requests.length - missing.length);
    const fill = async (places: number[]) => {
      watch.check?.();
      const asked = places.map((at) => requests[at]);
      const { output, seconds } = await this.maker.make({ source, settings, requests: asked });
      this.cache?.put(recipe, asked, output);
      this.#paces[source].add(asked.length, seconds);
      for (const [index, at] of places.entries()) answers[at] = output[index];
      watch.count?.(asked.length);
    };

    const orders: Promise<void>[] = [];
    while (missing.length > 0) {
      await this.#turnstile.enter();
      const { perMap } = this.#paces[source];
      const fairShare = missing.length / Math.max(1, this.maker.slots);
      const size = perMap > 0 ? Math.ceil(Math.min(ORDER_SECONDS / perMap, fairShare, MAX_ORDER)) : 1;
      const order = fill(missing.splice(0, size));
      orders.push(order);
      // After a failure no more is ordered; the failure itself surfaces below.
      order.catch(() => missing.splice(0)).finally(() => this.#turnstile.leave());
    }
    await Promise.all(orders);
    return answers as string[];
  }

  async close(): Promise<void> {
    await Promise.all([this.local.close(), this.maker === this.local || this.maker.close()]);
    this.cache?.close();
  }
}

/** Runs `work` with threads and generators, and stops them however it ends. */
export async function withSupply<T>(
  study: Study,
  options: { workers?: number; cache?: MapCache },
  work: (supply: Supply) => Promise<T>,
): Promise<T> {
  const supply = new Supply(study, new Pool(options.workers), options.cache);
  try {
    return await work(supply);
  } finally {
    await supply.close();
    await supply.pool.close();
  }
}
