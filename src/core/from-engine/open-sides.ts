import { fieldsOrNone, flagOf, oneOrMore } from "../base/fields.ts";
import { EAST_OF, SOUTH_OF } from "../base/geometry.ts";
import { lowerCase } from "../base/letter-case.ts";
import { NONE } from "../base/numbers.ts";
import { isDecimal, quote, textOf, trimmed } from "../base/text.ts";
import { isEmptyText, isFalse, nameOf, readCell, sideNamed } from "../read/room-entries.ts";
import type { Fields, int, Json } from "../runtime.ts";
import {
  charactersOf,
  InputError,
  isAbsent,
  isFlag,
  isNumber,
  isText,
  isWhole,
  numberFrom,
  whole,
  withTextKeys,
} from "../runtime.ts";

// The many ways in which games write the open sides of a cell.

/** By side: the letters that stand for it. */
const SIDE_LETTERS: string[] = ["nut", "er", "sdb", "wl"];

/** The sides that some letters name, in their order. Empty if one names none. */
function sidesOfLetters(text: string): int[] {
  const sides: int[] = [];
  for (const letter of charactersOf(lowerCase(trimmed(text)))) {
    const before = sides.length;
    for (let side = 0; side < 4; side++)
      if (SIDE_LETTERS[side].includes(letter) && !sides.includes(side)) sides.push(side);
    if (sides.length === before) return [];
  }
  return sides;
}

export function readOrderOfSides(given: Json): int[] {
  if (isAbsent(given) || isEmptyText(given)) return [0, 1, 2, 3];
  const order = sidesOfLetters(textOf(given));
  if (order.length === 4) return order;
  throw new InputError(
    `"sides" names all four in the order of their bits, like "NESW" or "UDLR", not ${quote(given)}.`,
  );
}

/** By side: the words that stand for it, beside its name. */
const SIDE_WORDS: string[] = ["up", "right", "down", "left", "top", "", "bottom"];

/** The side for a name such as "north" or "up", or for a step such as { "x": 0, "y": -1 }. NONE for anything else. */
export function sideOfNameOrStep(given: Json): int {
  for (const step of readCell(given))
    for (let side = 0; side < 4; side++) if (step.x === EAST_OF[side] && step.y === SOUTH_OF[side]) return side;
  if (!isText(given) || nameOf(given) === "") return NONE;
  const name = nameOf(given);
  if (SIDE_WORDS.includes(name)) return SIDE_WORDS.indexOf(name) & 3;
  const byLetter = sidesOfLetters(name);
  return name.length === 1 && byLetter.length === 1 ? byLetter[0] : sideNamed(given);
}

/** The keys of an object that say whether a side is open, as in { "north": true }. */
export function sideKeysIn(fields: Fields): string[] {
  const keys: string[] = [];
  for (const key in fields)
    if (sideOfNameOrStep(key) !== NONE && (isFlag(fields[key]) || isNumber(fields[key]))) keys.push(key);
  return keys;
}

/** The open sides of a screen, in any of their forms. `order` has the side of each bit or flag, and `screen` names it. */
export function readOpenSides(given: Json, order: int[], screen: string): int[] {
  const sides: int[] = [];
  if (isAbsent(given) || isFalse(given) || (isText(given) && trimmed(given as string) === "")) return sides;
  const mask: Json =
    isText(given) && isDecimal(trimmed(given as string)) ? numberFrom(trimmed(given as string)) : given;
  if (isWhole(mask) && (mask as number) >= 0 && (mask as number) < 16) {
    const bits: int[] = [1, 2, 4, 8];
    for (let bit = 0; bit < 4; bit++) if ((whole(mask as number) & bits[bit]) !== 0) sides.push(order[bit]);
    return sides;
  }
  const listed = oneOrMore(given);
  for (const entry of listed) if (sideOfNameOrStep(entry) !== NONE) sides.push(sideOfNameOrStep(entry));
  if (sides.length === listed.length) return sides;
  if (listed.length === 4 && sides.length === 0) {
    for (let flag = 0; flag < 4; flag++) if (flagOf(listed[flag], `each side of ${screen}`)) sides.push(order[flag]);
    return sides;
  }
  const flags = withTextKeys(fieldsOrNone(given));
  const keys = sideKeysIn(flags);
  for (const key of keys) if (flagOf(flags[key], `each side of ${screen}`)) sides.push(sideOfNameOrStep(key));
  if (keys.length > 0) return sides;
  const named = sidesOfLetters(textOf(given));
  if (named.length > 0) return named;
  throw new InputError(
    `${screen} is ${quote(given)}. Give its open sides as letters like "NE", a list like ["north"], or a bit mask from 0 to 15.`,
  );
}

/** Whether some sides are given as up or down, which on a map with storeys may mean stairs. */
export function saysUpOrDown(given: Json): boolean {
  const words: Json[] = oneOrMore(given).slice();
  for (const key of sideKeysIn(withTextKeys(fieldsOrNone(given)))) words.push(key);
  for (const word of words) {
    const name = nameOf(word);
    if (name === "up" || name === "down") return true;
    if (sidesOfLetters(name).length > 0 && (name.includes("u") || name.includes("d"))) return true;
  }
  return false;
}
