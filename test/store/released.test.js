import { chmodSync, copyFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { parse } from "valibot";
import { describe, expect, test } from "vitest";
import { statisticText } from "../../src/aims/statistic.ts";
import { readExamples } from "../../src/examples/example.ts";
import { pick, readPreset } from "../../src/level/index.ts";
import { generateLevel } from "../../src/level/pick.ts";
import { readAnswer } from "../../src/programs/map-answers.ts";
import { lockStudy } from "../../src/store/lock.ts";
import { RECORD } from "../../src/store/stored-record.ts";
import { readStudy } from "../../src/study/read-study.ts";
import { DESCENT, DESCENT_FILES } from "../support/descent.js";
import { TINY } from "../support/generators.js";
import { generated } from "../support/layouts.js";
import { lacksProgram } from "../support/needs.js";
import { residentPool, startResident } from "../support/residents.js";
import { parseLines, ROOT, SMALL_STUDY, workshop } from "../support/workshop.js";

// What released versions stored must open whole in this one.

const saved = (name, version = 1) => join(ROOT, `test/fixtures/version-${version}`, name);
const preset = JSON.parse(readFileSync(saved("preset.json")));
const DB = ["--db", "old/h.db"];
const VIEWS = ["runs", "trials", "results"];
const IS_ROOT = process.getuid?.() === 0;

function oldHistory(sql = "") {
  const shop = workshop({ "a.json": { ...SMALL_STUDY, maps: TINY }, "old/h.db": "", "m.json": generated("bsp", 1, 9) });
  copyFileSync(saved("history.db"), shop.path("old/h.db"));
  const db = new Database(shop.path("old/h.db")).exec(sql);
  const views = VIEWS.map((view) => db.prepare(`SELECT * FROM ${view}`).all());
  const result = JSON.parse(db.prepare("SELECT result FROM conclusion").pluck().get());
  db.close();
  return { shop, views, result };
}

/** Every command that reads a run gives what version 1 stored. */
async function expectWhole({ views, result }, text) {
  const json = async (...args) => JSON.parse(await text(...args, ...DB, "--json"));
  for (const [at, view] of VIEWS.entries())
    expect(await json("sql", `SELECT * FROM ${view} WHERE run = 'crypt@1'`)).toMatchObject(views[at]);
  expect((await json("list"))[0]).toMatchObject({ run: "crypt@1", trials: views[1].length });
  const shown = await json("show", "crypt");
  expect(shown).toMatchObject({ status: "finished", ...result });
  expect(shown).toMatchObject({ notes: [], buckets: Array(2).fill({ weightsProven: true, dungeon: [] }) });
  expect(await text("show", "crypt", ...DB, "--details")).toMatch(/better[\s\S]*Settings +minRoomSide 6/);
  expect(await text("show", "crypt", ...DB)).toMatch(/the preset sets [^.]*minRoomSide from 4 to 6/);
  expect(await json("sql", "SELECT * FROM plays")).toEqual([]);
  const trials = await json("trials", "crypt", "--sort", "leaf");
  expect([trials.length, trials[0].weights.leaf]).toEqual([
    views[1].length,
    Math.max(...views[1].map(({ leaf }) => leaf)),
  ]);
  expect(await json("export", "crypt")).toEqual(preset);
  expect((await json("pick", "m.json", "--preset", "crypt")).finalRoom).toBe(
    pick(generated("bsp", 1, 9), preset).finalRoom,
  );
  expect((await json("compare", "classic", "crypt", "--maps", "300")).buckets[0].verdict).toBe("second is better");
  await text("report", "crypt", ...DB);
}

test("a format 1 preset opens whole, and picks what it did", () => {
  expect(readPreset(preset)).toEqual(preset);
  const picks = [1, 2, 3, 4, 5, 6].map((seed) => pick(generated("bsp", seed, 9 * seed), readPreset(preset)).finalRoom);
  expect(picks).toEqual(JSON.parse(readFileSync(saved("picks.json"))));
});

test("a schema 1 database is read without being changed, and upgraded when it takes a new run", async () => {
  const old = oldHistory(`UPDATE trial SET valueWeights = '{"values.a.b":0.125}' WHERE number = 2`);
  const { shop } = old;
  const before = readFileSync(shop.path("old/h.db"));
  await expectWhole(old, shop.text);
  expect(shop.read("report.html")).toContain("dungeon-tuner-map");
  expect(readFileSync(shop.path("old/h.db")).equals(before)).toBe(true);
  await shop.text("tune", "a.json", ...DB);
  await expectWhole(old, shop.text);
  await shop.text("delete", "crypt", "--yes", ...DB);
  expect((await shop.json("list", ...DB)).map(({ run }) => run)).toEqual(["a@1"]);
});

test.skipIf(IS_ROOT && lacksProgram("setpriv"))("it opens in a read-only folder too", async () => {
  const old = oldHistory();
  const { shop } = old;
  // Root may write anywhere, until it gives that up.
  const residents = residentPool(IS_ROOT ? ["setpriv", "--bounding-set", "-dac_override"] : []);
  chmodSync(shop.path("old/h.db"), 0o444);
  chmodSync(shop.path("old"), 0o555);
  try {
    await expectWhole(old, async (...args) => {
      const { code, stdout, stderr } = await startResident(args, shop.folder, residents).done;
      expect(code, stderr).toBe(0);
      return stdout;
    });
    expect(readdirSync(shop.path("old"))).toEqual(["h.db"]);
  } finally {
    for (const child of residents.idle) child.disconnect();
    chmodSync(shop.path("old"), 0o755);
  }
});

test("it is not upgraded under a run of the old release", async () => {
  const { shop } = oldHistory("UPDATE run SET state = 'running'");
  const unlock = lockStudy(shop.path("old/h.db"), "crypt");
  expect(await shop.run("tune", "a.json", ...DB)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("an older dungeon-tuner"),
  });
  unlock();
  await shop.text("tune", "a.json", ...DB);
});

test.each([
  [
    "UPDATE run SET record = json_remove(record, '$.study.goals')",
    /the study of "crypt@1" is damaged, at "study.goals"/,
  ],
  ["UPDATE conclusion SET result = json_set(result, '$.buckets[0].test', 7)", /the result of "crypt@1" is damaged/],
])("damage is named: %s", async (sql, message) => {
  expect(await oldHistory(sql).shop.refusal("show", "crypt", ...DB)).toMatch(message);
});

test("a format 3 preset opens whole, and its seeds give the levels that they did", () => {
  const [released, made] = ["preset.json", "levels.json"].map((name) => JSON.parse(readFileSync(saved(name, 3))));
  const generate = ({ seed, rooms, settings }) => generated("bsp", seed, rooms, settings);
  expect(readPreset(released)).toEqual(released);
  expect([1, 2].map((seed) => generateLevel(generate, readPreset(released), { seed }).level)).toMatchObject(made);
});

describe("what 0.2 stored, of a study with roles", () => {
  const parsed = (name) => JSON.parse(readFileSync(saved(name, 2)));
  const [released, { levels, hashes }] = [parsed("preset.json"), parsed("picks.json")];

  test("a format 2 preset opens whole, and gives the levels that it did", () => {
    expect(readPreset(released)).toEqual(released);
    expect([1, 2, 3, 4].map((seed) => pick(generated("bsp", seed, 6 + 2 * seed), readPreset(released)))).toMatchObject(
      levels,
    );
  });

  test("a schema 2 database opens whole, before and after it takes a new run", async () => {
    const shop = workshop({
      "a.json": { ...SMALL_STUDY, maps: TINY },
      "old/h.db": readFileSync(saved("history.db", 2)),
    });
    const db = new Database(shop.path("old/h.db"));
    const views = VIEWS.map((view) => db.prepare(`SELECT * FROM ${view}`).all());
    const result = JSON.parse(db.prepare("SELECT result FROM conclusion").pluck().get());
    db.close();
    for (const isAfter of [false, true]) {
      if (isAfter) await shop.text("tune", "a.json", ...DB);
      for (const [at, view] of VIEWS.entries())
        expect(await shop.json("sql", `SELECT * FROM ${view} WHERE run = 'crypt@1'`, ...DB)).toMatchObject(views[at]);
      const shown = await shop.json("show", "crypt", ...DB);
      expect(shown).toMatchObject({ status: "finished", ...result });
      const { low, mean, high } = shown.buckets[0].regeneration;
      expect([low < mean, mean < high]).toEqual([true, true]);
      expect(await shop.json("export", "crypt", ...DB)).toEqual(released);
    }
    // These judge by the stored study's roles.
    const compared = await shop.json("compare", "classic", "crypt", "--maps", "300", ...DB);
    expect(compared.buckets[0].verdict).toBe("second is better");
    await shop.text("report", "crypt", ...DB);
    expect(shop.read("report.html")).toMatch(/every role filled[\s\S]*dungeon-tuner-map/);
  });

  test("an examples file is read whole", async () => {
    const study = { ...SMALL_STUDY, goals: [], examples: "e.jsonl" };
    const shop = workshop({ "s.json": study, "e.jsonl": readFileSync(saved("examples.jsonl", 2)) });
    const { examples } = await readExamples(readStudy(shop.path("s.json")));
    expect(examples.map(({ from, chosen }) => [from, typeof chosen])).toEqual(
      [1, 2, 3].map((seed) => [`seed ${seed}`, "number"]),
    );
  });

  test("maps keep the hashes by which history tells an edited generator", () => {
    const text = (file) => readFileSync(join(ROOT, "test/fixtures/as-they-are", file), "utf8");
    expect(Object.keys(hashes).length).toBeGreaterThan(10);
    for (const [file, hash] of Object.entries(hashes)) expect(readAnswer(text(file)).hash, file).toBe(hash);
  });
});

test("a schema 3 database opens whole, with its bot's run", async () => {
  const shop = workshop({ "old/h.db": readFileSync(saved("history.db", 3)) });
  const db = new Database(shop.path("old/h.db"));
  const views = VIEWS.map((view) => db.prepare(`SELECT * FROM ${view}`).all());
  const { round: _, ...result } = JSON.parse(db.prepare("SELECT result FROM conclusion").pluck().get());
  db.close();
  for (const [at, view] of VIEWS.entries())
    expect(await shop.json("sql", `SELECT * FROM ${view}`, ...DB)).toMatchObject(views[at]);
  expect(await shop.json("show", "crypt", ...DB)).toMatchObject(result);
  expect(await shop.text("show", "crypt", ...DB, "--details")).toMatch(
    /Maximize mean\(play.fun\)[\s\S]*luck \(1 or 2\)/,
  );
  await shop.text("report", "crypt", ...DB);
});

describe("what 0.3.4 stored, of a study that mends bare tiles and chooses the start", () => {
  const stored = (name) => readFileSync(join(ROOT, "test/fixtures/release-0.3.4", name));
  const released = JSON.parse(stored("preset.json"));

  test("its preset opens whole, and gives the levels that it did", () => {
    expect(readPreset(released)).toEqual(released);
    for (const { map, level } of parseLines(String(stored("levels.jsonl"))))
      expect(pick(map, readPreset(released))).toMatchObject(level);
  });

  test("a statistic that it stored without a kind keeps its meaning", () => {
    const db = new Database(workshop({ "h.db": stored("history.db") }).path("h.db"));
    const record = JSON.parse(db.prepare("SELECT record FROM run").pluck().get());
    db.close();
    const keys = [{}, { spread: true }, { percentile: 10 }, { share: { op: ">", value: 9 } }];
    record.study.targets = keys.map((key) => ({ fact: "area", op: ">=", value: 1, ...key }));
    record.study.objective = { fact: "depth", spread: true, direction: "maximize" };
    const { targets, objective } = parse(RECORD, record).study;
    expect([...targets, objective].map(statisticText)).toEqual([
      "mean(area)",
      "sd(area)",
      "p10(area)",
      "share(area > 9)",
      "sd(depth)",
    ]);
  });

  test("its database opens whole, before and after it takes a new run", async () => {
    const shop = workshop({ "a.json": { ...SMALL_STUDY, maps: TINY }, "old/h.db": stored("history.db") });
    const db = new Database(shop.path("old/h.db"));
    const views = VIEWS.map((view) => db.prepare(`SELECT * FROM ${view}`).all());
    const { round: _, ...result } = JSON.parse(db.prepare("SELECT result FROM conclusion").pluck().get());
    db.close();
    for (const isAfter of [false, true]) {
      if (isAfter) await shop.text("tune", "a.json", ...DB);
      for (const [at, view] of VIEWS.entries())
        expect(await shop.json("sql", `SELECT * FROM ${view} WHERE run = 'crypt@1'`, ...DB)).toMatchObject(views[at]);
      expect(await shop.json("show", "crypt", ...DB)).toMatchObject(result);
      expect(await shop.json("export", "crypt", ...DB)).toEqual(released);
    }
    await shop.text("report", "crypt", ...DB);
  });
});

test("a schema 4 database opens whole, with its plays, before and after it takes a run with floors", async () => {
  const stored = readFileSync(join(ROOT, "test/fixtures/release-0.4.3/history.db"));
  const shop = workshop({ ...DESCENT_FILES, "a.json": { ...DESCENT, floors: 2 }, "old/h.db": stored });
  const db = new Database(shop.path("old/h.db"));
  const views = [...VIEWS, "plays"].map((view) => [view, db.prepare(`SELECT * FROM ${view}`).all()]);
  const { round: _, ...result } = JSON.parse(db.prepare("SELECT result FROM conclusion").pluck().get());
  db.close();
  for (const floors of [0, 2]) {
    if (floors) await shop.text("tune", "a.json", ...DB);
    for (const [view, rows] of views)
      expect(await shop.json("sql", `SELECT * FROM ${view} WHERE run = 'crypt@1'`, ...DB)).toMatchObject(rows);
    expect(await shop.json("show", "crypt", ...DB)).toMatchObject(result);
    expect(await shop.json("sql", "SELECT floorNumber FROM floors", ...DB)).toHaveLength(floors);
  }
});

test("a generator that only moves a mark is told as edited", () => {
  const hashOf = (row, more) =>
    readAnswer(JSON.stringify({ tiles: ["#####", "#@..#", row, "#...#", "#####"], ...more })).hash;
  const listed = (x) => hashOf("#...#", { marks: [{ x, y: 2 }] });
  const drawn = (row) => hashOf(row, { legend: { $: "mark" } });
  expect(listed(1)).toBe(listed(1));
  expect(listed(1)).not.toBe(listed(2));
  expect(drawn("#$..#")).not.toBe(drawn("#.$.#"));
});
