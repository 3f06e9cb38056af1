import pLimit, { type LimitFunction } from "p-limit";
import { messageOf, RunError } from "../base/errors.ts";
import { InputError } from "../core/runtime.ts";
import { digestFiles, programFiles } from "../sources/programs/fingerprint.ts";
import type { ChildProcesses } from "../sources/programs/processes.ts";
import { FailedAttempt, launchOf, Program, type Protocol } from "../sources/programs/program.ts";
import type { UserProgram } from "../sources/source.ts";
import type { Idlers } from "./idlers.ts";
import { ProgramFailure } from "./maker.ts";
import { ATTEMPTS, type Timed } from "./pool.ts";

/** The processes that run one generator or bot. Each is started when it is first needed, and again if it fails. */
export class Crew {
  readonly inTurn: LimitFunction;
  /** Cleared for a bot that answers the same level differently, which then cannot show that it is in step. */
  repeats = true;
  readonly #all: Program[] = [];
  readonly #idle: Program[] = [];
  #pinned: { files: string[]; contents: string } | undefined;
  /** It ends the reading of the files too, since the program may be a whole game engine. */
  readonly #stop = new AbortController();

  constructor(
    readonly program: UserProgram,
    /** As in: the generator "caves". */
    readonly title: string,
    readonly protocol: Protocol,
    readonly folder: string,
    readonly processes: ChildProcesses,
    readonly idlers: Idlers,
  ) {
    this.inTurn = pLimit((program.kind === "command" && program.instances) || Infinity);
  }

  refusal(why: string): InputError {
    return new InputError(`${this.program.place}: ${this.title} ${why}`);
  }

  /** What the program is and holds. A restart loads its files again, so from now on they must be unchanged for that. */
  async pin(): Promise<[string[] | "module", string]> {
    const { program } = this;
    const files = await programFiles(program, this.folder).catch((error) => {
      throw this.refusal(`cannot be watched: ${messageOf(error)}`);
    });
    this.#pinned = { files, contents: await digestFiles(files, this.#stop.signal) };
    return [program.kind === "command" ? program.command : "module", this.#pinned.contents];
  }

  /** `describe` names a request that keeps failing, by its position. */
  async ask(requests: string[], describe: (at: number) => string): Promise<Timed<string[]>> {
    const program = this.#idle.pop() ?? new Program(launchOf(this.program, this.folder, this.protocol), this.processes);
    if (!this.#all.includes(program)) this.#all.push(program);
    this.idlers.take(program);
    const began = performance.now();
    try {
      if (program.wasRested) await this.#requireUnedited();
      // A module takes a whole order at once. If that fails, asking one by one finds the request to blame.
      const atOnce = program.launch.hosted && requests.length > 1;
      const output = atOnce ? ((await this.#attempt(program, requests)).answers ?? []) : [];
      while (output.length < requests.length)
        output.push(await this.#askPatiently(program, requests[output.length], () => describe(output.length)));
      if (this.repeats) await program.confirm(this.protocol.confirmAfter);
      return { output, seconds: (performance.now() - began) / 1000 };
    } catch (error) {
      throw error instanceof InputError ? new InputError(`${this.program.place}: ${error.message}`) : error;
    } finally {
      this.#idle.push(program);
      await this.idlers.add(program, this.repeats);
    }
  }

  async #attempt(program: Program, requests: string[]): Promise<{ answers?: string[]; failure?: FailedAttempt }> {
    this.#stop.signal.throwIfAborted();
    try {
      return { answers: await program.ask(requests) };
    } catch (failure) {
      if (!(failure instanceof FailedAttempt)) throw failure;
      await this.#requireUnedited();
      return { failure };
    }
  }

  async #requireUnedited(): Promise<void> {
    if (this.#pinned && (await digestFiles(this.#pinned.files, this.#stop.signal)) !== this.#pinned.contents)
      throw new RunError(`${this.program.place}: ${this.title} had to be restarted, but was edited during the run.`);
  }

  async #askPatiently(program: Program, request: string, describe: () => string): Promise<string> {
    for (let attempt = 1; ; attempt++) {
      const { answers = [], failure } = await this.#attempt(program, [request]);
      if (!failure) return answers[0];
      if (attempt < ATTEMPTS) continue;
      const said = failure.output.trim();
      const isSpare = this.program.kind === "command" && !program.answered && this.#all.some((own) => own.answered);
      throw new ProgramFailure(
        `${this.program.place}: ${this.title} failed ${ATTEMPTS} times on ${describe()}. On the last try it ${failure.message}.` +
          (said ? ` Its last output:\n${said.replace(/^/gm, "  | ")}` : " It printed nothing.") +
          (isSpare ? `\nAnother copy of it has answered. If it cannot run twice at once, give it "instances: 1".` : ""),
        (said.split("\n").findLast((line) => /error|exception/i.test(line)) ?? said.split("\n").at(-1))
          ?.trim()
          .slice(0, 200) || `it ${failure.message}`,
      );
    }
  }

  async confirm(): Promise<void> {
    await Promise.all(this.#all.map((program) => program.confirm(this.repeats ? 1 : Infinity)));
  }

  stop(): void {
    this.#stop.abort(new RunError(`${this.title} was stopped.`));
    for (const program of this.#all) program.stop();
  }
}
