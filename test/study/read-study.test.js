import { expect, test } from "vitest";
import { formatDuration, parseDuration } from "../../src/base/units.ts";
import { untunedPicker } from "../../src/study/pickers.ts";
import { parseStudy } from "../../src/study/read-study.ts";
import { studyDigest } from "../../src/study/study.ts";
import { ruleText } from "../../src/tables/picker.ts";

const BASE = "source: { generator: bsp }\ngoals: [area >= 49]\n";
const read = (text) => parseStudy(text, process.cwd(), `${process.cwd()}/crypt.yaml`);

test("only source and goals are required", () => {
  expect(read(BASE)).toMatchObject({
    name: "crypt",
    seed: 1,
    sources: [{ kind: "generator", rooms: { low: 10, high: 60 } }],
    goals: [{ fact: "area", op: ">=", value: 49, cost: 1 }],
    buckets: [
      { name: "small", minRooms: 0 },
      { name: "large", minRooms: 30 },
    ],
    maps: { train: 10_000, validation: 10_000, test: 20_000 },
  });
});

test.each([
  "SOURCE: { Generator: BSP }\r\n\r\nGoals:\r\n  - Area>=49  # roomy\r\nBaseline: Classic\r\n",
  '{\n\t"goals": [{"want": "area >= 49", "cost": 1}],\n\t"source": [{"generator": "bsp"}]\n}',
  `${BASE}budget: 8h\nrule:\n`,
])("%j is the same study", (text) => {
  expect(studyDigest(read(text))).toBe(studyDigest(read(BASE)));
});

test("ranges mark what is searched; a built-in generator knows which of its settings are whole", () => {
  const study = read(
    "source: { generator: bsp, settings: { loops: 0..1, minRoomSide: 4..6, shops: 0.1 } }\ngoals: [leaf == 1]\nrule: [area >= 16..81]",
  );
  expect(study.sources[0]).toMatchObject({
    settings: { shops: 0.1 },
    ranges: { loops: { whole: false }, minRoomSide: { low: 4, high: 6, whole: true } },
  });
  expect(study.rule).toEqual([{ fact: "area", op: ">=", low: 16, high: 81 }]);
});

test("a range's ends may have exponents", () => {
  const { ranges } = read("source: { command: [g], settings: { a: 1e1..2E1, b: 1e-2..1 } }\ngoals: [leaf == 1]")
    .sources[0];
  expect(ranges).toEqual({ a: { low: 10, high: 20, whole: true }, b: { low: 0.01, high: 1, whole: false } });
});

test.each([
  ["", "special == 0, closable == 1, goals, depthShare >= 0.6"],
  ["rule: [leaf == 1, walk >= 9]", "leaf == 1, walk >= 9, goals"],
  ["rule: [leaf == 1, Goals, area >= 16..81]", "leaf == 1, goals, area >= 49"],
  ["enforce: false", "special == 0, depthShare >= 0.6, closable == 1"],
  ["enforce: No\nrule: [goals, leaf == 1]", "leaf == 1"],
])("with %j the rule is %s", (more, rule) => {
  expect(ruleText(untunedPicker(read(BASE + more), 0).rule)).toBe(rule);
});

test("a goal's own word on enforcing goes before the study's, and marked is never enforced", () => {
  const goals = "[leaf == 1, marked == 1, { want: depth > 2, enforce: true }, { want: area > 9, enforce: false }]";
  const enforced = (more) =>
    read(`source: { generator: bsp }\ngoals: ${goals}\n${more}`).goals.map(({ enforce }) => enforce);
  expect([enforced(""), enforced("enforce: false")]).toEqual([
    [true, false, true, false],
    [false, false, true, false],
  ]);
});

test("a command's arguments stay as they were typed", () => {
  expect(read("source: { command: [gen, 1.0, 007, true] }\ngoals: [leaf == 1]").sources[0].command).toEqual([
    "gen",
    "1.0",
    "007",
    "true",
  ]);
});

test.each([
  [`${BASE}sede: 2`, 'crypt.yaml:3: unknown key "sede". Did you mean "seed"?'],
  [
    "source: { generator: bsp }\ngoals:\n  - leaf == 1\n  - aera >= 49",
    'crypt.yaml:4: unknown fact "aera". Did you mean "area"?',
  ],
  ["goals: [leaf == 1]", 'needs a "source"'],
  ["", "crypt.yaml:1: a study must be"],
  [`${BASE}rule: [leaf = 1]`, 'crypt.yaml:3: "leaf = 1" has the operator "="'],
  [`${BASE}rule: [marked == 1]`, "a game cannot know"],
  [`${BASE}rule: [goals, GOALS]`, '"goals" twice'],
  [`${BASE}enforce: never`, "enforce must be true or false"],
  ["source: { generator: bsp }\ngoals: [{ want: marked == 1, enforce: true }]", "crypt.yaml:2: a game cannot know"],
  [`${BASE}rule: [area >= 81..16]`, "runs backwards"],
  [`${BASE}rule:\n  - depthShare >= 0,6`, '"0,6" is not a number'],
  [`${BASE}maps: { train: 0 }`, "train must be a whole number from 1"],
  [`${BASE}buckets: [30, 20]`, "rising order"],
  [`${BASE}budget: 8`, "with a unit"],
  [`${BASE}baseline: clasic`, "neither a preset file nor a built-in preset"],
  [`${BASE}terms: { marked: reward }`, "a game cannot know"],
  [`${BASE}Seed: 1\nseed: 2`, 'crypt.yaml:4: "seed" is given twice'],
  [`${BASE}maps: {`, "crypt.yaml:3: broken YAML"],
  ["goals: [leaf == 1]\nsource:\n  files: *.json", "crypt.yaml:3: put text that starts"],
  ["goals: [{ want: leaf == 1, cost: 2 }]\nsource: { generator: bsp }", "a cost is a number above 0 and up to 1"],
  ["goals: [leaf == 1]\nsource: { generator: bsp, settings: { lops: 0.1 } }", 'Did you mean "loops"'],
  ["goals: [leaf == 1]\nsource: { generator: bsp, settings: { minRoomSide: 1..6 } }", "from 3 to 20"],
  ["goals: [leaf == 1]\nsource: { generator: bsp, rooms: 10..20000 }", "limit of 10,000"],
  ["goals: [leaf == 1]\nsource: { files: a.json, rooms: 10..20 }", "does not apply"],
  ["goals: [leaf == 1]\nsource: { command: python3 gen.py }", "write it as a list"],
  ["goals: [leaf == 1]\nsource: { command: [gen], settings: { a: { b: 1..2 } } }", "only directly under"],
  ["goals: [leaf == 1]\nsource: { command: [gen], settings: &s { a: *s } }", "crypt.yaml:2: this refers to itself"],
  [`${BASE}special: ${"[".repeat(300)}${"]".repeat(300)}`, "crypt.yaml:3: this is nested too deep"],
  [`${BASE}special: ${"[".repeat(10_000)}${"]".repeat(10_000)}`, /^crypt.yaml:3: /],
])("study %# is refused", (text, message) => {
  expect(() => read(text)).toThrow(message);
});

test("times are read and written with units", () => {
  expect(["30s", "1h30m", "1.5 H", "10min", "500ms"].map(parseDuration)).toEqual([30, 5400, 5400, 600, 0.5]);
  expect([4.44, 59.7, 125, 7200, 5400].map(formatDuration)).toEqual(["4.4s", "1m", "2m5s", "2h", "1h30m"]);
});

test("what was pasted along with a study is named", () => {
  const study = "source: { generator: bsp }\ngoals: [leaf == 1]\n";
  expect(() => parseStudy(`${study}seed:\u00a03\n`, ".")).toThrow(/:3: .*no-break space/);
  expect(() => parseStudy(`\`\`\`yaml\n${study}\`\`\`\n`, ".")).toThrow(/:1: .*remove the lines/);
});
