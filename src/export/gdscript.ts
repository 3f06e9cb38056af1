import type { CodedCondition, CodedTerm } from "./coded-preset.ts";
import { codedPreset } from "./coded-preset.ts";
import type { Language } from "./language.ts";
import { dataLiteral, stringLiteral } from "./language.ts";

const BUILDER = ["dungeon", "floor", "layout", "survey", "facts", "picker", "roles", "sealing", "doors", "faults"];

// Godot 3 does not join escaped surrogate pairs, so visible characters are written as they are.
const text = (value: string) => stringLiteral(value, /[\p{C}\p{Zl}\p{Zp}]/gu);

/** Godot's parser rounds short decimals correctly, but not long ones, which are written as exact binary fractions. */
function real(value: number): string {
  if (/^-?[\d.]{1,15}$/.test(String(value))) return Number.isInteger(value) ? `${value}.0` : String(value);
  let exponent = Math.floor(Math.log2(Math.abs(value))) - 52;
  if (!Number.isInteger(value / 2 ** exponent)) exponent--;
  return `${BigInt(value / 2 ** exponent)} * pow(2.0, ${exponent})`;
}

const scalar = (value: unknown) =>
  typeof value === "string"
    ? text(value)
    : typeof value === "number" && !Number.isSafeInteger(value)
      ? real(value)
      : String(value);
const literal = (data: unknown) => dataLiteral(data, scalar);

const condition = ({ text, fact, of, op, value, cost }: CodedCondition & { cost?: number }) =>
  literal([text, fact, of, op, value, ...(cost ? [cost] : [])]);
const term = ({ fact, of, weight, scaled }: CodedTerm) => literal([fact, of, weight, scaled]);

const indented = (lines: string[]) => lines.map((line) => line && `\t${line}`);
const list = (head: string, items: string[], end = ",") => [
  `${head} [`,
  ...indented(items.map((item) => `${item},`)),
  `]${end}`,
];
const entry = (fields: object, lists: string[]) => [
  "{",
  ...indented([`${literal(fields).slice(1, -1)},`, ...lists]),
  "},",
];

export const gdscript: Language = {
  files: ["final_room.gd", "tuning.gd", "samples.gd", "self_check.gd"],
  comment: "#",
  check: "godot --headless -s self_check.gd (Godot 3: --no-window)",
  picker: (part) =>
    part("api.gd") + BUILDER.map((name) => indented(part(`${name}.gd`).split("\n")).join("\n")).join("\n\n"),
  preset(preset) {
    const { special, facts, needRectangles, needed, goals, roles, buckets } = codedPreset(preset);
    const texts = { SPECIAL: special, FACTS: facts, NEED_RECTANGLES: needRectangles, NEEDED: needed };
    return [
      ...Object.entries(texts).map(([name, own]) => `const ${name} = ${literal(own)}`),
      ...list("const GOALS =", goals.map(condition), ""),
      "const ROLES = [",
      ...indented(
        roles.flatMap(({ goals, prefer, ...rest }) =>
          entry(rest, [...list('"goals":', goals.map(condition)), ...list('"prefer":', prefer.map(term))]),
        ),
      ),
      "]",
      "const BUCKETS = [",
      ...indented(
        buckets.flatMap(({ minRooms, rule, terms, ...rest }) =>
          entry({ min_rooms: minRooms, ...rest }, [
            ...list('"rule":', rule.map(condition)),
            ...list('"terms":', terms.map(term)),
          ]),
        ),
      ),
      "]",
    ];
  },
  samples: (lines) => list("const LINES =", lines.map(text), ""),
};
