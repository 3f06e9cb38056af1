/** Kept apart from the database code, so that naming the default does not load SQLite. */
export const DEFAULT_DATABASE = "studies/history.db";
