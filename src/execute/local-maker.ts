import pLimit, { type LimitFunction } from "p-limit";
import { RunError } from "../base/errors.ts";
import { describeRequest, requestOf, roomsOf, seedOf } from "../base/request.ts";
import { quote } from "../core/base/text.ts";
import { InputError } from "../core/runtime.ts";
import type { MapRequest } from "../level/pick.ts";
import { settingsText } from "../level/settings.ts";
import { ChildProcesses } from "../sources/programs/processes.ts";
import { FailedAttempt, launchOf, Program } from "../sources/programs/program.ts";
import type { GeneratorSource, Source } from "../sources/source.ts";
import { GeneratorFailure, type Maker, type Order } from "./maker.ts";
import { ATTEMPTS, type Pool, type Timed } from "./pool.ts";

/** A program shows that it is in step after this many answers, which costs it one more. */
const CONFIRM_AFTER = 50;

type Answers = Timed<string[]>;

/** Makes maps on this machine: built-in generators in the threads, and a user's in as many processes. */
export class LocalMaker implements Maker {
  readonly remote = false;
  readonly #processes = new ChildProcesses();
  /** By source. */
  readonly #programs: Program[][];
  readonly #idle: Program[][];
  readonly #limit: LimitFunction;
  readonly #instances: LimitFunction[];
  readonly #unchanged = new Map<Source, () => Promise<boolean>>();
  #closed = false;

  constructor(
    readonly sources: Source[],
    readonly folder: string,
    readonly pool: Pool,
  ) {
    this.#programs = sources.map(() => []);
    this.#idle = sources.map(() => []);
    this.#limit = pLimit(pool.size);
    this.#instances = sources.map((source) => pLimit((source.kind === "command" && source.instances) || Infinity));
  }

  get slots(): number {
    return this.pool.size;
  }

  instancesOf(source: number): number {
    return this.#instances[source].concurrency;
  }

  /** Restarting a generator loads its files again, so from now on it is restarted only while they are unchanged. */
  pin(source: Source, unchanged: () => Promise<boolean>): void {
    this.#unchanged.set(source, unchanged);
  }

  async #requireUnchanged(source: Source): Promise<void> {
    if ((await this.#unchanged.get(source)?.()) !== false) return;
    throw new RunError(
      `${source.place}: the generator ${quote(source.name)} had to be restarted, but was edited during the run.`,
    );
  }

  make(order: Order): Promise<Answers> {
    return (this.#instances[order.source] ?? pLimit(1))(() => this.#limit(() => this.#make(order)));
  }

  async #make(order: Order): Promise<Answers> {
    const source = this.sources[order.source];
    if (!source || source.kind === "files")
      throw new RunError(`the study has no generator at position ${order.source}.`);
    const { settings, requests } = order;
    try {
      if (source.kind !== "generator") return await this.#askProgram(source, order);
      const { output, seconds } = await this.pool.timed("writeBatch", {
        ...{ kind: "generate", source: source.name, generator: source.generator },
        ...{ settings: [{ minRooms: 0, settings }], ids: requests },
      });
      return { output: output.lines, seconds };
    } catch (error) {
      throw error instanceof InputError ? new InputError(`${source.place}: ${error.message}`) : error;
    }
  }

  async #askProgram(source: Exclude<GeneratorSource, { kind: "generator" }>, order: Order): Promise<Answers> {
    const [idle, all] = [this.#idle[order.source], this.#programs[order.source]];
    const program = idle.pop() ?? new Program(launchOf(source, this.folder), this.#processes);
    if (!all.includes(program)) all.push(program);
    const began = performance.now();
    try {
      const { settings } = order;
      const requests = order.requests.map((request) => ({ seed: seedOf(request), rooms: roomsOf(request), settings }));
      // A module takes a whole order at once. If that fails, asking one by one finds the map to blame.
      const output = program.launch.hosted ? ((await this.#attempt(program, source, requests)).answers ?? []) : [];
      for (const request of requests.slice(output.length))
        output.push(await this.#askPatiently(program, source, request));
      await program.confirm(CONFIRM_AFTER);
      return { output, seconds: (performance.now() - began) / 1000 };
    } finally {
      idle.push(program);
    }
  }

  async #attempt(
    program: Program,
    source: Source,
    requests: MapRequest[],
  ): Promise<{ answers?: string[]; failure?: FailedAttempt }> {
    if (this.#closed) throw new RunError("the generator was stopped.");
    try {
      return { answers: await program.ask(requests) };
    } catch (failure) {
      if (!(failure instanceof FailedAttempt)) throw failure;
      await this.#requireUnchanged(source);
      return { failure };
    }
  }

  async #askPatiently(program: Program, source: Source, request: MapRequest): Promise<string> {
    for (let attempt = 1; ; attempt++) {
      const { answers = [], failure } = await this.#attempt(program, source, [request]);
      if (!failure) return answers[0];
      if (attempt < ATTEMPTS) continue;
      const said = failure.output.trim();
      const settings = settingsText({ [source.name]: request.settings });
      throw new GeneratorFailure(
        `${source.place}: the generator ${quote(source.name)} failed ${ATTEMPTS} times on ` +
          `${describeRequest(requestOf(request.seed, request.rooms))}${settings && `, with ${settings}`}. The last time it ${failure.message}.` +
          (said ? ` Its last output:\n${said.replace(/^/gm, "  | ")}` : " It printed nothing.") +
          (this.#isSpare(program, source)
            ? `\nAnother copy of it has answered. If it cannot run twice at once, give its source "instances: 1".`
            : ""),
        (said.split("\n").findLast((line) => /error|exception/i.test(line)) ?? said.split("\n").at(-1))
          ?.trim()
          .slice(0, 200) || `it ${failure.message}`,
      );
    }
  }

  #isSpare(program: Program, source: Source): boolean {
    return (
      source.kind === "command" &&
      !program.answered &&
      this.#programs[this.sources.indexOf(source)].some((other) => other.answered)
    );
  }

  async confirm(source: number): Promise<void> {
    await Promise.all(this.#programs[source].map((program) => program.confirm()));
  }

  async close(): Promise<void> {
    this.#closed = true;
    for (const program of this.#programs.flat()) program.stop();
    this.#processes.close();
  }
}
