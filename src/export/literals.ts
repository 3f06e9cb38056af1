// Users' text goes into string literals only, and never into a name.

const hex = (code: number, digits: number) => code.toString(16).padStart(digits, "0");
const inUnits = (character: string) => character.replace(/[\s\S]/g, (unit) => `\\u${hex(unit.charCodeAt(0), 4)}`);

/** A double-quoted literal, with whatever is `unsafe` as an escape. */
const quoted = (text: string, unsafe = /[^ -~]/gu, write = inUnits): string =>
  `"${text.replace(/["\\]/g, "\\$&").replace(unsafe, write)}"`;

/** Text for a line comment: printable ASCII has no line end, in any of the languages' senses. */
export const commentText = (text: string): string => text.replace(/[^ -~]|\\/g, "?");

/** How a language writes plain data. A list and an object each have an opening and a closing text. */
export interface Notation {
  indent: string;
  text(value: string): string;
  /** A number, a flag or null. */
  scalar(value: unknown): string;
  list: [string, string];
  object: [string, string];
  entry(key: string, value: string): string;
}

const BRACKETS = { list: ["[", "]"], object: ["{", "}"] } satisfies Partial<Notation>;

export const TYPESCRIPT: Notation = {
  ...BRACKETS,
  indent: "  ",
  text: quoted,
  scalar: String,
  // A plain "__proto__" would not make a property.
  entry: (key, value) => `${key === '"__proto__"' ? `[${key}]` : key}: ${value}`,
};

export const CSHARP: Notation = {
  indent: "    ",
  text: quoted,
  // Without its suffix, a large whole number would be a long, or overflow.
  scalar: (value) => (typeof value === "number" && Math.abs(value) >= 2 ** 31 ? `${value}d` : String(value)),
  list: ["new List<object> {", "}"],
  object: ["new Settings {", "}"],
  entry: (key, value) => `{ ${key}, ${value} }`,
};

export const PYTHON: Notation = {
  ...BRACKETS,
  indent: "    ",
  text: (value) => quoted(value, undefined, (character) => `\\U${hex(character.codePointAt(0) as number, 8)}`),
  scalar: (value) => (value === null ? "None" : String(value).replace(/^[tf]/, (first) => first.toUpperCase())),
  entry: (key, value) => `${key}: ${value}`,
};

/** Godot's parser rounds short decimals correctly, but not long ones, which are written as exact binary fractions. */
function godotFraction(value: number): string {
  if (/^-?[\d.]{1,15}$/.test(String(value))) return String(value);
  let exponent = Math.floor(Math.log2(Math.abs(value))) - 52;
  if (!Number.isInteger(value / 2 ** exponent)) exponent--;
  return `${BigInt(value / 2 ** exponent)} * pow(2.0, ${exponent})`;
}

export const GDSCRIPT: Notation = {
  ...PYTHON,
  indent: "\t",
  // Godot 3 does not join escaped surrogate pairs, so visible characters are written as they are.
  text: (value) => quoted(value, /[\p{C}\p{Zl}\p{Zp}]/gu),
  scalar: (value) => (typeof value === "number" && !Number.isSafeInteger(value) ? godotFraction(value) : String(value)),
};

const LONGEST_LINE = 100;

/** What is short stands on one line. */
export function literalOf(data: unknown, notation: Notation): string {
  if (typeof data === "string") return notation.text(data);
  if (typeof data !== "object" || data === null) return notation.scalar(data);
  const items = Array.isArray(data)
    ? data.map((element) => literalOf(element, notation))
    : Object.entries(data).flatMap(([key, value]) =>
        value === undefined ? [] : notation.entry(notation.text(key), literalOf(value, notation)),
      );
  const [open, close] = Array.isArray(data) ? notation.list : notation.object;
  const line = items.join(", ");
  if (line.length <= LONGEST_LINE && !line.includes("\n")) return open + line + close;
  return [open, ...items.map((element) => `${element},`.replace(/^/gm, notation.indent)), close].join("\n");
}
