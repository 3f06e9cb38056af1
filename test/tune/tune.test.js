import { readFileSync } from "node:fs";
import Database from "better-sqlite3";
import { describe, expect, test } from "vitest";
import { Dice } from "../../src/base/dice.ts";
import { pick, presets, readPreset, roomFacts } from "../../src/index.ts";
import { Rounds } from "../../src/tune/rounds.ts";
import { inMemoryStudy, withMapsInMemory } from "../support/in-memory.js";
import { generated, graph } from "../support/layouts.js";
import { MemoryRecorder } from "../support/memory-recorder.js";
import { GOALS, jsonLines, resultOf, SMALL_STUDY, workshop } from "../support/workshop.js";

const corpus = (count, rooms = (seed) => 10 + (seed % 50)) =>
  Array.from({ length: count }, (_, seed) => generated("branching", seed, rooms(seed)));
const onFiles = (maps, goals = GOALS, more = {}) =>
  resultOf({ source: { files: workshop({ "m.jsonl": jsonLines(maps) }).path("m.jsonl") }, goals, ...more });

test("init, tune, list, show and export work together", async () => {
  const shop = workshop();
  await shop.text("init");
  expect(await shop.refusal("init")).toMatch(/exists already/);
  shop.write("study.yaml", shop.read("study.yaml").replace("# precision: 2", "precision: 6"));
  const { stdout, stderr } = await shop.run("tune");
  expect(stderr).toMatch(/study@1: making training maps/);
  expect(stdout).toMatch(/^study@1: better than the built-in picker[\s\S]*export study@1/);
  const details = await shop.text("show", "study", "--details");
  for (const words of [
    "small (under 30 rooms): better",
    "95% confidence interval",
    "Tuned weights alone",
    "Goals enforced",
    "After regenerating",
    "Why maps are bad",
    "dropping it saves",
  ]) {
    expect(details).toContain(words);
  }
  expect(await shop.text("show", "study")).toBe(stdout);
  expect(await shop.json("list")).toMatchObject([{ run: "study@1", status: "finished" }]);
  const result = await shop.json("show", "study@1");
  expect(await shop.json("tune")).toEqual(result);
  const preset = readPreset(JSON.parse(await shop.text("export", "study")));
  expect(preset.buckets.map(({ weights }) => weights)).toEqual(result.buckets.map(({ weights }) => weights));
  expect(preset.provenance).toMatchObject({ run: "study@1", test: [{ maps: 270 }, { maps: 270 }] });
});

test("results are the same with 1, 2 and 3 workers", async () => {
  const files = workshop({ "m.jsonl": jsonLines(corpus(300)) }).path("m.jsonl");
  const source = [{ generator: "bsp", rooms: "10..40", settings: { minRoomSide: "4..6" } }, { files }];
  const study = { ...SMALL_STUDY, source, rule: ["area >= 16..64"], maps: { train: 150, validation: 100, test: 200 } };
  const one = await resultOf(study, "--workers", "1");
  const two = await resultOf(study, "--workers", "2");
  const three = await resultOf(study, "--workers", "3");
  expect(two).toEqual(one);
  expect(three).toEqual(one);
  const { sources, losses } = one.buckets[0].evidence;
  expect(sources.map(({ name }) => name)).toEqual(["bsp", "files"]);
  expect(losses.tuned.mean).toBeCloseTo((sources[0].test.tuned + sources[1].test.tuned) / 2, 12);
});

test("the figures are those of the exported preset under the plain picker, on maps that the search never saw", async () => {
  const { preset, buckets } = await resultOf({
    ...SMALL_STUDY,
    goals: ["area >= 42", "depthShare >= 0.7"],
    maps: { train: 1000, test: 4000, validation: 500 },
  });
  const maps = corpus(1500, (seed) => 10 + (seed % 20));
  const bad = (picker) =>
    maps.filter((map) => {
      const { finalRoom } = pick(map, picker);
      const { facts } = roomFacts(map).find(({ id }) => id === finalRoom);
      return facts.area < 42 || facts.depthShare < 0.7;
    }).length / maps.length;
  expect(buckets[0].verdict).toBe("better");
  expect(Math.abs(bad(preset) - buckets[0].test.tuned)).toBeLessThan(0.04);
  expect(Math.abs(bad(presets.classic) - buckets[0].test.baseline)).toBeLessThan(0.04);
});

describe("honesty", () => {
  const keptBaseline = { verdict: "no evidence", weights: presets.classic.buckets[0].weights };

  test("a goal that no weights can affect gives no evidence", async () => {
    const { buckets } = await resultOf({
      ...SMALL_STUDY,
      goals: ["unreachable >= 1"],
      maps: { train: 100, validation: 100, test: 200 },
    });
    expect(buckets).toMatchObject([keptBaseline, keptBaseline]);
  });

  test.each([
    [300, "cross-validated"],
    [4500, "split"],
  ])("a randomly marked room gives no evidence on %i maps", async (count, method) => {
    const dice = new Dice(count);
    const maps = corpus(count, (seed) => 10 + (seed % 15));
    for (const { rooms } of maps) {
      const room = rooms[dice.between(1, rooms.length - 1)];
      // Marking a shop would make it ordinary, and so give the mark away.
      if (!room.type) room.type = "final";
    }
    const { buckets, preset } = await onFiles(maps, ["marked == 1"]);
    expect([preset.goals, buckets[0].regeneration]).toEqual([[], undefined]);
    expect(buckets[0]).toMatchObject({ ...keptBaseline, method });
  });

  test("copies of the maps, however written, narrow no interval", async () => {
    const maps = corpus(80, () => 15);
    const moved = maps.map(({ start, rooms, corridors }) => ({
      Corridors: corridors.toReversed(),
      Rooms: rooms,
      Start: start,
    }));
    const [once, thrice] = [await onFiles(maps), await onFiles([...maps, ...moved, ...maps])];
    expect(thrice.buckets[0].test.maps).toBe(240);
    expect(thrice.buckets[0].test.gain.low).toBeCloseTo(once.buckets[0].test.gain.low, 9);
  });

  test("a tiny bucket keeps the baseline and says why", async () => {
    const { buckets } = await onFiles(corpus(70, (seed) => (seed < 12 ? 40 : 12)));
    expect(buckets[1]).toMatchObject({
      weights: keptBaseline.weights,
      test: { maps: 12 },
      notes: [expect.stringMatching(/Only 12 .* tuning needs 30/)],
    });
  });

  test("one bad map among many is counted and named, and the run goes on", async () => {
    const { buckets, unusable } = await onFiles(corpus(60, () => 12).with(6, { rooms: [{ id: 1 }] }));
    expect(unusable).toEqual({ count: 1, examples: [expect.stringMatching(/m\.jsonl:7: the map has no "start"/)] });
    expect(buckets[0].test.maps).toBe(60);
  });
});

describe("searching more than weights", () => {
  const maps = { train: 2000, validation: 1000, test: 3000 };

  test("ranges that cover the goals close nine tenths of the way to the weights-only floor", async () => {
    const rule = [
      "special == 0",
      "depthShare >= 0.5..0.9",
      "area >= 16..81",
      "turns >= 0..4",
      "specialDistance >= 0..3",
    ];
    const { buckets, preset } = await resultOf({ ...SMALL_STUDY, maps, rule, enforce: false });
    for (const { test: figures, evidence } of buckets) {
      expect(figures.baseline - figures.tuned).toBeGreaterThan(
        0.9 * (figures.baseline - evidence.losses.weightsFloor.mean),
      );
      expect(evidence.gainFrom.weights + evidence.gainFrom.rule).toBeCloseTo(figures.gain.mean, 9);
      expect(evidence.gainFrom.rule).toBeGreaterThan(0);
    }
    expect(preset.buckets[1].rule).toContain("area >= 42");
  });

  test("progress shows the best loss so far", async () => {
    const seen = [];
    const source = { generator: "branching", settings: { minRoomSide: "4..6" } };
    const { buckets } = await withMapsInMemory(inMemoryStudy({ ...SMALL_STUDY, source }), {}, async (studyMaps) => {
      const recorder = new MemoryRecorder();
      const rounds = new Rounds(studyMaps, recorder, () => 0);
      const look = () => seen.push(...rounds.progress.best);
      recorder.onTrials = look;
      await studyMaps.prepare();
      const { result } = await rounds.run();
      look();
      return result;
    });
    const small = seen.filter(({ bucket }) => bucket === "small").map(({ loss }) => loss);
    expect(small).toEqual(small.toSorted((a, b) => b - a));
    expect(small.at(-1)).toBeGreaterThanOrEqual(buckets[0].insight.trainLoss);
    expect(small.at(-1)).toBeLessThan(buckets[0].test.baseline);
  });

  test("settings are searched against the stated baseline, carried by the preset, and kept by a study that builds on it", async () => {
    const source = { generator: "branching", settings: { minRoomSide: "3..6" }, baseline: { minRoomSide: 3 } };
    const study = { ...SMALL_STUDY, maps: { train: 100, validation: 100, test: 200 } };
    const [{ buckets, preset }, fixed] = [
      await resultOf({ ...study, source, drift: "any" }),
      await resultOf({ ...study, source: { generator: "branching", settings: { minRoomSide: 3 } } }),
    ];
    expect(preset.buckets.map(({ settings }) => settings)).toEqual([
      { branching: { minRoomSide: 6 } },
      { branching: { minRoomSide: 6 } },
    ]);
    expect(buckets[0].test.baseline).toBe(fixed.buckets[0].test.baseline);
    expect(buckets[0].evidence.gainFrom.settings).toBeGreaterThan(0.1);
    const next = await resultOf({ ...study, baseline: workshop({ "p.json": preset }).path("p.json") });
    expect(next.buckets.map(({ test: figures }) => figures.baseline)).toEqual(
      buckets.map(({ test: figures }) => figures.tuned),
    );
    expect(next.preset.buckets[0].settings).toEqual(preset.buckets[0].settings);
  });

  test("a room's value can be a goal and a penalised term", async () => {
    const graphs = Array.from({ length: 500 }, (_, seed) => graph(seed));
    const { preset, buckets } = await onFiles(graphs, ["values.danger <= 0"], {
      terms: { "values.Danger": "penalize" },
      buckets: [],
      enforce: false,
    });
    expect(preset.terms).toEqual({ "values.danger": "penalise" });
    expect(buckets).toMatchObject([{ name: "all", verdict: "better" }]);
    expect(buckets[0].test.tuned).toBeCloseTo(buckets[0].test.floor, 2);
  });
});

describe("bad input leaves history untouched", () => {
  const one = (map) => ({ "s.json": { source: { files: "m.json" }, goals: GOALS }, "m.json": map });
  const square = { x: 0, y: 0, width: 3, height: 3 };

  test.each([
    [{ "s.json": { ...SMALL_STUDY, gaols: [] } }, /^s\.json:\d+: unknown key "gaols"/],
    [{ "s.json": { ...SMALL_STUDY, goals: ["values.dangr >= 1"] } }, /^s\.json:\d+: no room .* "values.dangr"/],
    [
      { "s.json": { source: { files: "maps/*.jsonl" }, goals: GOALS } },
      /^s\.json:3: "maps\/\*\.jsonl" matches no file/,
    ],
    [one('{\n"start": a }'), /^m\.json:2: broken JSON/],
    [one({ rooms: [{ id: 1 }] }), /^m\.json:1: the map has no "start"/],
    [one({ start: 1, rooms: [{ id: 1 }, { id: 1 }] }), /^m\.json:1: two rooms have the id 1/],
    [
      one({
        start: 1,
        rooms: [
          { id: 1, ...square },
          { id: 2, ...square },
        ],
      }),
      /^m\.json:1: rooms 1 and 2 overlap/,
    ],
    [one(graph(3)), /^m\.json:1: "area" cannot be measured/],
    [{}, /^s\.json: there is no such file/],
  ])("case %#", async (files, message) => {
    const shop = workshop(files);
    expect((await shop.refusal("tune", "s.json")).replace(/^reading.*\n/gm, "")).toMatch(message);
    expect(shop.has("studies")).toBe(false);
  });

  test.each([
    ["a file that is no database", undefined, /h\.db: cannot be read as a history database/],
    ["another program's database", "CREATE TABLE saves (x)", /h\.db: this database belongs to another program/],
    [
      "a newer schema",
      "PRAGMA application_id = 0x4454756e; PRAGMA user_version = 99",
      /h\.db: schema version 99 is newer/,
    ],
  ])("%s", async (_, sql, message) => {
    const shop = workshop({ "s.json": SMALL_STUDY, "h.db": sql ? "" : "My notes on boss rooms.\n".repeat(40) });
    if (sql) new Database(shop.path("h.db")).exec(sql).close();
    const before = readFileSync(shop.path("h.db"));
    expect(await shop.refusal("tune", "s.json", "--db", "h.db")).toMatch(message);
    expect(await shop.refusal("list", "--db", "h.db")).toMatch(message);
    expect(readFileSync(shop.path("h.db"))).toEqual(before);
  });
});

test("an edited study or changed input starts a new run, and the old ones stay", async () => {
  const study = { source: { files: "m.jsonl" }, goals: GOALS };
  const shop = workshop({ "s.json": study, "m.jsonl": jsonLines(corpus(40, () => 12)) });
  const first = await shop.json("tune", "s.json");
  shop.write("s.json", { ...study, seed: 2 });
  expect((await shop.json("tune", "s.json")).run).toBe("s@2");
  shop.write("s.json", study);
  expect(await shop.json("tune", "s.json")).toMatchObject({ run: "s@3", buckets: first.buckets });
  shop.write("m.jsonl", jsonLines(corpus(41, () => 12)));
  expect((await shop.json("tune", "s.json")).run).toBe("s@4");
  expect(await shop.json("show", "s@1")).toEqual(first);
  expect((await shop.json("show", "s")).run).toBe("s@4");
});
