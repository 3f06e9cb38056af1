import pLimit from "p-limit";
import { RunError } from "../base/errors.ts";
import type { AnswerCache } from "../store/answer-cache.ts";
import type { Study } from "../study/study.ts";
import { Bot } from "./bot.ts";
import { CachedGenerator } from "./cached-generator.ts";
import type { CachedProgram, ProgramContext } from "./cached-program.ts";
import { Pace } from "./pace.ts";
import type { Job, MapsJob, Runner } from "./runner.ts";

/** A study's generators and its bot, with the runner and the cache that they share. */
export class StudyPrograms implements ProgramContext {
  /** Each source's generator, or undefined for files. */
  readonly generators: (CachedGenerator | undefined)[];
  readonly bot: Bot | undefined;
  readonly all: CachedProgram<Job>[];
  readonly queue = pLimit(2);
  readonly #closer = new AbortController();
  /** It ends the reading of a program's files too, since those may be a whole game engine. */
  readonly closing = this.#closer.signal;
  jobsRunning = 0;
  onJobEnded: (() => void) | undefined;
  readonly #firstRunner: Runner;

  constructor(
    readonly study: Study,
    public runner: Runner,
    readonly cache: AnswerCache | undefined,
    readonly onNotice?: (text: string) => void,
  ) {
    this.#firstRunner = runner;
    this.generators = study.sources.map((source, index) =>
      source.kind === "files" ? undefined : new CachedGenerator(this, source, index),
    );
    this.bot = study.play && new Bot(this, study.play);
    this.all = [...this.generators, this.bot].filter((program) => program !== undefined);
  }

  /** From now on the jobs go to another runner, which the caller closes. Verify the programs first, on this machine. */
  moveTo(runner: Runner): void {
    this.runner = runner;
    for (const program of this.all) program.pace = new Pace();
  }

  /** Runs `work`, and whenever that leaves the runner idle, has it make some of these maps for the cache. */
  async whilePrefetching<T>(jobs: MapsJob[], work: () => Promise<T>): Promise<T> {
    const prefetching = new Set<Promise<unknown>>();
    this.onJobEnded = () => {
      while (jobs.length > 0) {
        const generator = this.generators[jobs[0].source] as CachedGenerator;
        if (this.jobsRunning >= generator.slots) return;
        const some = generator
          .prefetchFrom(jobs[0])
          // A failure comes again when the map is needed, and is reported then.
          .catch(() => jobs.splice(0))
          .finally(() => prefetching.delete(some));
        prefetching.add(some);
        if (jobs[0].requests.length === 0) jobs.shift();
      }
    };
    const result = await work().finally(() => jobs.splice(0));
    // Maps that are on their way would be made twice if they were asked for before they are cached.
    await Promise.all(prefetching);
    return result;
  }

  async close(): Promise<void> {
    this.#closer.abort(new RunError("the program was stopped."));
    await this.#firstRunner.close();
    this.cache?.close();
  }
}
