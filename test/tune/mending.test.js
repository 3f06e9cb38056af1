import { expect, test } from "vitest";
import { pick, presets } from "../../src/level/index.ts";
import { CARVED } from "../support/carved.js";
import { jsonLines, parseLines, workshop } from "../support/workshop.js";

const MAPS = Array.from({ length: 200 }, (_, seed) => CARVED[seed % 2 ? "chained" : "rot.js Rogue"](seed));
const share = (levels) => expect.closeTo(levels.filter(({ missed }) => missed.length > 0).length / levels.length, 9);

test("check offers mending, and with that line the figures are those of play and the pictures show the edits", async () => {
  const study = { source: { files: "m.jsonl" }, buckets: [], goals: ["closable == 1", "leaf == 1"] };
  const shop = workshop({ "m.jsonl": jsonLines(MAPS), "s.json": study, "mend.json": { ...study, mend: true } });
  expect(await shop.text("check", "s.json")).toMatch(/^ +mend: true$/m);
  expect(await shop.text("check", "mend.json")).not.toContain("mend: true");
  const { preset, buckets } = await shop.json("tune", "mend.json");
  const levels = MAPS.map((map) => pick(map, preset));
  expect(buckets[0].test.tuned).toEqual(share(levels));
  expect(buckets[0].evidence.broken.baseline.map(({ what }) => what)).toContain("unreachable");
  expect(levels.filter(({ missed }) => missed.includes("unreachable"))).toEqual([]);
  expect(parseLines(await shop.text("pick", "m.jsonl", "--preset", "mend", "--json"))).toEqual(levels);

  const which = String(1 + levels.findIndex(({ edits }) => new Set(edits.map(({ to }) => to)).size === 2));
  expect(await shop.text("draw", "mend.json", "--map", which)).toMatch(/^Mending\n {2}Dig \(.*\n {2}Wall up \(/m);
  expect(await shop.text("draw", "mend.json", "--map", which, "--format", "svg")).toContain("walled by mending");
  await shop.text("report", "mend", "--out", "r.html");
  expect(shop.read("r.html")).toContain("by mending");
});

test("a source's solid reaches every command and the preset", async () => {
  const clean = MAPS.slice(0, 60).map(({ tiles }) => ({ start: 0, tiles }));
  const respelt = (row, y) => row.replaceAll("#", y % 2 ? "W" : "X").replaceAll(".", "#");
  const maps = clean.map(({ tiles }) => ({ start: 0, tiles: tiles.map(respelt) }));
  const shop = workshop({
    "m.jsonl": jsonLines(maps),
    "gen.mjs": `const maps = ${JSON.stringify(maps)}; export default ({ seed }) => maps[seed % maps.length];`,
    "s.json": { source: { files: "m.jsonl", Solid: "WX" }, goals: ["depth >= 2"] },
    "g.json": { source: { module: "gen.mjs", solid: "WX" }, goals: ["depth >= 2"] },
  });
  const picked = async (...words) => parseLines(await shop.text("pick", ...words, "--json"));
  const asClean = (level) => ({
    ...level,
    tiles: level.tiles.map((row) => row.replaceAll("#", ".").replace(/[WX]/g, "#")),
  });
  expect((await picked("m.jsonl", "--solid", "WX")).map(asClean)).toEqual(
    clean.map((map) => pick(map, presets.classic)),
  );
  const { preset } = await shop.json("tune", "s.json");
  const levels = maps.map((map) => pick(map, preset));
  expect(levels.map(asClean)).toEqual(clean.map((map) => pick(map, { ...preset, solid: undefined })));
  expect(await picked("m.jsonl", "--preset", "s")).toEqual(levels);
  expect(parseLines(await shop.text("generate", "s.json")).map((map) => pick(map, preset))).toEqual(levels);
  expect((await shop.json("check", "g.json", "--maps", "20")).problems).toEqual([]);
});

test("what cannot be read as tiles is named for what it is", async () => {
  const files = {
    "a.tmx": ['<?xml version="1.0"?>\n<map version="1.10" width="3">\n</map>', /Tiled map.*CSV/s],
    "a.tmj": [{ layers: [{ data: [1, 0] }], tilewidth: 16 }, /Tiled map.*CSV/s],
    "a.ldtk": [{ jsonVersion: "1.5.3", levels: [] }, /LDtk.*CSV/s],
    "a.tscn": ['[gd_scene format=3]\n\n[node name="Walls" type="TileMapLayer"]', /Godot scene.*CSV/s],
  };
  const shop = workshop({
    ...Object.fromEntries(Object.entries(files).map(([name, [text]]) => [name, text])),
    "hall.txt": "#####\n#.@.#\n#...#\n#...#\n#####\n",
    "a.dot": 'graph { a [type=start, label=<5" wall <b>#1</b>>]; a -- b }',
  });
  for (const [name, [, message]] of Object.entries(files))
    expect(await shop.run("pick", name)).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
  expect(await shop.text("check", "hall.txt")).toContain("Everything reads as one room");
  expect((await shop.json("pick", "a.dot")).finalRoom).toBe("b");
});
