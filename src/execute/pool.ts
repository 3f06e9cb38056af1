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

/** The threads. A task that crashes is tried again and then stops the run; it never becomes a result. */
export class Pool {
  #threads: Piscina | undefined;
  #closed = false;

  constructor(readonly size = availableParallelism()) {
    if (!Number.isInteger(size) || size < 1 || size > 256) throw new InputError("workers must be from 1 to 256.");
  }

  /** Not before the first task, since many commands turn out to have none. */
  #start(): Piscina {
    const { size } = this;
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
      try {
        const reply: Reply<TaskOutput<Name>> = await this.#threads.run({ name, input });
        if ("error" in reply) throw reply.badInput ? new InputError(reply.error) : new Error(reply.error);
        return reply;
      } catch (error) {
        if (error instanceof InputError) throw error;
        if (attempt === ATTEMPTS) throw new RunError(`a worker thread failed ${ATTEMPTS} times: ${messageOf(error)}`);
      }
    }
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#threads?.destroy();
  }
}
