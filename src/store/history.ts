import { messageOf, RunError } from "../base/errors.ts";
import { unknownName } from "../core/base/names.ts";
import { quote } from "../core/base/text.ts";
import { InputError } from "../core/runtime.ts";
import type { RunResult } from "../result/result.ts";
import { SETTINGS_BY_SOURCE, WEIGHTS } from "../result/schema-parts.ts";
import { TRIAL_FIGURES } from "../result/score.ts";
import { openToRead, openToWrite } from "./database.ts";
import { isLocked, lockStudy } from "./lock.ts";
import type { SearchRow, TrialRow } from "./recorder.ts";
import { type Connection, sqliteCode, writing } from "./sqlite.ts";
import { readStored } from "./stored.ts";
import { RECORD, type RunRecord } from "./stored-record.ts";
import { STORED_RESULT } from "./stored-result.ts";
import { orderClause, type TrialOrder, usualOrder } from "./trial-order.ts";

export interface Run {
  id: number;
  name: string;
  study: string;
  status: "running" | "interrupted" | "finished";
  /** What it is doing or, once interrupted, why it failed. */
  activity: string;
  started: string;
  seconds: number;
  fingerprint: string;
}

type JoinedRow = Omit<TrialRow, "search"> & Pick<SearchRow, "stage" | "fold" | "maps"> & { settings: string | null };

/** A trial and its search, with their JSON read. Each of the five figures at the end is there only if the study has it. */
function trialOf({ comparable, weights, rule, settings, figures, ...plain }: JoinedRow, what: string) {
  const { floor, targets, objective, drift, facts } = readStored(TRIAL_FIGURES, figures ?? "{}", what);
  return {
    ...plain,
    comparable: comparable === 1,
    weights: readStored(WEIGHTS, weights, what),
    rule: rule ? rule.split(", ") : [],
    settings: settings === null ? null : readStored(SETTINGS_BY_SOURCE, settings, what),
    floor,
    targets,
    objective,
    drift,
    facts,
  };
}
export type StoredTrial = ReturnType<typeof trialOf>;

const RUN = `SELECT id, study || '@' || number AS name, study, state AS status, activity, started, seconds, fingerprint
  FROM run WHERE state <> 'deleted'`;

const TRIAL_COLUMNS =
  "trial.bucket, number, stage, fold, restart, maps, loss, comparable, weights, rule, settings, figures";
const WITH_SEARCH =
  "CROSS JOIN search ON (search.run, search.bucket, search.first) = (trial.run, trial.bucket, trial.search)";

/** Reads a history database, during a run or after it, as it stood when it was opened. */
export class History {
  readonly #db: Connection | undefined;

  constructor(readonly path: string) {
    this.#db = openToRead(path);
    this.#db?.exec("BEGIN");
  }

  #all<Row>(sql: string, ...values: unknown[]): Row[] {
    return (this.#db?.prepare(sql).all(...values) ?? []) as Row[];
  }

  runs(): Run[] {
    return this.#all<Run>(`${RUN} ORDER BY id`).map((run) =>
      run.status === "running" && !isLocked(this.path, run.study)
        ? { ...run, status: "interrupted", activity: "" }
        : run,
    );
  }

  /** `name@2`, or a study's name for its latest run. */
  lookUp(name: string): Run | undefined {
    const runs = this.runs();
    return runs.find((run) => run.name === name) ?? runs.findLast((run) => run.study === name);
  }

  find(name: string): Run {
    const run = this.lookUp(name);
    if (run) return run;
    const runs = this.runs();
    if (runs.length === 0)
      throw new InputError(`${this.path}: there are no runs yet. Start one with "tune", or check --db.`);
    const known = new Set(runs.map((run) => (name.includes("@") ? run.name : run.study)));
    throw new InputError(`${this.path}: ${unknownName("run", name, [...known].slice(-50))}`);
  }

  record(run: Run): RunRecord {
    const [{ record }] = this.#all<{ record: string }>("SELECT record FROM run WHERE id = ?", run.id);
    return readStored(RECORD, record, `${this.path}: the study of ${quote(run.name)}`);
  }

  result(run: Run): RunResult | undefined {
    const [row] = this.#all<{ result: string }>(
      "SELECT result FROM conclusion WHERE run = ? ORDER BY id DESC LIMIT 1",
      run.id,
    );
    return row && readStored(STORED_RESULT, row.result, `${this.path}: the result of ${quote(run.name)}`);
  }

  stoppedBy(run: Run): RunResult["stoppedBy"] | undefined {
    const sql = "SELECT result ->> 'stoppedBy' AS why FROM conclusion WHERE run = ? ORDER BY id DESC LIMIT 1";
    return this.#all<{ why: RunResult["stoppedBy"] }>(sql, run.id)[0]?.why;
  }

  /** The result of a run, which is refused if it has none yet. */
  proven(run: Run): RunResult {
    const result = this.result(run);
    if (result) return result;
    const wayOut = run.status === "running" ? "Wait for it to finish." : 'Run "tune" again to finish it.';
    throw new RunError(`${quote(run.name)} is ${run.status} and has no proven preset yet. ${wayOut}`);
  }

  trialCount(run: Run, bucket: string): number {
    const sql = "SELECT coalesce(max(number), 0) AS count FROM trial WHERE run = ? AND bucket = ?";
    return this.#all<{ count: number }>(sql, run.id, bucket)[0].count;
  }

  /** Under every order but `number` and a weight, the comparable trials come before the others. */
  *trials(
    run: Run,
    { buckets, sort, top }: { buckets: string[]; sort: TrialOrder; top?: number },
  ): Generator<StoredTrial> {
    const { sql: order, values } = orderClause(sort);
    // Each bucket's first rows come straight off the index, and only those are merged.
    const first = `SELECT bucket, number FROM ${sort === "loss" ? "main.trial INDEXED BY trial_by_loss" : "trial"}
      WHERE run = @run AND bucket = ? ORDER BY ${order} LIMIT @top`;
    const firstOfBucket = `SELECT trial.* FROM (${first}) CROSS JOIN trial USING (bucket, number) WHERE run = @run`;
    const query = this.#db?.prepare(
      `SELECT ${TRIAL_COLUMNS}
       FROM (${buckets.map(() => firstOfBucket).join(" UNION ALL ")}) AS trial
       ${WITH_SEARCH}
       ORDER BY ${order}, trial.bucket LIMIT @top`,
    );
    for (const row of query?.iterate(buckets, { ...values, run: run.id, top: top ?? -1 }) ?? [])
      yield trialOf(row as JoinedRow, `${this.path}: a trial`);
  }

  trial(run: Run, bucket: string, number: number): StoredTrial | undefined {
    const sql = `SELECT ${TRIAL_COLUMNS} FROM trial ${WITH_SEARCH} WHERE trial.run = ? AND trial.bucket = ? AND number = ?`;
    const [row] = this.#all<JoinedRow>(sql, run.id, bucket, number);
    return row && trialOf(row, `${this.path}: a trial`);
  }

  /** The best trial so far among those that could supply the result. */
  best(run: Run, bucket: string): StoredTrial | undefined {
    const sort = usualOrder(this.record(run).study);
    const [trial] = this.trials(run, { buckets: [bucket], sort, top: 1 });
    return trial?.comparable ? trial : undefined;
  }

  /** The trials that Nelder–Mead proposed in a bucket's first search on all its training maps. */
  descents(run: Run, bucket: string): { restart: number; loss: number }[] {
    const sql = `SELECT restart, loss FROM trial,
        (SELECT first, next FROM search WHERE run = @run AND bucket = @bucket AND fold IS NULL ORDER BY first LIMIT 1)
      WHERE run = @run AND bucket = @bucket AND number >= first AND number < coalesce(next, 1e18) AND restart IS NOT NULL
      ORDER BY number`;
    return this.#all(sql, { run: run.id, bucket });
  }

  close(): void {
    this.#db?.close();
  }
}

const ROWS_PER_DELETE = 10_000;

/** Deletes a run's trials, plays and results. Its number is never given out again, since a preset may cite it. */
export function deleteRun(path: string, run: Run): void {
  // A run that is not the study's current one can go while that one runs.
  const unlock = run.status === "running" || !isLocked(path, run.study) ? lockStudy(path, run.study) : undefined;
  const db = openToWrite(path, unlock && run.study);
  try {
    writing(path, () => {
      db.prepare("UPDATE run SET state = 'deleted', record = '' WHERE id = ?").run(run.id);
      // In slices, so that other studies' writers are never kept waiting for long.
      const gone = "(SELECT id FROM run WHERE state = 'deleted')";
      for (const [table, key] of Object.entries({ trial: "run, bucket, number", play: "run, level" })) {
        const slice = db.prepare(
          `DELETE FROM ${table} WHERE (${key}) IN (SELECT ${key} FROM ${table} WHERE run IN ${gone} LIMIT ?)`,
        );
        while (slice.run(ROWS_PER_DELETE).changes > 0);
      }
      db.exec(`DELETE FROM search WHERE run IN ${gone}; DELETE FROM conclusion WHERE run IN ${gone}`);
    });
  } finally {
    db.close();
    unlock?.();
  }
}

export async function withHistory<T>(path: string, read: (history: History) => T | Promise<T>): Promise<T> {
  const history = new History(path);
  try {
    return await read(history);
  } catch (error) {
    throw sqliteCode(error) ? new InputError(`${path}: cannot be read (${messageOf(error)}).`) : error;
  } finally {
    history.close();
  }
}
