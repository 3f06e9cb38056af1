import { messageOf } from "../base/errors.ts";
import { InputError } from "../core/runtime.ts";
import { openToRead } from "./database.ts";

const STARTS_AS_QUERY = /^(\s|--[^\n]*\n|\/\*([^*]|\*(?!\/))*\*\/)*(select|with)\b/i;

/** Runs a user's query, which can read and nothing else, and hands its rows to `use`. */
export async function query(
  path: string,
  sql: string,
  use: (columns: string[], rows: Iterable<unknown[]>) => Promise<void>,
): Promise<void> {
  const db = openToRead(path);
  if (!db) throw new InputError(`${path}: there are no runs yet. Start one with "tune", or check --db.`);
  const refusal = "only one SELECT or WITH query, which changes nothing, is allowed.";
  try {
    // A read-only connection would still run ATTACH and VACUUM INTO, and a PRAGMA acts as soon as it is prepared.
    if (!STARTS_AS_QUERY.test(sql)) throw new Error(refusal);
    db.pragma("query_only = ON");
    const statement = db.prepare(sql);
    if (!statement.readonly || !statement.reader) throw new Error(refusal);
    await use(
      statement.columns().map(({ name }) => name),
      statement.raw().iterate() as Iterable<unknown[]>,
    );
  } catch (error) {
    const hint = /no such (table|column)/.test(messageOf(error))
      ? ". The views are runs, trials, plays and results."
      : "";
    throw new InputError(`sql: ${messageOf(error)}${hint}`);
  } finally {
    db.close();
  }
}
