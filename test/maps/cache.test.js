import { rmSync } from "node:fs";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { seedOf } from "../../src/base/map-id.ts";
import { RunMaps } from "../../src/maps/run-maps.ts";
import { withMaps } from "../../src/maps/study-maps.ts";
import { isAnswer } from "../../src/programs/map-answers.ts";
import { MapSample, SAMPLE_SIZE } from "../../src/programs/map-sample.ts";
import { requestsIn } from "../../src/sources/requests.ts";
import { AnswerCache } from "../../src/store/answer-cache.ts";
import { readStudy } from "../../src/study/read-study.ts";
import { functionRunner, IN_PROCESS } from "../support/function-runner.js";
import { COMMAND, moduleText, programText, TINY } from "../support/generators.js";
import { allSplits, freshMaps } from "../support/run-maps.js";
import trees from "../support/trees.js";
import { GOALS, workshop } from "../support/workshop.js";

const TUNE = ["tune", "s.json", "--workers", "1"];
const HISTORY = "studies/history.db";
const CACHE = `${HISTORY}-maps`;

function inCache(shop, sql) {
  const db = new Database(shop.path(CACHE));
  try {
    return sql.startsWith("SELECT") ? db.prepare(sql).pluck().get() : db.exec(sql);
  } finally {
    db.close();
  }
}

test("a change to one map in 50 shows in the sample 19 times in 20, whatever the order of the maps", () => {
  expect(1 - 0.98 ** SAMPLE_SIZE).toBeGreaterThan(0.95);
  const sampleOf = (requests) => {
    const sample = new MapSample();
    for (const loops of [0, 1]) sample.add({ loops }, requests, () => "");
    return sample.maps;
  };
  const streams = Array.from({ length: 200 }, (_, studySeed) =>
    requestsIn({ studySeed, source: "a", bucket: 0, split: "train", rooms: { low: 10, high: 60 } }, 0, 1000),
  );
  const samples = streams.map(sampleOf);
  // Each of 50 changes touches the seeds that leave one remainder.
  const caught = samples.map((sample) => new Set(sample.map(({ request }) => seedOf(request) % 50)).size / 50);
  expect(caught.reduce((a, b) => a + b) / samples.length).toBeGreaterThan(0.95);
  expect(samples[0].filter(({ settings }) => settings.loops).length).toBeGreaterThan(50);
  expect(sampleOf(streams[0].toReversed())).toEqual(samples[0]);
});

const STUDY = { source: { ...IN_PROCESS, rooms: "10..24" }, goals: GOALS, buckets: [], maps: TINY };
const ALL_MAPS = TINY.train + TINY.validation + TINY.test;
/** A generator is tried on two seeds of two sizes, twice. For this study those are 14 and 24 rooms. */
const TRIED = 8;

/** One session on a folder's study and cache, with the generator in this process. */
async function session(shop, generate, use) {
  const runner = functionRunner({ generate });
  const notices = [];
  const cache = new AnswerCache(shop.path(HISTORY));
  const options = { workers: 1, runner, cache, onNotice: (text) => notices.push(text) };
  return withMaps(readStudy(shop.path("s.json")), options, async (maps) => {
    const result = await use(maps);
    return { result, inputs: maps.inputs, asked: runner.asked.length, notices };
  });
}

const editedWhere = (isEdited) => (request) => trees({ ...request, seed: request.seed + isEdited(request) });
const CHANGED = [expect.stringMatching(/The generator "gen" has changed: seed \d+/)];

test("an edit that changes some sizes starts a new run, which equals a first one", async () => {
  // Nothing names the file "edit".
  const files = {
    "gen.mjs": moduleText('return make(seed + (fs.existsSync("edit") && rooms < 14 ? 1 : 0), rooms);'),
    "s.json": {
      ...STUDY,
      source: { module: "gen.mjs", rooms: "10..24" },
      maps: { train: 40, validation: 20, test: 40 },
    },
  };
  const shop = workshop(files);
  await shop.text(...TUNE);
  expect((await shop.run(...TUNE)).stderr).toContain("Nothing has changed");
  shop.write("edit", "");
  const { stdout, stderr } = await shop.run(...TUNE, "--json");
  expect([stderr]).toEqual(CHANGED);
  const { buckets } = await workshop({ ...files, edit: "" }).json(...TUNE);
  expect(JSON.parse(stdout)).toMatchObject({ run: "s@2", buckets });
  expect((await shop.run(...TUNE)).stderr).toContain("Nothing has changed since s@2");
  await shop.text("report", "s@1");
  expect(shop.read("report.html")).not.toContain("dungeon-tuner-map");

  rmSync(shop.path(CACHE));
  rmSync(shop.path("edit"));
  const withoutCache = await shop.run(...TUNE, "--json");
  expect([withoutCache.stderr]).toEqual(CHANGED);
  expect(JSON.parse(withoutCache.stdout).run).toBe("s@3");
});

/** The training maps under today's settings, and again with `luck`. */
async function todayAndRemade(maps) {
  await maps.prepare();
  const round = new RunMaps(maps);
  const [[today]] = await round.split("train");
  return [today, await round.remake(0, today, { split: "train", bucket: 0, settings: { gen: { luck: 1 } } }, {})];
}

test.each([
  ["some searched settings", ({ settings }) => settings.luck === 1, []],
  ["some sizes, with the cache deleted", ({ rooms }) => rooms < 14, [CACHE]],
])("an edit that changes %s ends the earlier run, and gives what a first one would", async (_, isEdited, deleted) => {
  const shop = workshop({ "s.json": STUDY });
  const after = (earlier) => async (maps) => {
    await maps.prepare();
    return { continues: await maps.stillGive(earlier.inputs), tables: await todayAndRemade(maps) };
  };
  const before = await session(shop, trees, todayAndRemade);
  expect(await session(shop, trees, after(before))).toMatchObject({ result: { continues: true }, notices: [] });
  for (const name of deleted) rmSync(shop.path(name));
  const edited = await session(shop, editedWhere(isEdited), after(before));
  const first = await session(workshop({ "s.json": STUDY }), editedWhere(isEdited), todayAndRemade);
  expect([edited.result, edited.notices]).toEqual([{ continues: false, tables: first.result }, CHANGED]);
  const again = await session(shop, editedWhere(isEdited), after(edited));
  expect(again).toMatchObject({ result: { continues: true }, notices: [] });
  const { request } = before.inputs[0].spots[0];
  const recalled = await session(shop, trees, (maps) => maps.sources[0].recall(before.inputs[0], [request], []));
  expect(recalled.result).toEqual([{ gone: expect.stringContaining("no longer in") }]);
});

test("no map is made twice, whatever the goals, until the generator's files change", async () => {
  const shop = workshop({ gen: "", "s.json": STUDY });
  const asked = async () => (await session(shop, trees, allSplits)).asked;
  expect(await asked()).toBe(ALL_MAPS + TRIED);
  shop.write("s.json", { ...STUDY, goals: ["area >= 30"] });
  expect(await asked()).toBe(SAMPLE_SIZE + TRIED);
  shop.write("gen", "edited");
  expect(await asked()).toBe(ALL_MAPS + TRIED);
});

test("a damaged map is left out of a report, and made again", async () => {
  const shop = workshop({ "s.json": STUDY });
  const before = await session(shop, trees, allSplits);
  inCache(
    shop,
    "UPDATE map SET answer = iif(rowid % 2, x'00ff', unhex(substr(hex(answer), 1, 200) || '00' || substr(hex(answer), 203)))",
  );
  const [input] = before.inputs;
  const requests = input.spots.map(({ request }) => request);
  const recalled = await session(shop, trees, (maps) => maps.sources[0].recall(input, requests, []));
  expect(recalled.result.filter(({ batch }) => !batch).length).toBeGreaterThan(0.9 * SAMPLE_SIZE);
  expect(await session(shop, trees, allSplits)).toMatchObject({ result: before.result, notices: [] });
});

test.each([
  ['{"start": 0, "ROOMS" : [{"id": 0}]}', true],
  ['{"log": {"rooms": [1]}, "tags": ["}", "\\"{"], "rects": []}', true],
  ['{"rooms": [NaN', true],
  ["null", true],
  ['{"event": "retry", "dropped": {"rooms": [3, 4]}}', false],
  ['{"tries": [{"rooms": []}], "rooms": 4}', false],
  ['{"message": "\\"rooms\\": []"}', false],
  ['{INFO} {"rooms": [1]}', false],
])("%s is an answer: %s", (line, expected) => {
  expect(isAnswer(line)).toBe(expected);
});

const logging = (condition, line) =>
  programText(
    `if (${condition}) console.log(JSON.stringify(${line})); await new Promise((go) => setTimeout(go, 2)); return make(seed, rooms);`,
  );

test("nothing is cached from a program that logs null", async () => {
  const study = { source: { command: COMMAND }, goals: GOALS, maps: TINY };
  const shop = workshop({ "gen.mjs": logging("rooms === 12", "null"), "s.json": study });
  for (const command of [TUNE, ["check", "s.json", "--workers", "1"]])
    expect(await shop.run(...command)).toMatchObject({
      code: 1,
      stdout: "",
      stderr: expect.stringContaining("exactly once"),
    });
  expect(inCache(shop, "SELECT count(*) FROM map")).toBe(0);
  expect(await shop.json("sql", "SELECT * FROM trials")).toEqual([]);
});

test("nothing is cached from a program that logs a map, for any of the sources that share it", async () => {
  const source = ["30..40", "10..13"].map((rooms) => ({ command: COMMAND, rooms }));
  const gen = logging("rooms === 12", "make(seed + 1, rooms)");
  const shop = workshop({ "gen.mjs": gen, "s.json": { source, goals: GOALS } });
  const cache = new AnswerCache(shop.path(HISTORY));
  await withMaps(readStudy(shop.path("s.json")), { workers: 1, cache }, async (maps) => {
    await freshMaps(maps, 5, 0);
    expect(inCache(shop, "SELECT count(*) FROM map")).toBe(5);
    await expect(freshMaps(maps, 20, 1)).rejects.toThrow("exactly once");
  });
  expect(inCache(shop, "SELECT count(*) FROM map")).toBe(0);
});
