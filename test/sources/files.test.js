import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { pick } from "../../src/level/index.ts";
import { readPieces } from "../../src/sources/files/maps-in-file.ts";
import { BracketSplitter, LineSplitter } from "../../src/sources/files/splitters.ts";
import { generated } from "../support/layouts.js";
import { lacksRealMaps, REAL } from "../support/needs.js";
import { jsonLines, parseLines, workshop } from "../support/workshop.js";

const maps = JSON.parse(JSON.stringify([1, 2, 3].map((seed) => ({ ...generated("bsp", seed, 8), note: 'a "]}\\' }))));
const lines = jsonLines(maps);
const pretty = JSON.stringify(maps, null, 2);

async function piecesOf(content) {
  const pieces = [];
  for await (const some of readPieces(workshop({ "maps.txt": content }).path("maps.txt"))) pieces.push(...some);
  return pieces;
}

test.each([
  ["JSON Lines", lines],
  ["no last line end", lines.trim()],
  ["a BOM, CRLF and blank lines", `\uFEFF\r\n${lines.replaceAll("\n", "\r\n\r\n")}`],
  ["bare carriage returns", lines.replaceAll("\n", "\r")],
  ["an array on one line", JSON.stringify(maps)],
  ["an array with a map a line", `[\n${lines.trim().replaceAll("\n", ",\n")}\n]`],
  ["an indented array", `\uFEFF${pretty.replaceAll("\n", "\r\n")}`],
  ["indented objects in a row", maps.map((map) => JSON.stringify(map, null, 2)).join("\n")],
])("%s gives the same maps", async (_, text) => {
  expect((await piecesOf(text)).map((piece) => JSON.parse(piece.text))).toEqual(maps);
});

test.each([
  [LineSplitter, lines],
  [BracketSplitter, pretty],
])("splitter %# does not mind where chunks end", (Splitter, text) => {
  const splitter = new Splitter();
  const pieces = [...[...text].flatMap((char) => splitter.push(char)), ...splitter.end()];
  expect(pieces.map((piece) => JSON.parse(piece.text))).toEqual(maps);
});

const ROWS = ["#######", "#@.#..#", "#.....#", "#######"];

test.each([
  ["rows of text", ROWS],
  ["lists of characters", ROWS.map((row) => [...row])],
  ["lists of numbers", ROWS.map((row) => [...row].map((tile) => +(tile === "#")))],
])("a bare JSON grid of %s is one map, and several are several", async (_, tiles) => {
  const mapsOf = async (text) => (await piecesOf(text)).map((piece) => JSON.parse(piece.text));
  expect(await mapsOf(JSON.stringify(tiles, null, 1))).toEqual([{ tiles }]);
  for (const text of [JSON.stringify([tiles, tiles]), jsonLines([tiles, tiles])])
    expect(await mapsOf(text)).toEqual([{ tiles }, { tiles }]);
});

test("an engine's banner above the maps costs none of them", async () => {
  const pieces = await piecesOf(`${"[Engine] loading\n".repeat(8)}${lines}`);
  expect(pieces.slice(8).map((piece) => JSON.parse(piece.text))).toEqual(maps);
});

test("a line past the limit is refused, and the next is read", () => {
  const splitter = new LineSplitter();
  const block = "x".repeat(1 << 20);
  const pieces = [...Array.from({ length: 70 }, () => splitter.push(block)).flat(), ...splitter.push("\n{}\n")];
  expect(pieces).toEqual([
    { line: 1, problem: expect.stringContaining("64 MB") },
    { line: 2, text: "{}" },
  ]);
});

test.each([
  [pretty.replace('"rooms": [', '"rooms" ['), /^m\.json:4: broken JSON at column 13: colon expected/],
  [lines.replace("\n", "\n{oops\n"), /^m\.json:2: broken JSON/],
  [`{"start":\n${lines}`, /^m\.json:1: broken JSON.*ends too early/],
  [JSON.stringify([maps[0], { rooms: [{ id: 1 }] }]), /^m\.json:1: map 2: the map has no "start"/],
  [JSON.stringify(maps).slice(0, -1), /never closed/],
  [Buffer.from(`\uFEFF${lines}`, "utf16le"), /^m\.json:1: this is not UTF-8/],
  [`// my map\n${pretty}`, /^m\.json:1: broken JSON at column 1: invalid comment/],
  ["\n\n", /^m\.json:1: the file holds no map/],
  ["id,x,y\n1,2,3\n", /not dungeon JSON, a Graphviz DOT graph, or tiles/],
  ["digraph {\n a -> ;\n}", /^m\.json:2: broken DOT/],
  ["graph { a -- b }", /no "start".*type=start/],
])("bad file %# is named with its place", async (content, message) => {
  expect(await workshop({ "m.json": content }).refusal("pick", "m.json")).toMatch(message);
});

test("pick goes on past a bad map, and its lines stay in step with the input", async () => {
  const { code, stdout } = await workshop({ "m.jsonl": lines.replace("\n", "\nnull\n") }).run(
    "pick",
    "m.jsonl",
    "--json",
  );
  expect(code).toBe(2);
  expect(parseLines(stdout)).toEqual([
    pick(maps[0]),
    { error: expect.stringContaining("m.jsonl:2") },
    pick(maps[1]),
    pick(maps[2]),
  ]);
});

describe.skipIf(lacksRealMaps())("public maps", () => {
  test("all 30 Zelda graphs load", async () => {
    const levels = parseLines(await workshop().text("pick", join(REAL, "zelda"), "--json"));
    expect(levels.filter(({ finalRoom }) => finalRoom !== null)).toHaveLength(30);
  });

  test("Watabou is cross-validated, and its empty bucket explained", async () => {
    const study = {
      source: { files: join(REAL, "watabou/*.json") },
      goals: ["depthShare >= 0.75", "areaShare >= 0.5", "turns >= 2"],
    };
    const [small, large] = (await workshop({ "s.json": study }).json("tune", "s.json")).buckets;
    expect(small).toMatchObject({ method: "cross-validated", test: { maps: 99 } });
    expect(large).toMatchObject({
      verdict: "no evidence",
      test: { maps: 0 },
      notes: [expect.stringContaining("No usable map has 30 rooms")],
    });
  });
});
