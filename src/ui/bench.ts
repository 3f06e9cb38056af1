import { randomUUID } from "node:crypto";
import { digest } from "../base/digest.ts";
import { messageOf } from "../base/errors.ts";
import { readText, shownPath } from "../base/text-file.ts";
import { InputError } from "../core/runtime.ts";
import { captionOf } from "../draw/caption.ts";
import type { Preset } from "../level/preset.ts";
import { StudyMaps } from "../maps/study-maps.ts";
import { addressOf } from "../sources/batch.ts";
import { withHistory } from "../store/history.ts";
import { KeptMaps } from "../store/kept-maps.ts";
import { untunedPreset } from "../study/pickers.ts";
import { readStudy } from "../study/read-study.ts";
import { settingsBySize, TODAY } from "../study/settings.ts";
import type { Study } from "../study/study.ts";
import type { BenchState, ShownMap, StudyView } from "./messages.ts";

const MAPS = 2000;
/** These come first, so that a slow generator shows something soon. */
const FIRST_MAPS = 12;
const RETRY_MS = 2500;

/** A study as it stands on disk, and a batch of its maps. */
export class Bench {
  study: Study | undefined;
  /** Those of the present batch so far. */
  maps: ShownMap[] = [];
  batch = "";
  #view: StudyView | undefined;
  #studyProblem: string | undefined;
  #mapsProblem: { message: string; at: number } | undefined;
  #source: StudyMaps | undefined;
  #recipe = "";

  constructor(
    readonly file: string,
    readonly db: string,
  ) {}

  /** Takes in any edit of the study, and tries a generator that failed again. */
  async refresh(): Promise<BenchState> {
    try {
      if (this.#studyProblem !== undefined || this.study?.text !== readText(this.file)) await this.#read();
      this.#studyProblem = undefined;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.#studyProblem = error.message.startsWith(shownPath(this.file))
        ? error.message
        : `${shownPath(this.file)}: ${error.message}`;
    }
    if (this.#mapsProblem && !this.#source && performance.now() > this.#mapsProblem.at + RETRY_MS) this.remake();
    const problem = this.#studyProblem ?? this.#mapsProblem?.message;
    return {
      study: this.#view,
      problem,
      batch: this.batch,
      maps: this.maps.length,
      loading: this.#source !== undefined,
    };
  }

  /** The study, if it has no error just now. */
  async sound(): Promise<Study> {
    await this.refresh();
    if (this.#studyProblem !== undefined || !this.study) throw new InputError(this.#studyProblem);
    return this.study;
  }

  async #read(): Promise<void> {
    const study = readStudy(this.file);
    const { name, goals, targets, buckets } = study;
    const preset = await this.#startingPreset(study);
    this.study = study;
    this.#view = {
      name,
      goals,
      targets,
      buckets,
      preset,
      version: digest(study.text),
      sources: study.sources.map((source) => source.name),
    };
    const recipe = digest([
      study.seed,
      study.sources.map((source) => [{ ...source, place: "" }, settingsBySize(study, source)]),
    ]);
    if (recipe !== this.#recipe) this.remake();
    this.#recipe = recipe;
  }

  /** With the weights of the study's latest result, where that has the same buckets. */
  async #startingPreset(study: Study): Promise<Preset> {
    const preset = untunedPreset(study);
    const latest = await withHistory(this.db, (history) => {
      const run = history.runs().findLast((own) => own.study === study.name && own.status === "finished");
      return run && history.result(run)?.preset;
    });
    const edges = ({ buckets }: Preset) => String(buckets.map(({ minRooms }) => minRooms));
    if (
      !latest ||
      edges(latest) !== edges(preset) ||
      (study.examples === undefined && digest(latest.terms) !== digest(study.terms))
    )
      return preset;
    return {
      ...preset,
      terms: latest.terms,
      buckets: preset.buckets.map((bucket, at) => ({ ...bucket, weights: latest.buckets[at].weights })),
    };
  }

  /** Starts on a new batch. */
  remake(): void {
    if (!this.study) return;
    void this.#source?.close();
    const source = new StudyMaps(this.study, { kept: new KeptMaps(this.db) });
    [this.#source, this.maps, this.batch] = [source, [], randomUUID()];
    this.#fill(source, this.maps)
      .catch((error) => {
        if (this.#source === source) this.#mapsProblem = { message: messageOf(error), at: performance.now() };
      })
      .finally(() => {
        if (this.#source !== source) return;
        this.#source = undefined;
        return source.close();
      });
  }

  async #fill(own: StudyMaps, maps: ShownMap[]): Promise<void> {
    await own.probe();
    for (const [from, to] of [
      [0, FIRST_MAPS],
      [FIRST_MAPS, Math.ceil(MAPS / own.sources.length)],
    ]) {
      for (const [source, mapSource] of own.sources.entries()) {
        let seen = 0;
        for await (const [batch] of mapSource.fresh({ maps: to, usual: to, mixed: true }, [TODAY])) {
          const { lines, problems } = await own.pool.run("writeBatch", batch);
          if (maps.length === 0 && problems.length === lines.length) throw new InputError(problems[0]);
          lines.forEach((json, at) => {
            const address = addressOf(batch, at);
            const caption = "seed" in address ? `${address.source}, seed ${address.seed}` : captionOf(address, 0);
            if (seen++ >= from)
              maps.push({
                source,
                asked: "seed" in address ? address.rooms : undefined,
                caption,
                json,
                tiles: batch.tiles,
              });
          });
          if (this.#source === own) this.#mapsProblem = undefined;
        }
      }
    }
  }

  async close(): Promise<void> {
    const source = this.#source;
    this.#source = undefined;
    await source?.close();
  }
}
