import { expect, test } from "vitest";
import { isTextMap } from "../../src/draw/text-map.ts";
import { generated } from "../support/layouts.js";
import { caseMap } from "../support/level-cases.js";
import { hallwayMap, prefabMap, screensMap } from "../support/thin-maps.js";
import { jsonLines, parseLines, workshop } from "../support/workshop.js";

const many = (make, count = 30) => jsonLines(Array.from({ length: count }, (_, seed) => make(seed)));
const oneLine = (text) => text.replace(/\s+/g, " ");

test("check says what thin walls would gain where corridors run along walls, and the line works", async () => {
  const rooms = [0, 1, 2, 3].map((id) => ({ id, x: 4 * id, y: 0, width: 3, height: 2 }));
  const shop = workshop({
    "m.jsonl": jsonLines([{ start: 0, rooms, corridors: [{ segments: [{ x: 0, y: 2, width: 15, height: 1 }] }] }]),
    "thin.yaml": "source: { files: m.jsonl, thinWalls: true }\ngoals: [leaf == 0]",
  });
  expect(oneLine(await shop.text("check", "m.jsonl"))).toMatch(
    /Many corridors run along the walls of rooms.*unsound doorways from \d+ to 0.*: thinWalls: true/,
  );
  const [small] = (await shop.json("check", "thin.yaml")).buckets;
  expect(small.unsoundDoorways).toBe(0);
  expect(small.withThinWalls).toBeUndefined();
});

test("check notices rooms that stand wall to wall, and says nothing of thin walls on carved maps", async () => {
  const { doors: _, ...linked } = caseMap("sockets-as-cells.json");
  const shop = workshop({ "linked.json": linked, "carved.jsonl": many((seed) => generated("bsp", seed, 12)) });
  expect(oneLine(await shop.text("check", "linked.json"))).toMatch(
    /Most rooms stand wall to wall.*hold no door from 3 to 0/,
  );
  expect(await shop.text("check", "carved.jsonl", "--details")).not.toMatch(/thin/);
});

test("check counts the unused sockets", async () => {
  const [small] = (await workshop({ "m.json": caseMap("sockets.json") }).json("check", "m.json")).buckets;
  expect(small).toMatchObject({ unusedSockets: 1, findings: [{ kind: "unused-socket" }] });
});

test("check names the storey to which nothing leads", async () => {
  const shop = workshop({
    "m.json": {
      layers: [
        ["#@..#", "#...#", "#...#"],
        ["#...#", "#...#", "#...#"],
      ],
    },
  });
  expect(oneLine(await shop.text("check", "m.json"))).toContain("nothing leads to storey 1");
});

test("a picture has a panel for each storey, thin walls, and marks for stairs with no line between them", async () => {
  const shop = workshop({ "m.json": hallwayMap(852) });
  const svg = await shop.text("draw", "m.json", "--format", "svg");
  for (const words of ["storey 0", "storey 1", "stairs up", "stairs down"]) expect(svg).toContain(`>${words}<`);
  expect(svg).not.toContain('stroke-dasharray="5 5"');
  const text = await shop.text("draw", "m.json");
  expect(text).toMatch(/storey 0:\n.*∧.*storey 1:\n.*∨/s);
  expect(text).toContain("(2, 5, 0) and (2, 5, 1)");
  expect(isTextMap(text)).toBe(true);
});

test("a generator of screens is tuned, and a source's keys reach the preset and the maps that are written", async () => {
  const { passages, ...prefabs } = prefabMap(2);
  const shop = workshop({
    "m.jsonl": jsonLines([prefabs]),
    "screens.mjs": `const maps = [${many(screensMap, 60).trim().split("\n")}]; export default ({ seed }) => maps[seed % 60];`,
    "screens.json": { source: { module: "./screens.mjs", passages }, goals: ["leaf == 1"], buckets: [], precision: 10 },
    "files.json": { source: { files: "m.jsonl", passages }, goals: ["leaf == 1"] },
  });
  await shop.text("tune", "screens.json");
  await shop.text("export", "screens", "--out", "preset.json");
  expect(JSON.parse(shop.read("preset.json")).passages).toEqual(passages);
  expect(parseLines(await shop.text("generate", "files.json"))).toMatchObject([{ passages, thinWalls: true }]);
});
