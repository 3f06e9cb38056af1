import { existsSync } from "node:fs";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { digest } from "../base/digest.ts";
import { messageOf, RunError } from "../base/errors.ts";
import type { Settings } from "../level/preset.ts";
import type { Connection } from "./sqlite.ts";
import { openReadOnly, openWal, sqliteCode, writing } from "./sqlite.ts";

/** Names all the maps that one generator, by its fingerprint, makes under some settings. */
export const recipeOf = (generator: string, settings: Settings): string => digest([generator, settings]);

/** What generators have answered, in a file of its own beside the history, which can be deleted at any time. */
export class KeptMaps {
  readonly path: string;
  #db: Connection | undefined;
  #closed = false;

  /** With `readOnly` nothing new is kept, so the folder need not be writable. */
  constructor(
    history: string,
    readonly readOnly = false,
  ) {
    this.path = `${history}-maps`;
  }

  #open(): Connection {
    if (this.#closed) throw new RunError("the kept maps are closed.");
    if (this.#db) return this.#db;
    if (this.readOnly) {
      this.#db = openReadOnly(this.path);
      return this.#db;
    }
    const db = openWal(this.path);
    db.pragma("synchronous = NORMAL");
    db.exec("CREATE TABLE IF NOT EXISTS map (recipe TEXT, request INTEGER, answer BLOB, UNIQUE (recipe, request))");
    this.#db = db;
    return db;
  }

  #read<T>(read: (db: Connection) => T): T | undefined {
    if (!this.#db && !existsSync(this.path)) return undefined;
    try {
      return read(this.#open());
    } catch (error) {
      if (!sqliteCode(error)) throw error;
      throw new RunError(
        `${this.path}: cannot read the kept maps (${messageOf(error)}). Delete the file to make them anew.`,
      );
    }
  }

  get(recipe: string, requests: number[]): (string | undefined)[] {
    const answers = this.#read((db) => {
      const select = db.prepare("SELECT answer FROM map WHERE recipe = ? AND request = ?").pluck();
      return db.transaction(() => requests.map((request) => select.get(recipe, request) as Buffer | undefined))();
    });
    return requests.map((_, at) => answers?.[at] && inflateRawSync(answers[at]).toString());
  }

  count(recipe: string): number {
    return (
      this.#read((db) => db.prepare("SELECT count(*) FROM map WHERE recipe = ?").pluck().get(recipe) as number) ?? 0
    );
  }

  put(recipe: string, requests: number[], answers: string[]): void {
    if (this.readOnly) return;
    const packed = answers.map((answer) => deflateRawSync(answer, { level: 1 }));
    writing(this.path, () => {
      const db = this.#open();
      const insert = db.prepare("INSERT OR IGNORE INTO map VALUES (?, ?, ?)");
      db.transaction(() => {
        for (const [at, request] of requests.entries()) insert.run(recipe, request, packed[at]);
      }).immediate();
    });
  }

  close(): void {
    this.#closed = true;
    this.#db?.close();
  }
}
