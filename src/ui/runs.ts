import { messageOf } from "../base/errors.ts";
import { matchName } from "../core/base/names.ts";
import { InputError } from "../core/runtime.ts";
import { markup } from "../draw/markup.ts";
import { exportCode } from "../export/code.ts";
import { type CodeFormat, LANGUAGES } from "../export/languages.ts";
import { anchorOf } from "../report/batch-sections.ts";
import { outcomeSections, report } from "../report/report.ts";
import { pointsNamed, presetAt } from "../result/front.ts";
import type { Run } from "../store/history.ts";
import { type History, withHistory } from "../store/history.ts";
import { requestStop } from "../store/recorder.ts";
import { parseStudy } from "../study/read-study.ts";
import type { Study } from "../study/study.ts";
import { studyDigest } from "../study/study.ts";
import type { Progress } from "../tune/progress.ts";
import { tune } from "../tune/tune.ts";
import type { Bench } from "./bench.ts";
import type { Download, RunsState, RunView } from "./messages.ts";

function differs(then: Study, now: Study): boolean {
  try {
    return then.text !== now.text && studyDigest(parseStudy(then.text, now.folder, now.file)) !== studyDigest(now);
  } catch {
    // It names a file that has gone.
    return true;
  }
}

/** The history, and the one run that may have been started from the page. */
export class Runs {
  #going: { stop: AbortController; done: Promise<unknown>; run?: string } | undefined;
  /** It holds for as long as the files stay as they were. */
  #notice: { text: string; key: string } | undefined;

  constructor(
    readonly bench: Bench,
    /** Changes with all that a run would go by. */
    readonly keyOfInputs: () => string,
  ) {}

  async state(): Promise<RunsState> {
    const runs = await withHistory(this.bench.db, (history) =>
      history.runs().map(({ study, fingerprint, ...run }) => {
        const stoppedBy = history.stoppedBy({ ...run, study, fingerprint });
        return {
          ...run,
          isOwn: study === this.bench.study?.name,
          hasResult: stoppedBy !== undefined,
          isCut: stoppedBy === "budget",
        };
      }),
    );
    const notice =
      this.#notice?.key === this.keyOfInputs() && !runs.some((run) => run.isOwn && run.status === "running");
    if (!notice) this.#notice = undefined;
    return { runs: runs.toReversed(), busy: this.#going !== undefined, notice: this.#notice?.text };
  }

  /** Nothing happens while one is going. */
  start(): void {
    if (this.#going) return;
    const { file, db } = this.bench;
    const stop = new AbortController();
    this.#notice = undefined;
    const onProgress = ({ run }: Progress) => Object.assign(going, { run });
    const done = tune(file, { db, signal: stop.signal, onProgress })
      .then(({ run }) => `Nothing has changed since ${run} finished.`)
      .catch((error) => (stop.signal.aborted ? undefined : messageOf(error)))
      .then((text) => {
        // A run that has begun keeps its own result, or why it failed.
        this.#notice = text && going.run === undefined ? { text, key: this.keyOfInputs() } : undefined;
        this.#going = undefined;
      });
    const going: { stop: AbortController; done: Promise<unknown>; run?: string } = { stop, done };
    this.#going = going;
  }

  /** Without an id, the run that was started here. It can be resumed. */
  async stop(id?: unknown): Promise<void> {
    const run = id === undefined ? undefined : await this.#with(id, (_, own) => own);
    if (run && run.name !== this.#going?.run) return requestStop(this.bench.db, run.id);
    this.#going?.stop.abort();
    await this.#going?.done;
  }

  /** Its result or its best so far, as the report shows them. */
  show(id: unknown): Promise<RunView> {
    return this.#with(id, async (history, run) => {
      const record = history.record(run);
      const result = history.result(run);
      const sections = await outcomeSections(history, run, record, result);
      return {
        isOutdated: run.study === this.bench.study?.name && differs(record.study, this.bench.study),
        points: (result?.buckets ?? []).flatMap(({ front = [] }, bucket) =>
          front.length > 1
            ? front.map(({ name, inPreset }, at) => ({ name, inPreset, anchor: anchorOf(bucket, at) }))
            : [],
        ),
        html: markup`${sections.map((section) => section && markup`<h3>${section.title}</h3>${section.body}`)}`.text,
      };
    });
  }

  /** `points` are names, with commas between. */
  download(id: unknown, what: unknown, points: unknown): Promise<Download> {
    return this.#with(id, async (history, run) => {
      const kind = matchName("download", String(what), [
        "report",
        "preset",
        ...(Object.keys(LANGUAGES) as CodeFormat[]),
      ] as const);
      if (kind === "report") return { name: "report.html", text: await report(history, run) };
      const result = history.proven(run);
      const preset = points ? presetAt(result, pointsNamed(result, String(points))) : result.preset;
      return kind === "preset"
        ? { name: "preset.json", text: `${JSON.stringify(preset, null, 2)}\n` }
        : exportCode(kind, { presets: [[run.study, preset]], origin: `the run ${run.name}`, samples: [] })[0];
    });
  }

  #with<T>(id: unknown, use: (history: History, run: Run) => T | Promise<T>): Promise<T> {
    return withHistory(this.bench.db, (history) => {
      const run = history.runs().find((own) => own.id === Number(id));
      if (!run) throw new InputError("that run is no longer in the history.");
      return use(history, run);
    });
  }
}
