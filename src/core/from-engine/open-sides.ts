import { flagOf } from "../base/fields.ts";
import { EAST_OF, SOUTH_OF } from "../base/geometry.ts";
import { lowerCase } from "../base/letter-case.ts";
import { NONE } from "../base/numbers.ts";
import { isDecimal, quote, textOf, trimmed } from "../base/text.ts";
import { isEmptyText, isFalse, readCell, sideNamed } from "../read/room-entries.ts";
import type { int, Json } from "../runtime.ts";
import { charactersOf, InputError, isAbsent, isList, isText, isWhole, numberFrom, whole } from "../runtime.ts";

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

/** The open sides of a screen: letters, a bit mask, a flag for each, or a list of them. `order` has the side of each bit or flag. */
export function readOpenSides(given: Json, order: int[], x: int, y: int): int[] {
  const sides: int[] = [];
  if (isAbsent(given) || isFalse(given) || (isText(given) && trimmed(given as string) === "")) return sides;
  const mask: Json =
    isText(given) && isDecimal(trimmed(given as string)) ? numberFrom(trimmed(given as string)) : given;
  if (isWhole(mask) && (mask as number) >= 0 && (mask as number) < 16) {
    const bits: int[] = [1, 2, 4, 8];
    for (let bit = 0; bit < 4; bit++) if ((whole(mask as number) & bits[bit]) !== 0) sides.push(order[bit]);
    return sides;
  }
  const listed: Json[] = isList(given) ? (given as Json[]) : [];
  for (const entry of listed) if (sideOfNameOrStep(entry) !== NONE) sides.push(sideOfNameOrStep(entry));
  if (isList(given) && sides.length === listed.length) return sides;
  if (listed.length === 4 && sides.length === 0) {
    for (let flag = 0; flag < 4; flag++)
      if (flagOf(listed[flag], `each side of the screen at (${x}, ${y})`)) sides.push(order[flag]);
    return sides;
  }
  const named = sidesOfLetters(textOf(given));
  if (named.length > 0) return named;
  throw new InputError(
    `the screen at (${x}, ${y}) is ${quote(given)}. Give its open sides as letters, like "NE", or as a bit mask from 0 to 15.`,
  );
}

/** The side for a name such as "north", or for a step such as { "x": 0, "y": -1 }. NONE for anything else. */
export function sideOfNameOrStep(given: Json): int {
  for (const step of readCell(given))
    for (let side = 0; side < 4; side++) if (step.x === EAST_OF[side] && step.y === SOUTH_OF[side]) return side;
  return sideNamed(given);
}
