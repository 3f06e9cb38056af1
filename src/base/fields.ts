import { InputError } from "./errors.ts";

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

const MAX_DEPTH = 100;

/** Refuses data that holds itself, or is nested so deep that writing it out would overflow the stack. */
export function requireShallow<T>(value: T, depth = 0): T {
  if (depth > MAX_DEPTH) throw new InputError(`this refers to itself, or is nested more than ${MAX_DEPTH} deep.`);
  if (typeof value === "object" && value !== null)
    for (const own of Object.values(value)) requireShallow(own, depth + 1);
  return value;
}
