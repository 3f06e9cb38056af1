import { dataLiteral, type Language, stringLiteral } from "./language.ts";

// Godot 3 does not join escaped surrogate pairs, so visible characters are written as they are.
const text = (value: string) => stringLiteral(value, /[\p{C}\p{Zl}\p{Zp}]/gu);
const snakeCase = (name: string) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
const literal = (data: unknown) => dataLiteral(data, text, (name, depth) => text(depth === 0 ? snakeCase(name) : name));

/** Godot's parser rounds short decimals correctly, but not long ones, which are written as exact binary fractions. */
function real(value: number): string {
  if (/^-?[\d.]{1,15}$/.test(String(value))) return Number.isInteger(value) ? `${value}.0` : String(value);
  let exponent = Math.floor(Math.log2(Math.abs(value))) - 52;
  if (!Number.isInteger(value / 2 ** exponent)) exponent--;
  return `${BigInt(value / 2 ** exponent)} * pow(2.0, ${exponent})`;
}

export const gdscript: Language = {
  files: ["final_room.gd", "samples.gd", "self_check.gd"],
  comment: "#",
  check: "godot --headless -s self_check.gd (Godot 3: --no-window)",
  preset: ({ special, goals, needed, needRectangles, buckets }) => [
    `const SPECIAL = ${literal(special)}`,
    `const NEEDED = ${literal(needed)}`,
    `const NEED_RECTANGLES = ${literal(needRectangles)}`,
    "const GOALS = [",
    ...goals.map(
      (goal) => `\t[${[goal.text, goal.fact, goal.op].map(text).join(", ")}, ${real(goal.value)}, ${goal.cost}],`,
    ),
    "]",
    "const BUCKETS = [",
    ...buckets.flatMap(({ name, minRooms, rule, weights }) => [
      "\t{",
      `\t\t"name": ${text(name)},`,
      `\t\t"min_rooms": ${minRooms},`,
      '\t\t"rule": [',
      ...rule.map((step) => `\t\t\t[${[step.text, step.fact, step.op].map(text).join(", ")}, ${real(step.value)}],`),
      "\t\t],",
      '\t\t"weights": [',
      ...weights.map(({ fact, weight, scaled }) => `\t\t\t[${text(fact)}, ${real(weight)}, ${scaled}],`),
      "\t\t],",
      "\t},",
    ]),
    "]",
  ],
  samples: (samples) => [
    "const SAMPLES = [",
    ...samples.flatMap(({ start, expected, rooms }) => [
      "\t{",
      `\t\t"start": ${text(start)},`,
      `\t\t"expected": ${literal(expected)},`,
      '\t\t"rooms": [',
      ...rooms.map((room) => `\t\t\t${literal(room)},`),
      "\t\t],",
      "\t},",
    ]),
    "]",
  ],
};
