import { existsSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import Database from "better-sqlite3";
import { InputError, messageOf, RunError } from "../base/errors.ts";
import { APPLICATION_ID, MIGRATIONS } from "./schema.ts";

export type Connection = Database.Database;

const BUSY_MS = 30_000;

export const sqliteCode = (error: unknown): string => (error instanceof Database.SqliteError ? error.code : "");

/** Turns a failure of the disk, such as its being full, into a message that names the file. */
export function writing<T>(path: string, write: () => T): T {
  try {
    return write();
  } catch (error) {
    if (error instanceof InputError || error instanceof RunError) throw error;
    if (!sqliteCode(error) && !(error as NodeJS.ErrnoException).syscall) throw error;
    throw new RunError(`${path}: cannot write (${messageOf(error)}). Check the disk's free space and permissions.`);
  }
}

/** The schema version of a history database; 0 for an empty file. Anything else is refused. */
function versionOf(db: Connection): number {
  const { id, version, tables } = db
    .prepare(
      `SELECT application_id AS id, user_version AS version, (SELECT count(*) FROM sqlite_schema) AS tables
       FROM pragma_application_id, pragma_user_version`,
    )
    .get() as { id: number; version: number; tables: number };
  if (id !== APPLICATION_ID && (id !== 0 || version !== 0 || tables > 0)) {
    throw new InputError(`${db.name}: this database belongs to another program. Name another file with --db.`);
  }
  if (version > MIGRATIONS.length) {
    throw new InputError(
      `${db.name}: schema version ${version} is newer than this dungeon-tuner's (${MIGRATIONS.length}). Upgrade to open it.`,
    );
  }
  return version;
}

/** Undefined where there is no history yet. Reading never creates a database or holds up its writer. */
export function openToRead(path: string): Connection | undefined {
  if (!existsSync(path)) return undefined;
  let db: Connection | undefined;
  try {
    db = new Database(path, { readonly: true, timeout: BUSY_MS });
    if (versionOf(db) > 0) return db;
    db.close();
    return undefined;
  } catch (error) {
    db?.close();
    // A writer was killed while it created the file; the next one rolls that back.
    if (sqliteCode(error) === "SQLITE_READONLY_ROLLBACK") return undefined;
    if (!sqliteCode(error)) throw error;
    throw new InputError(
      `${path}: cannot be read as a history database (${messageOf(error)}). Name another file with --db.`,
    );
  }
}

/** Opens a file in WAL mode, creating it and its folder if need be. */
export function openWal(path: string): Connection {
  mkdirSync(dirname(path), { recursive: true });
  const db = new Database(path, { timeout: BUSY_MS });
  // The switch to WAL does not wait its turn as other statements do.
  for (const until = Date.now() + BUSY_MS; ; ) {
    try {
      db.pragma("journal_mode = WAL");
      return db;
    } catch (error) {
      if (sqliteCode(error) === "SQLITE_BUSY" && Date.now() < until) continue;
      db.close();
      throw error;
    }
  }
}

export function openToWrite(path: string): Connection {
  openToRead(path)?.close();
  return writing(path, () => {
    const db = openWal(path);
    db.pragma("synchronous = FULL");
    db.transaction(() => {
      const version = versionOf(db);
      if (version === MIGRATIONS.length) return;
      for (const migration of MIGRATIONS.slice(version)) db.exec(migration);
      db.pragma(`application_id = ${APPLICATION_ID}`);
      db.pragma(`user_version = ${MIGRATIONS.length}`);
    }).immediate();
    return db;
  });
}
