export type Fields = Record<string, unknown>;

export const isObject = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * The field whose key is `name` (given in lower case) in any letter case. Null counts as absent.
 * Hot callers write `object.name ?? field(object, "name")`, which skips the search for the usual spelling.
 */
export function field(object: Fields, name: string): unknown {
  for (const key in object) {
    if (key.length === name.length && key.toLowerCase() === name) return object[key] ?? undefined;
  }
  return undefined;
}
