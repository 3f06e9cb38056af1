import { digest } from "../base/digest.ts";
import { RunError } from "../base/errors.ts";
import { slices } from "../base/flow.ts";
import { describeRequest, roomsOf } from "../base/request.ts";
import { quote } from "../core/base/text.ts";
import { bucketIndex } from "../core/preset/rules.ts";
import type { LocalMaker } from "../execute/local-maker.ts";
import type { Settings } from "../level/preset.ts";
import { readAnswer } from "../sources/programs/answers.ts";
import { OutOfStep } from "../sources/programs/program.ts";
import { Mean } from "../stats/mean.ts";
import { settingsBySize } from "../study/settings.ts";
import type { Study } from "../study/study.ts";
import type { SourceInput, Watch } from "./map-source.ts";
import type { Orders } from "./orders.ts";
import { probe } from "./probe.ts";
import { type Spot, SpotSample } from "./spots.ts";

/** Spots are made this many at a time, since the first difference settles the matter. */
const SPOTS_AT_ONCE = 30;

/** One generator's answers, and whether it is still the one that made the kept maps and the earlier runs. */
export class GeneratorAnswers {
  /** Set once a map has turned out to differ from before. */
  edited = false;
  /** How many maps it has made. */
  made = 0;
  #probed: Promise<string> | undefined;
  /** Undefined until the generator has been probed, and where no maps are kept. */
  #shelf: string | undefined;
  #fingerprint = "";
  /** By bucket, the seconds that each map took. */
  readonly #times: Mean[] = [];
  readonly #used = new SpotSample();
  readonly #madeAgain = new Map<string, Promise<string>>();

  constructor(
    readonly study: Study,
    readonly index: number,
    readonly local: LocalMaker,
    /** On this machine. */
    readonly orders: Orders,
    readonly onNotice?: (text: string) => void,
  ) {}

  /** Refuses a generator that cannot be used, and drops its kept maps if it no longer makes them. */
  probe(): Promise<string> {
    this.#probed ??= this.#probe();
    return this.#probed;
  }

  async #probe(): Promise<string> {
    const { study, index } = this;
    const { kept } = this.orders;
    this.#fingerprint = await probe(this.local, index, settingsBySize(study, study.sources[index]));
    if (!kept || study.sources[index].kind === "generator") return this.#fingerprint;
    const shelf = this.shelf as string;
    const sample = new SpotSample();
    kept.list(shelf, (settings, requests) =>
      sample.add(
        settings,
        requests,
        (at) => kept.get(shelf, settings, [requests[at]]).map((text) => text && readAnswer(text).hash)[0],
      ),
    );
    await this.#compare(sample.spots).catch((error) => {
      // They may have been made under settings that no study has any longer, and that the generator now fails on.
      if (!(error instanceof RunError) || error instanceof OutOfStep) throw error;
      this.#drop();
    });
    return this.#fingerprint;
  }

  get shelf(): string | undefined {
    const { seed, sources } = this.study;
    if (this.#fingerprint)
      this.#shelf ??= this.orders.kept?.shelf(this.#fingerprint, `${seed} ${sources[this.index].name}`);
    return this.#shelf;
  }

  get input(): SourceInput {
    const secondsPerMap = this.study.buckets.map((_, bucket) => this.#times[bucket]?.mean ?? null);
    return { secondsPerMap, files: [], fingerprint: this.#fingerprint, shelf: this.#shelf, spots: this.#used.spots };
  }

  /** Whether a run that had these maps still holds. If so they count as this run's too. */
  async stillMakes(spots: Spot[]): Promise<boolean> {
    await this.#compare(spots);
    for (const { settings, request, hash } of this.edited ? [] : spots) this.#used.add(settings, [request], () => hash);
    return !this.edited;
  }

  async answers(settings: Settings, requests: number[], orders: Orders, watch: Watch): Promise<string[]> {
    const answers = await this.#inStep(
      orders.answers({ source: this.index, settings, requests }, this.shelf, { ...watch, timed: this.timed }),
    );
    if (this.study.sources[this.index].kind !== "generator")
      this.#used.add(settings, requests, (at) => readAnswer(answers[at]).hash);
    return answers;
  }

  readonly timed = (requests: number[], seconds: number): void => {
    this.made += requests.length;
    for (const request of requests) {
      const bucket = bucketIndex(this.study.buckets, roomsOf(request));
      this.#times[bucket] ??= new Mean();
      this.#times[bucket].add(seconds / requests.length);
    }
  };

  /** Call it before anything rests on the answers so far. */
  confirm(orders: Orders): Promise<void> {
    return this.#inStep(orders.maker.confirm(this.index));
  }

  #inStep<T>(work: Promise<T>): Promise<T> {
    return work.catch((error) => {
      if (error instanceof OutOfStep && this.#shelf) this.orders.kept?.drop(this.#fingerprint);
      throw error;
    });
  }

  async #compare(spots: Spot[]): Promise<void> {
    for (const some of slices(this.edited ? [] : spots, SPOTS_AT_ONCE)) {
      const hashes = await this.#inStep(Promise.all(some.map((spot) => this.#makeAgain(spot))));
      const changed = some.find(({ hash }, at) => hash !== hashes[at]);
      if (!changed) continue;
      await this.confirm(this.orders);
      this.edited = true;
      this.#drop();
      this.onNotice?.(
        `The generator ${quote(this.study.sources[this.index].name)} has changed: ${describeRequest(changed.request)} ` +
          "gives another map than before. Its kept maps are dropped, and no earlier run of it is continued.",
      );
      return;
    }
  }

  #makeAgain({ settings, request }: Spot): Promise<string> {
    const key = digest([settings, request]);
    const hash =
      this.#madeAgain.get(key) ??
      this.orders
        .answers({ source: this.index, settings, requests: [request] }, undefined, { timed: this.timed })
        .then(([text]) => readAnswer(text).hash);
    this.#madeAgain.set(key, hash);
    return hash;
  }

  #drop(): void {
    this.orders.kept?.drop(this.#fingerprint);
    this.#shelf = undefined;
  }
}
