import type { ChildProcessWithoutNullStreams } from "node:child_process";
import type { Readable } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";
import pLimit from "p-limit";
import { RunError } from "../base/errors.ts";
import { quote } from "../core/base/text.ts";
import { InputError } from "../core/runtime.ts";
import { LineSplitter } from "../sources/files/splitters.ts";
import { FailedAttempt, REFUSAL_MARK } from "./asking.ts";
import { type ChildProcesses, killGroup } from "./child-processes.ts";
import type { ProcessLaunch } from "./launch.ts";

/** A program's answers no longer belong to the requests that they follow, so nothing that it gave can be trusted. */
export class OutOfStep extends RunError {}

/** Enough for a long stack trace, with the message above it. */
const OUTPUT_KEPT = 20_000;
const SCRIPT_ERROR = "SCRIPT ERROR";
const HAD_SCRIPT_ERROR = "had an error in a script";
/** Godot stays alive after an error in a script, and may never answer. It is given this long, or a few of its slowest answers. */
const SECONDS_AFTER_SCRIPT_ERROR = 2;
const SLOWEST_ANSWERS = 3;

/** A user's generator or bot in a process, which is started when first asked and stays alive between answers. */
export class ProgramProcess {
  /** Whether it has ever given an answer. */
  answered = false;
  #child: ChildProcessWithoutNullStreams | undefined;
  #waiting: { take(answer: string): void; reject(error: Error): void } | undefined;
  #output = "";
  /** Whether Godot has logged an error in a script since the last answer. */
  #hadScriptError = false;
  #scriptErrorTimer: NodeJS.Timeout | undefined;
  #slowestMs = 0;
  #stopped = false;
  #outOfStep: OutOfStep | undefined;
  /** This process's first answer, and how many answers it has given since it last showed that it is in step. */
  #first: { request: string; hash: string; timeout: number } | undefined;
  #unconfirmed = 0;
  readonly #inTurn = pLimit(1);

  constructor(
    readonly launch: ProcessLaunch,
    readonly children: ChildProcesses,
  ) {}

  /** Give a command one request at a time: it may not read on until it has answered. Each answer has `timeout` seconds. */
  ask(requests: string[], timeout: number): Promise<string[]> {
    return this.#inTurn(async () => {
      const answers = await this.#exchange(requests, timeout);
      const isCommand = this.launch.kind === "command";
      if (isCommand && answers[0] === "null") await this.#requireNoScriptError();
      this.#hadScriptError = false;
      if (isCommand && answers[0] !== "null")
        this.#first ??= { request: requests[0], hash: this.launch.protocol.hashOf(answers[0]), timeout };
      this.#unconfirmed += answers.length;
      this.answered = true;
      return answers;
    });
  }

  /**
   * Asks for the first answer again, if there have been `after` answers since the last time. One line too many puts
   * every later answer one request behind, so a right answer now vouches for all those before it.
   */
  askFirstAgain(after: number): Promise<void> {
    return this.#inTurn(async () => {
      const first = this.#first;
      const { protocol } = this.launch;
      if (this.#outOfStep) throw this.#outOfStep;
      if (!first || !this.#child || this.#unconfirmed < after) return;
      this.#unconfirmed = 0;
      const [answer] = await this.#exchange([first.request], first.timeout).catch((error) =>
        error instanceof FailedAttempt ? [] : Promise.reject(error),
      );
      if (answer !== undefined && protocol.hashOf(answer) !== first.hash)
        throw this.#fallOutOfStep(
          `gave another ${protocol.gives} when it was asked again for seed ${JSON.parse(first.request).seed}`,
        );
    });
  }

  stop(): void {
    this.#stopped = true;
    this.#fail("was stopped");
  }

  /** Godot does not stop at an error in a script: it logs it, and the function gives null. */
  async #requireNoScriptError(): Promise<void> {
    // The log was written before the answer, but comes through another pipe, which two turns are sure to read.
    await nextTurn();
    await nextTurn();
    if (!this.#hadScriptError) return;
    const failure = new FailedAttempt(HAD_SCRIPT_ERROR, this.#output);
    this.#fail(failure.message);
    throw failure;
  }

  async #exchange(requests: string[], timeout: number): Promise<string[]> {
    if (this.#outOfStep) throw this.#outOfStep;
    if (this.#stopped) throw new RunError("the program was stopped.");
    const began = performance.now();
    this.#child ??= this.#start();
    const mayNotFlush = this.launch.kind === "command" && !this.answered;
    const guess = mayNotFlush ? " (is its output flushed?)" : ' (its "timeout" in the study)';
    const timer = setTimeout(
      () => this.#fail(this.#hadScriptError ? HAD_SCRIPT_ERROR : `gave no answer within ${timeout}s${guess}`),
      timeout * 1000,
    );
    try {
      this.#child.stdin.write(requests.map((request) => `${request}\n`).join(""));
      const answers: string[] = [];
      return await new Promise((resolve, reject) => {
        const take = (answer: string) => {
          timer.refresh();
          if (answers.push(answer) < requests.length) return;
          this.#waiting = undefined;
          this.#slowestMs = Math.max(this.#slowestMs, performance.now() - began);
          resolve(answers);
        };
        this.#waiting = { take, reject };
      });
    } finally {
      clearTimeout(timer);
      clearTimeout(this.#scriptErrorTimer);
      this.#scriptErrorTimer = undefined;
    }
  }

  #noteScriptError(): void {
    this.#hadScriptError = true;
    if (!this.#waiting || this.launch.kind !== "command") return;
    const patience = Math.max(1000 * SECONDS_AFTER_SCRIPT_ERROR, SLOWEST_ANSWERS * this.#slowestMs);
    this.#scriptErrorTimer ??= setTimeout(() => this.#fail(HAD_SCRIPT_ERROR), patience);
  }

  #start(): ChildProcessWithoutNullStreams {
    const { command, folder, kind, protocol } = this.launch;
    const isModule = kind === "module";
    const child = this.children.start(command, folder, isModule ? 4 : 3);
    const lines = new LineSplitter();
    const log = (text: string) => {
      if ((this.#output.slice(-SCRIPT_ERROR.length + 1) + text).includes(SCRIPT_ERROR)) this.#noteScriptError();
      this.#output = (this.#output + text).slice(-OUTPUT_KEPT);
    };
    this.#output = "";
    this.#hadScriptError = false;
    this.#first = undefined;
    this.#unconfirmed = 0;
    for (const stream of isModule ? [child.stdout, child.stderr] : [child.stderr])
      stream.setEncoding("utf8").on("data", log);
    (isModule ? (child.stdio[3] as Readable) : child.stdout).setEncoding("utf8").on("data", (chunk: string) => {
      for (const piece of lines.push(chunk)) {
        if (child !== this.#child) return;
        if ("problem" in piece) this.#fail(`wrote too much: ${piece.problem}`);
        else if (isModule || protocol.isAnswer(piece.text)) this.#receive(piece.text);
        else log(`${piece.text}\n`);
      }
    });
    child.on("error", (error: NodeJS.ErrnoException) => {
      const cause = error.code === "ENOENT" ? "there is no such program" : error.code;
      this.#waiting?.reject(new InputError(`cannot start ${quote(command[0])}: ${cause}.`));
    });
    child.on("close", (code, signal) => {
      if (child !== this.#child) return;
      for (const piece of lines.end()) if ("text" in piece) log(piece.text);
      this.#child = undefined;
      this.#fail(
        signal ? `was killed by ${signal}` : isModule ? "threw an error or exited" : `exited with code ${code}`,
      );
    });
    return child;
  }

  #receive(answer: string): void {
    if (!this.#waiting) this.#fallOutOfStep(`wrote a ${this.launch.protocol.gives} that was not asked for`);
    else if (answer.startsWith(REFUSAL_MARK)) {
      this.#waiting.reject(new InputError(answer.slice(1)));
      this.#fail("is wrong");
    } else this.#waiting.take(answer);
  }

  #fallOutOfStep(how: string): OutOfStep {
    const { command, protocol } = this.launch;
    this.#outOfStep ??= new OutOfStep(
      `${quote(command.join(" "))} ${how}, so none of its ${protocol.gives}s are cached. It must answer each line exactly once, ` +
        `from the request alone. A log line may not be null, or ${protocol.answerShape}.`,
    );
    return this.#outOfStep;
  }

  #fail(how: string): void {
    if (this.#child?.pid !== undefined) killGroup(this.#child.pid);
    this.#child = undefined;
    this.#waiting?.reject(new FailedAttempt(how, this.#output));
    this.#waiting = undefined;
  }
}
