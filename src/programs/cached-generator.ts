import { digest } from "../base/digest.ts";
import { RunError } from "../base/errors.ts";
import { describeRequest, requestOf, roomsOf } from "../base/map-id.ts";
import { VERSION } from "../base/version.ts";
import { quote } from "../core/base/text.ts";
import { bucketIndex } from "../core/preset/parsed-preset.ts";
import type { Timed } from "../execute/pool.ts";
import type { GeneratorSource, SettingsBySize } from "../sources/source.ts";
import { Mean } from "../stats/mean.ts";
import { settingsAt } from "../study/settings.ts";
import { CachedProgram, type ProgramContext, type Watch } from "./cached-program.ts";
import { MAP_PROTOCOL } from "./map-answers.ts";
import { MapSample, type SampledMap } from "./map-sample.ts";
import { OutOfStep } from "./program-process.ts";
import { MAX_JOB_SIZE, type MapsJob, ProgramFailure } from "./runner.ts";
import { tryGenerator } from "./try-generator.ts";

/** A sample is made again this many maps at a time, since the first difference settles the matter. */
const CHECKS_AT_ONCE = 30;
/** Short, since a job that is needed now may have to wait for a prefetching one. */
const PREFETCH_SECONDS = 0.1;
const SEEDS_FOR_SIZES = [1, 2, 3];

/** One source's generator, built in or the user's. */
export class CachedGenerator extends CachedProgram<MapsJob> {
  /** How many maps it has made. */
  made = 0;
  fingerprint = "";
  /** A sample of the maps that this run has had, by which a later session can tell an edit. */
  readonly used = new MapSample();
  /** The seconds that each map took, for each bucket in which it has made any. */
  readonly times: Mean[] = [];
  protected readonly maxJobSize = MAX_JOB_SIZE;
  #verified: Promise<string> | undefined;
  #hasChanged = false;

  constructor(
    context: ProgramContext,
    readonly source: GeneratorSource,
    readonly index: number,
  ) {
    super(context, source, `the generator ${quote(source.name)}`, MAP_PROTOCOL);
  }

  /** Refuses a generator that cannot be used, drops its cached maps if it no longer makes them, and gives its fingerprint. */
  verify(): Promise<string> {
    this.#verified ??= this.#verify();
    return this.#verified;
  }

  async #verify(): Promise<string> {
    const { study, cache } = this.context;
    const { source } = this;
    this.fingerprint =
      source.kind === "generator"
        ? digest([VERSION, source.generator])
        : digest([...(await this.pinFiles()), await tryGenerator(this, source, this.index)]);
    this.cacheUnder(this.fingerprint, `${study.seed} ${source.name}`);
    if (!cache || source.kind === "generator") return this.fingerprint;

    const sample = new MapSample();
    for (const { settings, requests } of cache.listMaps(this.cacheId as string)) {
      const cachedAt = (at: number) => this.readCache({ source: this.index, settings, requests: [requests[at]] })[0];
      sample.addAnswers(settings, requests, cachedAt);
    }
    await this.#spotCheck(sample.maps).catch((error) => {
      // They may have been made under settings that no study has any longer, and that the generator now fails on.
      if (!(error instanceof RunError) || error instanceof OutOfStep) throw error;
      this.dropCache();
    });
    return this.fingerprint;
  }

  /** Whether it still makes these maps of an earlier session. If so they count as this session's too. */
  async stillMakes(sample: SampledMap[]): Promise<boolean> {
    if (!this.#hasChanged) await this.#spotCheck(sample);
    if (this.#hasChanged) return false;
    for (const { settings, request, hash } of sample) this.used.add(settings, [request], () => hash);
    return true;
  }

  async #spotCheck(sample: SampledMap[]): Promise<void> {
    const checks = sample.map(({ settings, request, hash }) => ({
      job: { source: this.index, settings, requests: [request] },
      hash,
    }));
    const changed = await this.findChanged(checks, CHECKS_AT_ONCE);
    if (!changed) return;
    await this.confirm();
    this.#hasChanged = true;
    this.dropCache();
    this.context.onNotice?.(
      `The generator ${quote(this.source.name)} has changed: ${describeRequest(changed.requests[0])} ` +
        "gives another map than before. Its cached maps are dropped, and no earlier run of it is continued.",
    );
  }

  /** Whether some seeds give the very same maps at the least and the greatest size. */
  async ignoresRooms(): Promise<boolean> {
    const { study } = this.context;
    const { low, high } = this.source.rooms;
    if (low === high) return false;
    const answersAt = (rooms: number) => {
      const requests = SEEDS_FOR_SIZES.map((seed) => requestOf(seed, rooms));
      return this.answers({ source: this.index, settings: settingsAt(study, this.source, low), requests }, {});
    };
    const [small, large] = await Promise.all([low, high].map(answersAt));
    return small.every((text, at) => text !== "null" && text === large[at]);
  }

  /** One job for each of the settings, with the requests for the sizes that get them. */
  jobsFor(requests: number[], bySize: SettingsBySize): MapsJob[] {
    return bySize.map(({ settings }, size) => ({
      source: this.index,
      settings,
      requests: requests.filter((request) => bucketIndex(bySize, roomsOf(request)) === size),
    }));
  }

  /** The text of each request's map. */
  async maps(requests: number[], bySize: SettingsBySize, watch: Watch): Promise<string[]> {
    const texts = new Map<number, string>();
    const fetch = async (job: MapsJob) => {
      const answers = await this.answers(job, watch);
      if (this.launch) this.used.addAnswers(job.settings, job.requests, (at) => answers[at]);
      for (const [at, request] of job.requests.entries()) texts.set(request, answers[at]);
    };
    await Promise.all(this.jobsFor(requests, bySize).map(fetch));
    return requests.map((request) => texts.get(request) as string);
  }

  /** Takes the first few requests out of a job, and makes and caches those of their maps that are not cached. */
  async prefetchFrom(job: MapsJob): Promise<void> {
    const taken = job.requests.splice(0, this.jobSize(PREFETCH_SECONDS));
    const cached = this.readCache({ ...job, requests: taken });
    const missing = { ...job, requests: taken.filter((_, at) => cached[at] === undefined) };
    if (missing.requests.length > 0) this.writeCache(missing, (await this.run(missing)).output);
  }

  noteTime(requests: number[], seconds: number): void {
    this.made += requests.length;
    for (const request of requests) {
      const bucket = bucketIndex(this.context.study.buckets, roomsOf(request));
      this.times[bucket] ??= new Mean();
      this.times[bucket].add(seconds / requests.length);
    }
  }

  protected override async run(job: MapsJob): Promise<Timed<string[]>> {
    const timed = await super.run(job).catch((error) => {
      if (error instanceof ProgramFailure) error.settings = job.settings;
      throw error;
    });
    this.noteTime(job.requests, timed.seconds);
    return timed;
  }

  protected readCache({ settings, requests }: MapsJob): (string | undefined)[] {
    return (this.cacheId && this.context.cache?.getMaps(this.cacheId, settings, requests)) || [];
  }

  protected writeCache({ settings, requests }: MapsJob, answers: string[]): void {
    if (this.cacheId) this.context.cache?.putMaps(this.cacheId, settings, requests, answers);
  }
}
