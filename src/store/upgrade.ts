import { APPLICATION_ID, SCHEMA_VERSION, TABLES, VIEWS } from "./schema.ts";
import type { Connection } from "./sqlite.ts";

/**
 * For each released schema version, the tables that have changed since, each as a query on the old table `from` that
 * gives today's columns. Keep a database of each version among the test fixtures.
 */
const AS_TODAY: Record<number, Partial<Record<keyof typeof TABLES, (from: string) => string>>> = {
  1: {
    trial: (from) => `
      SELECT run, bucket, number, search, restart, comparable, loss,
        json_patch(
          json_object('depthShare', depthShare, 'leaf', leaf, 'turniness', turniness, 'areaShare', areaShare,
            'nearSpecial', nearSpecial),
          coalesce(valueWeights, '{}')
        ) AS weights,
        rule, NULL AS figures
      FROM ${from}`,
  },
  2: {},
  3: {},
  4: { play: (from) => `SELECT *, NULL AS floorNumber FROM ${from}` },
};

/** No schema before 4 has the table `play`. */
const NO_PLAYS = `SELECT ${["run", "level", "split", "source", "bucket", "seed", "rooms", "finalRoom", "settings", "answer", "floorNumber"].map((column) => `NULL AS ${column}`)} WHERE 0`;

/** Makes a connection see an old database as one of today's, without changing the file. */
export function readAsToday(db: Connection, version: number): void {
  for (const [table, rows] of Object.entries(AS_TODAY[version]))
    db.exec(`CREATE TEMP VIEW ${table} AS ${rows(`main.${table}`)}`);
  if (version < 4) db.exec(`CREATE TEMP VIEW play AS ${NO_PLAYS}`);
  for (const [view, rows] of Object.entries(VIEWS)) db.exec(`CREATE TEMP VIEW ${view} AS ${rows}`);
}

/** Brings an empty or old database to today's schema. Call it in a transaction. */
export function upgrade(db: Connection, version: number): void {
  const names = (sql: string, ...values: string[]) =>
    db
      .prepare(sql)
      .pluck()
      .all(...values) as string[];
  for (const view of Object.keys(VIEWS)) db.exec(`DROP VIEW IF EXISTS ${view}`);
  const present = names("SELECT name FROM sqlite_schema");
  for (const [table, definition] of Object.entries(TABLES)) {
    const rows = AS_TODAY[version]?.[table as keyof typeof TABLES];
    if (!present.includes(table)) db.exec(definition);
    else if (rows) {
      for (const index of names("SELECT name FROM pragma_index_list(?) WHERE origin = 'c'", table))
        db.exec(`DROP INDEX "${index}"`);
      db.exec(`ALTER TABLE ${table} RENAME TO old; ${definition} INSERT INTO ${table} ${rows("old")}; DROP TABLE old`);
    }
  }
  for (const [view, rows] of Object.entries(VIEWS)) db.exec(`CREATE VIEW ${view} AS ${rows}`);
  db.pragma(`application_id = ${APPLICATION_ID}`);
  db.pragma(`user_version = ${SCHEMA_VERSION}`);
}
