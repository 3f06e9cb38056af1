import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { generateLevel, pick, presets, settingsFor } from "../../src/level/index.ts";
import rot from "../../studies/rot.mjs";
import toy from "../fixtures/studies/toy.mjs";
import { generated } from "../support/layouts.js";
import { jsonLines, workshop } from "../support/workshop.js";

const many = (length, make) => Array.from({ length }, (_, at) => make(at));
const share = (items, holds) => expect.closeTo(items.filter(holds).length / items.length, 9);
const ON_FILES = { source: { files: "m.jsonl" }, buckets: [] };

test("every figure counts the levels that are broken, and tune and check say how", async () => {
  const maps = many(300, (at) => rot({ seed: 7919 * (at + 1), rooms: 20, settings: { algorithm: "rogue" } }));
  const shop = workshop({ "m.jsonl": jsonLines(maps), "s.json": { ...ON_FILES, goals: ["depth >= 1"] } });
  const { preset, buckets } = await shop.json("tune", "s.json");
  const [before, after] = [presets.classic, preset].map((picker) => maps.map((map) => pick(map, picker).missed));
  const unreachable = share(after, (missed) => missed.includes("unreachable"));
  expect(buckets[0].test).toMatchObject({
    baseline: share(before, ({ length }) => length > 0),
    tuned: share(after, ({ length }) => length > 0),
  });
  expect(buckets[0].evidence.broken.tuned).toContainEqual({ what: "unreachable", rate: unreachable });
  expect(buckets[0].regeneration.mean).toBeGreaterThan(1.03);
  expect((await shop.json("check", "s.json")).buckets[0].broken).toMatchObject([
    { what: "unreachable", rate: { mean: unreachable } },
  ]);
  for (const text of [await shop.text("show", "s", "--details"), await shop.text("check", "s.json", "--details")]) {
    expect(text).toMatch(/unreachable: a room or an exit is cut off +\d+\.\d%/);
    expect(text).not.toContain("allow:");
  }
});

test("what is nearly always broken comes with the line that allows it, and that line works", async () => {
  const withIsland = (map) => ({ ...map, rooms: [...map.rooms, { id: "island", x: 500, y: 0, width: 3, height: 3 }] });
  const maps = many(60, (seed) => withIsland(generated("branching", seed, 12)));
  const study = { ...ON_FILES, goals: ["depth >= 1"] };
  const shop = workshop({
    "m.jsonl": jsonLines(maps),
    "s.json": study,
    "dig.json": { ...study, allow: "Unreachable" },
  });
  for (const command of ["tune", "check"])
    expect(await shop.text(command, "s.json")).toMatch(/^ +allow: \[unreachable\]$/m);
  const { preset, buckets } = await shop.json("tune", "dig.json");
  expect([preset.allow, buckets[0].test.baseline, pick(maps[0], preset).missed]).toEqual([["unreachable"], 0, []]);
});

test("with start: any the figures are those of play, today's are from the maps' own, and a study without it is told", async () => {
  const maps = many(400, (seed) => generated("branching", seed, 10 + (seed % 15)));
  const study = { ...ON_FILES, goals: ["depth >= 7", "area >= 49"], rule: ["special == 0", "area >= 16..64"] };
  const shop = workshop({
    "m.jsonl": jsonLines(maps),
    "none.jsonl": jsonLines(maps.map((map) => ({ ...map, start: undefined }))),
    "own.json": { ...study, rule: ["special == 0"] },
    "any.json": { ...study, start: "any" },
    "none.json": { ...study, start: "any", source: { files: "none.jsonl" } },
    "late.json": { ...study, start: "any", rule: [...study.rule, "goals"] },
  });
  const results = [];
  for (const name of ["own", "any", "none"]) results.push(await shop.json("tune", `${name}.json`));
  const [stated, any, none] = results.map(({ buckets }) => buckets[0]);
  const bad = share(maps, (map) => pick(map, results[1].preset).missed.length > 0);
  expect([any.test.tuned, none.test.tuned, stated.evidence.withAnyStart]).toEqual([bad, bad, bad]);
  expect([any.test.baseline, any.evidence.withAnyStart]).toEqual([stated.test.baseline, undefined]);
  expect(any.test.tuned).toBeLessThan(stated.test.tuned - 0.2);
  for (const command of ["tune", "check"])
    expect(await shop.text(command, "own.json")).toMatch(/to about \d+%[^#]*^ +start: any$/m);
  expect((await shop.json("check", "none.json")).buckets[0].bad.mean).toBeCloseTo(any.test.tuned, 9);
  await shop.text("report", "none");
  expect(shop.read("report.html")).toContain("START");
  expect(await shop.refusal("tune", "late.json")).toMatch(/put "goals" before the conditions with a range/);
});

test("a preset has the settings that its study fixes, at every drift, so play is as good as was reported", async () => {
  const read = (name) => readFileSync(new URL(`../fixtures/studies/${name}`, import.meta.url));
  const shop = workshop({ "s.yaml": read("fixed-setting.yaml"), "toy.mjs": read("toy.mjs") });
  const { preset, buckets } = await shop.json("tune", "s.yaml");
  const made = many(300, (seed) => generateLevel(toy, preset, { seed }));
  expect(made.flatMap(({ level }) => level.missed)).toEqual([]);
  expect(made.reduce((sum, { attempts }) => sum + attempts, 0) / 300).toBeCloseTo(buckets[0].regeneration.mean, 0);
  for (const drift of ["0", "any"])
    expect(settingsFor(12, "toy", await shop.json("export", "s", "--drift", drift))).toEqual({
      max: 14,
      min: expect.any(Number),
    });
});
