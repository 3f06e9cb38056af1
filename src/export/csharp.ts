import { type Language, stringLiteral } from "./language.ts";

function literal(value: unknown): string {
  if (typeof value === "string") return stringLiteral(value);
  // Without its suffix, a large whole number would be read as an integer that overflows.
  if (typeof value === "number") return Math.abs(value) < 2 ** 31 ? String(value) : `${value}d`;
  if (typeof value !== "object" || value === null) return String(value);
  const items = Array.isArray(value) ? value.map(literal) : Object.entries(value).map(literal);
  return items.length > 0 ? `{ ${items.join(", ")} }` : "{ }";
}

/** An object initialiser. The keys are our own, and become the fields' names. */
function made(type: string, fields: object): string {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  return `new ${type} { ${given.map(([key, value]) => `${key[0].toUpperCase()}${key.slice(1)} = ${literal(value)}`).join(", ")} }`;
}

export const csharp: Language = {
  files: ["FinalRoom.cs", "Samples.cs", "SelfCheck.cs"],
  comment: "//",
  check: "call DungeonTuner.SelfCheck.Run(), or: mcs -out:check.exe *.cs && mono check.exe",
  preset: ({ special, goals, needed, needRectangles, buckets }) => [
    `static readonly string[] Special = ${literal(special)};`,
    `static readonly string[] Needed = ${literal(needed)};`,
    `static readonly string[] NeedRectangles = ${literal(needRectangles)};`,
    "static readonly Condition[] Goals = {",
    ...goals.map((goal) => `    ${made("Condition", goal)},`),
    "};",
    "static readonly Bucket[] Buckets = {",
    ...buckets.flatMap(({ name, minRooms, rule, weights }) => [
      "    new Bucket {",
      `        Name = ${literal(name)},`,
      `        MinRooms = ${minRooms},`,
      "        Rule = new Condition[] {",
      ...rule.map(({ text, fact, op, value }) => `            ${made("Condition", { text, fact, op, value })},`),
      "        },",
      "        Terms = new Term[] {",
      ...weights.map((term) => `            ${made("Term", term)},`),
      "        },",
      "    },",
    ]),
    "};",
  ],
  // A function for each sample keeps every method small enough for the runtime to compile.
  samples: (samples) => [
    "public static readonly Func<Sample>[] All = {",
    ...samples.flatMap(({ start, expected, rooms }) => [
      "    () => new Sample {",
      `        Start = ${literal(start)},`,
      `        Expected = ${made("Choice", expected)},`,
      "        Rooms = new[] {",
      ...rooms.map((room) => `            ${made("Room", room)},`),
      "        },",
      "    },",
    ]),
    "};",
  ],
};
