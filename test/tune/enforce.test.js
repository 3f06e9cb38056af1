import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { parse } from "yaml";
import { mix } from "../../src/base/hash.ts";
import { makeLevel, pick, presets, roomFacts } from "../../src/index.ts";
import outside from "../../studies/outside.mjs";
import rot from "../../studies/rot.mjs";
import { choice, choiceStudy, many } from "../support/chosen.js";
import { meets, plainFilter } from "../support/filter.js";
import { moduleText, TINY } from "../support/generators.js";
import { generated } from "../support/layouts.js";
import { jsonLines, ROOT, resultOf, SMALL_STUDY, workshop } from "../support/workshop.js";

const example = (name) => parse(readFileSync(join(ROOT, "studies", `${name}.yaml`), "utf8"));
const near = (value) => expect.closeTo(value, 9);

test.each([
  ["branching", ({ seed, rooms }) => generated("branching", seed, rooms), example("default")],
  ["bsp", ({ seed, rooms }) => generated("bsp", seed, rooms), example("default")],
  ["rot.js Uniform", rot, example("rot-uniform")],
  ["rot.js Rogue", rot, example("rot-rogue")],
  ["rot.js Digger", rot, example("rot-digger")],
  ["@mikewesthad/dungeon", outside, example("wall-to-wall")],
  ["dungeoneer", outside, example("maze")],
])(
  "on %s a plain filter never beats the preset, whose loss is the floor",
  async (_, generate, { source, goals, terms }) => {
    const maps = many(150, (at) =>
      generate({ seed: mix(at + 1) >>> 1, rooms: 10 + (at % 25), settings: source.settings }),
    ).filter(Boolean);
    const files = workshop({ "m.jsonl": jsonLines(maps) }).path("m.jsonl");
    const { preset, buckets } = await resultOf({ source: { files }, goals, terms, buckets: [] });
    let [bad, filtered] = [0, 0];
    for (const map of maps) {
      const { finalRoom, missed } = pick(map, preset);
      const facts = roomFacts(map).find(({ id }) => id === finalRoom)?.facts;
      expect(missed.filter((word) => goals.includes(word))).toEqual(
        goals.filter((goal) => !facts || !meets(facts, [goal])),
      );
      if (missed.length > 0) bad++;
      if (!plainFilter(map, goals)) continue;
      filtered++;
      expect(missed).toEqual([]);
    }
    expect([filtered > 20, bad > 0]).toEqual([true, true]);
    expect(buckets[0].test).toMatchObject({ tuned: near(bad / maps.length), floor: near(bad / maps.length) });
  },
);

describe("the default study", () => {
  let result;
  beforeAll(async () => {
    result = await resultOf(example("default"));
  });

  test("has about 43% and 21% bad maps, and makeLevel none, in as many attempts as predicted", () => {
    expect(result.buckets.map(({ test: { tuned } }) => +tuned.toFixed(3))).toEqual([0.437, 0.218]);
    let seed = 0;
    [
      [10, 20],
      [30, 31],
    ].forEach(([fewest, sizes], bucket) => {
      const made = many(5000, (at) =>
        makeLevel(() => generated("branching", seed++, fewest + (at % sizes)), result.preset),
      );
      expect(made.filter(({ level }) => level.missed.length > 0)).toEqual([]);
      const attempts = made.map((game) => game.attempts).sort((a, b) => a - b);
      const { mean, p99, loss } = result.buckets[bucket].regeneration;
      expect(Math.abs(attempts.reduce((a, b) => a + b) / 5000 - mean)).toBeLessThan(0.06);
      expect([Math.abs(attempts[4950] - p99) <= 1, loss]).toEqual([true, 0]);
    });
  });

  test("with enforce: false has the weights and figures of version 0.1, which are those of its weights alone", async () => {
    const { buckets, preset } = await resultOf({ ...example("default"), enforce: false });
    expect(buckets.map(({ weights }) => Object.values(weights))).toEqual([
      [0.223, 0.35, 0.092, 0.27, 0.065],
      [0.317, 0.307, 0, 0.288, 0.088],
    ]);
    expect(
      buckets.map(({ test: { baseline, tuned, floor } }) => [baseline, tuned, floor].map((loss) => +loss.toFixed(3))),
    ).toEqual([
      [0.537, 0.491, 0.437],
      [0.424, 0.32, 0.218],
    ]);
    expect([preset.goals, preset.buckets[0].rule, buckets[0].regeneration]).toEqual([
      [],
      presets.classic.buckets[0].rule,
      undefined,
    ]);
    expect(result.buckets.map(({ weights, test }) => [weights, test.weightsAlone])).toEqual(
      buckets.map(({ weights, test }) => [weights, test.tuned]),
    );
  });
});

test("goals and a written rule reach every bucket, even an empty one, while weights need evidence", async () => {
  const shop = workshop({
    "s.json": {
      ...SMALL_STUDY,
      source: { generator: "bsp", rooms: "10..20" },
      goals: ["depth >= 1"],
      rule: ["leaf == 1"],
    },
  });
  const text = await shop.text("tune", "s.json", "--details");
  expect(text).toMatch(/\n\nlarge \(30 rooms or more\): too few maps of this size.*\n\nNext/);
  const { preset } = await shop.json("show", "s");
  const bucket = { rule: ["leaf == 1", "goals"], weights: presets.classic.buckets[0].weights };
  expect(preset).toMatchObject({ version: 4, goals: [{ want: "depth >= 1", cost: 1 }], buckets: [bucket, bucket] });
});

test("a goal that is not enforced is tuned for among the rooms that meet the others", async () => {
  const maps = many(300, (at) => choice(at % 10 < 8 ? "leaf" : "far", at));
  const goals = ["values.open == 1", { want: "values.good == 1", enforce: false }];
  const { preset, buckets } = await resultOf(choiceStudy(maps, { goals, rule: [] }));
  expect(preset.goals).toEqual([{ want: "values.open == 1", cost: 1 }]);
  expect(buckets[0]).toMatchObject({
    weightsProven: true,
    test: { baseline: near(0.8), tuned: near(0.2), floor: 0 },
    regeneration: { mean: 1, loss: near(0.2) },
    evidence: { blame: { tuned: { generator: 0, score: near(0.2) } } },
  });
});

test("a term may be turned round, and the baseline is still scored as it is", async () => {
  const study = { ...SMALL_STUDY, goals: ["area <= 25"], enforce: false };
  const [plain, turned] = [await resultOf(study), await resultOf({ ...study, terms: { areaShare: "penalise" } })];
  expect(turned.buckets[0].test.baseline).toBe(plain.buckets[0].test.baseline);
  expect(turned.buckets[0].test.tuned).toBeCloseTo(turned.buckets[0].test.floor, 2);
  expect(turned.buckets[0].test.tuned).toBeLessThan(plain.buckets[0].test.tuned - 0.1);
});

describe("the blame", () => {
  // Around the start: on 10 maps no good room, on 20 only a shop, on 30 one that the baseline's score passes over.
  const around = (tag, ...rooms) => ({
    start: 0,
    rooms: [{ id: 0, values: { tag } }, ...rooms.map(([size, type], at) => ({ id: at + 1, type, values: { size } }))],
    corridors: rooms.map((_, at) => ({ from: 0, to: at + 1 })),
  });
  const maps = many(100, (at) =>
    at < 10
      ? around(at, [at], [0])
      : at < 30
        ? around(at, [3], [10, "shop"])
        : at < 60
          ? around(at, [2], [10])
          : around(at, [10], [0]),
  );
  const shop = workshop({
    "m.jsonl": jsonLines(maps),
    "s.json": { source: { files: "m.jsonl" }, goals: ["values.size >= 10", "depth == 1"] },
  });
  const parts = (score) => ({
    generator: near(0.1),
    score: near(score),
    rule: expect.arrayContaining([{ condition: "special == 0", loss: near(0.2) }]),
  });
  // Half of the 30 bad maps are mended by a threshold of 3, and only 6 by one of 4.
  const goals = [
    { saving: near(0.3), halving: "values.size >= 3" },
    { saving: 0, halving: null },
  ];

  test("is split between generator, rule and score, and each goal's price is given", async () => {
    const [{ evidence }] = (await shop.json("tune", "s.json")).buckets;
    expect(evidence).toMatchObject({ blame: { baseline: parts(0.3), tuned: parts(0) }, goals });
    expect(await shop.text("show", "s", "--details")).toMatch(
      /no good room +10.0% +10.0%\n.*special == 0 removes.* +20.0% +20.0%\n.*weights.* +30.0% +0.0%/,
    );
  });

  test("is the same in check, with and without a preset", async () => {
    const [bucket] = (await shop.json("check", "s.json")).buckets;
    expect(bucket).toMatchObject({
      ladder: { today: near(0.6), enforced: near(0.3) },
      blame: { preset: parts(0), enforced: parts(0) },
      goals,
    });
    expect(bucket.regeneration.mean).toBeCloseTo(1 / 0.7, 9);
    await shop.text("tune", "s.json");
    expect(await shop.text("check", "s.json", "--preset", "s", "--details")).toMatch(
      /Built-in picker +60.0%\n.*alone +60.0%\n.*enforced +30.0%\n.*regenerating +0.0%/,
    );
  });
});

test("the cost of regenerating goes by the size asked for, names where attempts run out, and has the generator's time", async () => {
  // Asked for 10 or 11 rooms it never succeeds, and otherwise half the time, with a map of any size.
  const body =
    "const map = make(seed, 10 + (seed % 40)); for (const room of map.rooms) room.values = { good: +(rooms > 11 && (seed >> 8) % 2) }; return map;";
  const study = {
    source: { module: "gen.mjs", rooms: "10..13" },
    goals: ["values.good == 1"],
    maps: { train: 50, validation: 50, test: 1500 },
  };
  const shop = workshop({ "gen.mjs": moduleText(body), "s.json": study });
  const text = (await shop.text("tune", "s.json")).replace(/\s+/g, " ");
  expect(text).toMatch(
    /attempts \([\d.]+ m?s\)\. At 10 to 11 rooms, generateLevel would run out of its 100 attempts on up to 100.0%/,
  );
  const [{ regeneration }, large] = (await shop.json("show", "s")).buckets;
  expect(regeneration.sizes.map(({ from, to, mean }) => [from, to, Math.round(mean)])).toEqual([
    [10, 11, 100],
    [12, 13, 2],
  ]);
  expect([Math.round(10 * regeneration.loss), regeneration.p99, large.regeneration.p99]).toEqual([5, 100, 100]);
});

test("a study that builds on a preset with goals scores it with those goals", async () => {
  const { preset, buckets } = await resultOf({ ...SMALL_STUDY, maps: TINY });
  const next = await resultOf({ ...SMALL_STUDY, maps: TINY, baseline: workshop({ "p.json": preset }).path("p.json") });
  expect(next.buckets).toMatchObject(
    buckets.map(({ test: { tuned }, rule }) => ({ verdict: "no evidence", rule, test: { baseline: tuned } })),
  );
});
