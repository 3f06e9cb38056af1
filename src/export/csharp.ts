import { codedPreset } from "./coded-preset.ts";
import type { Language } from "./language.ts";
import { stringLiteral } from "./language.ts";

const PARTS = [
  "FinalRoom",
  "Map",
  "Level",
  "Preset",
  "Dungeon",
  "Floor",
  "Layout",
  "Survey",
  "Facts",
  "Picker",
  "Placement",
  "Sealing",
  "Doors",
  "Faults",
];

const OPENING = "using System;\nusing System.Collections.Generic;\nusing System.Linq;\n\nnamespace DungeonTuner\n{\n";

function literal(value: unknown): string {
  if (typeof value === "string") return stringLiteral(value);
  // Without its suffix, a large whole number would be read as an integer that overflows.
  if (typeof value === "number") return Math.abs(value) < 2 ** 31 ? String(value) : `${value}d`;
  if (typeof value !== "object" || value === null) return String(value);
  return Array.isArray(value)
    ? `new List<object> ${braced(value)}`
    : `new Settings ${braced(Object.entries(value), braced)}`;
}

function braced<Item>(items: Item[], write: (item: Item) => string = literal): string {
  return `{ ${items.map((item) => write(item)).join(", ")} }`;
}

/** Field initialisers. The keys are our own, and become the fields' names. */
const fields = (object: object) =>
  Object.entries(object)
    .map(([key, value]) => `${key[0].toUpperCase()}${key.slice(1)} = ${literal(value)}`)
    .join(", ");

const block = (head: string, lines: string[], end: string) => [
  `${head} {`,
  ...lines.map((line) => `    ${line}`),
  `}${end}`,
];
const list = (name: string, type: string, items: object[], end = ",") =>
  block(
    `${name} = new ${type}[]`,
    items.map((item) => `new ${type} { ${fields(item)} },`),
    end,
  );

export const csharp: Language = {
  files: ["FinalRoom.cs", "Tuning.cs", "Samples.cs", "SelfCheck.cs"],
  comment: "//",
  check: "call DungeonTuner.SelfCheck.Run(), or: mcs -define:DUNGEON_TUNER_CHECK -out:check.exe *.cs && mono check.exe",
  picker: (part) =>
    `${OPENING}${PARTS.map((name) => part(`${name}.cs`).slice(OPENING.length, -"}\n".length)).join("\n")}}\n`,
  preset(preset) {
    const { special, facts, needRectangles, needed, goals, roles, buckets } = codedPreset(preset);
    const texts = { Special: special, Facts: facts, NeedRectangles: needRectangles, Needed: needed };
    return [
      ...Object.entries(texts).map(([name, own]) => `public static readonly string[] ${name} = ${braced(own)};`),
      ...list("public static readonly Condition[] Goals", "Condition", goals, ";"),
      ...block(
        "public static readonly Role[] Roles =",
        roles.flatMap(({ name, count, opens, goals, prefer }) =>
          block(
            "new Role",
            [
              `${fields({ name, count, opens })},`,
              ...list("Goals", "Condition", goals),
              ...list("Prefer", "Term", prefer),
            ],
            ",",
          ),
        ),
        ";",
      ),
      ...block(
        "static readonly Bucket[] Buckets =",
        buckets.flatMap(({ rule, terms, settings, ...rest }) =>
          block(
            "new Bucket",
            [
              `${fields(rest)},`,
              ...list("Rule", "Condition", rule),
              ...list("Terms", "Term", terms),
              `Settings = new Dictionary<string, Settings> ${braced(Object.entries(settings), braced)},`,
            ],
            ",",
          ),
        ),
        ";",
      ),
    ];
  },
  samples: (lines) =>
    block(
      "public static readonly string[] Lines =",
      lines.map((line) => `${literal(line)},`),
      ";",
    ),
};
