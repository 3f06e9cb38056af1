import { expect, test } from "vitest";
import { generateLevel, pick, readPreset } from "../../src/level/index.ts";
import * as bots from "../support/bots.js";
import { tuneInMemory } from "../support/in-memory.js";
import { generated } from "../support/layouts.js";
import trees from "../support/trees.js";
import { jsonLines, workshop } from "../support/workshop.js";

const { hash } = bots;

/** Each goblin on the main path wins one fight in eight, and each potion undoes one such loss. */
function fight({ seed, level }) {
  const met = (kind) => level.things.filter((thing) => thing.kind === kind && level.mainPath.includes(thing.room));
  const losses = met("goblin").filter((_, at) => hash(seed, at) < 0.125).length;
  return { won: losses <= met("potion").length };
}
const BOT = `import { hash } from "${new URL("../support/bots.js", import.meta.url)}";\nexport default ${fight}`;
const BAND = "mean(play.won) in 0.45..0.6";
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const seeds = (count, from) => Array.from({ length: count }, (_, at) => from + at);
const mapOf = (seed) => generated("branching", seed, 8 + (seed % 8));

const savedMaps = (count, more) =>
  workshop({
    "m.jsonl": jsonLines(seeds(count, 1).map(mapOf)),
    "bot.mjs": BOT,
    "s.json": {
      source: { files: "m.jsonl" },
      things: { goblin: { count: { range: "0..40", today: 3 }, where: ["steps >= 8"] }, candle: "1..9" },
      play: { module: "./bot.mjs" },
      targets: [BAND],
      ...more,
    },
  });

const winRateOf = (preset) =>
  mean(seeds(1500, 1e6).map((seed) => +fight({ seed, level: pick(mapOf(seed), preset, { seed }) }).won));

test("a count is tuned on saved maps to bring a bot's figure into its band, and fresh levels bear it out", async () => {
  const shop = savedMaps(600);
  const [small] = (await shop.json("tune", "s.json")).buckets;
  const preset = readPreset(await shop.json("export", "s"));
  const truth = winRateOf(preset);
  expect(small.targets[0].baseline).toBeGreaterThan(0.8);
  expect(small.targets[0].verdict).not.toBe("missed");
  expect(Math.abs(truth - 0.525)).toBeLessThan(0.075);
  expect(Math.abs(truth - small.targets[0].tuned)).toBeLessThan(0.06);
  // The large bucket has no maps, and takes the small one's count. Candles do nothing.
  expect(preset.things).toMatchObject({ goblin: { count: small.settings.things.goblin }, candle: { count: 5 } });
  expect(preset.buckets.map(({ settings }) => settings)).toEqual([undefined, undefined]);
  expect((await shop.text("show", "s")).replace(/\s+/g, " ")).toMatch(/sets the count of goblin from 3 to \d+\./);

  const seedsIn = async (split) =>
    (await shop.json("sql", `select seed from plays where split = '${split}'`)).map(({ seed }) => seed);
  const [searched, tested] = [new Set(await seedsIn("train")), await seedsIn("test")];
  expect(tested.length).toBeGreaterThan(600);
  expect(tested.filter((seed) => searched.has(seed))).toEqual([]);

  // A preset is played with its own counts, and one without things with today's.
  const [{ targets }] = (await shop.json("compare", "classic", "s", "--study", "s.json")).buckets;
  expect([targets[0].first, targets[0].second].map(({ figure }) => figure.mean < 0.7)).toEqual([false, true]);
  const trial = (await shop.json("trials", "s")).find(({ settings }) => settings?.things.goblin > 30);
  const exported = await shop.json("export", "s", "--trial", String(trial.number));
  expect(exported.things.goblin.count).toBe(trial.settings.things.goblin);
  await shop.text("report", "s");
  expect(shop.read("report.html")).toContain("goblin");
});

test("fifty saved maps are enough to come near, and a baseline's count is today's", async () => {
  const shop = savedMaps(50, { buckets: [] });
  const summary = (await shop.text("tune", "s.json")).replace(/\s+/g, " ");
  expect(summary).toContain("It takes more maps to tell than the files hold.");
  await shop.text("export", "s", "--out", "first.json");
  const preset = readPreset(JSON.parse(shop.read("first.json")));
  expect(Math.abs(winRateOf(preset) - 0.525)).toBeLessThan(0.1);
  shop.write("again.json", {
    ...JSON.parse(shop.read("s.json")),
    baseline: "first.json",
    things: { goblin: "0..100" },
  });
  expect((await shop.json("check", "again.json")).buckets[0].things[0].placed).toBe(preset.things.goblin.count);
});

test("a run ships no count beyond what fits, and says when it does not always fit. A preset with other things is not checked against", async () => {
  const things = {
    goblin: { count: { range: "0..400", today: 1 }, apart: 25 },
    candle: { count: "0..1", per: "room" },
  };
  const shop = savedMaps(100, { things, buckets: [] });
  const result = await shop.json("tune", "s.json");
  const [goblin, candle] = result.things;
  expect(goblin).toMatchObject({ kind: "goblin", cause: "apart" });
  expect(result.preset.things.goblin.count).toBeLessThan(2 * goblin.placed);
  expect(result.buckets[0].atEdge).toEqual([]);
  expect(candle.placed).toBeCloseTo(9.5 / 2, 0);
  expect((await shop.text("show", "s")).replace(/\s+/g, " ")).toMatch(
    /The count of goblin does not fit on \d+% of levels, as too few cells lie far enough apart\./,
  );
  await shop.text("check", "s.json", "--against", "s");
  shop.write("s.json", { ...JSON.parse(shop.read("s.json")), things: { ...things, guard: 2 } });
  expect(await shop.refusal("check", "s.json", "--against", "s")).toContain(
    'things differ from the study\'s, first in "guard"',
  );
});

const GENERATED = {
  source: { module: "./trees.mjs", rooms: "12..20" },
  things: { goblin: "0..80", potion: 1 },
  buckets: [],
  play: true,
  maps: { train: 300, validation: 200, test: 500 },
};
const mapRequestsIn = (asked) => asked.filter(({ settings }) => settings);

test("a search of counts alone asks the generator for no other map, and serves an objective too", async () => {
  const nearTwenty = ({ seed, level }) => ({ fun: hash(seed) - Math.abs(level.things.length - 21) / 10 });
  const { result, asked } = await tuneInMemory({ ...GENERATED, maximize: "mean(play.fun)" }, { play: nearTwenty });
  expect(Math.abs(result.preset.things.goblin.count - 20)).toBeLessThanOrEqual(4);
  expect(mapRequestsIn(asked).filter(({ settings }) => Object.keys(settings).length > 0)).toEqual([]);
  expect(result.buckets[0]).toMatchObject({ verdict: "better", drift: 0 });
});

test("counts and settings are searched together, and the game's generator is sent only its own", async () => {
  const source = { ...GENERATED.source, settings: { loot: "10..30" }, baseline: { loot: 20 } };
  const targets = [BAND, "mean(map.loot) >= 26"];
  const { result, asked } = await tuneInMemory({ ...GENERATED, source, targets }, { play: fight });
  expect(result.buckets[0].targets.map(({ verdict }) => verdict)).toEqual(["met", "met"]);
  expect(mapRequestsIn(asked).filter(({ settings }) => String(Object.keys(settings)) !== "loot")).toEqual([]);
  const sent = [];
  const generate = (request) => sent.push(request.settings) && trees(request);
  const { level } = generateLevel(generate, readPreset(result.preset), { seed: 1 });
  expect(sent[0]).toEqual(result.buckets[0].settings.trees);
  expect(level.things).toHaveLength(result.buckets[0].settings.things.goblin + 1);
});
