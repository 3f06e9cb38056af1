import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { deflateSync, inflateRawSync, inflateSync } from "node:zlib";
import { digest } from "../base/digest.ts";
import { messageOf, RunError } from "../base/errors.ts";
import type { Settings } from "../level/preset.ts";
import { type Connection, openReadOnly, openWal, sqliteCode, writing } from "./sqlite.ts";

// A shelf holds the maps that one generator made for one stream of seeds. Its name is never given out again, so
// maps made after an edit cannot pass for those of an earlier run. A recipe is a shelf and some settings. A bot's
// answers have a shelf too, and go by a hash of the level.
const TABLES = `
  CREATE TABLE IF NOT EXISTS shelf (name TEXT PRIMARY KEY, generator TEXT, seeds TEXT, UNIQUE (generator, seeds));
  CREATE TABLE IF NOT EXISTS recipe (name TEXT PRIMARY KEY, shelf TEXT, settings TEXT);
  CREATE TABLE IF NOT EXISTS map (recipe TEXT, request INTEGER, answer BLOB, UNIQUE (recipe, request));
  CREATE TABLE IF NOT EXISTS play (shelf TEXT, level TEXT, answer TEXT, PRIMARY KEY (shelf, level)) WITHOUT ROWID;
  CREATE TABLE IF NOT EXISTS spot (shelf TEXT, level TEXT, request BLOB, PRIMARY KEY (shelf, level))`;

/** So many of a bot's levels are kept whole, to be played again. They are those whose hashes come first. */
const LEVELS_KEPT = 14;

const recipeOf = (shelf: string, settings: Settings) => digest([shelf, settings]);

const ZLIB_HEADER = 0x78;

/** A damaged map counts as not kept. Version 0.1 wrote them without a header and checksum. */
function unpack(blob: Buffer | undefined): string | undefined {
  try {
    return blob && (blob[0] === ZLIB_HEADER ? inflateSync : inflateRawSync)(blob).toString();
  } catch {
    return undefined;
  }
}

/** What generators and bots have answered, in a file of its own beside the history, which can be deleted at any time. */
export class KeptMaps {
  readonly path: string;
  #db: Connection | undefined;
  #closed = false;

  /** With `readOnly` only `get` may be used, and the folder need not be writable. */
  constructor(
    history: string,
    readonly readOnly = false,
  ) {
    this.path = `${history}-maps`;
  }

  #open(): Connection {
    if (this.#closed) throw new RunError("the kept maps are closed.");
    if (this.#db) return this.#db;
    this.#db = this.readOnly ? openReadOnly(this.path) : openWal(this.path);
    if (!this.readOnly) this.#db.exec(`PRAGMA synchronous = NORMAL; ${TABLES}`);
    return this.#db;
  }

  #read<T>(read: (db: Connection) => T): T | undefined {
    if (!this.#db && !existsSync(this.path)) return undefined;
    try {
      return read(this.#open());
    } catch (error) {
      if (!sqliteCode(error) && !(error instanceof SyntaxError)) throw error;
      throw new RunError(
        `${this.path}: cannot read the kept maps (${messageOf(error)}). Delete the file to make them anew.`,
      );
    }
  }

  #write<T>(write: (db: Connection) => T): T {
    // A file that is there but damaged is better explained as one that cannot be read.
    const db = this.#read((own) => own) ?? writing(this.path, () => this.#open());
    return writing(this.path, () => db.transaction(write).immediate(db));
  }

  /** The name of the shelf for a generator, by its fingerprint, and some seeds. */
  shelf(generator: string, seeds: string): string {
    return this.#write((db) => {
      db.prepare("INSERT OR IGNORE INTO shelf VALUES (?, ?, ?)").run(randomUUID(), generator, seeds);
      return db
        .prepare("SELECT name FROM shelf WHERE generator = ? AND seeds = ?")
        .pluck()
        .get(generator, seeds) as string;
    });
  }

  get(shelf: string, settings: Settings, requests: number[]): (string | undefined)[] {
    const blobs = this.#look<Buffer>("answer", shelf, settings, requests);
    return requests.map((_, at) => unpack(blobs[at]));
  }

  /** How many of these maps are kept. */
  count(shelf: string, settings: Settings, requests: number[]): number {
    return this.#look("1", shelf, settings, requests).filter(Boolean).length;
  }

  #look<T>(column: string, shelf: string, settings: Settings, requests: number[]): (T | undefined)[] {
    const recipe = recipeOf(shelf, settings);
    const found = this.#read((db) => {
      const select = db.prepare(`SELECT ${column} FROM map WHERE recipe = ? AND request = ?`).pluck();
      return db.transaction(() => requests.map((request) => select.get(recipe, request) as T | undefined))();
    });
    return found ?? [];
  }

  /** Hands over what a shelf holds, settings by settings. */
  list(shelf: string, use: (settings: Settings, requests: number[]) => void): void {
    this.#read((db) => {
      const requests = db.prepare("SELECT request FROM map WHERE recipe = ?").pluck();
      for (const [name, settings] of db
        .prepare("SELECT name, settings FROM recipe WHERE shelf = ?")
        .raw()
        .all(shelf) as string[][])
        use(JSON.parse(settings), requests.all(name) as number[]);
    });
  }

  /** Nothing is put on a shelf that has been dropped. */
  put(shelf: string, settings: Settings, requests: number[], answers: string[]): void {
    const packed = answers.map((answer) => deflateSync(answer, { level: 1 }));
    const recipe = recipeOf(shelf, settings);
    this.#write((db) => {
      if (!db.prepare("SELECT 1 FROM shelf WHERE name = ?").get(shelf)) return;
      db.prepare("INSERT OR IGNORE INTO recipe VALUES (?, ?, ?)").run(recipe, shelf, JSON.stringify(settings));
      const insert = db.prepare("INSERT OR REPLACE INTO map VALUES (?, ?, ?)");
      for (const [at, request] of requests.entries()) insert.run(recipe, request, packed[at]);
    });
  }

  played(shelf: string, level: string): string | undefined {
    const sql = "SELECT answer FROM play WHERE shelf = ? AND level = ?";
    return this.#read((db) => db.prepare(sql).pluck().get(shelf, level) as string | undefined);
  }

  putPlayed(shelf: string, level: string, request: string, answer: string): void {
    this.#write((db) => {
      if (!db.prepare("SELECT 1 FROM shelf WHERE name = ?").get(shelf)) return;
      db.prepare("INSERT OR REPLACE INTO play VALUES (?, ?, ?)").run(shelf, level, answer);
      const sql = `SELECT level FROM spot WHERE shelf = ? ORDER BY level LIMIT 1 OFFSET ${LEVELS_KEPT - 1}`;
      const last = db.prepare(sql).pluck().get(shelf) as string | undefined;
      if (last !== undefined && last <= level) return;
      db.prepare("DELETE FROM spot WHERE shelf = ? AND level = ?").run(shelf, last ?? "");
      db.prepare("INSERT OR REPLACE INTO spot VALUES (?, ?, ?)").run(shelf, level, deflateSync(request));
    });
  }

  /** Some of the levels that a bot has played, as they were sent. */
  someLevels(shelf: string): string[] {
    const sql = "SELECT request FROM spot WHERE shelf = ? ORDER BY level";
    return (this.#read((db) => db.prepare(sql).pluck().all(shelf) as Buffer[]) ?? []).flatMap(
      (blob) => unpack(blob) ?? [],
    );
  }

  /** Drops all of a generator's or a bot's shelves. */
  drop(generator: string): void {
    const shelves = "SELECT name FROM shelf WHERE generator = ?";
    this.#write((db) => {
      db.prepare(`DELETE FROM map WHERE recipe IN (SELECT name FROM recipe WHERE shelf IN (${shelves}))`).run(
        generator,
      );
      for (const table of ["recipe", "play", "spot"])
        db.prepare(`DELETE FROM ${table} WHERE shelf IN (${shelves})`).run(generator);
      db.prepare("DELETE FROM shelf WHERE generator = ?").run(generator);
    });
  }

  close(): void {
    this.#closed = true;
    this.#db?.close();
  }
}
