import { messageOf } from "../base/errors.ts";
import { matchName } from "../core/base/names.ts";
import { InputError } from "../core/runtime.ts";
import { markup } from "../draw/markup.ts";
import { exportCode } from "../export/code.ts";
import { type CodeFormat, LANGUAGES } from "../export/languages.ts";
import { driftWarnings } from "../report/batch.ts";
import { notice } from "../report/page.ts";
import { outcomeSections, report } from "../report/report.ts";
import type { Run } from "../store/history.ts";
import { type History, withHistory } from "../store/history.ts";
import { requestStop } from "../store/recorder.ts";
import type { Progress } from "../tune/progress.ts";
import { tune } from "../tune/tune.ts";
import type { RunsState } from "./messages.ts";

export interface Download {
  name: string;
  text: string;
}

/** The history, and the one run that may have been started from the page. */
export class Runs {
  #going: { stop: AbortController; done: Promise<unknown>; run?: string } | undefined;
  #problem: string | undefined;

  constructor(
    readonly file: string,
    readonly db: string,
  ) {}

  async state(): Promise<RunsState> {
    const runs = await withHistory(this.db, (history) => history.runs());
    return { runs: runs.toReversed(), busy: this.#going !== undefined, problem: this.#problem };
  }

  start(): void {
    if (this.#going) throw new InputError("a run is going already.");
    const stop = new AbortController();
    this.#problem = undefined;
    const onProgress = ({ run }: Progress) => Object.assign(going, { run });
    const done = tune(this.file, { db: this.db, signal: stop.signal, onProgress })
      .then(({ run }) => (going.run === undefined ? `Nothing has changed since ${run} finished.` : undefined))
      .catch((error) => (stop.signal.aborted ? undefined : messageOf(error)))
      .then((problem) => {
        [this.#going, this.#problem] = [undefined, problem];
      });
    const going: { stop: AbortController; done: Promise<unknown>; run?: string } = { stop, done };
    this.#going = going;
  }

  /** Without an id, the run that was started here. It can be resumed. */
  async stop(id?: unknown): Promise<void> {
    const run = id === undefined ? undefined : await this.#with(id, (_, own) => own);
    if (run && run.name !== this.#going?.run) return requestStop(this.db, run.id);
    this.#going?.stop.abort();
    await this.#going?.done;
  }

  /** Its result or its best so far, as the report shows them. */
  show(id: unknown): Promise<{ html: string }> {
    return this.#with(id, async (history, run) => {
      const record = history.record(run);
      const result = run.status === "finished" ? history.result(run) : undefined;
      const sections = await outcomeSections(history, run, record, result);
      const warnings = result && driftWarnings(result).map(notice);
      return {
        html: markup`${warnings}${sections.map((section) => section && markup`<h3>${section.title}</h3>${section.body}`)}`
          .text,
      };
    });
  }

  download(id: unknown, what: unknown): Promise<Download> {
    return this.#with(id, async (history, run) => {
      const kind = matchName("download", String(what), [
        "report",
        "preset",
        ...(Object.keys(LANGUAGES) as CodeFormat[]),
      ] as const);
      if (kind === "report") return { name: "report.html", text: await report(history, run) };
      const { preset } = history.proven(run);
      return kind === "preset"
        ? { name: "preset.json", text: `${JSON.stringify(preset, null, 2)}\n` }
        : exportCode(kind, { presets: [[run.study, preset]], origin: `the run ${run.name}`, samples: [] })[0];
    });
  }

  #with<T>(id: unknown, use: (history: History, run: Run) => T | Promise<T>): Promise<T> {
    return withHistory(this.db, (history) => {
      const run = history.runs().find((own) => own.id === Number(id));
      if (!run) throw new InputError("that run is no longer in the history.");
      return use(history, run);
    });
  }
}
