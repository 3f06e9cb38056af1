import pLimit, { type LimitFunction } from "p-limit";
import { RunError } from "../base/errors.ts";
import { describeRequest, roomsOf, seedOf } from "../base/map-id.ts";
import { InputError } from "../core/runtime.ts";
import { ATTEMPTS, type Pool, type Timed } from "../execute/pool.ts";
import { settingsText } from "../level/settings.ts";
import type { Batch } from "../sources/batch.ts";
import type { Source } from "../sources/source.ts";
import { ChildProcesses } from "./child-processes.ts";
import type { Launch } from "./launch.ts";
import { digestFiles } from "./program-files.ts";
import { FailedAttempt, ProgramProcess } from "./program-process.ts";
import { type Job, type MapsJob, type Program, ProgramFailure, type Runner } from "./runner.ts";

/** The processes of one module or command, which all the sources that name it share. */
interface ProcessPool {
  all: ProgramProcess[];
  idle: ProgramProcess[];
  /** Holds it to its `instances`. */
  limit: LimitFunction;
  /** The files of each of those sources, by the hash that they had. */
  pinnedFiles: Map<string, string[]>;
}

/**
 * Runs programs on this machine: built-in generators in the threads, and a user's program in at most as many
 * processes. Each process is started when it is first needed, and again if it fails.
 */
export class LocalRunner implements Runner {
  readonly isRemote = false;
  readonly slots: number;
  readonly #limit: LimitFunction;
  readonly #pools = new Map<string, ProcessPool>();
  readonly #children = new ChildProcesses();
  readonly #closing = new AbortController();

  constructor(
    readonly sources: Source[],
    readonly threads: Pool,
  ) {
    this.slots = threads.size;
    this.#limit = pLimit(threads.size);
  }

  run(program: Program, job: Job): Promise<Timed<string[]>> {
    const { launch, definition } = program;
    const running = launch
      ? this.#poolOf(program, launch).limit(() => this.#limit(() => this.#runInProcess(program, launch, job)))
      : this.#limit(() => this.#runInThread(job as MapsJob));
    return running.catch((error) => {
      throw error instanceof InputError ? new InputError(`${definition.place}: ${error.message}`) : error;
    });
  }

  async #runInThread({ source, settings, requests: ids }: MapsJob): Promise<Timed<string[]>> {
    const { name, generator } = this.sources[source] as Source & { kind: "generator" };
    const batch: Batch = { kind: "generate", source: name, generator, settings: [{ minRooms: 0, settings }], ids };
    const { output, seconds } = await this.threads.timed("writeBatch", batch);
    return { output: output.lines, seconds };
  }

  #poolOf({ instances, pinned }: Program, { key }: Launch): ProcessPool {
    const pool = this.#pools.get(key) ?? { all: [], idle: [], limit: pLimit(instances), pinnedFiles: new Map() };
    this.#pools.set(key, pool);
    if (pinned) pool.pinnedFiles.set(pinned.hash, pinned.files);
    return pool;
  }

  async #runInProcess(program: Program, launch: Launch, job: Job): Promise<Timed<string[]>> {
    const pool = this.#poolOf(program, launch);
    const process = pool.idle.pop() ?? new ProgramProcess(launch, this.#children);
    if (!pool.all.includes(process)) pool.all.push(process);
    const began = performance.now();
    const lines =
      "settings" in job
        ? job.requests.map((id) => JSON.stringify({ seed: seedOf(id), rooms: roomsOf(id), settings: job.settings }))
        : job.requests.map(({ request }) => request);
    const attempt = (requests: string[]) => this.#attempt(program, pool, process, requests);
    const askPatiently = async (at: number) => {
      for (let tries = 1; ; tries++) {
        const result = await attempt([lines[at]]);
        if (!(result instanceof FailedAttempt)) return result[0];
        const isOnlyOneToFail = !launch.isModule && !process.answered && pool.all.some(({ answered }) => answered);
        if (tries === ATTEMPTS) throw failureOf(program, this.#describe(job, at), result, isOnlyOneToFail);
      }
    };
    try {
      // A module takes a whole job at once. If that fails, asking one by one finds the request to blame.
      const atOnce = launch.isModule && lines.length > 1 ? await attempt(lines) : [];
      const output = atOnce instanceof FailedAttempt ? [] : atOnce;
      while (output.length < lines.length) output.push(await askPatiently(output.length));
      if (program.repeats) await process.askFirstAgain(launch.protocol.confirmAfter);
      return { output, seconds: (performance.now() - began) / 1000 };
    } finally {
      pool.idle.push(process);
    }
  }

  async #attempt({ definition, title }: Program, pool: ProcessPool, process: ProgramProcess, requests: string[]) {
    const { signal } = this.#closing;
    if (signal.aborted) throw new RunError(`${title} was stopped.`);
    try {
      return await process.ask(requests, definition.timeout);
    } catch (error) {
      if (!(error instanceof FailedAttempt)) throw error;
      // The next attempt starts the program anew, from its files as they are now.
      for (const [hash, files] of pool.pinnedFiles) {
        if ((await digestFiles(files, signal)) !== hash)
          throw new RunError(`${definition.place}: ${title} had to be restarted, but was edited during the run.`);
      }
      return error;
    }
  }

  #describe(job: Job, at: number): string {
    if (!("settings" in job)) return job.requests[at].name;
    const settings = settingsText({ [this.sources[job.source].name]: job.settings });
    return describeRequest(job.requests[at]) + (settings && `, with ${settings}`);
  }

  async confirm({ launch, repeats }: Program): Promise<void> {
    const processes = (launch && this.#pools.get(launch.key)?.all) ?? [];
    await Promise.all(processes.map((process) => process.askFirstAgain(repeats ? 1 : Infinity)));
  }

  async close(): Promise<void> {
    this.#closing.abort(new RunError("the program was stopped."));
    for (const { all } of this.#pools.values()) for (const process of all) process.stop();
    this.#children.close();
  }
}

function failureOf({ definition, title }: Program, request: string, last: FailedAttempt, isOnlyOneToFail: boolean) {
  const printed = last.output.trim();
  const lines = printed.split("\n");
  const mostTelling = lines.findLast((line) => /error|exception/i.test(line)) ?? lines[lines.length - 1];
  return new ProgramFailure(
    `${definition.place}: ${title} failed ${ATTEMPTS} times on ${request}. On the last try it ${last.message}.` +
      (printed ? ` Its last output:\n${printed.replace(/^/gm, "  | ")}` : " It printed nothing.") +
      (isOnlyOneToFail
        ? `\nAnother copy of it has answered. If it cannot run twice at once, give it "instances: 1".`
        : ""),
    mostTelling.trim().slice(0, 200) || `it ${last.message}`,
  );
}
