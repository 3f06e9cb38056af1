import { rmSync } from "node:fs";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { seedOf } from "../../src/base/request.ts";
import { SPOTS, SpotSample } from "../../src/maps/spots.ts";
import { isAnswer } from "../../src/sources/programs/answers.ts";
import { requestsIn } from "../../src/sources/requests.ts";
import { COMMAND, moduleText, programText, TINY } from "../support/generators.js";
import { GOALS, workshop } from "../support/workshop.js";

const TUNE = ["tune", "s.json", "--workers", "2"];
const KEPT = "studies/history.db-maps";

function inKept(shop, sql) {
  const db = new Database(shop.path(KEPT));
  try {
    return sql.startsWith("SELECT") ? db.prepare(sql).pluck().get() : db.exec(sql);
  } finally {
    db.close();
  }
}

test("a change to one map in 50 shows in the sample 19 times in 20, whatever the order of the maps", () => {
  expect(1 - 0.98 ** SPOTS).toBeGreaterThan(0.95);
  const sampleOf = (requests) => {
    const sample = new SpotSample();
    for (const loops of [0, 1]) sample.add({ loops }, requests, () => "");
    return sample.spots;
  };
  const streams = Array.from({ length: 200 }, (_, studySeed) =>
    requestsIn({ studySeed, source: "a", bucket: 0, split: "train", rooms: { low: 10, high: 60 } }, 0, 1000),
  );
  const samples = streams.map(sampleOf);
  // Each of 50 changes touches the seeds that leave one remainder.
  const caught = samples.map((spots) => new Set(spots.map(({ request }) => seedOf(request) % 50)).size / 50);
  expect(caught.reduce((a, b) => a + b) / samples.length).toBeGreaterThan(0.95);
  expect(samples[0].filter(({ settings }) => settings.loops).length).toBeGreaterThan(50);
  expect(sampleOf(streams[0].toReversed())).toEqual(samples[0]);
});

// The probes ask for 23 and 60 rooms, and nothing names the file "edit".
const editable = (where, settings) => ({
  "gen.mjs": moduleText(`return make(seed + (fs.existsSync("edit") && ${where} ? 1 : 0), rooms, settings);`),
  "s.json": { source: { module: "gen.mjs", settings }, goals: GOALS, maps: TINY },
});

test.each([
  ["some sizes", editable("rooms < 20"), []],
  ["some searched settings", editable("settings.minRoomSide === 6", { minRoomSide: "5..6" }), []],
  ["some sizes, with the kept maps deleted", editable("rooms < 20"), [KEPT]],
])("an edit that changes %s starts a new run, which equals a first one", async (_, files, deleted) => {
  const shop = workshop(files);
  await shop.text(...TUNE);
  expect((await shop.run(...TUNE)).stderr).toContain("Nothing has changed");
  shop.write("edit", "");
  for (const name of deleted) rmSync(shop.path(name));
  const { stdout, stderr } = await shop.run(...TUNE, "--json");
  expect(stderr).toMatch(/The generator "gen" has changed: seed \d+/);
  const { buckets } = await workshop({ ...files, edit: "" }).json(...TUNE);
  expect(JSON.parse(stdout)).toMatchObject({ run: "s@2", buckets });
  expect((await shop.run(...TUNE)).stderr).toContain("Nothing has changed since s@2");
  await shop.text("report", "s@1");
  expect(shop.read("report.html")).not.toContain("dungeon-tuner-map");
});

test("a damaged map is made again", async () => {
  const shop = workshop(editable("false"));
  const { buckets } = await shop.json(...TUNE);
  inKept(
    shop,
    "UPDATE map SET answer = iif(rowid % 2, x'00ff', unhex(substr(hex(answer), 1, 200) || '00' || substr(hex(answer), 203)))",
  );
  await shop.text("report", "s");
  await shop.text("delete", "s", "--yes");
  expect((await shop.json(...TUNE)).buckets).toEqual(buckets);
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

const logging = (line) => ({
  "gen.mjs": programText(
    `if (rooms === 12) console.log(JSON.stringify(${line})); await new Promise((go) => setTimeout(go, 2)); return make(seed, rooms);`,
  ),
  "s.json": { source: { name: "gen", command: COMMAND }, goals: GOALS, maps: TINY },
});

test("a log line with nested rooms changes nothing", async () => {
  const plain = workshop({ "s.json": { source: { name: "gen", generator: "branching" }, goals: GOALS, maps: TINY } });
  expect((await workshop(logging("{ dropped: { rooms: [3, 4] } }")).json(...TUNE)).buckets).toEqual(
    (await plain.json(...TUNE)).buckets,
  );
});

test.each(["null", "make(seed + 1, rooms)"])("nothing is kept from a program that logs %s", async (line) => {
  const shop = workshop(logging(line));
  for (const command of [TUNE, ["check", "s.json"]])
    expect(await shop.run(...command)).toMatchObject({
      code: 1,
      stdout: "",
      stderr: expect.stringContaining("exactly once"),
    });
  expect(inKept(shop, "SELECT count(*) FROM map")).toBe(0);
  expect(await shop.json("sql", "SELECT * FROM trials")).toEqual([]);
});
