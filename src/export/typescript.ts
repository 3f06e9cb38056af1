import { dataLiteral, type Language, stringLiteral } from "./language.ts";

// A value's name is a computed key, since a plain "__proto__" would not make a property.
const literal = (data: unknown) =>
  dataLiteral(data, stringLiteral, (name, depth) => (depth === 0 ? name : `[${stringLiteral(name)}]`));

export const typescript: Language = {
  files: ["finalRoom.ts", "samples.ts", "selfCheck.ts"],
  comment: "//",
  check: "compile and run selfCheck.ts",
  preset: ({ special, goals, needed, needRectangles, buckets }) => [
    `const SPECIAL: string[] = ${literal(special)};`,
    `const NEEDED: string[] = ${literal(needed)};`,
    `const NEED_RECTANGLES: string[] = ${literal(needRectangles)};`,
    "const GOALS: Goal[] = [",
    ...goals.map(({ text, fact, op, value, cost }) => `  ${literal([text, fact, op, value, cost])},`),
    "];",
    "const BUCKETS: Bucket[] = [",
    ...buckets.flatMap(({ name, minRooms, rule, weights }) => [
      "  {",
      `    name: ${literal(name)},`,
      `    minRooms: ${minRooms},`,
      "    rule: [",
      ...rule.map(({ text, fact, op, value }) => `      ${literal([text, fact, op, value])},`),
      "    ],",
      "    weights: [",
      ...weights.map(({ fact, weight, scaled }) => `      ${literal([fact, weight, scaled])},`),
      "    ],",
      "  },",
    ]),
    "];",
  ],
  samples: (samples) => [
    "export const SAMPLES: Sample[] = [];",
    ...samples.flatMap(({ start, expected, rooms }) => [
      "SAMPLES.push({",
      `  start: ${literal(start)},`,
      `  expected: ${literal(expected)},`,
      "  rooms: [",
      ...rooms.map((room) => `    ${literal(room)},`),
      "  ],",
      "});",
    ]),
  ],
};
