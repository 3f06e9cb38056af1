import { type Fields, InputError, type int, isAbsent, isList, isObject, isText, type Json } from "../runtime.ts";
import { isSameName, lowerCase } from "./letter-case.ts";
import { indexInAnyCase, matchName } from "./names.ts";
import { quote, trimmed } from "./text.ts";

/** The field whose key is `name` in any letter case. Null counts as absent. */
export function field(fields: Fields, name: string): Json {
  const exact = fields[name];
  if (!isAbsent(exact)) return exact;
  for (const key in fields) {
    if (key.length === name.length && isSameName(key, name) && !isAbsent(fields[key])) return fields[key];
  }
  return undefined;
}

/** Something in a map that is not read, and where it stood. */
export interface Ignored {
  what: string;
  where: string;
}

/** The keys that one kind of object may have. Each of the `others` stands for the key at its place in `meanings`. */
export interface KeySpelling {
  where: string;
  usual: string[];
  others: string[];
  meanings: string[];
}

/** An object's fields under their usual keys. Letter case does not matter, and null and an empty list count as absent. */
export function fieldsOf(given: Fields, spelling: KeySpelling, ignored: Ignored[]): Fields {
  const { usual } = spelling;
  for (const key in given) {
    const value = given[key];
    if (!usual.includes(key) || isAbsent(value) || (isList(value) && (value as Json[]).length === 0))
      return respelt(given, spelling, ignored);
  }
  return given;
}

function respelt(given: Fields, spelling: KeySpelling, ignored: Ignored[]): Fields {
  const fields: Fields = {};
  for (const key in given) {
    const value = given[key];
    if (isAbsent(value) || (isList(value) && (value as Json[]).length === 0)) continue;
    const usual = spelling.usual.includes(key) ? spelling.usual.indexOf(key) : indexInAnyCase(key, spelling.usual);
    const other = usual >= 0 ? -1 : indexInAnyCase(key, spelling.others);
    // The usual key goes before any other that stands for it.
    if (usual >= 0) fields[spelling.usual[usual]] = value;
    else if (other >= 0 && isAbsent(fields[spelling.meanings[other]])) fields[spelling.meanings[other]] = value;
    else ignored.push({ what: key, where: spelling.where });
  }
  return fields;
}

export function listOf(value: Json, name: string): Json[] {
  if (isAbsent(value)) return [];
  if (!isList(value)) throw new InputError(`${name} must be a list, not ${quote(value)}.`);
  return value as Json[];
}

/** A list as it is, and anything else as a list of one. */
export function oneOrMore(value: Json): Json[] {
  if (isList(value)) return value as Json[];
  if (isAbsent(value)) return [];
  return [value];
}

/** True or false, also as text or as 1 or 0. */
export function flagOf(value: Json, name: string): boolean {
  const word = isText(value) ? lowerCase(trimmed(value as string)) : quote(value);
  if (word === "true" || word === "1") return true;
  if (word === "false" || word === "0" || word === "") return false;
  throw new InputError(`${name} is true or false, not ${quote(value)}.`);
}

export function keysOf(fields: Fields): string[] {
  const keys: string[] = [];
  for (const key in fields) keys.push(key);
  return keys;
}

export function refuseUnknownKeys(fields: Fields, known: string[]): void {
  for (const key in fields) matchName("key", key, known);
}

const MAX_DEPTH = 100;

/** Refuses data that holds itself, or is nested so deep that writing it out would overflow the stack. */
export function requireShallow(value: Json, depth: int): void {
  if (depth > MAX_DEPTH) throw new InputError(`this refers to itself, or is nested more than ${MAX_DEPTH} deep.`);
  if (isList(value)) for (const element of value as Json[]) requireShallow(element, depth + 1);
  if (!isObject(value)) return;
  const fields = value as Fields;
  for (const key in fields) requireShallow(fields[key], depth + 1);
}

/** An object's fields. Any other value has none. */
export function fieldsOrNone(value: Json): Fields {
  return isObject(value) ? (value as Fields) : {};
}
