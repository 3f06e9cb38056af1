import type { RunResult } from "../evaluate/result.ts";
import { type Connection, openToWrite, writing } from "./database.ts";
import { lockStudy } from "./lock.ts";

export interface SearchRow {
  bucket: string;
  /** The number of its first trial. */
  first: number;
  stage: string;
  fold: number | null;
  settings: string | null;
  maps: number;
}

export interface TrialRow {
  bucket: string;
  number: number;
  search: number;
  restart: number | null;
  comparable: 0 | 1;
  loss: number;
  depthShare: number;
  leaf: number;
  turniness: number;
  areaShare: number;
  nearSpecial: number;
  valueWeights: string | null;
  rule: string;
}

interface Head {
  id: number;
  number: number;
  fingerprint: string;
  state: string;
  seconds: number;
}

const STATEMENTS = {
  addSearch: "INSERT OR IGNORE INTO search VALUES (?, @bucket, @first, @stage, @fold, @settings, @maps, NULL, NULL)",
  closeSearch: "UPDATE search SET next = ?, outcome = ? WHERE run = ? AND bucket = ? AND first = ?",
  getSearch: "SELECT next, outcome FROM search WHERE run = ? AND bucket = ? AND first = ? AND outcome IS NOT NULL",
  addTrial: "INSERT INTO trial VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
  getTrials: "SELECT * FROM trial WHERE run = ? AND bucket = ? AND number >= ? ORDER BY number LIMIT ?",
  lastTrial: "SELECT coalesce(max(number), 0) FROM trial WHERE run = ? AND bucket = ?",
  touch: "UPDATE run SET state = ?, updated = ?, seconds = ?, activity = ? WHERE id = ?",
  conclude: "INSERT INTO conclusion (run, result) VALUES (?, ?)",
  result: "SELECT result FROM conclusion WHERE run = ? ORDER BY id DESC LIMIT 1",
};

const now = () => new Date().toISOString();

/** The one writer of a run. It holds the study's lock, and gathers rows so that one commit serves many trials. */
export class Recorder {
  readonly name: string;
  /** The time that earlier sittings spent on this run. */
  readonly secondsBefore: number;
  /** The result, if the run was finished when this sitting began. */
  readonly result: RunResult | undefined;
  readonly #id: number;
  readonly #db: Connection;
  readonly #sql;
  readonly #unlock: () => void;
  #pending: (() => void)[] = [];

  /** Resumes the study's latest run if it has this fingerprint, and otherwise starts the next. */
  constructor(
    readonly path: string,
    study: string,
    fingerprint: string,
    record: object,
  ) {
    this.#unlock = lockStudy(path, study);
    let db: Connection | undefined;
    try {
      const opened = openToWrite(path);
      db = opened;
      const head = writing(path, () => opened.transaction(() => begin(opened, study, fingerprint, record)).immediate());
      const prepared = Object.entries(STATEMENTS).map(([name, sql]) => [name, opened.prepare(sql)]);
      this.#sql = Object.fromEntries(prepared) as Record<
        keyof typeof STATEMENTS,
        ReturnType<typeof opened.prepare<unknown[]>>
      >;
      this.#db = opened;
      this.#id = head.id;
      this.name = `${study}@${head.number}`;
      this.secondsBefore = head.seconds;
      this.result = head.state === "finished" ? JSON.parse(this.#sql.result.pluck().get(head.id) as string) : undefined;
    } catch (error) {
      db?.close();
      this.#unlock();
      throw error;
    }
  }

  lastTrial(bucket: string): number {
    return this.#sql.lastTrial.pluck().get(this.#id, bucket) as number;
  }

  trials(bucket: string, from: number, count: number): TrialRow[] {
    return this.#sql.getTrials.all(this.#id, bucket, from, count) as TrialRow[];
  }

  closedSearch(bucket: string, first: number): { next: number; outcome: string } | undefined {
    return this.#sql.getSearch.get(this.#id, bucket, first) as { next: number; outcome: string } | undefined;
  }

  addSearch(row: SearchRow): void {
    this.#pending.push(() => this.#sql.addSearch.run(this.#id, row));
  }

  closeSearch(bucket: string, first: number, next: number, outcome: string): void {
    this.#pending.push(() => this.#sql.closeSearch.run(next, outcome, this.#id, bucket, first));
  }

  addTrials(rows: TrialRow[]): void {
    this.#pending.push(() => {
      for (const row of rows) {
        const weights = [row.depthShare, row.leaf, row.turniness, row.areaShare, row.nearSpecial, row.valueWeights];
        this.#sql.addTrial.run(
          this.#id,
          row.bucket,
          row.number,
          row.search,
          row.restart,
          row.comparable,
          row.loss,
          weights,
          row.rule,
        );
      }
    });
  }

  conclude(result: RunResult, seconds: number): void {
    this.commit("running", seconds);
    const conclude = this.#db.transaction(() => {
      this.#sql.conclude.run(this.#id, JSON.stringify(result));
      this.#sql.touch.run("finished", now(), seconds, "", this.#id);
    });
    writing(this.path, () => conclude.immediate());
  }

  /** Writes all that has gathered, in one transaction. If that fails, the history is as it was before. */
  commit(state: "running" | "interrupted", seconds: number, activity = ""): void {
    const commit = this.#db.transaction(() => {
      for (const write of this.#pending) write();
      this.#sql.touch.run(state, now(), seconds, activity, this.#id);
    });
    writing(this.path, () => commit.immediate());
    this.#pending = [];
  }

  close(): void {
    this.#db.close();
    this.#unlock();
  }
}

function begin(db: Connection, study: string, fingerprint: string, record: object): Head {
  // The lock is ours, so whatever still claims to be running was killed.
  db.prepare("UPDATE run SET state = 'interrupted' WHERE study = ? AND state = 'running'").run(study);
  const runs = db
    .prepare("SELECT id, number, fingerprint, state, seconds FROM run WHERE study = ? ORDER BY number DESC")
    .all(study) as Head[];
  const kept = runs.filter(({ state }) => state !== "deleted");
  const same = kept.find((run) => run.fingerprint === fingerprint);
  if (same && same === kept[0]) {
    // The study may have moved, or its budget changed.
    db.prepare("UPDATE run SET record = ? WHERE id = ?").run(JSON.stringify(record), same.id);
    return same;
  }

  const head = { number: (runs[0]?.number ?? 0) + 1, fingerprint, state: "running", seconds: same?.seconds ?? 0 };
  const id = db
    .prepare("INSERT INTO run VALUES (NULL, ?, @number, @fingerprint, @state, ?, ?, @seconds, '', ?)")
    .run(study, now(), now(), JSON.stringify(record), head).lastInsertRowid as number;
  if (same) {
    // An edit was undone. The study's name must mean this run from now on, but the earlier one's work still holds.
    db.prepare(
      "INSERT INTO search SELECT ?, bucket, first, stage, fold, settings, maps, next, outcome FROM search WHERE run = ?",
    ).run(id, same.id);
    db.prepare(
      `INSERT INTO trial SELECT ?, bucket, number, search, restart, comparable, loss, depthShare, leaf, turniness,
       areaShare, nearSpecial, valueWeights, rule FROM trial WHERE run = ?`,
    ).run(id, same.id);
  }
  return { id, ...head };
}
