import {
  charactersOf,
  divide,
  type Fields,
  InputError,
  type int,
  isFlag,
  isList,
  isNumber,
  isObject,
  isText,
  type Json,
  numberFrom,
  numberText,
} from "../runtime.ts";

const WIDE_BLANKS: int[] = [0xa0, 0x1680, 0x2028, 0x2029, 0x202f, 0x205f, 0x3000, 0xfeff];

/** Whether a character code is white space. Each language has its own idea of that, so this is ours. */
export function isBlank(code: int): boolean {
  if (code < 128) return code === 32 || (code >= 9 && code <= 13);
  return (code >= 0x2000 && code <= 0x200a) || WIDE_BLANKS.includes(code);
}

export function trimmedEnd(text: string): string {
  let end = text.length;
  while (end > 0 && isBlank(text.charCodeAt(end - 1))) end--;
  return end === text.length ? text : text.slice(0, end);
}

export function trimmed(text: string): string {
  let first = 0;
  while (first < text.length && isBlank(text.charCodeAt(first))) first++;
  return trimmedEnd(first === 0 ? text : text.slice(first, text.length));
}

export function isFiniteNumber(value: Json): boolean {
  return isNumber(value) && Math.abs(value as number) < Infinity;
}

const LONGEST_QUOTE = 60;

/** A user's value for a message: quoted, on one line, and short. */
export function quote(value: Json): string {
  const text = jsonText(value, 2 * LONGEST_QUOTE);
  if (text.length <= LONGEST_QUOTE) return text;
  const characters = charactersOf(text);
  return characters.length > LONGEST_QUOTE ? `${characters.slice(0, LONGEST_QUOTE - 3).join("")}...` : text;
}

/** A value as JSON. It stops once it has filled the `space`, so a huge or endless value does no harm. */
function jsonText(value: Json, space: int): string {
  if (isText(value)) return `"${escaped(value as string, space)}"`;
  if (isFiniteNumber(value)) return numberText(value as number);
  if (isFlag(value)) return (value as boolean) ? "true" : "false";
  let inner = "";
  if (isList(value)) {
    for (const element of value as Json[]) {
      if (inner.length >= space) break;
      inner += `${inner === "" ? "" : ","}${jsonText(element, space - inner.length - 1)}`;
    }
    return `[${inner}]`;
  }
  if (!isObject(value)) return value === null || isNumber(value) ? "null" : "nothing";
  const fields = value as Fields;
  for (const key in fields) {
    if (inner.length >= space) break;
    inner += `${inner === "" ? "" : ","}"${escaped(key, space)}":${jsonText(fields[key], space - inner.length - 1)}`;
  }
  return `{${inner}}`;
}

const ESCAPED_CODES: int[] = [34, 92, 8, 12, 10, 13, 9];
const ESCAPE_LETTERS = '"\\bfnrt';
const HEX_DIGITS = "0123456789abcdef";

function escaped(text: string, space: int): string {
  let written = "";
  for (let at = 0; at < Math.min(text.length, space); at++) {
    const code = text.charCodeAt(at);
    const known = ESCAPED_CODES.indexOf(code);
    if (known >= 0) written += `\\${ESCAPE_LETTERS.charAt(known)}`;
    else if (code < 32) written += `\\u00${divide(code, 16)}${HEX_DIGITS.charAt(code & 15)}`;
    else written += text.charAt(at);
  }
  return written;
}

/** The position after the run of `characters` that begins at `first`. */
export function endOfRun(text: string, first: int, characters: string): int {
  let end = first;
  while (end < text.length && characters.includes(text.charAt(end))) end++;
  return end;
}

export const DIGITS = "0123456789";

/** Whether a text is a finite number, such as -4, 0.75 or 1e3. */
export function isDecimal(text: string): boolean {
  const afterSign = Math.min(1, endOfRun(text, 0, "+-"));
  let end = endOfRun(text, afterSign, DIGITS);
  let hasDigits = end > afterSign;
  if (end < text.length && text.charAt(end) === ".") {
    const afterPoint = end + 1;
    end = endOfRun(text, afterPoint, DIGITS);
    hasDigits = hasDigits || end > afterPoint;
  }
  if (endOfRun(text, end, "eE") === end + 1) {
    const exponent = Math.min(end + 2, endOfRun(text, end + 1, "+-"));
    end = endOfRun(text, exponent, DIGITS);
    hasDigits = hasDigits && end > exponent;
  }
  return hasDigits && end === text.length && Math.abs(numberFrom(text)) < Infinity;
}

export function parseNumber(text: string): number {
  if (isDecimal(text)) return numberFrom(text);
  throw new InputError(`${quote(text)} is not a number. Write it like 49 or 0.75.`);
}

/** A text as it is, and any other value as it would be quoted. */
export function textOf(value: Json): string {
  return isText(value) ? (value as string) : quote(value);
}
