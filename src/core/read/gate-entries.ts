import type { Room } from "../base/dungeon.ts";
import { oneOrMore } from "../base/fields.ts";
import type { Lock } from "../base/lock.ts";
import { lockOf, NO_LOCK } from "../base/lock.ts";
import { nearestName } from "../base/names.ts";
import { quote } from "../base/text.ts";
import type { Json } from "../runtime.ts";
import { InputError, isAbsent, isNumber } from "../runtime.ts";
import { isFalse, isId, nameOf, writtenName } from "./room-entries.ts";

// What doors and corridors may both have: a type and a lock.

/** Whether a type is "secret". Other types are the game's own, and make an ordinary way. `owner` names the door or the corridor. */
export function isSecretType(type: Json, owner: string): boolean {
  if (isAbsent(type)) return false;
  if (!isId(type)) throw new InputError(`${owner} has the type ${quote(type)}; write it as text, such as "secret".`);
  const name = nameOf(type);
  if (name !== "secret" && (name.includes("secret") || nearestName(name.slice(0, 8), ["secret"]) !== ""))
    throw new InputError(`${owner} has the type ${quote(type)}. Did you mean "secret"?`);
  return name === "secret";
}

const MOST_KEYS_IN_LOCK = 32;

export function readLock(given: Json, rooms: Room[], owner: string): Lock {
  if (isFalse(given)) return NO_LOCK;
  const names: string[] = [];
  for (const key of oneOrMore(given)) {
    if (!isId(key))
      throw new InputError(
        `${owner} has the lock ${quote(given)}. Name its key, as in "red", or all of them: ["red", "blue"].`,
      );
    const name = writtenName(key);
    // A serialiser writes 0 or -1 for a number that was never set.
    const isUnset = isNumber(given) && (name === "0" || name === "-1") && !holdsKey(rooms, name);
    if (name !== "" && !isUnset) names.push(name);
  }
  if (names.length > MOST_KEYS_IN_LOCK)
    throw new InputError(`${owner} has a lock of ${names.length} keys; the limit is ${MOST_KEYS_IN_LOCK}.`);
  return lockOf(names);
}

function holdsKey(rooms: Room[], key: string): boolean {
  for (const room of rooms) if (room.keys.includes(key)) return true;
  return false;
}
