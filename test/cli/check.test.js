import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import rot from "../../studies/rot.mjs";
import { generated } from "../support/layouts.js";
import { jsonLines, ROOT, SMALL_STUDY, workshop } from "../support/workshop.js";

const caseFile = (name) => join(ROOT, "test/fixtures/cases", `${name}.json`);
const digger = (seed) => rot({ seed, rooms: 10, settings: { algorithm: "digger", width: 80, height: 25 } });

test("Digger's seed 7953 has exactly one unsound doorway, at (73, 20)", async () => {
  const [small] = (await workshop({ "m.json": digger(7953) }).json("check", "m.json")).buckets;
  expect(small.unsoundDoorways).toBe(1);
  expect(small.findings).toMatchObject([
    { kind: "stub" },
    { kind: "twin" },
    { kind: "corner", what: expect.stringContaining("(73, 20)"), draw: "dungeon-tuner draw m.json" },
  ]);
});

test("classic-strict's threshold is reported as seldom met", async () => {
  const shop = workshop({ "m.jsonl": jsonLines(Array.from({ length: 60 }, (_, at) => digger(7953 + 104_729 * at))) });
  const text = (await shop.text("check", "m.jsonl", "--preset", "classic-strict")).replace(/\s+/g, " ");
  expect(text).toMatch(/"depthPerRoom >= 0.6" can be met on \d\.\d% of maps.*Lower it/);
});

test.each([
  ["corridor-on-corner", "corner"],
  ["corridor-along-wall", "along-wall"],
  ["diagonal-gap", "unwalkable"],
  ["diagonal-gap", "no-final-room"],
  ["through-third-room", "undeclared"],
  ["perfect-tie", "alike"],
  ["centre-to-centre", "too-close"],
])("%s is explained as %s, with a remedy", async (name, kind) => {
  const [{ findings }] = (await workshop().json("check", caseFile(name))).buckets;
  expect(findings).toContainEqual(expect.objectContaining({ kind, remedy: expect.stringMatching(/\w/) }));
});

test("a final room that cannot be closed is explained", async () => {
  const shop = workshop({ "m.json": { ...JSON.parse(readFileSync(caseFile("corridor-on-corner"))), start: "A" } });
  expect((await shop.json("check", "m.json")).buckets[0].findings.map(({ kind }) => kind)).toContain("unclosable");
});

test("a study's figures have intervals, and its worst map can be drawn by the command given", async () => {
  const shop = workshop({ "s.json": SMALL_STUDY });
  const { buckets } = await shop.json("check", "s.json");
  expect(buckets.map(({ maps }) => maps)).toEqual([200, 200]);
  const [{ meanDepth, bad, goals, doorFaults, worst }] = buckets;
  for (const { low, mean, high } of [meanDepth, bad, goals[1].missed]) expect(low < mean && mean < high).toBe(true);
  expect(doorFaults.mean).toBe(0);
  const { rooms } = await shop.json(...worst[0].draw.split(" ").slice(1));
  const final = rooms.find(({ role }) => role === "final");
  expect(final.width * final.height < 42).toBe(worst[0].why[0].includes("area >= 42"));
  expect(rooms).toHaveLength(Number(worst[0].draw.split(" ").at(-1)));
  expect(shop.has("studies")).toBe(false);
});

test("the command for a map in a file picks as the study does", async () => {
  const map = {
    start: 0,
    rooms: [{ id: 0 }, { id: 1, type: "vault" }, { id: 2 }],
    corridors: [1, 2].map((to) => ({ from: 0, to })),
  };
  const shop = workshop({
    "m.json": map,
    "s.json": { source: { files: "m.json" }, special: ["Vault"], goals: ["depth >= 2"] },
  });
  const [{ worst }] = (await shop.json("check", "s.json")).buckets;
  const { rooms } = await shop.json(...worst[0].draw.split(" ").slice(1));
  expect(rooms.map(({ role }) => role)).toEqual(["start", "excluded", "final"]);
});

test("--max-bad is a gate, and it sees every map of a file", async () => {
  const good = Array.from({ length: 270 }, () => generated("branching", 1, 20));
  const shop = workshop({ "m.jsonl": jsonLines([...good, ...new Array(30).fill(null)]) });
  expect((await shop.run("check", "m.jsonl", "--max-bad", "0.1")).code).toBe(0);
  expect(await shop.run("check", "m.jsonl", "--max-bad", "0.05")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("10.0% in small"),
  });
  expect(await shop.refusal("check", "m.jsonl", "--max-bad", "5")).toMatch(/from 0 to 1/);
});

test("--max-bad judges a bucket of five maps with the rest", async () => {
  const small = Array.from({ length: 95 }, (_, seed) => generated("branching", seed, 20, { shops: 0, rewards: 0 }));
  const large = [1, 2, 3, 4, 5].map((seed) => ({ ...generated("branching", seed, 40), start: seed > 2 ? 0 : "lost" }));
  const shop = workshop({
    "m.jsonl": jsonLines([...small, ...large]),
    "s.json": { source: { files: "m.jsonl" }, goals: ["depth >= 1"] },
  });
  expect((await shop.run("check", "s.json", "--max-bad", "0.05")).code).toBe(0);
  expect((await shop.run("check", "s.json", "--max-bad", "0.01")).stderr).toContain("2.0% in small and large");
});

test("check says what it ignored, what it took for floor, and when rectangles include their walls", async () => {
  const rooms = [0, 5].map((x, id) => ({ id, x, y: 0, width: 5, height: 5, theme: "ice" }));
  const tiles = ["##########", "#...##...#", "#.~.++...#", "#...##...#", "##########"];
  const corridors = [{ from: 0, to: 1, damp: true }];
  const shop = workshop({ "m.json": { start: 0, rooms, tiles, corridors, doors: [{ x: 4, y: 2, type: "oak" }] } });
  const text = (await shop.text("check", "m.json")).replace(/\s+/g, " ");
  for (const part of ["theme on 2 rooms", "damp on 1 corridor", 'type: "oak" on 1 door', '"~"'])
    expect(text).toContain(part);
  const walled = workshop({ "m.json": { start: 0, rooms, tiles } });
  expect(await walled.text("check", "m.json")).toMatch(/include their\s+walls/);
});

test("a target is judged on its sources together, as a run judges it", async () => {
  const floor = (name, side) => ({ name, generator: "bsp", settings: { minRoomSide: side, maxRoomSide: side } });
  const source = [floor("cellar", 4), floor("hall", 8)];
  const shop = workshop({ "s.json": { source, buckets: [], targets: ["mean(area) >= 30"] } });
  const verdicts = (await shop.text("check", "s.json", "--maps", "40")).match(/mean\(area\).*/g);
  expect(verdicts).toEqual(["mean(area) >= 30 is met, at 40."]);
});
