import { describe, expect, test } from "vitest";
import { CARVED } from "../support/carved.js";
import { generated } from "../support/layouts.js";
import { caseText } from "../support/level-cases.js";
import { jsonLines, workshop } from "../support/workshop.js";

// Each kind of advice is followed to the letter, and must then have done what it said.

/** Each worker would start a process for the module, which takes longer than making its maps. */
const ONE_WORKER = ["--workers", "1"];
const MAPS = 120;
const seeds = Array.from({ length: MAPS }, (_, seed) => seed);

/** The same drawing many times over. A value and a place tell them apart. */
const drawn = (tiles) => (seed) => ({ tiles, origin: { x: seed, y: 0 }, values: { seed } });
const rowsOf = (file) => caseText(file).trimEnd().split("\n");

/** A study on some maps, from a file or from a module that knows them by their seeds. */
function shopWith(make, keys, from) {
  const maps = seeds.map(make);
  const source = from === "files" ? "{ files: maps.jsonl }" : "{ module: ./maps.mjs }";
  return workshop({
    "maps.jsonl": jsonLines(maps),
    "maps.mjs": `const maps = ${JSON.stringify(maps)};\nexport default ({ seed }) => maps[seed % ${MAPS}];`,
    "study.yaml": `source: ${source}\nbuckets: []\n${from === "files" ? "" : "precision: 8\n"}${keys}\n`,
  });
}

const flat = (text) => text.replace(/\s+/g, " ");
const withGoal = (study, goal) => study.replace("goals: [", `goals: [${goal}, `);
const withLine = (study, line) => `${study.replace(new RegExp(`^${line.split(":")[0]}:.*\n`, "m"), "")}${line}\n`;

/** By the maps and the study's text. The advice of `check` and of `tune` mostly leads to the same studies. */
const knownFigures = new Map();
async function figuresOf(shop) {
  const key = shop.read("study.yaml") + shop.read("maps.jsonl");
  if (!knownFigures.has(key)) knownFigures.set(key, (await shop.json("check", "study.yaml", ...ONE_WORKER)).buckets[0]);
  return knownFigures.get(key);
}

const kindsIn = ({ findings }) => findings.map(({ kind }) => kind);

const branching = (seed) => generated("branching", seed, 14);
const withIsland = drawn([...rowsOf("boss-next-to-start.txt"), "#...#", "#...#", "#...#", "#####"]);

describe.each([
  ["check", "files"],
  ["check", "a module"],
  ["tune", "files"],
  ["tune", "a module"],
])("the advice of %s on %s", (command, from) => {
  /** Returns what the pattern caught in the advice, and the figures before and after it is followed. */
  async function follow(make, keys, pattern, apply) {
    const shop = shopWith(make, keys, from);
    const text = flat(await shop.text(command, "study.yaml", "--details", ...ONE_WORKER));
    expect(text).toMatch(pattern);
    const { promised, line } = pattern.exec(text).groups;
    const before = await figuresOf(shop);
    shop.write("study.yaml", apply(shop.read("study.yaml"), line));
    return { promised: promised / 100, before, after: await figuresOf(shop) };
  }

  test.each([
    [
      "choosing the start",
      branching,
      "goals: [area >= 64, depthShare >= 0.9]",
      /start would bring.*? about (?<promised>\d+)%.*?: (?<line>start: any)/,
      withLine,
    ],
    [
      "guarding a closet",
      drawn(rowsOf("hall-with-closet.txt")),
      "goals: [area >= 28]",
      /guard them would bring.*? about (?<promised>\d+)%.*?: (?<line>guards <= \d)/,
      withGoal,
    ],
    [
      "an easier goal",
      branching,
      "goals: [area >= 80]",
      /Easing the goal.*? at most (?<promised>\d+)%.*?: (?<line>area >= \d+)/,
      (study, line) => study.replace("area >= 80", line),
    ],
    [
      "dropping a goal",
      branching,
      "goals: [depth >= 1, loops == 7]",
      /Dropping the goal (?<line>loops == 7).*? about (?<promised>\d+)%/,
      (study, line) => study.replace(`, ${line}`, ""),
    ],
    [
      "allowing",
      withIsland,
      "goals: [depth >= 1]",
      /Allowing that would bring.*? about (?<promised>\d+)%.*?: (?<line>allow: \[\w+\])/,
      withLine,
    ],
    [
      "a shorter rule",
      branching,
      "goals: [area >= 49]\nrule: [depthShare == 1, goals]",
      /Taking (?<line>depthShare == 1) out.*? as little as (?<promised>\d+)%/,
      (study, line) => study.replace(`${line}, `, ""),
    ],
  ])("on %s brings the bad maps to what it says", async (_, make, keys, pattern, apply) => {
    const { promised, before, after } = await follow(make, keys, pattern, apply);
    expect(after.bad.mean).toBeLessThan(before.bad.mean - 0.1);
    // The test maps are a sample of the same maps.
    expect(after.bad.mean).toBeLessThan(promised + 0.12);
  });

  test.each([
    ["near-on-foot", "boss-next-to-start.txt", /near the start on foot.*?(?<line>walkShare >= [\d.]+\d)/],
    ["skippable", "boss-skipped.txt", /without entering the final room: (100%|(\d+) of \2).*?(?<line>skippable == 0)/],
  ])("on a boss that is %s moves it", async (kind, file, pattern) => {
    const { before, after } = await follow(drawn(rowsOf(file)), "goals: [depth >= 1]", pattern, withGoal);
    expect(kindsIn(before)).toContain(kind);
    expect([kindsIn(after).includes(kind), after.bad.mean]).toEqual([false, 0]);
    expect(after.meanDepth.mean).toBe(1);
  });

  if (command === "tune") return;

  test("on mending cures the rooms that are cut off, and keeps what the study mends already", async () => {
    const pattern = /Mending would bring.*?: (?<line>mend: \[doorways, unreachable, twins\])/;
    const { before, after } = await follow(withIsland, "goals: [depth >= 1]\nmend: [twins]", pattern, withLine);
    expect([before.unreachable.mean, after.unreachable.mean]).toEqual([1, 0]);
  });

  test.each([
    [
      "stub",
      "deadEnds",
      [
        "...###...",
        ".@.......",
        "...###...",
        "#.#######",
        "#.#######",
        "#.#######",
        "#.#######",
        "#.#######",
        "#.#######",
      ],
    ],
    ["twin", "twins", ["@........", "...###...", "........."]],
  ])("on a %s fills it in", async (kind, word, tiles) => {
    const pattern = new RegExp(`put "(?<line>mend: \\[doorways, unreachable, ${word}\\])"`);
    const { before, after } = await follow(drawn(tiles), "goals: [depth >= 1]\nmend: true", pattern, withLine);
    expect([before, after].map((figures) => kindsIn(figures).includes(kind))).toEqual([true, false]);
  });

  test("on a door of another character makes it one", async () => {
    const pattern = /the mark "\/" lies.*?'(?<line>legend: .*?)'/;
    const tiles = ["...###...", ".@.../...", "...###..."];
    const { before, after } = await follow(drawn(tiles), "goals: [depth >= 1]", pattern, (study, line) =>
      study.replace(" }", `, ${line} }`),
    );
    expect([before.bad.mean, after.bad.mean]).toEqual([1, 0]);
  });

  test("on a shallow final room deepens it", async () => {
    const pattern = /close to the start.*?"(?<line>depthShare >= [\d.]+)"/;
    const preferLarge = "rule: [goals, areaShare >= 0.9]\ngoals: [guards >= 0]";
    const { before, after } = await follow(CARVED.pillars, preferLarge, pattern, withGoal);
    expect([before, after].map((figures) => kindsIn(figures).includes("too-close"))).toEqual([true, false]);
  });
});

test("guarding is not offered for rooms that have more than closets behind them", async () => {
  const tiles = ["...##.......###.....", ".@..................", "...##.......###.....", "#####.......###....."];
  const shop = shopWith(drawn(tiles), "goals: [area >= 28]", "files");
  expect(await shop.text("check", "study.yaml", "--details")).not.toContain("guards <=");
});

test("dropping a goal is not offered where the final room needs it to guard others", async () => {
  const tiles = [
    "...##.......###...",
    ".@................",
    "...##.......###...",
    "#.###.......######",
    "#.################",
    "#>################",
  ];
  const shop = shopWith(drawn(tiles), "goals: [area >= 28, skippable == 0]", "files");
  expect(await shop.text("check", "study.yaml", "--details")).not.toContain("Dropping the goal skippable");
});

test.each(["check", "tune"])("%s says when a goal on skippable has no exit to go by", async (command) => {
  const shop = shopWith(drawn(rowsOf("lava.txt")), "goals: [skippable == 0]", "files");
  expect(await shop.text(command, "study.yaml")).toContain("No map has an exit");
});

test("tune names the characters that it took for floor", async () => {
  const shop = shopWith(drawn(rowsOf("lava.txt")), "goals: [depth >= 1]", "files");
  expect(flat(await shop.text("tune"))).toContain('Taken for floor: "." "~".');
});
