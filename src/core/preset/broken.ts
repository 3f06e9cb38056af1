import { oneOrMore } from "../base/fields.ts";
import { matchName } from "../base/names.ts";
import { textOf, trimmed } from "../base/text.ts";
import type { int, Json } from "../runtime.ts";
import { type Condition, holds } from "./condition.ts";
import { FULL_LOSS } from "./goals.ts";

// What breaks a level under any preset. A set of these is one number, with a bit for each.

export const NO_FINAL_ROOM = 1;
export const NO_START_ROOM = 2;
export const UNREACHABLE = 4;
export const UNCLOSABLE = 8;
export const UNSOLVABLE = 16;
export const SPECIAL_FINAL = 32;
export const ALL_BROKEN = 63;

/** The word for each bit, from the lowest. */
export const BROKEN_WORDS: string[] = [
  "no final room",
  "no start room",
  "unreachable",
  "unclosable",
  "unsolvable",
  "special",
];
const ALLOWABLE: string[] = ["unreachable", "unclosable", "unsolvable", "special"];

export function brokenWords(broken: int): string[] {
  const words: string[] = [];
  let bit = 1;
  for (const word of BROKEN_WORDS) {
    if ((broken & bit) !== 0) words.push(word);
    bit *= 2;
  }
  return words;
}

/** The cost of what is broken. Each bit costs as much as a wholly bad map. */
export function brokenCost(broken: int): int {
  return broken === 0 ? 0 : brokenWords(broken).length * FULL_LOSS;
}

/** The words of an `allow` in their proper spelling. */
export function checkAllow(given: Json): Json[] {
  const words: Json[] = [];
  for (const word of oneOrMore(given)) words.push(matchName("fault to allow", trimmed(textOf(word)), ALLOWABLE));
  return words;
}

/** What is broken, of all but the `allowed` words. */
export function brokenBut(allowed: Json[]): int {
  let counted = ALL_BROKEN;
  let bit = 1;
  for (const word of BROKEN_WORDS) {
    for (const allowedWord of allowed) if ((allowedWord as string) === word) counted = counted & (ALL_BROKEN - bit);
    bit *= 2;
  }
  return counted;
}

/** Of what a preset counts, that which counts under a rule with these conditions. */
export function countedUnder(conditions: Condition[], counted: int): int {
  for (const condition of conditions)
    if (condition.fact === "special" && holds(0, condition) && !holds(1, condition)) return counted;
  return counted & (ALL_BROKEN - SPECIAL_FINAL);
}
