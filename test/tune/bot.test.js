import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { generateLevel } from "../../src/level/index.ts";
import { BOT_COMMAND, BOT_STUDY, botFiles, botOf, hash, LIKES_AREA, playsIn } from "../support/bots.js";
import { tuneInMemory } from "../support/in-memory.js";
import { lacksProgram } from "../support/needs.js";
import trees from "../support/trees.js";
import { ROOT, until, workshop } from "../support/workshop.js";

const shopFor = (more = {}, body = undefined) => workshop({ ...botFiles(body), "s.json": { ...BOT_STUDY, ...more } });
const tuneWith = (more, judge) => tuneInMemory({ ...BOT_STUDY, ...more }, { play: botOf(judge) });
const FEW_MAPS = { maps: { train: 60, validation: 40, test: 100 } };
const squeezed = (text) => text.replace(/\s+/g, " ");
/** The levels that a session plays again, to check the bot. */
const SPOT_CHECK = 20;

describe("a study with a bot", () => {
  const shop = shopFor();
  let result;
  beforeAll(async () => {
    result = await shop.json("tune", "s.json", "--workers", "2");
  });

  test("gains what a game then gets, and plays no level twice", () => {
    const [{ verdict, objective, weights }] = result.buckets;
    expect([verdict, objective.want, objective.gain.low > 0.1, weights.areaShare > 0.8]).toEqual([
      "better",
      "mean(play.fun)",
      true,
      true,
    ]);
    expect(objective.gain.mean).toBeCloseTo(objective.tuned - objective.baseline, 9);
    const areas = Array.from({ length: 2000 }, (_, seed) => {
      const { map, level } = generateLevel(trees, result.preset, { seed });
      return map.rooms[level.finalRoom].width * map.rooms[level.finalRoom].height;
    });
    expect(Math.abs(areas.reduce((a, b) => a + b) / 2000 / 50 + 1.5 - objective.tuned)).toBeLessThan(0.15);
    expect(playsIn(shop).again).toBeLessThanOrEqual(6);
  });

  test("leads with the objective, and trials, sql, the report and compare have it", async () => {
    const [{ objective }] = result.buckets;
    expect((await shop.text("show", "s")).split("\n")[3]).toMatch(
      /^ {2}mean\(play.fun\) goes from [\d.]+ to [\d.]+, a gain/,
    );
    const [first, second] = await shop.json("trials", "s");
    expect(first.objective).toBeGreaterThanOrEqual(second.objective);
    expect(
      await shop.json(
        "sql",
        "SELECT objectiveTuned AS tuned, (SELECT max(objective) FROM trials WHERE comparable) AS best FROM results",
      ),
    ).toEqual([{ tuned: objective.tuned, best: first.objective }]);
    await shop.text("report", "s", "--out", "r.html");
    expect(shop.read("r.html")).toContain("Maximize mean(play.fun)");
    const { buckets } = await shop.json("compare", "classic", "s", "--maps", "200");
    expect([buckets[0].verdict, buckets[0].objective.gain.low > 0]).toEqual(["second is better", true]);
  });

  test("gives the same with one worker and after kill -9, and then plays only the spot check again", async () => {
    const other = shopFor();
    for (const plays of [100, 500]) {
      const run = other.start("tune", "s.json", "--workers", "1");
      await until(() => playsIn(other).plays > plays);
      run.child.kill("SIGKILL");
      await run.done;
    }
    expect(await other.json("tune", "s.json", "--workers", "1")).toEqual(result);
    expect(playsIn(other).again).toBeLessThanOrEqual(3 * SPOT_CHECK);
    expect(playsIn(other).plays - playsIn(other).again).toBeLessThanOrEqual(playsIn(shop).plays);
  });
});

test("a bot that has changed, in no file that is watched, starts a new run, and fails check --against", async () => {
  const shop = shopFor(
    { play: BOT_COMMAND, ...FEW_MAPS },
    'return { fun: (fs.existsSync("patch") ? -1 : 1) * area, ms: Date.now() };',
  );
  const first = await shop.json("tune", "s.json");
  expect([(await shop.json("tune", "s.json")).run, first.notes]).toEqual(["s@1", []]);
  shop.write("patch", "");
  const against = await shop.run("check", "s.json", "--against", "s", "--maps", "200");
  expect([against.code, against.stderr]).toEqual([1, expect.stringContaining("mean(play.fun) in all")]);
  const { stdout, stderr } = await shop.run("tune", "s.json", "--json");
  const { run, buckets } = JSON.parse(stdout);
  expect([run, stderr.includes("The bot has changed"), buckets[0].weights.areaShare]).toEqual(["s@2", true, 0]);
});

test("check shows a few answers, and refuses a bot that lacks one", async () => {
  const shop = shopFor(
    { play: BOT_COMMAND },
    `console.log("entering", JSON.stringify({ seed, map, level })); console.log(JSON.stringify({ seed, map, level })); ${LIKES_AREA}`,
  );
  const { bot } = await shop.json("check", "s.json");
  expect([bot.levels.length, Object.keys(bot.levels[0].answers), playsIn(shop).plays]).toEqual([6, ["fun", "won"], 12]);
  expect(await shop.text("check", "s.json", "--details")).toMatch(
    /The bot, on 6 levels\n +fun +won\n +trees, seed \d+, \d+ rooms: final room \d+ /,
  );
  shop.write("s.json", { ...BOT_STUDY, maximize: "mean(play.fnu)" });
  for (const command of ["check", "tune"])
    expect(await shop.refusal(command, "s.json")).toMatch(/s\.json:\d+: the bot .*"fnu". Did you mean "fun"/);
});

test.each([
  [{ play: undefined }, /"play.fun" is a bot's answer, so name the bot/],
  [{ minimize: "mean(area)" }, /"maximize" or "minimize"/],
  [{ maximize: "play.fun" }, /takes one statistic/],
  [{ goals: ["play.won == 1"] }, /Make this the target "share\(play.won == 1\) >= 0.9"/],
  [{ play: "bot.py" }, /write it like play: \{ command/],
  [{ maxAttempts: 0.5 }, /from 1 to 100/],
])("mistake %# is refused", async (more, message) => {
  expect(await shopFor(more).refusal("tune", "s.json")).toMatch(message);
});

test("a goal on a bot's answer is tuned for, and the preset does not carry it", async () => {
  const more = { maximize: undefined, goals: ["play.won == 1", "depth >= 2"] };
  const { buckets, preset } = (await tuneWith(more, ({ area }) => ({ won: area > 45 }))).result;
  expect([buckets[0].verdict, buckets[0].objective.want, preset.goals]).toEqual([
    "better",
    "share(play.won == 1)",
    [{ want: "depth >= 2", cost: 1 }],
  ]);
});

test("a level that the bot cannot play is named, and is no number", async () => {
  const judge = ({ seed }) => (seed % 10 === 0 ? null : { fun: seed % 10 === 1 ? Number.NaN : 7 });
  const { result, details } = await tuneWith({}, judge);
  const { unplayed, buckets } = result;
  expect(buckets[0]).toMatchObject({ verdict: "no evidence", objective: { baseline: 7, tuned: 7 } });
  expect([unplayed.count > 40, buckets[0].objective.levels < 270]).toEqual([true, true]);
  expect(details).toMatch(
    /could not play \d+ levels.*[\s\S]*\n +trees, seed \d+, \d+ rooms: final room \d+: it gave (null|no number for fun)/,
  );
});

test("a crash or a hang is tried again, and one that stays stops the run with its level", async () => {
  const body = `if (seed % 40 === 0 && !fs.existsSync("once")) { fs.writeFileSync("once", ""); await new Promise(() => setInterval(() => {}, 1000)); }
    if (seed % 97 === 0 && !fs.existsSync("mended")) throw new Error("fell off the map");
    ${LIKES_AREA}`;
  const shop = shopFor({ play: { ...BOT_COMMAND, timeout: "2s" }, ...FEW_MAPS }, body);
  const { code, stderr } = await shop.run("tune", "s.json");
  expect([code, stderr]).toEqual([
    1,
    expect.stringMatching(
      /the bot failed 3 times on trees, seed \d+, \d+ rooms: final room \d+\.[\s\S]*fell off the map/,
    ),
  ]);
  const { seed, level } = JSON.parse(readFileSync(/it was sent is in (.*)/.exec(stderr)[1], "utf8"));
  expect(stderr).toMatch(new RegExp(`seed ${seed}, \\d+ rooms: final room ${level.finalRoom}\\.`));
  shop.write("mended", "");
  expect([await shop.json("tune", "s.json"), shop.has("once")]).toMatchObject([
    { run: "s@1", buckets: [{ verdict: "better" }] },
    true,
  ]);
});

test("a bot that answers twice is stopped", async () => {
  const shop = shopFor(
    { play: BOT_COMMAND },
    `if (seed % 50 === 0) fs.writeSync(1, '{"fun": 0}\\n{"fun": 0}\\n'); ${LIKES_AREA}`,
  );
  const { code, stderr } = await shop.run("tune", "s.json");
  expect([code, stderr]).toEqual([1, expect.stringContaining("must answer each line exactly once")]);
});

test("a bot that answers at random gives no evidence, though the goals gain, and one that never repeats is named", async () => {
  const more = { goals: ["area >= 42"] };
  const { buckets } = (await tuneWith(more, ({ seed, boss }) => ({ fun: hash(seed, boss.id) }))).result;
  expect([buckets[0].verdict, buckets[0].weightsProven, buckets[0].test.gain.low > 0]).toEqual([
    "no evidence",
    false,
    true,
  ]);
  const { notes } = await shopFor({ play: BOT_COMMAND, ...FEW_MAPS }, "return { fun: Math.random() };").json(
    "tune",
    "s.json",
  );
  expect(notes.join()).toContain("answers the same level differently");
});

test("the best room may lie in the middle of a range", async () => {
  const judge = ({ seed, boss, level }) => {
    const depthShare = boss.depth / Math.max(...level.rooms.map(({ depth }) => depth));
    return { fun: hash(seed) - ((depthShare - 0.75) / 0.25) ** 2 };
  };
  const [{ verdict, weights }] = (await tuneWith({ goals: ["area >= 1"] }, judge)).result.buckets;
  expect([verdict, weights.depthShare > 0.02, weights.depthShare < 0.6]).toEqual(["better", true, true]);
});

test("a target on the bot's answers is met, and said to hold the objective back", async () => {
  const more = { targets: ["mean(play.won) in 0.4..0.75"], maps: { train: 1000, validation: 100, test: 1000 } };
  const { result, summary } = await tuneWith(more, ({ area }) => ({ fun: area / 50, won: area > 60 }));
  const [{ targets, objective }] = result.buckets;
  expect([targets[0].verdict, objective.heldBack.map(({ by }) => by)]).toEqual([
    "met",
    ["mean(play.won) in 0.4..0.75"],
  ]);
  expect(squeezed(summary)).toContain("Without mean(play.won) in 0.4..0.75 to keep to");
});

test("each source's settings are tuned to its own target, through what the bot reads in the map", async () => {
  const source = (name) => ({
    ...BOT_STUDY.source,
    name,
    rooms: "5..8",
    settings: { loot: "0..40", luck: "1..5" },
    baseline: { loot: 20, luck: 1 },
  });
  const targets = [
    { want: "mean(play.won) in 0.7..0.9", source: "floor1" },
    { want: "mean(play.won) in 0.2..0.4", source: "Floor10" },
  ];
  const more = {
    source: [source("floor1"), source("floor10")],
    maximize: undefined,
    targets,
    drift: "any",
    maps: { train: 150, validation: 150, test: 300 },
  };
  const { result } = await tuneWith(more, ({ seed, map }) => ({ won: hash(seed) < map.values.loot / 44 }));
  const [bucket] = result.buckets;
  expect(bucket.targets.map(({ want, verdict }) => [want, verdict])).toEqual([
    ["floor1: mean(play.won) in 0.7..0.9", "met"],
    ["floor10: mean(play.won) in 0.2..0.4", "met"],
  ]);
  expect(bucket.settings).toMatchObject({ floor1: { luck: 1 }, floor10: { luck: 1 } });
});

test("saved maps are played too, each with weights that were tuned without it", async () => {
  const maps = Array.from({ length: 150 }, (_, seed) => JSON.stringify({ ...trees({ seed, rooms: 15 }), monsters: 3 }));
  const shop = shopFor({ source: { files: "maps.jsonl" } }, "return { fun: area * map.monsters };");
  shop.write("maps.jsonl", maps.join("\n"));
  const { buckets, unplayed } = await shop.json("tune", "s.json");
  expect([buckets[0].method, buckets[0].verdict, unplayed, playsIn(shop).again <= 6]).toEqual([
    "cross-validated",
    "better",
    undefined,
    true,
  ]);
});

test.skipIf(lacksProgram("python3"))(
  "the example's player wins about half the time under the tuned counts",
  async () => {
    const files = Object.fromEntries(
      ["bot.py", "bot.yaml"].map((name) => [name, readFileSync(join(ROOT, "studies", name), "utf8")]),
    );
    files["bot.yaml"] += "buckets: []\nmaps: { train: 120, validation: 40, test: 300 }\n";
    const [{ verdict, targets, settings }] = (await workshop(files).json("tune", "bot.yaml")).buckets;
    expect(verdict).toBe("better");
    expect(Math.abs(targets[0].tuned - 0.525)).toBeLessThan(0.09);
    expect(Object.keys(settings.things)).toEqual(["goblin", "potion"]);
  },
);
