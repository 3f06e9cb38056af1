import type { Program } from "../sources/programs/program.ts";

/** The programs of all crews that have nothing to do. Past `most`, the one that has waited longest is put to rest. */
export class Idlers {
  /** With each, whether it can show that it is in step. */
  readonly #waiting = new Map<Program, boolean>();

  constructor(readonly most: number) {}

  take(program: Program): void {
    this.#waiting.delete(program);
  }

  async add(program: Program, repeats: boolean): Promise<void> {
    this.#waiting.set(program, repeats);
    if (this.#waiting.size <= this.most) return;
    const [[oldest, confirms]] = this.#waiting;
    this.take(oldest);
    await oldest.rest(confirms);
  }
}
