import { field, flagOf, oneOrMore } from "../base/fields.ts";
import { matchName } from "../base/names.ts";
import { endOfRun, quote, trimmed } from "../base/text.ts";
import {
  charactersOf,
  type Fields,
  InputError,
  type int,
  isAbsent,
  isObject,
  isText,
  isWhole,
  type Json,
  withTextKeys,
} from "../runtime.ts";
import { splitAt, symbolOf } from "./symbols.ts";

// What the symbols of a map's tiles mean.

const TILE_MEANINGS: string[] = ["solid", "floor", "door", "secret", "exit", "start"];

/** The keys by which a map, a source or a preset says how tiles are read. */
export const TILE_KEYS: string[] = ["solid", "legend", "minRoomSide", "diagonals"];

/** Those of the `TILE_KEYS` that some fields have. */
export function checkTileKeys(given: Fields): Fields {
  const checked: Fields = {};
  const solid = field(given, "solid");
  const legend = field(given, "legend");
  const side = field(given, "minRoomSide");
  if (solidSymbols(solid, false).length > 0) checked.solid = solid;
  if (!isAbsent(legend)) checked.legend = checkLegend(legend);
  if (!isAbsent(side) && (!isWhole(side) || (side as number) < 0 || (side as number) > 20))
    throw new InputError(`"minRoomSide" is a whole number from 1 to 20, not ${quote(side)}.`);
  // A serialiser writes 0 for a number that was never set.
  if (!isAbsent(side) && (side as number) > 0) checked.minRoomSide = side;
  const diagonals = field(given, "diagonals");
  if (!isAbsent(diagonals)) checked.diagonals = flagOf(diagonals, '"diagonals"');
  return checked;
}

function checkLegend(given: Json): Fields {
  if (!isObject(given)) throw new InputError(`"legend" is like { "S": "secret", "~": "solid" }, not ${quote(given)}.`);
  const written = withTextKeys(given as Fields);
  const legend: Fields = {};
  for (const key in written) {
    const symbol = symbolOf(key);
    const meaning = written[key];
    if (symbol === "") throw new InputError(`"legend" has ${quote(key)}. Give each character or number its own entry.`);
    legend[symbol] = matchName("meaning", isText(meaning) ? trimmed(meaning as string) : quote(meaning), TILE_MEANINGS);
  }
  return legend;
}

/** A text lists characters or, for a grid that is `separated`, numbers with commas between them. */
export function solidSymbols(solid: Json, separated: boolean): string[] {
  const symbols: string[] = [];
  if (isText(solid)) {
    const pieces: string[] = separated ? splitAt(solid as string, ",") : [solid as string];
    for (const piece of pieces) {
      if (separated && symbolOf(piece).length > 1) symbols.push(symbolOf(piece));
      else for (const character of charactersOf(piece)) symbols.push(character);
    }
    return symbols;
  }
  for (const own of oneOrMore(solid)) {
    if (symbolOf(own) === "") throw new InputError(`"solid" lists characters, such as "#~ ", not ${quote(solid)}.`);
    // YAML makes a number of the characters 12.
    if (separated || !isWhole(own)) symbols.push(symbolOf(own));
    else for (const digit of charactersOf(symbolOf(own))) symbols.push(digit);
  }
  return symbols;
}

const PLAIN_SYMBOLS = " .@<>+";

/** Some games draw walls as lines, and corridors as "#". */
export function hasLineWalls(rows: string[]): boolean {
  for (const row of rows) {
    const first = endOfRun(row, 0, " ");
    if (first === row.length) continue;
    const code = row.charCodeAt(first);
    if (code === 124 || (code >= 0x2500 && code <= 0x257f)) return true;
  }
  return false;
}

/** Where nothing says what is solid: "#" and space, or without "#" the one symbol that makes the whole rim. */
export function guessSolid(grid: string[][]): string[] {
  const all: Map<string, int> = new Map();
  const rim: Map<string, int> = new Map();
  const rows: string[][] = [];
  const lines: string[] = [];
  for (const given of grid) if (trimmed(given.join("")) !== "") rows.push(given);
  for (let y = 0; y < rows.length; y++) {
    const row = rows[y];
    lines.push(row.join(""));
    for (let x = 0; x < row.length; x++) {
      all.set(row[x], 1);
      if (y === 0 || y === rows.length - 1 || x === 0 || x === row.length - 1) rim.set(row[x], 1);
    }
  }
  const found: string[] = [];
  const walls: string[] = [];
  let isPlain = true;
  for (const symbol of all.keys()) {
    if (found.length < 12) found.push(quote(symbol));
    if (!PLAIN_SYMBOLS.includes(symbol)) isPlain = false;
    if (rim.has(symbol) && symbol !== "." && symbol !== "#") walls.push(symbol);
  }
  if (isPlain || (all.has("#") && !hasLineWalls(lines))) return ["#", " "];
  if (rim.size === 1 && walls.length === 1 && !all.has("#")) return walls;
  const example = quote(walls.join("").length > walls.length ? walls.join(",") : walls.join(""));
  const places = "to the map or to the study's source, or give --solid";
  throw new InputError(
    `the tiles hold ${found.join(" ")}, and nothing says which are solid. Add a line like "solid": ${example} ${places}.`,
  );
}
