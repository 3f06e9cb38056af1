import { randomUUID } from "node:crypto";
import { accessSync, constants, existsSync } from "node:fs";
import { dirname } from "node:path";
import { deflateSync, inflateRawSync, inflateSync } from "node:zlib";
import type { Statement, Transaction } from "better-sqlite3";
import { digest } from "../base/digest.ts";
import { messageOf, RunError } from "../base/errors.ts";
import type { Settings } from "../level/preset.ts";
import { type Connection, openReadOnly, openWal, sqliteCode, writing } from "./sqlite.ts";

// Released versions wrote these tables, so their names stay. A `shelf` is a cache id: it stands for one program's
// fingerprint and one stream of seeds, and is never given out again, so answers from after an edit cannot pass for those
// of an earlier run. A `recipe` is a cache id and some settings. `spot` has the levels that a bot is checked on.
const TABLES = `
  CREATE TABLE IF NOT EXISTS shelf (name TEXT PRIMARY KEY, generator TEXT, seeds TEXT, UNIQUE (generator, seeds));
  CREATE TABLE IF NOT EXISTS recipe (name TEXT PRIMARY KEY, shelf TEXT, settings TEXT);
  CREATE TABLE IF NOT EXISTS map (recipe TEXT, request INTEGER, answer BLOB, UNIQUE (recipe, request));
  CREATE TABLE IF NOT EXISTS play (shelf TEXT, level TEXT, answer TEXT, PRIMARY KEY (shelf, level)) WITHOUT ROWID;
  CREATE TABLE IF NOT EXISTS spot (shelf TEXT, level TEXT, request BLOB, PRIMARY KEY (shelf, level))`;

/** So many of a bot's levels are stored whole, to be played again. They are those whose hashes come first. */
const LEVELS_IN_SAMPLE = 14;

const recipeOf = (cacheId: string, settings: Settings) => digest([cacheId, settings]);

const ZLIB_HEADER = 0x78;

/** A damaged map counts as not cached. Version 0.1 wrote them without a header and checksum. */
function unpack(blob: Buffer | undefined): string | undefined {
  try {
    return blob && (blob[0] === ZLIB_HEADER ? inflateSync : inflateRawSync)(blob).toString();
  } catch {
    return undefined;
  }
}

/** What generators and bots have answered, in a file of its own beside the history, which can be deleted at any time. */
export class AnswerCache {
  readonly path: string;
  #db: Connection | undefined;
  #closed = false;
  readonly #statements = new Map<string, Statement>();
  #transaction: Transaction<(work: () => unknown) => unknown> | undefined;

  /** With `readOnly` only `getMaps` may be used, and the folder need not be writable. */
  constructor(
    history: string,
    readonly readOnly = false,
  ) {
    this.path = `${history}-maps`;
  }

  #open(): Connection {
    if (this.#closed) throw new RunError("the cache is closed.");
    if (this.#db) return this.#db;
    this.#db = this.readOnly ? openReadOnly(this.path) : openWal(this.path);
    if (!this.readOnly) this.#db.exec(`PRAGMA synchronous = NORMAL; ${TABLES}`);
    return this.#db;
  }

  /** Each is prepared once: a bot's plays come one at a time, and preparing takes longer than a look-up. */
  #statement(sql: string): Statement {
    const db = this.#open();
    const statement = this.#statements.get(sql) ?? db.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }

  #inTransaction() {
    const db = this.#open();
    this.#transaction ??= db.transaction((work: () => unknown) => work());
    return this.#transaction;
  }

  #read<T>(read: () => T): T | undefined {
    if (!this.#db && !existsSync(this.path)) return undefined;
    try {
      return read();
    } catch (error) {
      if (!sqliteCode(error) && !(error instanceof SyntaxError)) throw error;
      throw new RunError(
        `${this.path}: cannot read the cache (${messageOf(error)}). Delete the file to start a new one.`,
      );
    }
  }

  #write<T>(write: () => T): T {
    // A file that is there but damaged is better explained as one that cannot be read.
    this.#read(() => this.#open());
    return writing(this.path, () => this.#inTransaction().immediate(write) as T);
  }

  /** Nothing is stored under an id that has been dropped. */
  #writeUnder(cacheId: string, write: () => void): void {
    this.#write(() => this.#statement("SELECT 1 FROM shelf WHERE name = ?").get(cacheId) && write());
  }

  /** The cache id of a program and a stream of seeds. */
  idFor(fingerprint: string, seeds: string): string {
    return this.#write(() => {
      this.#statement("INSERT OR IGNORE INTO shelf VALUES (?, ?, ?)").run(randomUUID(), fingerprint, seeds);
      const select = this.#statement("SELECT name FROM shelf WHERE generator = ? AND seeds = ?");
      return select.pluck().get(fingerprint, seeds) as string;
    });
  }

  getMaps(cacheId: string, settings: Settings, requests: number[]): (string | undefined)[] {
    const blobs = this.#lookUp<Buffer>("answer", cacheId, settings, requests);
    return requests.map((_, at) => unpack(blobs[at]));
  }

  /** How many of these maps are cached. */
  countMaps(cacheId: string, settings: Settings, requests: number[]): number {
    return this.#lookUp("1", cacheId, settings, requests).filter(Boolean).length;
  }

  #lookUp<T>(column: string, cacheId: string, settings: Settings, requests: number[]): (T | undefined)[] {
    const recipe = recipeOf(cacheId, settings);
    const found = this.#read(() => {
      const select = this.#statement(`SELECT ${column} FROM map WHERE recipe = ? AND request = ?`).pluck();
      return this.#inTransaction()(() => requests.map((request) => select.get(recipe, request))) as (T | undefined)[];
    });
    return found ?? [];
  }

  /** The requests whose maps are cached, for one of the settings at a time. */
  *listMaps(cacheId: string): Generator<{ settings: Settings; requests: number[] }> {
    const recipes = this.#read(() => {
      const rows = this.#statement("SELECT name, settings FROM recipe WHERE shelf = ?")
        .raw()
        .all(cacheId) as string[][];
      return rows.map(([name, settings]) => ({ name, settings: JSON.parse(settings) }));
    });
    for (const { name, settings } of recipes ?? []) {
      const requests = this.#read(() => this.#statement("SELECT request FROM map WHERE recipe = ?").pluck().all(name));
      yield { settings, requests: requests as number[] };
    }
  }

  putMaps(cacheId: string, settings: Settings, requests: number[], answers: string[]): void {
    const packed = answers.map((answer) => deflateSync(answer, { level: 1 }));
    const recipe = recipeOf(cacheId, settings);
    this.#writeUnder(cacheId, () => {
      this.#statement("INSERT OR IGNORE INTO recipe VALUES (?, ?, ?)").run(recipe, cacheId, JSON.stringify(settings));
      const insert = this.#statement("INSERT OR REPLACE INTO map VALUES (?, ?, ?)");
      for (const [at, request] of requests.entries()) insert.run(recipe, request, packed[at]);
    });
  }

  getPlay(cacheId: string, levelHash: string): string | undefined {
    const sql = "SELECT answer FROM play WHERE shelf = ? AND level = ?";
    return this.#read(() => this.#statement(sql).pluck().get(cacheId, levelHash) as string | undefined);
  }

  putPlay(cacheId: string, levelHash: string, request: string, answer: string): void {
    this.#writeUnder(cacheId, () => {
      this.#statement("INSERT OR REPLACE INTO play VALUES (?, ?, ?)").run(cacheId, levelHash, answer);
      const sql = `SELECT level FROM spot WHERE shelf = ? ORDER BY level LIMIT 1 OFFSET ${LEVELS_IN_SAMPLE - 1}`;
      const last = this.#statement(sql).pluck().get(cacheId) as string | undefined;
      if (last !== undefined && last <= levelHash) return;
      this.#statement("DELETE FROM spot WHERE shelf = ? AND level = ?").run(cacheId, last ?? "");
      this.#statement("INSERT OR REPLACE INTO spot VALUES (?, ?, ?)").run(cacheId, levelHash, deflateSync(request));
    });
  }

  /** Some of the levels that a bot has played, as they were sent. */
  sampleOfLevels(cacheId: string): string[] {
    const sql = "SELECT request FROM spot WHERE shelf = ? ORDER BY level";
    const blobs = this.#read(() => this.#statement(sql).pluck().all(cacheId) as Buffer[]) ?? [];
    return blobs.flatMap((blob) => unpack(blob) ?? []);
  }

  /** Drops all that a generator or a bot has answered, for every stream of seeds. */
  drop(fingerprint: string): void {
    const ofProgram = "shelf IN (SELECT name FROM shelf WHERE generator = ?)";
    this.#write(() => {
      this.#statement(`DELETE FROM map WHERE recipe IN (SELECT name FROM recipe WHERE ${ofProgram})`).run(fingerprint);
      for (const table of ["recipe", "play", "spot"])
        this.#statement(`DELETE FROM ${table} WHERE ${ofProgram}`).run(fingerprint);
      this.#statement("DELETE FROM shelf WHERE generator = ?").run(fingerprint);
    });
  }

  close(): void {
    this.#closed = true;
    this.#db?.close();
  }
}

/** The cache of a history, unless its folder cannot be written to. */
export function cacheBeside(history: string): AnswerCache | undefined {
  try {
    accessSync(dirname(history), constants.W_OK);
    return new AnswerCache(history);
  } catch {
    return undefined;
  }
}
