import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { pick, presets, readPreset, roomFacts } from "../../src/level/index.ts";
import { textMaps } from "../../src/sources/files/text-maps.ts";
import { CARVED, matchesRooms } from "../support/carved.js";
import { caseText } from "../support/level-cases.js";

const text = (file) => readFileSync(new URL(`../fixtures/tiles/${file}`, import.meta.url), "utf8");
const mapsIn = (text) => textMaps(text).map((piece) => JSON.parse(piece.text));
const load = (file) => (file.endsWith(".json") ? JSON.parse(text(file)) : mapsIn(text(file))[0]);
/** Without what shows how the map was written: its tiles, and the spot that gives way to an "@". */
const levelOf = (map) => (({ rooms, ...level }) => ({ ...level, rooms: rooms.slice(1), tiles: undefined }))(pick(map));
const doorCells = ({ doorways }) => doorways.filter(({ state }) => state === "door").map(({ x, y }) => `${x},${y}`);

test.each([
  ["nook.txt", 3, 4],
  ["bump.txt", 2, 2],
  ["diagonal-hall.txt", 1, 0],
  ["wide-corridors.json", 12, 22],
  ["pillars.json", 12, 22],
  ["closets.json", 12, 22],
])("%s has %i rooms and %i doorways", (file, rooms, doorways) => {
  const level = pick(load(file));
  expect([level.rooms.length, level.doorways.length]).toEqual([rooms, doorways]);
});

test("a bump in the wall leaves a room closable, and stairs stay within reach", () => {
  expect(roomFacts(load("bump.txt")).map(({ facts }) => facts.closable)).toEqual([1, 1]);
  expect(pick(load("stairs.txt")).doorways.filter(({ state }) => state === "sealed")).toEqual([]);
});

test.each(Object.keys(CARVED).filter((name) => name !== "chained"))("the rooms found are those of %s", (name) => {
  const maps = Array.from({ length: 20 }, (_, seed) => CARVED[name](seed));
  const right = maps.filter(({ rooms, tiles }) => matchesRooms(rooms, pick({ tiles, start: 0 }).rooms));
  expect(right.length).toBeGreaterThanOrEqual(["rot.js Uniform", "dungeoneer"].includes(name) ? 17 : 20);
});

test.each(
  ["tabs.txt", "title.txt", "digits.json", "numbers.json", "blocks.json"]
    .map((end) => `typed-${end}`)
    .concat("typed.csv"),
)("%s gives the level of typed.txt", (file) => expect(levelOf(load(file))).toEqual(levelOf(load("typed.txt"))));

test("a table's title is passed over, and a row that is not like the others is named", () => {
  for (const title of ["sep=,\n", 'The crypt\n""\n', "The crypt,,,\n,,,\n"])
    expect(mapsIn(title + text("typed.csv"))).toEqual([load("typed.csv")]);
  const { tiles } = load("typed.csv");
  expect(() => pick({ tiles: tiles.with(2, "#,.,@,gold,#") })).toThrow(/row 3 of the tiles.*parted by ","/);
});

test("a number as solid is its digits in rows of text, and itself in a table", () => {
  const level = levelOf(load("typed.txt"));
  const rows = load("typed.txt").tiles.map((row, y) => row.replaceAll("#", y % 2 ? "1" : "2"));
  expect(levelOf({ tiles: rows, solid: 12 })).toEqual(level);
  expect(levelOf({ tiles: load("typed.csv").tiles.map((row) => row.replaceAll("#", "12")), solid: 12 })).toEqual(level);
});

test("walls drawn as lines are refused, with the line that reads them", () => {
  expect(() => pick(load("line-walls.txt"))).toThrow('"solid": " -|"');
  expect(pick({ ...load("line-walls.txt"), solid: " -|" }).rooms).toHaveLength(4);
});

test("a text holds several maps only where each is whole", () => {
  const clean = text("typed.txt").trim();
  const tiles = clean.split("\n");
  const bare = clean.replace("@", ".");
  expect(mapsIn(clean.replaceAll("\n", "\r\n\r\n"))).toEqual([{ tiles }]);
  expect(mapsIn(`21 9\n${clean}\nMade with seed 4\n`)).toEqual([{ tiles }]);
  expect(mapsIn(`Floor 1\n${clean}\nFloor 2\n${clean}`)).toEqual([{ tiles }, { tiles }]);
  expect(mapsIn(`${bare}\n\n${bare}`)).toHaveLength(2);
  expect(() => pick(mapsIn(`${clean}\n${clean}`)[0])).toThrow("Mark one start");
});

const HALL = [
  "###################",
  "#....#....#...#...#",
  "#.@..D........S...#",
  "#....#....#...#~~~#",
  "###################",
];

test("a map's own doors part rooms, and it gets no others but the entrance", () => {
  const level = pick({ tiles: HALL, legend: { D: "Door", S: "secret", "~": "solid" } });
  expect(level.rooms.map(({ parts: [{ width, height }] }) => width * height)).toEqual([12, 12, 9, 6]);
  expect([level.finalRoom, doorCells(level)]).toEqual([2, ["5,2", "10,2"]]);
  expect(doorCells(pick({ tiles: HALL.map((row) => row.replace("D", "+").replace("S", ".")) }))).toEqual([
    "5,2",
    "14,2",
  ]);
});

test("a preset says how tiles are read, for all its sources or for each, and a map's own word comes first", () => {
  const legend = { D: "door", S: "secret" };
  const map = { tiles: HALL };
  const level = pick({ ...map, legend });
  expect(pick(map, readPreset({ ...presets.classic, legend }))).toEqual(level);
  expect(pick({ ...map, legend }, readPreset({ ...presets.classic, legend: { S: "solid" } }))).toEqual(level);
  const mixed = readPreset({ ...presets.classic, sources: { crypt: { legend }, cave: {} } });
  expect([pick(map, mixed, { source: "crypt" }), pick(map, mixed, { source: "cave" })]).toEqual([level, pick(map)]);
  expect(() => pick(map, mixed)).toThrow("name the source: crypt, cave");
});

test("Watabou's round rooms are round", () => {
  const rects = [
    { x: 0, y: 2, w: 3, h: 3 },
    { x: 3, y: 3, w: 1, h: 1 },
    { x: 4, y: 0, w: 7, h: 7, rotunda: true },
  ];
  expect(roomFacts({ rects })[1].facts).toMatchObject({ area: 37, closable: 1 });
});

test("a table's numbers are the same however they are written, and a word in its first row is named", () => {
  const [{ tiles }] = mapsIn(caseText("open-rim.csv"));
  const floats = tiles.map((row) => row.replace(/\d/g, "$&.000e+00"));
  for (const solid of [1, "1", "1.0"])
    expect(levelOf({ tiles: floats, solid, start: 0 })).toEqual(levelOf({ tiles, solid: 1, start: 0 }));
  expect(() => pick(mapsIn(caseText("open-rim.csv").replace("1", "NaN"))[0])).toThrow("row 1 of the tiles");
});

test("a line with letters is a row if it is mostly the other rows' characters", () => {
  const tiles = caseText("letters-row.txt").trim().split("\n");
  expect(mapsIn(caseText("letters-row.txt"))).toEqual([{ tiles }]);
  const fromLetters = tiles.slice(5);
  expect(mapsIn(fromLetters.join("\n"))).toEqual([{ tiles: fromLetters }]);
  expect(mapsIn(["Level one", ...tiles, "--- Level two ---", ...tiles].join("\n"))).toEqual([{ tiles }, { tiles }]);
});

test.each([
  ["open-rim.csv", "1", 4],
  ["letters-row.txt", "X-", 5],
])("the solid that is advised for %s reads it", (file, solid, rooms) => {
  const [map] = mapsIn(caseText(file));
  expect(() => pick(map)).toThrow(`"solid": "${solid}"`);
  expect(pick({ ...map, solid, start: 0 }).rooms).toHaveLength(rooms);
});

test("the advised solid names no door or water that lies in the rim", () => {
  const tiles = ["WWWWDWWWWWW", "WFFFFFWFFFW", "WFFFFFFFF~~", "WFFFFFWFF~~", "WWWWWWWWWWW"];
  expect(() => pick({ tiles })).toThrow('"solid": "W"');
});
