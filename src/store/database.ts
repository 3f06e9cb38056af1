import { existsSync } from "node:fs";
import { messageOf, RunError } from "../base/errors.ts";
import { quote } from "../core/base/text.ts";
import { InputError } from "../core/runtime.ts";
import { isLocked } from "./lock.ts";
import { APPLICATION_ID, SCHEMA_VERSION } from "./schema.ts";
import { type Connection, openReadOnly, openWal, sqliteCode, writing } from "./sqlite.ts";
import { readAsToday, upgrade } from "./upgrade.ts";

/** The schema version of a history database; 0 for an empty file. Anything else is refused. */
function versionOf(db: Connection, path: string): number {
  const { id, version, tables } = db
    .prepare(
      `SELECT application_id AS id, user_version AS version, (SELECT count(*) FROM sqlite_schema) AS tables
       FROM pragma_application_id, pragma_user_version`,
    )
    .get() as { id: number; version: number; tables: number };
  if (id !== APPLICATION_ID && (id !== 0 || version !== 0 || tables > 0)) {
    throw new InputError(`${path}: this database belongs to another program. Name another file with --db.`);
  }
  if (version > SCHEMA_VERSION) {
    throw new InputError(
      `${path}: schema version ${version} is newer than this dungeon-tuner's (${SCHEMA_VERSION}). Upgrade to open it.`,
    );
  }
  return version;
}

/** Returns undefined where there is no history yet. Reading never creates or changes a database, or holds up its writer. */
export function openToRead(path: string): Connection | undefined {
  if (!existsSync(path)) return undefined;
  let db: Connection | undefined;
  try {
    db = openReadOnly(path);
    const version = versionOf(db, path);
    if (version > 0 && version < SCHEMA_VERSION) readAsToday(db, version);
    if (version > 0) return db;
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

/** `lockedStudy` is a study whose lock the caller holds. */
export function openToWrite(path: string, lockedStudy?: string): Connection {
  openToRead(path)?.close();
  return writing(path, () => {
    const db = openWal(path);
    try {
      db.pragma("synchronous = FULL");
      db.transaction(() => {
        const version = versionOf(db, path);
        if (version === SCHEMA_VERSION) return;
        if (version > 0) requireIdle(db, path, lockedStudy);
        upgrade(db, version);
      }).immediate();
      return db;
    } catch (error) {
      db.close();
      throw error;
    }
  });
}

/** An upgrade would pull the tables from under a run of the older release. */
function requireIdle(db: Connection, path: string, lockedStudy: string | undefined): void {
  const studies = db.prepare("SELECT study FROM run WHERE state = 'running'").pluck().all() as string[];
  const running = studies.find((study) => study !== lockedStudy && isLocked(path, study));
  if (running === undefined) return;
  throw new RunError(
    `${path}: an older dungeon-tuner is tuning ${quote(running)} here. Let it finish, or name another file with --db.`,
  );
}
