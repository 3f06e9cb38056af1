import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { moduleText, TINY } from "../support/generators.js";
import { graph } from "../support/layouts.js";
import { caseText } from "../support/level-cases.js";
import { GOALS, jsonLines, ROOT, workshop } from "../support/workshop.js";

const presetWith = (bucket, more) => ({
  version: 1,
  buckets: [{ name: "all", minRooms: 0, rule: [], weights: { leaf: 1 }, ...bucket }],
  ...more,
});

describe("a misspelt value", () => {
  const source = { module: "gen.mjs" };
  const shop = workshop({
    "gen.mjs": moduleText("const map = make(seed, rooms); map.rooms[1].values = { danger: 1 }; return map;"),
    "m.jsonl": jsonLines([3, 4, 5].map(graph)),
    "bad.json": { source, goals: ["values.dangr <= 2"], maps: TINY },
    "good.json": { source, goals: ["values.danger <= 2"], maps: TINY },
    "rule.json": presetWith({ rule: ["values.dangr <= 2"] }),
    "term.json": presetWith({ weights: { "values.dangr": 1 } }, { terms: { "values.dangr": "reward" } }),
  });

  test.each([
    "tune bad.json",
    "check bad.json --max-bad 0.05 --maps 9",
    "compare classic farthest --study bad.json --maps 9",
    "compare classic term.json --study good.json --maps 9",
    "check good.json --preset rule.json --maps 9",
    "check m.jsonl --preset term.json",
    "pick m.jsonl --preset rule.json",
    "draw m.jsonl --preset term.json",
    "draw good.json --preset rule.json",
  ])("is refused by %s", async (line) => {
    expect(await shop.refusal(...line.split(" "))).toMatch(/"values.dangr" names. Did you mean "values.danger"\?/);
  });

  test("but one map may simply be without a value", async () => {
    shop.write("one.json", { start: 0, rooms: [{ id: 0 }, { id: 1 }], corridors: [{ from: 0, to: 1 }] });
    expect((await shop.json("pick", "one.json", "--preset", "term.json")).finalRoom).toBe(1);
  });
});

test("a generator is probed with the baseline preset's settings, bucket by bucket", async () => {
  const buckets = [0, 30].map((minRooms) => ({
    ...presetWith({ name: `from ${minRooms}`, minRooms, settings: { gen: { from: minRooms } } }).buckets[0],
  }));
  const shop = workshop({
    "gen.mjs": moduleText(
      'if (settings.from !== (rooms < 30 ? 0 : 30)) throw new Error("wrong settings"); return make(seed, rooms);',
    ),
    "p.json": { version: 1, buckets },
    "s.json": { source: { module: "gen.mjs" }, baseline: "p.json", goals: GOALS, maps: TINY },
  });
  expect((await shop.json("tune", "s.json")).unusable.count).toBe(0);
  await shop.text("generate", "s.json");
  shop.write("one.json", { source: { module: "gen.mjs" }, goals: GOALS, buckets: [] });
  await shop.text("generate", "one.json", "--preset", "p.json", "--maps", "40");
});

test.each([
  ["a closet", {}],
  ["its source's minRoomSide", { minRoomSide: 3 }],
])("a file with %s gives the same level once it has been through generate", async (_, keys) => {
  const study = (file, more) => ({
    source: { files: [file], ...more },
    goals: ["area >= 6", "depth >= 2"],
    roles: { key: { goals: ["detour.final >= 2"] } },
  });
  const shop = workshop({
    "map.txt": caseText("key-in-nook.txt"),
    "before.json": study("map.txt", keys),
    "after.json": study("map.jsonl"),
  });
  shop.write("map.jsonl", await shop.text("generate", "before.json"));
  const drawn = async (file, studyFile) =>
    (await shop.text("draw", file, "--study", studyFile, "--format", "svg")).split(file);
  expect(await drawn("map.jsonl", "after.json")).toEqual(await drawn("map.txt", "before.json"));
});

test("generate keeps a start that is a cell", async () => {
  const start = { x: 2, y: 1 };
  const shop = workshop({
    "map.json": { tiles: ["#####", "#...#", "#...#", "#...#", "#####"], start },
    "s.json": { source: { files: ["map.json"] }, goals: GOALS },
  });
  expect(JSON.parse(await shop.text("generate", "s.json")).start).toEqual(start);
});

test("check explains a condition by the rooms that reach it", async () => {
  const [{ skipped, findings }] = (
    await workshop().json("check", join(ROOT, "test/fixtures/cases/treasure-behind-boss.json"))
  ).buckets;
  expect(skipped[1]).toMatchObject({ condition: "depthShare >= 0.6", typical: 0.2 });
  expect(findings.find(({ kind }) => kind === "threshold").what).toMatch(
    /left after "special == 0".*best of those has 0.2\./,
  );
});

test("a caption gives the rooms that the map has, not those asked for", async () => {
  const study = { source: { module: "gen.mjs", rooms: "50..60" }, goals: ["area >= 70"], maps: TINY };
  const shop = workshop({ "gen.mjs": moduleText("return make(seed, 4);"), "s.json": study });
  expect(await shop.text("draw", "s.json", "--rooms", "53")).toMatch(/^gen, seed 1, 4 rooms, picked by/);
  await shop.text("tune", "s.json");
  await shop.text("report", "s");
  expect(new Set(shop.read("report.html").match(/(?<=seed \d+, )\d+ rooms/g))).toEqual(new Set(["4 rooms"]));
});
