import { InputError, quote } from "../../base/errors.ts";
import type { Fields } from "../../base/fields.ts";
import type { RoomId } from "../dungeon.ts";

/** Told of each thing in a map that is not read, and where it stood. */
export type Ignore = (what: string, where: "map" | "room" | "corridor" | "door") => void;

const isEmpty = (value: unknown) =>
  value === null || value === undefined || (Array.isArray(value) && value.length === 0);

/**
 * Makes the function that gives an object's fields under their usual names. `spellings` lists, for each usual name,
 * the others that stand for it. Letter case does not matter, and `null` and an empty list count as absent.
 */
export function fieldsOf<Name extends string>(where: Parameters<Ignore>[1], spellings: Record<Name, string[]>) {
  const usual = new Set(Object.keys(spellings));
  const names = new Map(
    Object.entries<string[]>(spellings).flatMap(([name, others]) =>
      [name, ...others].map((own) => [own.toLowerCase(), name]),
    ),
  );
  // One object's keys are mostly those of the last, in the same order, and comparing is quicker than looking up.
  const lastKeys = [...usual];
  return (object: Fields, ignore: Ignore | undefined): Partial<Record<Name, unknown>> => {
    let tidy = true;
    let at = 0;
    for (const key in object) {
      if (key !== lastKeys[at] && usual.has(key)) lastKeys[at] = key;
      tidy = key === lastKeys[at++] && (typeof object[key] !== "object" || !isEmpty(object[key]));
      if (!tidy) break;
    }
    if (tidy) return object as Record<Name, unknown>;
    const fields: Fields = {};
    for (const [key, value] of Object.entries(object)) {
      const name = names.get(key.toLowerCase());
      if (isEmpty(value)) continue;
      // The usual name goes before any other that stands for it.
      if (name === undefined || (name in fields && key.toLowerCase() !== name.toLowerCase())) ignore?.(key, where);
      else fields[name] = value;
    }
    return fields as Record<Name, unknown>;
  };
}

export function listOf(value: unknown, name: string): unknown[] {
  if (value === undefined) return [];
  if (!Array.isArray(value)) throw new InputError(`${name} must be a list, not ${quote(value)}.`);
  return value;
}

export const isId = (value: unknown): value is RoomId => typeof value === "string" || typeof value === "number";

/** A type, key or lock, which a serialiser may write as a number. Empty text counts as absent. */
export const nameOf = (value: RoomId): string | undefined => String(value).trim().toLowerCase() || undefined;
