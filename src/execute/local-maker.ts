import { resolve } from "node:path";
import pLimit, { type LimitFunction } from "p-limit";
import { InputError, messageOf, quote, RunError } from "../base/errors.ts";
import { lastOutput, newHeartbeat } from "../sources/programs/module.ts";
import { ChildProcesses } from "../sources/programs/processes.ts";
import { FailedAttempt, Program } from "../sources/programs/program.ts";
import { describeRequest, roomsOf, seedOf } from "../sources/requests.ts";
import type { GeneratorSource, Source } from "../sources/source.ts";
import type { Maker, Order } from "./maker.ts";
import { ATTEMPTS, type Pool, type Timed } from "./pool.ts";

type Answers = Timed<string[]>;

/** Makes maps on this machine: built-in generators and modules in the threads, commands in a process per thread. */
export class LocalMaker implements Maker {
  readonly remote = false;
  readonly #processes = new ChildProcesses();
  readonly #programs: Program[] = [];
  readonly #idle: Program[][];
  readonly #limit: LimitFunction;
  readonly #unchanged = new Map<Source, () => Promise<boolean>>();
  #closed = false;

  constructor(
    readonly sources: Source[],
    readonly folder: string,
    readonly pool: Pool,
  ) {
    this.#idle = sources.map(() => []);
    this.#limit = pLimit(pool.size);
  }

  get slots(): number {
    return this.pool.size;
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
    return this.#limit(() => this.#make(order));
  }

  async #make(order: Order): Promise<Answers> {
    const source = this.sources[order.source];
    if (!source || source.kind === "files")
      throw new RunError(`the study has no generator at position ${order.source}.`);
    const { settings, requests } = order;
    try {
      if (source.kind === "command") return await this.#askProgram(source, order);
      if (source.kind === "module") return await this.#askModule(source, order);
      const { output, seconds } = await this.pool.timed("writeBatch", {
        ...{ kind: "generate", source: source.name, generator: source.generator },
        ...{ settings: [{ minRooms: 0, settings }], ids: requests },
      });
      return { output: output.lines, seconds };
    } catch (error) {
      throw error instanceof InputError ? new InputError(`${source.place}: ${error.message}`) : error;
    }
  }

  async #askProgram(source: GeneratorSource & { kind: "command" }, order: Order): Promise<Answers> {
    const idle = this.#idle[order.source];
    const program = idle.pop() ?? new Program(source.command, this.folder, this.#processes);
    if (!this.#programs.includes(program)) this.#programs.push(program);
    try {
      return await this.#oneByOne(source, order.requests, (request) =>
        program.ask({ seed: seedOf(request), rooms: roomsOf(request), settings: order.settings }, source.timeout),
      );
    } finally {
      idle.push(program);
    }
  }

  async #askModule(source: GeneratorSource & { kind: "module" }, { settings, requests }: Order): Promise<Answers> {
    const attempt = async (requests: number[]) => {
      const heartbeat = newHeartbeat();
      const hung = new AbortController();
      let [begun, since] = [0, 0];
      const watch = setInterval(() => {
        const now = Atomics.load(heartbeat.begun, 0);
        if (now === 0 || now !== begun) [begun, since] = [now, performance.now()];
        else if (performance.now() - since > source.timeout * 1000) hung.abort();
      }, 100);
      try {
        const path = resolve(this.folder, source.module);
        return await this.pool.once("askModule", { path, settings, requests, heartbeat }, hung.signal);
      } catch (error) {
        if (error instanceof InputError) throw error;
        const how = hung.signal.aborted ? `gave no answer within ${source.timeout}s` : `failed (${messageOf(error)})`;
        throw new FailedAttempt(how, lastOutput(heartbeat));
      } finally {
        clearInterval(watch);
      }
    };
    return attempt(requests).catch(async (error) => {
      if (!(error instanceof FailedAttempt)) throw error;
      await this.#requireUnchanged(source);
      return this.#oneByOne(source, requests, async (request) => (await attempt([request])).output[0]);
    });
  }

  async #oneByOne(
    source: GeneratorSource,
    requests: number[],
    ask: (request: number) => Promise<string>,
  ): Promise<Answers> {
    const began = performance.now();
    const output: string[] = [];
    for (let failures = 0; output.length < requests.length; ) {
      if (this.#closed) throw new RunError("the generator was stopped.");
      try {
        output.push(await ask(requests[output.length]));
        failures = 0;
      } catch (error) {
        if (!(error instanceof FailedAttempt)) throw error;
        await this.#requireUnchanged(source);
        if (++failures < ATTEMPTS) continue;
        const said = error.output.trim().replace(/^/gm, "  | ");
        throw new RunError(
          `${source.place}: the generator ${quote(source.name)} failed ${ATTEMPTS} times on ` +
            `${describeRequest(requests[output.length])}. The last time it ${error.message}.` +
            (error.output.trim() ? ` Its last output:\n${said}` : " It printed nothing."),
        );
      }
    }
    return { output, seconds: (performance.now() - began) / 1000 };
  }

  async close(): Promise<void> {
    this.#closed = true;
    for (const program of this.#programs) program.stop();
    this.#processes.close();
  }
}
