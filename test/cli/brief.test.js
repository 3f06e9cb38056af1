import { expect, test } from "vitest";
import { bucketInMemory } from "../support/in-memory.js";
import { TREES } from "../support/trees.js";
import { workshop } from "../support/workshop.js";

const STUDY = {
  source: { module: "./trees.mjs", rooms: "10..40" },
  goals: ["depthShare >= 0.8", "area >= 63", "leaf == 1"],
  precision: 5,
};
const shopFor = (more) => workshop({ ...TREES, "s.json": { ...STUDY, ...more } });
const squeezed = (text) => text.replace(/\s+/g, " ");
const OUR_OWN_WORDS =
  /Failures|skips |halve at|The score|\bfloor\b|\bfront\b|levels kept|unproven|comparable|, goals\b|adds to the one|baseline/i;

test("tune and check fit 30 lines however much there is to say, and --details has the rest in plain words", async () => {
  const source = (name) => ({
    name,
    module: "./trees.mjs",
    rooms: "10..45",
    settings: { failing: 9, note: "x".repeat(500) },
  });
  const shop = shopFor({
    source: [source("a name\nof two lines"), source("long ".repeat(40))],
    buckets: [15, 20, 25, 30, 35, 40],
    targets: Array.from({ length: 4 }, (_, at) => `mean(depth) >= ${20 + at}`),
    precision: undefined,
    maps: { train: 20, validation: 10, test: 20 },
  });
  for (const command of [
    ["tune", "s.json"],
    ["check", "s.json", "--maps", "20"],
  ]) {
    const [short, full] = [await shop.text(...command), await shop.text(...command, "--details")];
    expect(short.trimEnd().split("\n").length, short).toBeLessThanOrEqual(30);
    expect(short).toMatch(/What the game gets[\s\S]*What it costs[\s\S]*What would help most[\s\S]*--details/);
    expect(full).toContain("mean(depth) >= 23");
    expect(short + full).not.toMatch(OUR_OWN_WORDS);
  }
});

test("each edit gains what it was said to, and the report leads with the same", async () => {
  const shop = shopFor({ buckets: [] });
  const text = squeezed(await shop.text("tune", "s.json"));
  expect(text).not.toMatch(/Today's|weights|bucket|30 rooms/i);
  const [, withStart] = /start would bring bad maps from [\d.]+% to about (\d+)%.* start: any/.exec(text);
  const [, goal, withEased, eased] =
    /Easing the goal (.*?) would .*? to at most (\d+)%\. Change it to: (\S+ \S+ \S+)/.exec(text);
  await shop.text("report", "s");
  expect(shop.read("report.html")).toMatch(/<h2>In short<\/h2>.*What would help most.*start: any.*<h2>Step by step/s);
  const badWith = async (more) => 100 * (await bucketInMemory({ ...STUDY, buckets: [], ...more })).test.tuned;
  expect(Math.abs((await badWith({ start: "any" })) - withStart)).toBeLessThan(3);
  expect(await badWith({ goals: STUDY.goals.map((want) => (want === goal ? eased : want)) })).toBeLessThan(
    +withEased + 3,
  );
});

test("the picker is today's only where the study names it, and weights show where they matter", async () => {
  const shop = shopFor({ baseline: "farthest", enforce: false, buckets: [], precision: 8 });
  expect(await shop.text("tune", "s.json")).toMatch(/better than today's picker \(farthest\)[\s\S]*Weights depthShare/);
  expect(await shop.text("check", "s.json")).toContain("today's picker");
});

test("better settings beyond the drift are an edit, whose command works", async () => {
  const source = { ...STUDY.source, rooms: "10..20", settings: { least: "5..9" }, baseline: { least: 5 } };
  const shop = shopFor({ source, goals: ["area >= 81"] });
  const text = await shop.text("tune", "s.json");
  expect(squeezed(text)).toMatch(
    /help most Settings that change the dungeon more \(.*room area \+\d+%.*\) would bring/,
  );
  await shop.text(...squeezed(/dungeon-tuner (export .*--point.*)/.exec(text)[1]).split(" "));
  const leastIn = (preset) => preset.buckets[0].settings.trees.least;
  expect(leastIn(JSON.parse(shop.read("preset.json")))).toBeGreaterThan(leastIn(await shop.json("export", "s")));
});
