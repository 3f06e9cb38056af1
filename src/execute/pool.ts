import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { Piscina } from "piscina";
import { messageOf, RunError } from "../base/errors.ts";
import { InputError } from "../core/runtime.ts";
import type { Reply, TaskInput, TaskName, TaskOutput } from "./tasks.ts";

export const ATTEMPTS = 3;
export interface Timed<T> {
  output: T;
  /** The time spent working, without the wait for a turn. */
  seconds: number;
}

/** New threads take a second or two to get up to speed, so those of a pool that closed wait this long for the next. */
const SPARE_MS = 60_000;
/** By their number. Idle threads do not keep the process alive. */
const spare = new Map<number, { threads: Piscina; timer: NodeJS.Timeout }>();

/** The threads. A task that crashes is tried again and then stops the run; it never becomes a result. */
export class Pool {
  #threads: Piscina | undefined;
  #closed = false;
  #running = 0;

  constructor(readonly size = availableParallelism()) {
    if (!Number.isInteger(size) || size < 1 || size > 256) throw new InputError("workers must be from 1 to 256.");
  }

  /** Not before the first task, since many commands turn out to have none. */
  #start(): Piscina {
    const { size } = this;
    const waiting = spare.get(size);
    spare.delete(size);
    clearTimeout(waiting?.timer);
    if (waiting) return waiting.threads;
    const filename = createRequire(import.meta.url).resolve("#workers/tasks.cjs");
    // With fewer threads at the minimum, Piscina retires idle ones and their warmed-up code with them.
    const threads = new Piscina({ filename, minThreads: size, maxThreads: size, recordTiming: false, execArgv: [] });
    // A thread that dies between tasks is replaced, and no work is lost.
    return threads.on("error", () => {});
  }

  async run<Name extends TaskName>(name: Name, input: TaskInput<Name>): Promise<TaskOutput<Name>> {
    return (await this.timed(name, input)).output;
  }

  async timed<Name extends TaskName>(name: Name, input: TaskInput<Name>): Promise<Timed<TaskOutput<Name>>> {
    for (let attempt = 1; ; attempt++) {
      if (this.#closed) throw new RunError("the worker threads were stopped.");
      this.#threads ??= this.#start();
      this.#running++;
      try {
        const reply: Reply<TaskOutput<Name>> = await this.#threads.run({ name, input });
        if ("error" in reply) throw reply.badInput ? new InputError(reply.error) : new Error(reply.error);
        return reply;
      } catch (error) {
        if (error instanceof InputError) throw error;
        if (attempt === ATTEMPTS) throw new RunError(`a worker thread failed ${ATTEMPTS} times: ${messageOf(error)}`);
      } finally {
        this.#running--;
      }
    }
  }

  async close(): Promise<void> {
    const threads = this.#threads;
    [this.#closed, this.#threads] = [true, undefined];
    if (!threads || this.#running > 0 || spare.has(this.size)) return threads?.destroy();
    const end = () => spare.delete(this.size) && threads.destroy();
    spare.set(this.size, { threads, timer: setTimeout(end, SPARE_MS).unref() });
  }
}
