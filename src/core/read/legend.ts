import { oneOrMore } from "../base/fields.ts";
import { matchName } from "../base/names.ts";
import { endOfRun, isDecimal, quote, textOf, trimmed } from "../base/text.ts";
import type { int } from "../runtime.ts";
import {
  charactersOf,
  type Fields,
  InputError,
  isFlag,
  isObject,
  isText,
  isWhole,
  type Json,
  withTextKeys,
} from "../runtime.ts";
import { splitAt, symbolOf } from "./symbols.ts";

// What the symbols of a map's tiles mean.

const TILE_MEANINGS: string[] = ["solid", "floor", "door", "secret", "exit", "start", "mark"];

export function checkLegend(given: Json): Fields {
  if (!isObject(given)) throw new InputError(`"legend" is like { "S": "secret", "~": "solid" }, not ${quote(given)}.`);
  const written = withTextKeys(given as Fields);
  const legend: Fields = {};
  for (const key in written) {
    const symbol = symbolOf(key);
    const meaning = written[key];
    if (symbol === "") throw new InputError(`"legend" has ${quote(key)}. Give each character or number its own entry.`);
    legend[symbol] = matchName("meaning", trimmed(textOf(meaning)), TILE_MEANINGS);
  }
  return legend;
}

/** The symbols that a `solid` names. A text lists characters or, for a grid that is `separated`, numbers with commas between them. */
export function solidSymbols(solid: Json, separated: boolean): string[] {
  const symbols: string[] = [];
  if (isText(solid)) {
    const pieces: string[] = separated ? splitAt(solid as string, ",") : [solid as string];
    for (const piece of pieces) {
      if (separated && (symbolOf(piece).length > 1 || isDecimal(trimmed(piece)))) symbols.push(symbolOf(piece));
      else for (const character of charactersOf(piece)) symbols.push(character);
    }
    return symbols;
  }
  for (const entry of oneOrMore(solid)) {
    if (symbolOf(entry) === "") throw new InputError(`"solid" lists characters, such as "#~ ", not ${quote(solid)}.`);
    if (!separated && isFlag(entry))
      throw new InputError(`"solid" is ${quote(entry)}, but these tiles are characters. List those, such as "#~ ".`);
    // YAML makes a number of the characters 12.
    if (separated || !isWhole(entry)) symbols.push(symbolOf(entry));
    else for (const digit of charactersOf(symbolOf(entry))) symbols.push(digit);
  }
  return symbols;
}

/** Whether a character is "|", or one of those that draw boxes. */
export function isBarOrBoxLine(code: int): boolean {
  return code === 124 || (code >= 0x2500 && code <= 0x257f);
}

/** Whether rows draw their walls as lines. Games that do so draw corridors as "#". */
export function hasLineWalls(rows: string[]): boolean {
  for (const row of rows) {
    const first = endOfRun(row, 0, " ");
    if (first === row.length) continue;
    if (isBarOrBoxLine(row.charCodeAt(first))) return true;
  }
  return false;
}
