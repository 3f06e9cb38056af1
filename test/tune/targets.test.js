import { expect, test } from "vitest";
import { targetText } from "../../src/aims/target.ts";
import { pick, roomFacts } from "../../src/level/index.ts";
import { parseTarget } from "../../src/study/parse-statistic.ts";
import { generated } from "../support/layouts.js";
import { studyOf } from "../support/run-maps.js";
import { workshop } from "../support/workshop.js";

const STUDY = {
  source: { generator: "branching", rooms: "15..25" },
  buckets: [],
  maps: { train: 1500, validation: 1000, test: 3000 },
};
const FEWER_MAPS = { train: 500, validation: 300, test: 1000 };
const squeezed = (text) => text.replace(/\s+/g, " ");

test("targets are read in any spelling, and what is none is refused", () => {
  expect(targetText(parseTarget(" Share( LEAF==1 )>= 55 % "))).toBe("share(leaf == 1) >= 0.55");
  for (const [targets, message] of [
    [["area >= 60"], /is not a target/],
    [["mean(area) == 60"], /is not a target/],
    [["mean(area > 3) >= 0.5"], /write "share\(area > 3\)"/],
    [["share(leaf == 1) >= 55"], /from 0 to 1/],
    [["mean(aera) >= 5"], /Did you mean "area"/],
    [[{ want: "mean(area) >= 5", bucket: "huge" }], /unknown bucket "huge"/],
    [[], /needs "goals"/],
  ])
    expect(() => studyOf({ ...STUDY, targets })).toThrow(message);
  expect(["ANY", "10%", 0.5].map((drift) => studyOf({ ...STUDY, goals: ["leaf == 1"], drift }).drift)).toEqual([
    null,
    0.1,
    0.5,
  ]);
});

test("targets are met on the levels that the game keeps, whatever the number of workers", async () => {
  const shop = workshop({
    "s.json": { ...STUDY, goals: ["area >= 30"], targets: ["share(depthShare == 1) <= 0.55", "mean(area) >= 60"] },
  });
  const { buckets, preset } = await shop.json("tune", "s.json");
  expect((await shop.json("tune", "s.json", "--db", "other.db", "--workers", "1")).buckets).toEqual(buckets);
  const [farthest, area] = buckets[0].targets;
  expect([buckets[0].verdict, farthest.verdict, area.verdict]).toEqual(["better", "met", "met"]);
  expect(farthest.baseline).toBeGreaterThan(0.7);

  const kept = Array.from({ length: 1500 }, (_, seed) => generated("branching", seed, 15 + (seed % 11))).flatMap(
    (map) => {
      const { finalRoom, missed } = pick(map, preset);
      return missed.length > 0 ? [] : roomFacts(map).find(({ id }) => id === finalRoom).facts;
    },
  );
  expect(Math.abs(kept.reduce((sum, facts) => sum + facts.area, 0) / kept.length - area.tuned)).toBeLessThan(1.5);
  expect(Math.abs(kept.filter((facts) => facts.depthShare === 1).length / kept.length - farthest.tuned)).toBeLessThan(
    0.04,
  );

  const checked = async (...more) =>
    (await shop.json("check", "s.json", "--maps", "3000", ...more)).buckets[0].targets.map(({ verdict }) => verdict);
  expect([await checked(), await checked("--preset", "s")]).toEqual([
    ["missed", "missed"],
    ["met", "met"],
  ]);
  const [{ figure }] = await shop.json("sql", `SELECT max(targets ->> '$."mean(area) >= 60"') AS figure FROM trials`);
  expect(figure).toBeGreaterThan(60);
});

test("a study of targets alone is better by them, and says nothing of bad maps", async () => {
  const shop = workshop({ "s.json": { ...STUDY, maps: FEWER_MAPS, targets: ["mean(area) >= 60"] } });
  const text = await shop.text("tune", "s.json");
  expect(squeezed(text)).toMatch(/: the target is met .*mean\(area\) >= 60 .* met/);
  expect(text).not.toMatch(/Bad maps|Whose fault/);
  expect((await shop.json("compare", "classic", "s")).buckets[0].verdict).toBe("second is better");
  await shop.text("report", "s");
  expect(shop.read("report.html")).toContain("Targets met: 1 of 1");
});

test("targets that cannot all be met are named, with how far each can go", async () => {
  const targets = ["mean(area) >= 61", "mean(depthShare) >= 0.97", "mean(turns) >= 20", "share(special == 1) <= 0.2"];
  const shop = workshop({ "s.json": { ...STUDY, maps: FEWER_MAPS, targets } });
  const [{ conflicts, targets: judged }] = (await shop.json("tune", "s.json")).buckets;
  expect(conflicts).toMatchObject([
    { reachable: true, against: [targets[1]] },
    { reachable: true, against: [targets[0]] },
    { reachable: false, against: [] },
    { reachable: true, against: [] },
  ]);
  expect(conflicts[0].reach).toBeGreaterThan(61);
  expect(judged.filter(({ verdict }) => verdict === "met")).toHaveLength(2);
  expect(squeezed(await shop.text("show", "s", "--details"))).toMatch(
    /mean\(area\) >= 61: it conflicts with mean\(depthShare\) >= 0.97.*out of reach/,
  );
});
