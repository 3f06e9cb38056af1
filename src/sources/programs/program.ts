import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { InputError, quote, RunError } from "../../base/errors.ts";
import { LineSplitter } from "../files/splitters.ts";
import type { MapRequest } from "../source.ts";
import { LISTS_ROOMS } from "../source.ts";
import { type ChildProcesses, killGroup } from "./processes.ts";

/** One try at a map went wrong; another may not. */
export class FailedAttempt extends Error {
  constructor(
    message: string,
    readonly output: string,
  ) {
    super(message);
  }
}

const OUTPUT_KEPT = 1500;

/** Engines log JSON too, and some echo the request, whose "rooms" is a number. Only a map lists its rooms. */
const isAnswer = (line: string) => line === "null" || (line.startsWith("{") && LISTS_ROOMS.test(line));

/** A user's generator program, which is started when first asked and stays alive between maps. */
export class Program {
  #child: ChildProcessWithoutNullStreams | undefined;
  #waiting: { resolve(answer: string): void; reject(error: Error): void } | undefined;
  #output = "";
  #outOfTurn = false;

  constructor(
    readonly command: string[],
    readonly folder: string,
    readonly processes: ChildProcesses,
  ) {}

  async ask(request: MapRequest, timeout: number): Promise<string> {
    if (this.#outOfTurn) {
      throw new RunError(
        `${quote(this.command[0])} wrote a map that was not asked for. Answer each line exactly once.`,
      );
    }
    this.#child ??= this.#start();
    const timer = setTimeout(
      () => this.#fail(`gave no answer within ${timeout}s (is its output flushed?)`),
      timeout * 1000,
    );
    try {
      this.#child.stdin.write(`${JSON.stringify(request)}\n`);
      return await new Promise((resolve, reject) => {
        this.#waiting = { resolve, reject };
      });
    } finally {
      clearTimeout(timer);
    }
  }

  stop(): void {
    this.#fail("was stopped");
  }

  #start(): ChildProcessWithoutNullStreams {
    const child = this.processes.start(this.command, this.folder);
    const lines = new LineSplitter();
    const log = (text: string) => {
      this.#output = (this.#output + text).slice(-OUTPUT_KEPT);
    };
    this.#output = "";
    child.stderr.setEncoding("utf8").on("data", log);
    child.stdout.setEncoding("utf8").on("data", (chunk: string) => {
      for (const piece of lines.push(chunk)) {
        if (child !== this.#child) return;
        if ("problem" in piece) this.#fail(`wrote too much: ${piece.problem}`);
        else if (!isAnswer(piece.text)) log(`${piece.text}\n`);
        else if (!this.#waiting) this.#outOfTurn = true;
        else {
          this.#waiting.resolve(piece.text);
          this.#waiting = undefined;
        }
      }
    });
    child.on("error", (error: NodeJS.ErrnoException) => {
      const cause = error.code === "ENOENT" ? "there is no such program" : error.code;
      this.#waiting?.reject(new InputError(`cannot start ${quote(this.command[0])}: ${cause}.`));
    });
    child.on("close", (code, signal) => {
      if (child !== this.#child) return;
      for (const piece of lines.end()) if ("text" in piece) log(piece.text);
      this.#child = undefined;
      this.#fail(signal ? `was killed by ${signal}` : `exited with code ${code}`);
    });
    return child;
  }

  #fail(how: string): void {
    if (this.#child?.pid !== undefined) killGroup(this.#child.pid);
    this.#child = undefined;
    this.#waiting?.reject(new FailedAttempt(how, this.#output));
    this.#waiting = undefined;
  }
}
