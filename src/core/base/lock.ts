import type { int } from "../runtime.ts";
import { lowerCase } from "./letter-case.ts";

/** The keys that a door takes. It needs them all. */
export interface Lock {
  /** The keys as the map wrote them. A spent key that is named twice is used up twice. */
  names: string[];
  /** Each key once, in lower case. */
  keys: string[];
  /** The same for two locks that take the same keys, in whatever order. Empty for a way that is not locked. */
  id: string;
}

export const NO_LOCK: Lock = { names: [], keys: [], id: "" };

export function lockOf(names: string[]): Lock {
  if (names.length === 0) return NO_LOCK;
  const keys: string[] = [];
  const sorted: string[] = [];
  for (const name of names) {
    const key = lowerCase(name);
    if (!keys.includes(key)) keys.push(key);
    let place = sorted.length;
    sorted.push(key);
    while (place > 0 && comesBefore(key, sorted[place - 1])) {
      sorted[place] = sorted[place - 1];
      place--;
    }
    sorted[place] = key;
  }
  return { names, keys, id: sorted.join("\n") };
}

function comesBefore(one: string, other: string): boolean {
  let at: int = 0;
  while (at < one.length && at < other.length && one.charCodeAt(at) === other.charCodeAt(at)) at++;
  return at < other.length && (at === one.length || one.charCodeAt(at) < other.charCodeAt(at));
}

/** The lock that takes one more key. */
export function withKey(lock: Lock, name: string): Lock {
  const names = lock.names.slice();
  names.push(name);
  return lockOf(names);
}

/** The first of a lock's keys that is not `held`, or "". */
export function missingKey(lock: Lock, held: Set<string>): string {
  for (const key of lock.keys) if (!held.has(key)) return key;
  return "";
}

/** One of a lock's keys, as the map wrote it. */
export function nameOfKey(lock: Lock, key: string): string {
  for (const name of lock.names) if (lowerCase(name) === key) return name;
  return key;
}
