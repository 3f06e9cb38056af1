import type { Preset } from "../level/preset.ts";

/** How to write one language. Users' text goes into string literals only, and never into a name. */
export interface Language {
  /** The picker, which is all that a game needs, and then the templates that are copied beside it. */
  files: [picker: string, ...others: string[]];
  comment: string;
  /** How to run the self-check, in the folder. */
  check: string;
  /** The picker's text. `part` reads one of the templates that it is joined from. */
  picker(part: (name: string) => string): string;
  preset(preset: Preset): string[];
  /** Takes lines of JSON. */
  samples(lines: string[]): string[];
}

const unicodeEscape = (char: string) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** A double-quoted literal that all three languages read alike. Whatever `unsafe` matches is written as an escape. */
export function stringLiteral(text: string, unsafe = /[^ -~]/g): string {
  return `"${text.replace(/["\\]/g, "\\$&").replace(unsafe, (match) => match.split("").map(unicodeEscape).join(""))}"`;
}

/** Text for a line comment: printable ASCII has no line end, in any of the languages' senses. */
export const commentText = (text: string): string => text.replace(/[^ -~]|\\/g, "?");

/** Plain data as JSON-like source. */
export function dataLiteral(data: unknown, scalar: (value: unknown) => string, key = scalar): string {
  const inner = (value: unknown) => dataLiteral(value, scalar, key);
  if (Array.isArray(data)) return `[${data.map(inner).join(", ")}]`;
  if (typeof data !== "object" || data === null) return scalar(data);
  const entries = Object.entries(data).filter(([, value]) => value !== undefined);
  return `{${entries.map(([name, value]) => `${key(name)}: ${inner(value)}`).join(", ")}}`;
}
