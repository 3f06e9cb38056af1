import { expect, test } from "vitest";
import { pick, presets, readPreset } from "../../src/level/index.ts";
import { generated, graph } from "../support/layouts.js";
import { jsonLines, workshop } from "../support/workshop.js";

const STUDY = `source: { generator: branching, rooms: 8..14 }
roles: { key: { opens: final } }
maps: { train: 100, validation: 50, test: 100 }
things:
  goblin: { count: 6, where: [steps >= 10, seen == 0], prefer: { progress: 1 }, apart: 3 }
  guard: { count: 2, in: key }
  barrel: { count: 0.5, per: room, solid: yes }
  ogre: { where: [leaf == 1, clearance >= 9] }
`;

test("draw shows each thing on its cell, with a legend, as the exported preset places it", async () => {
  const shop = workshop({ "s.yaml": STUDY, "m.json": generated("branching", 3, 12) });
  await shop.text("tune", "s.yaml");
  const preset = readPreset(await shop.json("export", "s"));
  const level = pick(generated("branching", 3, 12), preset, { seed: 3 });
  expect((await shop.json("pick", "m.json", "--preset", "s", "--seed", "3")).things).toEqual(level.things);
  expect(await shop.text("pick", "m.json", "--preset", "s")).toMatch(/^guard: \(-?\d+, -?\d+\) \(/m);

  const which = ["s.yaml", "--seed", "3", "--rooms", "12", "--preset", "s"];
  const { bounds } = await shop.json("draw", ...which);
  const text = await shop.text("draw", ...which);
  const rows = text.split("\n").slice(2);
  const letters = { goblin: "G", guard: "U", barrel: "B", ogre: "E" };
  expect(level.things.map(({ x, y }) => [...rows[y - bounds.y]][x - bounds.x])).toEqual(
    level.things.map(({ kind }) => letters[kind]),
  );
  expect(text).toMatch(/^Things\n {2}G goblin: 6\n {2}U guard: 2\n {2}B barrel \(solid\): \d/m);
  const ofFile = await shop.text("draw", "m.json", "--seed", "3", "--preset", "s");
  expect(ofFile.split("\n").slice(1)).toEqual(text.split("\n").slice(1));
  const svg = await shop.text("draw", ...which, "--format", "svg");
  expect(svg.match(/>G<\/text>/g)).toHaveLength(6 + 1);
  expect(svg).toContain("goblin: 6");
  // A picture with things is still known for our own, and so replaced.
  for (const _ of [1, 2]) await shop.text("draw", ...which, "--out", "level.txt");
});

test("draw counts the things of each room on a graph, and a study's baseline does not hide them", async () => {
  const study = { source: { files: "m.jsonl" }, baseline: "old.json", things: { bat: 7 } };
  const old = { ...presets.farthest, things: { rat: 2 } };
  const shop = workshop({ "s.json": study, "old.json": old, "m.jsonl": jsonLines([graph(4)]) });
  const [, counts] = /bat: 7 \((.*)\)/.exec(await shop.text("draw", "s.json"));
  expect(counts.split(", ").reduce((sum, text) => sum + Number.parseInt(text, 10), 0)).toBe(7);
  expect(await shop.text("draw", "s.json", "--format", "svg")).toMatch(/<title>bat: \d<\/title>/);
});

test("check says how many of each kind are placed, how often it is crowded and why, and draws such a level", async () => {
  const shop = workshop({ "s.yaml": STUDY });
  const text = await shop.text("check", "s.yaml");
  expect(text).toMatch(/^ {2}goblin +6 +0\.0%$/m);
  expect(text).toMatch(/^ {2}ogre +0\.\d+ +\d\d\.\d% +too few cells meet clearance >= 9$/m);
  const ogre = (await shop.json("check", "s.yaml")).buckets[0].things.at(-1);
  expect(ogre).toMatchObject({ kind: "ogre", cause: "clearance >= 9" });
  expect(ogre.placed + ogre.crowded).toBeCloseTo(1);
  expect(await shop.text(...ogre.draw.split(" ").slice(1))).toContain('crowded: only 0 of 1 of the kind "ogre" fit');
  expect(await workshop({ "s.yaml": STUDY.split("things:")[0] }).text("check", "s.yaml")).not.toContain("Things");
});

test("a range that nothing searches is pointed out, and gives its middle", async () => {
  const shop = workshop({ "s.yaml": `${STUDY}  potion: 2..6\n` });
  for (const command of ["check", "tune"])
    expect((await shop.text(command, "s.yaml")).replace(/\s+/g, " ")).toContain("so every level gets potion 4.");
  expect((await shop.json("export", "s")).things.potion.count).toBe(4);
});

test.each([
  ["where: [stepz >= 3]", 'unknown fact "stepz". Did you mean "steps"?'],
  ["in: kee", 'unknown role or place "kee". Did you mean "key"?'],
  ["count: -2", "a count is a number from 0 to the limit of 10,000 a level, not -2."],
  ["count: -2..4", "a count is a number from 0"],
  ["count: 2..20000", "limit of 10,000 a level, not 20000."],
  ["count: { range: 2..6, today: -1 }", "a count is a number from 0"],
  ["count: { today: 3 }", "write a searched count like 2..6"],
  ["count: 6..2", "runs backwards"],
  ["cuont: 2", 'unknown key "cuont". Did you mean "count"?'],
])("%s gets a short error with its line", async (line, message) => {
  const shop = workshop({ "s.yaml": `${STUDY}  imp:\n    apart: 2\n    ${line}\n` });
  const refusal = await shop.refusal("check", "s.yaml");
  expect(refusal).toMatch(/^s\.yaml:11: .*\n$/);
  expect(refusal).toContain(message);
});

test("a fact that the maps lack stops every command: a cell's on graphs, and a type that no room has", async () => {
  const studyWith = (where) => ({ source: { files: "m.jsonl" }, things: { bat: { where } } });
  const maps = jsonLines([1, 2, 4].map((seed) => graph(seed)));
  const shop = workshop({
    "cell.json": studyWith("seen == 0"),
    "type.json": studyWith("type.crypt == 1"),
    "m.jsonl": maps,
  });
  for (const command of ["check", "tune", "draw"])
    expect(await shop.refusal(command, "cell.json")).toMatch(/^m\.jsonl:1: .*"seen" is a fact of a cell/m);
  for (const command of ["check", "tune"])
    expect(await shop.refusal(command, "type.json")).toContain('has the type that "type.crypt" names');
});

test("the things that init suggests work once they are uncommented", async () => {
  const shop = workshop();
  await shop.text("init");
  shop.write("study.yaml", shop.read("study.yaml").replace(/^# (things:| {2}(goblin|potion|barrel):)/gm, "$1"));
  expect(await shop.text("draw", "study.yaml")).toMatch(/G goblin: 12\n {2}P potion: 3\n {2}B barrel/);
});
