import { expect, test } from "vitest";
import { tune } from "../../src/index.ts";
import { rateOf } from "../../src/stats/intervals.ts";
import { Mean } from "../../src/stats/mean.ts";
import { parseStudy } from "../../src/study/read-study.ts";
import { COMMAND, programText } from "../support/generators.js";
import { bucketInMemory, tuneInMemory } from "../support/in-memory.js";
import { TREES } from "../support/trees.js";
import { workshop } from "../support/workshop.js";

const COUNTED = {
  ...TREES,
  "g.mjs": `import fs from "node:fs"; import trees from "./trees.mjs";
    export default (request) => { fs.appendFileSync("asked", "."); return trees(request); };`,
};
const STUDY = { source: { module: "./g.mjs", rooms: "10..40" }, goals: ["depthShare >= 0.8", "area >= 63"] };
const reachOf = ({ low, high }) => (high - low) / 2;
const read = (more) => parseStudy(JSON.stringify({ ...STUDY, ...more }), workshop(COUNTED).folder);

test("a two-line study knows its bad maps to within 2 points from under 6,300 maps, and repeats", async () => {
  const shop = workshop({ ...COUNTED, "s.json": STUDY });
  const { buckets } = await shop.json("tune", "s.json");
  expect(shop.read("asked").length).toBeLessThan(6300);
  for (const { evidence, verdict } of buckets) {
    expect(Math.max(reachOf(evidence.losses.tuned), reachOf(evidence.losses.baseline))).toBeLessThanOrEqual(0.02);
    expect(verdict).toBe("better");
  }
  expect((await tuneInMemory(STUDY)).result.buckets).toEqual(buckets);
});

test("where few maps are bad, far fewer tell how many", async () => {
  const { test, evidence } = await bucketInMemory({ ...STUDY, goals: ["depth >= 2"], buckets: [] });
  expect([test.maps < 500, reachOf(evidence.losses.tuned) <= 0.02]).toEqual([true, true]);
});

test("where the weights decide, the training maps grow, the test maps do not, and none is made twice", async () => {
  const shop = workshop({ ...COUNTED, "s.json": { ...STUDY, enforce: false, buckets: [], precision: 4 } });
  const [{ insight, test }] = (await shop.json("tune", "s.json")).buckets;
  expect([insight.maps.train > 100, test.maps]).toEqual([true, 610]);
  expect(shop.read("asked").length).toBeLessThan(insight.maps.train + insight.maps.validation + test.maps + 20);
  expect((await shop.run("tune", "s.json")).stderr).toContain("Nothing has changed");
});

test("progress has the figures so far while the training maps are still being made", async () => {
  const shop = workshop({
    ...TREES,
    "g.mjs": `import fs from "node:fs"; import trees from "./trees.mjs"; let made = 0;
      export default async (request) => {
        while (made++ > 150 && !fs.existsSync(new URL("seen", import.meta.url))) await new Promise((go) => setTimeout(go, 10));
        return trees(request);
      };`,
  });
  let first;
  const onProgress = ({ activity, figures = [] }) => {
    if (figures.length === 0 || first) return;
    first = { activity, ...figures[0] };
    shop.write("seen", "");
  };
  const study = { ...STUDY, source: { module: shop.path("g.mjs"), rooms: "10..20" } };
  const [{ test }] = (await tune(study, { db: shop.path("h.db"), workers: 2, onProgress })).buckets;
  expect(first).toMatchObject({ activity: "making training maps", bucket: "small" });
  expect(Math.abs(first.loss.mean - test.tuned)).toBeLessThan(2 * reachOf(first.loss));
});

test("a precision is read as people write it, and only a user's generator has one by default", () => {
  for (const precision of [2, "2%", "2 points", "±2", 0.02]) expect(read({ precision }).precision).toBe(0.02);
  expect([read().precision, read({ precision: 0.5 }).precision]).toEqual([0.02, 0.005]);
  for (const more of [{ source: { generator: "bsp" } }, { maps: { train: 10_000 } }])
    expect(read(more)).toMatchObject({ maps: { train: 10_000, validation: 10_000, test: 20_000 } });
  for (const precision of [0, 0.1, 50, "fine"]) expect(() => read({ precision })).toThrow(/from 0.2 to 20 points/);
  expect(() => read({ precision: 2, maps: { test: 9 } })).toThrow("Keep one");
  expect(() => read({ precision: 2, source: { files: "*.json" } })).toThrow("is for a generator");
});

test("the interval of thirty small sources is as wide, and lies where, that of their maps together does", () => {
  const rate = (maps) => {
    const mean = new Mean();
    for (let map = 0; map < maps; map++) mean.add(+(map % 10 === 0));
    return mean;
  };
  const [apart, together] = [rateOf(Array.from({ length: 30 }, () => rate(80))), rateOf([rate(2400)])];
  expect([apart.low, apart.high]).toEqual([expect.closeTo(together.low, 3), expect.closeTo(together.high, 3)]);
});

test("more than 100 searched settings are refused", () => {
  const searching = (count, domain) => ({
    source: {
      module: "g.mjs",
      settings: Object.fromEntries(Array.from({ length: count }, (_, at) => [`s${at}`, domain])),
    },
  });
  expect(read(searching(100, "0..9")).sources).toHaveLength(1);
  expect(() => read(searching(101, "0..9"))).toThrow("101 settings, and the limit is 100");
  expect(() => read(searching(6, { oneOf: [...Array(40).keys()] }))).toThrow("one for every two of its values");
});

test("many sources take turns in a few processes", async () => {
  const shop = workshop({
    "gen.mjs": programText(`const isAlive = (pid) => { try { return process.kill(pid, 0); } catch { return false; } };
      fs.appendFileSync("alive", fs.readFileSync("pids.log", "utf8").trim().split("\\n").map(Number).filter(isAlive).length + "\\n");
      return make(seed, rooms);`),
    "s.json": {
      source: Array.from({ length: 6 }, (_, at) => ({ name: `g${at}`, command: COMMAND })),
      goals: ["leaf == 1"],
    },
  });
  const { buckets } = await shop.json("check", "s.json", "--maps", "5", "--workers", "1");
  expect(buckets.map(({ maps }) => maps)).toEqual(Array(12).fill(5));
  expect(Math.max(...shop.read("alive").trim().split("\n").map(Number))).toBeLessThanOrEqual(5);
});
