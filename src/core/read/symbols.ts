import { lowerCase } from "../base/letter-case.ts";
import { DIGITS, isDecimal, quote, trimmed, trimmedEnd } from "../base/text.ts";
import {
  charactersOf,
  divide,
  InputError,
  type int,
  isFlag,
  isList,
  isNumber,
  isText,
  type Json,
  numberFrom,
  numberText,
} from "../runtime.ts";

// A grid as people save it.

const SEPARATORS: string[] = ["\t", ",", ";", " "];

/** The symbol that a cell of a grid stands for. Empty if the value can be no cell. */
export function symbolOf(value: Json): string {
  if (isNumber(value)) return numberText(value as number);
  if (isFlag(value)) return (value as boolean) ? "true" : "false";
  if (!isText(value)) return "";
  let text = trimmed(value as string);
  if (text.length >= 2 && text.startsWith('"') && text.lastIndexOf('"') === text.length - 1)
    text = trimmed(text.slice(1, text.length - 1));
  if (text === "") return " ";
  if (charactersOf(text).length === 1) return text;
  // NumPy writes 1 as 1.000e+00.
  if (isDecimal(text)) return numberText(numberFrom(text));
  const lower = lowerCase(text);
  return lower === "true" || lower === "false" ? lower : "";
}

export function splitAt(text: string, separator: string): string[] {
  const code = separator.charCodeAt(0);
  const fields: string[] = [];
  let first = 0;
  for (let at = 0; at <= text.length; at++) {
    if (at < text.length && text.charCodeAt(at) !== code) continue;
    if (at > first || separator !== " ") fields.push(text.slice(first, at));
    first = at + 1;
  }
  return fields;
}

/** Whether a symbol is a number or a flag, and not a character that stands for a picture of something. */
export function isNumeral(symbol: string): boolean {
  return DIGITS.includes(symbol) || charactersOf(symbol).length > 1;
}

/** Rows that are lists, or text with a separator between its cells. */
export interface SeparatedRows {
  /** Empty for rows of plain text. */
  symbols: string[][];
  separator: string;
}

export function separateRows(rows: Json[]): SeparatedRows {
  if (isList(rows[0])) return { symbols: listedRows(rows), separator: "" };
  const lines: string[] = [];
  for (const row of rows) {
    if (!isText(row)) throw new InputError(`row ${lines.length + 1} of "tiles" must be text, such as "##..#".`);
    lines.push(row as string);
  }
  let first = 0;
  while (first < lines.length - 1 && trimmed(lines[first]) === "") first++;
  for (const separator of SEPARATORS) {
    if (!lines[first].includes(separator) || splitAt(trimmed(lines[first]), separator).length < 3) continue;
    const symbols = splitRows(lines, separator);
    if (symbols.length > 0) return { symbols, separator };
  }
  for (const mark of SEPARATORS) if (mark !== " ") refuseStrayRow(lines, mark);
  return { symbols: [], separator: "" };
}

/** Read as plain text, a table with one row that is not like the others would have its separators for floor. */
function refuseStrayRow(lines: string[], separator: string): void {
  const middle = lines[divide(lines.length, 2)];
  if (!middle.includes(separator)) return;
  const fields = splitAt(trimmed(middle), separator);
  if (fields.length < 5) return;
  for (const text of fields) if (symbolOf(text) === "" || text === "") return;
  for (let y = 0; y < lines.length; y++) {
    if (trimmed(lines[y]) === "" || (lines[y].includes(separator) && splitRows([lines[y]], separator).length > 0))
      continue;
    const cells = `cells parted by ${quote(separator)}`;
    throw new InputError(`row ${y + 1} of the tiles, ${quote(lines[y])}, is not ${cells} as the others are.`);
  }
}

function listedRows(rows: Json[]): string[][] {
  const grid: string[][] = [];
  for (const row of rows) {
    const place = `row ${grid.length + 1} of "tiles"`;
    if (!isList(row)) throw new InputError(`${place} must be a list, as the first is.`);
    const symbols: string[] = [];
    for (const cell of row as Json[]) {
      const symbol = symbolOf(cell);
      if (symbol === "")
        throw new InputError(`${place} holds ${quote(cell)}. A cell is a number, true, false or one character.`);
      symbols.push(symbol);
    }
    grid.push(symbols);
  }
  return grid;
}

/** The symbols of some lines. Empty unless every field is one. Spaces may also be rock, so with those the rows must be equally long. */
function splitRows(lines: string[], separator: string): string[][] {
  const grid: string[][] = [];
  let width: int = 0;
  for (const line of lines) {
    const symbols: string[] = [];
    for (const text of splitAt(trimmedEnd(line), separator)) {
      if (symbolOf(text) === "") return [];
      symbols.push(symbolOf(text));
    }
    let end = symbols.length;
    while (end > 0 && symbols[end - 1] === " ") end--;
    if (separator === " " && end > 0 && width > 0 && end !== width) return [];
    width = Math.max(width, end);
    grid.push(symbols.slice(0, end));
  }
  return grid;
}

export function addCount(counts: Map<string, int>, symbol: string): void {
  counts.set(symbol, (counts.get(symbol) ?? 0) + 1);
}

/** The symbol that was counted most, and the first on a tie. Empty if nothing was counted. */
export function commonest(counts: Map<string, int>): string {
  let best = "";
  for (const symbol of counts.keys()) if ((counts.get(symbol) as int) > (counts.get(best) ?? 0)) best = symbol;
  return best;
}
