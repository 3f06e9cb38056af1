import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { exportCode } from "../../src/export/code.ts";
import { sampleOf } from "../../src/export/samples.ts";
import { presets, readPreset } from "../../src/level/index.ts";
import { translate } from "../../translator/translate.ts";
import { ENGINES, lacksEngine, runIn } from "../support/engines.js";
import { sketch } from "../support/layouts.js";
import { ROOT, workshop } from "../support/workshop.js";

// Each program tries something that the languages do differently, and gives a text. `zero` and `list` are not known when
// it is compiled: they are 0 and [1, 2].

const HELPERS = `
interface TinyCell { x: int; y: int }
function tinyGrow(list: int[]): int { list.push(list.length + 1); return list.length; }
function tinyPair(one: int, other: int): int { return 10 * one + other; }
function tinyChecked(list: int[]): int { if (list.length > 9) throw new InputError("long"); return tinyGrow(list); }
function tinyKind(value: number): string {
  if (value === Infinity) return "inf";
  if (value === -Infinity) return "-inf";
  return value >= 0 || value < 0 ? numberText(value) : "nan";
}`;

const keysOf = (...keys) =>
  `const fields: Fields = {}; ${keys.map((key) => `fields["${key}"] = 1;`).join(" ")} let text = "";`;

const PROGRAMS = [
  [
    "let sum = 0; for (const item of list) { if (item < 3) tinyGrow(list); sum += item; } return numberText(sum);",
    "10",
  ],
  ["let sum = 0; for (const item of list) { list[1] = 7; sum += item; } return numberText(sum);", "8"],
  [
    'const names: string[] = ["a"]; for (const name of names) if (name.length < 3) names.push(name + "b"); return names.join(" ");',
    "a ab abb",
  ],
  [
    "let items = list; let sum = 0; for (const item of items) { items = [5, 6, 7]; sum += item; } return numberText(sum);",
    "3",
  ],
  [
    "const made: int[] = []; for (let at = 0; at < list.length; at++) made.push(at); return numberText(made.length);",
    "2",
  ],
  [
    "const table: Map<int, int> = new Map(); table.set(1, 5); const got = table.get(1) ?? tinyGrow(list); return numberText(tinyPair(got, list.length));",
    "52",
  ],
  ["const table: Map<int, int> = new Map(); const got = table.get(1) ?? tinyGrow(list); return numberText(got);", "3"],
  ["const table: Map<int, int> = new Map(); table.set(1, 5); return numberText(table.get(1) ?? list[9]);", "5"],
  ["return numberText(tinyPair(tinyGrow(list), tinyGrow(list)));", "34"],
  ["return numberText(tinyPair(list.length, tinyGrow(list)));", "23"],
  ["return numberText(tinyGrow(list) - 2 * tinyGrow(list));", "-5"],
  ["const both: int[] = [tinyGrow(list), tinyGrow(list)]; return numberText(tinyPair(both[0], both[1]));", "34"],
  ["return numberText(tinyPair(tinyChecked(list), tinyChecked(list)));", "34"],
  [
    "const rows: int[][] = zero === 0 ? [list] : []; const flags: boolean[] = zero === 0 ? [true] : []; return numberText(rows.length + flags.length);",
    "2",
  ],
  [
    "const cell: TinyCell = { x: 1, y: 2 }; const y = 7; const moved: TinyCell = { ...cell, y }; moved.x++; return numberText(tinyPair(tinyPair(cell.x, cell.y), tinyPair(moved.x, moved.y)));",
    "147",
  ],
  ["return tinyKind(1 / zero);", "inf"],
  [
    'const third: number = (zero + 1) / 3; return Math.min(1, third) === third && Math.max(0, third) === third && Math.abs(0 - third) === third ? "exact" : "rounded";',
    "exact",
  ],
  ["return tinyKind(-1.5 / zero);", "-inf"],
  ["return tinyKind(zero / zero);", "nan"],
  ["return tinyKind(1 / (real(zero) * -1));", "-inf"],
  ["return tinyKind(7 / list.length);", "3.5"],
  ["return numberText(divide(7, zero));", "0"],
  ["return numberText(divide(-7, list.length));", "-3"],
  ["return tinyKind(Math.floor(Infinity + zero));", "inf"],
  ["return tinyKind(Math.floor(zero - Infinity));", "-inf"],
  ["return tinyKind(Math.floor(zero / zero));", "nan"],
  ["return tinyKind(Math.floor(zero - 2.5));", "-3"],
  ["return tinyKind(Math.sqrt(zero - 1));", "nan"],
  ["const large = real(zero + 2147483647); return tinyKind(large * large + 1 - large * large);", "0"],
  ["const large = Math.floor(zero + 2147483647.5); return tinyKind(large * large + 1 - large * large);", "0"],
  ["return numberText(((6 & 3) === 2 && !(zero > 0) ? 1000 : 0.5) - (1 - (2 | 1)));", "1002"],
  [`${keysOf("b", "10", "a", "2")} for (const key in fields) text += key + " "; return text;`, "2 10 b a "],
  [
    `${keysOf("02", "-1", "1.5", "4294967295", "+3", "", "0")} for (const key in fields) text += key + " "; return text;`,
    "0 02 -1 1.5 4294967295 +3  ",
  ],
  [`${keysOf("b", "2")} for (const key in fields) if (key !== "") return key; return text;`, "2"],
  [`${keysOf("b", "a")} for (const key in fields) { fields[key + "x"] = 1; text += key; } return text;`, "ba"],
];

// The programs' answers come out as a level's `skipped`.
const SOURCE = `
import { divide, InputError, numberText, real } from "../runtime.ts";
${HELPERS}
${PROGRAMS.map(([body], at) => `function tiny${at}(zero: int, list: int[]): string { if (zero + list.length < 0) return ""; ${body} }`).join("\n")}
function tinyAnswers(zero: int): string[] {
  const answers: string[] = [];
  ${PROGRAMS.map((_, at) => `const answer${at} = tiny${at}(zero, [1, 2]); answers.push(answer${at});`).join("\n")}
  return answers;
}`;

// One more row in the table of facts, which tries what the languages do differently: whole and real division of
// negative numbers, the ranks of operators, and an int that becomes a number.
const ROW = `{ name: "odd", kind: "map", needs: "rooms", measure: (map) => columnOf(map,
  divide(0 - 7, map.dungeon.rooms.length) + 7 / map.dungeon.rooms.length * 100 + ((6 & 3) === 2 && !(map.start > 0) ? 1000 : 0.5) - (1 - (2 | 1))) },`;

const ports = translate((path) => {
  const text = readFileSync(join(ROOT, path), "utf8");
  if (path.endsWith("core/facts/facts.ts"))
    return text.replace(
      "export const FACTS: Fact[] = [",
      (head) => `import { divide } from "../runtime.ts";\n${head}${ROW}`,
    );
  if (!path.endsWith("core/level/level.ts")) return text;
  return (
    text
      .replace("skipped: choice.skipped,", "skipped,")
      .replace(/(function buildLevel.*)/, "$1\nconst skipped = tinyAnswers(choice.survey.start);") + SOURCE
  );
});

// Translating and compiling are slow, so one level of one export carries the programs' answers and the new fact.
for (const [engine, { format }] of Object.entries(ENGINES)) {
  test.skipIf(lacksEngine(engine))(
    `in ${engine}, ${PROGRAMS.length} tiny programs give JavaScript's answers, and one edit to the source gives a new fact`,
    async () => {
      const odd = -3 + 350 + 1000 + 2;
      const sample = JSON.parse(sampleOf(sketch("SS#AA", "SS.AA", "SS#AA"), ["p", presets.classic], true));
      sample.level.skipped = PROGRAMS.map(([, answer]) => answer);
      for (const { facts } of sample.facts) facts.odd = odd;
      sample.level.missed = [`odd > ${odd}`];
      const goals = [`odd == ${odd}`, `odd > ${odd}`].map((want) => ({ want, cost: 1 }));
      const preset = { ...readPreset(presets.classic), goals };
      const exported = { presets: [["p", preset]], origin: "", samples: [JSON.stringify(sample)] };
      const files = exportCode(format, exported, ports[format]).map(({ name, text }) => [name, text]);
      const { stdout, stderr } = await runIn(engine, workshop(Object.fromEntries(files)));
      expect(stdout, stderr).toContain("All 1 levels agree.");
    },
  );
}
