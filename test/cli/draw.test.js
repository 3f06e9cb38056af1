import { join } from "node:path";
import { expect, test } from "vitest";
import { pick } from "../../src/level/index.ts";
import { generated } from "../support/layouts.js";
import { jsonLines, ROOT, SMALL_STUDY, workshop } from "../support/workshop.js";

const SEALED = join(ROOT, "test/fixtures/cases/second-entrance.json");

test("text shows the rooms, the entrance and the sealed doorways in their cells", async () => {
  const lines = (await workshop().text("draw", SEALED)).split("\n").slice(2, 13);
  expect(lines.join("\n")).toMatchInlineSnapshot(`
    "##### #####
    #S S###F █#
    #S****►███#
    #SSS###███#
    ##.## ##=##
     #.#   #.#
     #.#  ##=##
     #.####A ▓#
     #....├▓▓▓#
     ######▓▓▓#
          #####"
  `);
});

test("a picture has a legend for what it shows", async () => {
  const svg = await workshop().text("draw", SEALED, "--format", "SVG");
  for (const words of ["FINAL", "START", "main path", "entrance", "sealed", "brighter by score"])
    expect(svg).toContain(words);
  expect(svg).not.toMatch(/NaN|undefined/);
});

test("a seed and a position in a file name the map that pick sees", async () => {
  const maps = [1, 2, 3].map((seed) => generated("branching", seed, 22));
  const shop = workshop({ "s.json": SMALL_STUDY, "m.jsonl": jsonLines(maps) });
  const scene = await shop.json("draw", "m.jsonl", "--map", "2");
  expect(await shop.json("draw", "s.json", "--seed", "2", "--rooms", "22", "--preset", "classic")).toEqual(scene);
  expect(await shop.json("draw", "s.json", "--seed", "2", "--rooms", "22")).toEqual(
    await shop.json("draw", "m.jsonl", "--map", "2", "--study", "s.json"),
  );
  expect(scene.rooms.find(({ role }) => role === "final").id).toBe(pick(maps[1]).finalRoom);
  expect(await shop.refusal("draw", "m.jsonl", "--map", "4")).toMatch(/holds 3 maps/);
});

test("--special changes the pick's special types, and not the map that a seed gives", async () => {
  const bucket = { name: "all", minRooms: 0, rule: [], weights: { leaf: 1 }, settings: { bsp: { minRoomSide: 8 } } };
  const study = { ...SMALL_STUDY, source: { generator: "bsp", settings: { minRoomSide: 3 } }, baseline: "p.json" };
  const shop = workshop({ "s.json": study, "p.json": { version: 1, buckets: [bucket] } });
  const [plain, special] = [await shop.json("draw", "s.json"), await shop.json("draw", "s.json", "--special", "vault")];
  expect(special.passages).toEqual(plain.passages);
  expect([plain, special].map(({ rooms }) => rooms.some((room) => room.special))).toEqual([true, false]);
});

test("ids stay text, in SVG and in the terminal", async () => {
  const id = '</text><script>"&\u001b[2J';
  const shop = workshop({ "m.json": { start: 1, rooms: [{ id: 1 }, { id }], corridors: [{ from: 1, to: id }] } });
  const svg = await shop.text("draw", "m.json", "--format", "svg");
  expect(svg).toContain("&lt;/text&gt;&lt;script&gt;&quot;&amp;");
  expect(svg + (await shop.text("draw", "m.json")) + (await shop.text("pick", "m.json"))).not.toContain("\u001b");
});

test("a study is drawn with its goals and roles, unless it names a baseline", async () => {
  const study = { ...SMALL_STUDY, roles: { key: { opens: "final" } } };
  const shop = workshop({ "s.json": study, "named.json": { ...study, baseline: "classic" } });
  expect(await shop.text("draw", "s.json")).toMatch(/picked by the study's goals\n[\s\S]*key: \d+\n[\s\S]*lock key/);
  expect(await shop.text("draw", "named.json")).not.toContain("key");
});

test("marks and terrain are drawn, and are in the legend only where the map has them", async () => {
  const shop = workshop({ "m.txt": "#########\n#@.$#~~~#\n#.....~~#\n#...#...#\n#########\n" });
  const text = await shop.text("draw", "m.txt");
  expect(text.split("\n").slice(3, 5)).toEqual([expect.stringMatching(/^#.*•#.*≈#$/), expect.stringMatching(/≈≈#$/)]);
  for (const format of ["text", "svg"]) {
    expect(await shop.text("draw", "m.txt", "--format", format)).toMatch(/mark: something[\s\S]*terrain/);
    expect(await shop.text("draw", SEALED, "--format", format)).not.toMatch(/mark:|terrain/);
  }
});
