import { describe, expect, test } from "vitest";
import { generateLevel } from "../../src/level/index.ts";
import { tuneInMemory } from "../support/in-memory.js";
import trees, { TREES } from "../support/trees.js";
import { workshop } from "../support/workshop.js";

const SOURCE = { module: "./trees.mjs", rooms: "12..20" };
const STUDY = {
  source: SOURCE,
  goals: ["depthShare >= 0.4"],
  rule: [],
  buckets: [],
  maps: { train: 600, validation: 400, test: 1500 },
};
const shopFor = (more, files) => workshop({ ...TREES, "s.json": { ...STUDY, ...more }, ...files });
const tuneWith = (more) => tuneInMemory({ ...STUDY, ...more });
const squeezed = (text) => text.replace(/\s+/g, " ");

const meanOf = (values) => values.reduce((a, b) => a + b) / values.length;
const PLAIN = {
  mean: meanOf,
  sd: (values) => Math.sqrt(meanOf(values.map((value) => value ** 2)) - meanOf(values) ** 2),
  p10: (values) => values.toSorted((a, b) => a - b)[Math.ceil(0.1 * values.length) - 1],
};
const levelsOf = (preset) => Array.from({ length: 2500 }, (_, seed) => generateLevel(trees, preset, { seed }));
const areaOf = ({ map, level }) => map.rooms[level.finalRoom].width * map.rooms[level.finalRoom].height;

test.each([
  ["maximize", "p10"],
  ["minimize", "sd"],
  ["minimize", "mean"],
])("%s %s(area) gives a game what the result says", async (direction, statistic) => {
  const { buckets, preset } = (await tuneWith({ [direction]: `${statistic}(area)` })).result;
  const [{ verdict, objective }] = buckets;
  expect([verdict, objective.gain.low > 0, objective.tuned > objective.baseline]).toEqual([
    "better",
    true,
    direction === "maximize",
  ]);
  expect(Math.abs(PLAIN[statistic](levelsOf(preset).map(areaOf)) / objective.tuned - 1)).toBeLessThan(0.05);
});

test("targets on a spread, a percentile, a role's rooms and the map's own value are a game's", async () => {
  const targets = [
    "sd(area) >= 13.5",
    "p10(key.depth) >= 1",
    "mean(shop.area) in 30..60",
    "mean(map.loot) >= 30",
    "p90(depth) <= 6",
  ];
  const roles = { key: { opens: "final" }, shop: { count: 2 } };
  const { buckets, preset } = (await tuneWith({ targets, roles })).result;
  const levels = levelsOf(preset);
  const figures = [
    PLAIN.sd(levels.map(areaOf)),
    PLAIN.p10(levels.map(({ level }) => level.rooms[level.roles.key[0]].depth)),
    meanOf(
      levels.flatMap(({ map, level }) => level.roles.shop.map((id) => map.rooms[id].width * map.rooms[id].height)),
    ),
    22,
  ];
  expect(figures.filter((figure, at) => Math.abs(figure / buckets[0].targets[at].tuned - 1) > 0.05)).toEqual([]);
  expect(buckets[0].targets.map(({ verdict }) => verdict)).toEqual(["met", "met", "met", "missed", "met"]);
});

describe("settings", () => {
  const maps = { train: 250, validation: 200, test: 400 };
  const source = { ...SOURCE, settings: { most: "9..14", luck: { oneOf: [1, 2, 3] } }, baseline: { most: 9, luck: 1 } };

  test("go for the objective as far as the drift allows, which is said to hold it back", async () => {
    const shop = shopFor({ source, maps, maximize: "mean(area)", drift: 0.35 });
    const [{ settings, objective, effects, front }] = (await shop.json("tune", "s.json")).buckets;
    expect([settings.trees, objective.heldBack.map(({ by }) => by)]).toEqual([{ most: 10, luck: 1 }, ["the drift"]]);
    expect(effects.find(({ setting }) => setting === "most").inObjective.low).toBeGreaterThan(5);
    expect(front.at(-1).objective.tuned).toBeGreaterThan(1.5 * objective.tuned);
    expect(squeezed(await shop.text("show", "s", "--details"))).toMatch(
      /Without the drift to keep to.*Settings searched: most \(9..14\), luck \(1 or 2 or 3\)/,
    );
    await shop.text("report", "s", "--out", "r.html");
    expect(shop.read("r.html")).toContain("mean(area) against drift");
  });

  test("keep within maxAttempts, and are shipped though more maps are bad", async () => {
    const more = { source, goals: ["area <= 36"], maximize: "mean(meanArea)", drift: "any", maxAttempts: 1.8 };
    const [{ settings, regeneration, objective }] = (await tuneWith(more)).result.buckets;
    expect([settings.trees.most > 9, settings.trees.most < 14, regeneration.low < 1.8]).toEqual([true, true, true]);
    expect(objective.heldBack.map(({ by }) => by)).toEqual(["maxAttempts"]);
  });

  test("of every kind are searched, and none is sent that the study rules out", async () => {
    const generator = `import trees from "./trees.mjs";
      export default ({ seed, rooms, settings: { style, smooth, least, most, mirror } }) => {
        if (most < least + 2 || (smooth !== undefined) !== (style === "caves") || typeof mirror !== "boolean") throw new Error("ruled out");
        return trees({ seed, rooms, settings: { least: 5, most: 9 + (smooth ? 1 : 0) } });
      };`;
    const settings = {
      style: { oneOf: ["halls", "maze", "caves"] },
      smooth: { oneOf: [false, true], when: "style == caves" },
      least: "3..9",
      most: { range: "5..17", step: 2 },
      mirror: "false..true",
      atlas: [1, 2],
    };
    const baseline = { style: "maze", smooth: false, least: 5, most: 9, mirror: false };
    const ruled = { module: "./gen.mjs", rooms: "12..20", settings, baseline, constraints: ["most >= least + 2"] };
    const shop = shopFor(
      { source: ruled, maps: { train: 100, validation: 100, test: 200 }, goals: ["area >= 80"], drift: 0.5 },
      { "gen.mjs": generator },
    );
    const { buckets, preset } = await shop.json("tune", "s.json");
    expect([preset.buckets[0].settings.gen, buckets[0].failures]).toEqual([
      { ...baseline, style: "caves", smooth: true, atlas: [1, 2] },
      undefined,
    ]);
    expect(squeezed(await shop.text("check", "s.json"))).toContain(
      "most (5..17 in steps of 2), mirror (false or true). Fixed: atlas [1,2].",
    );
    await shop.text("report", "s", "--out", "r.html");
    expect(shop.read("r.html")).toMatch(/<text[^>]*>halls</);
  });
});

test("examples that gave evidence bind the weights, and are said to hold the objective back", async () => {
  const examples = Array.from({ length: 80 }, (_, seed) => {
    const map = trees({ seed, rooms: 16 });
    const areas = map.rooms.map(({ id, width, height }) =>
      id > 0 && !map.corridors.some(({ from }) => from === id) ? width * height : 0,
    );
    map.rooms[areas.indexOf(Math.max(...areas))].type = "final";
    return JSON.stringify(map);
  });
  const { result } = await tuneWith({
    goals: ["area >= 1"],
    examples: workshop({ "e.jsonl": examples.join("\n") }).path("e.jsonl"),
    maximize: "mean(depth)",
    maps: { train: 200, validation: 200, test: 400 },
  });
  const { examples: taught, buckets } = result;
  expect([taught.verdict, buckets[0].weights.areaShare > 0.5, buckets[0].objective.heldBack]).toMatchObject([
    "better",
    true,
    [{ by: "the examples" }],
  ]);
});

describe("a budget", () => {
  test("is not used where more maps change nothing, and the run says why", async () => {
    const { result, summary } = await tuneWith({ goals: ["area >= 64"], budget: "1h" });
    const { stoppedBy, buckets } = result;
    expect([stoppedBy, buckets[0].test.maps]).toEqual(["convergence", 1500]);
    expect(squeezed(summary)).toContain("More time would not change the answer: with every goal enforced");
  });

  test("goes on to more maps until the answer is settled, from a finished run as from the start", async () => {
    const more = {
      goals: ["area >= 56", "depthShare >= 0.8"],
      enforce: false,
      maps: { train: 40, validation: 40, test: 100 },
    };
    const [shop, other] = [shopFor(more), shopFor(more)];
    const short = await shop.json("tune", "s.json");
    const long = await shop.json("tune", "s.json", "--budget", "1h");
    expect([short.why, long.run, long.stoppedBy, long.buckets[0].test.maps > 300]).toEqual([
      undefined,
      "s@1",
      "convergence",
      true,
    ]);
    expect(long.why).toMatch(/More time would not change the answer/);
    expect(await other.json("tune", "s.json", "--budget", "1h", "--workers", "1")).toEqual(long);
  });
});
