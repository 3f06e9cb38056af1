import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readDungeon } from "../../src/dungeon/read.ts";
import { pick, presets, roomFacts } from "../../src/level/index.ts";
import { surveyOf } from "../../src/level/survey-for-tuning.ts";
import { sketch } from "../support/layouts.js";

const text = (file) => readFileSync(new URL(`../fixtures/as-they-are/${file}`, import.meta.url), "utf8");
const load = (name) => JSON.parse(text(`${name}.json`));
const factsOf = (map, id) => roomFacts(map).find((room) => room.id === id).facts;
const doorsOf = ({ doorways }) => doorways.filter(({ state }) => state === "door");

test.each([
  ["wall-inside-room", "c", { area: 6, unreachable: 1 }],
  ["round-room", "c", { unreachable: 1 }],
  ["l-shaped-room", "c", { unreachable: 0 }],
  ["lava", "c", { unreachable: 1 }],
  ["secret-door", "d", { unreachable: 0, closable: 1 }],
  ["watabou-secret-closet", 3, { unreachable: 0 }],
  ["watabou-stairs", 3, { stubs: 0 }],
  ["grid-of-screens", "e", { rooms: 6, loops: 0, deepest: 4, deadEnds: 3, meanArea: 1 }],
  ["csharp-classes", 2, { unreachable: 0 }],
  ["twin-doors", "d", { twinDoors: 3, loops: 3 }],
  ["key-behind-own-lock", "c", { unreachable: 2 }],
])("in %s the final room is %s", (name, final, facts) => {
  expect(pick(load(name)).finalRoom).toBe(final);
  expect(factsOf(load(name), final)).toMatchObject(facts);
});

test("the particulars of those maps", () => {
  expect(factsOf(load("l-shaped-room"), "b").area).toBe(39);
  expect(pick(load("secret-door")).faults).toEqual([]);
  expect(pick(load("watabou-stairs")).doorways.filter(({ state }) => state === "sealed")).toEqual([]);
  expect(pick(load("csharp-classes")).doorways.find(({ entrance }) => entrance)).toMatchObject({ x: 11, y: 1 });
  expect(readDungeon(load("csharp-classes")).rooms[2].type).toBe("2");
  expect(roomFacts(load("door-to-nowhere"))[0].facts.stubs).toBe(3);
  expect(pick(load("key-behind-own-lock")).faults.map(({ kind }) => kind)).toEqual(["unsolvable"]);
});

test("a gap holds one door, and none where either room is open by its type", () => {
  expect(doorsOf(pick(load("two-cell-gap"))).map(({ room }) => room)).toEqual(["b", "d"]);
  const cells = (options) =>
    doorsOf(pick(load("shared-wall"), presets.classic, options)).map(({ x, y }) => `${x},${y}`);
  expect(cells()).toContain("6,4");
  expect(cells()).not.toContain("4,2");
  expect(cells({ doors: { shop: "open" } })).not.toContain("6,4");
});

test("a lock opens once its key can be fetched, and its door says which key", () => {
  const map = { ...sketch("KK..SS..AA..BB"), doors: [{ x: 7, y: 0, lock: "Red" }] };
  expect(pick(map).finalRoom).toBe("K");
  map.rooms[0].keys = ["red"];
  expect(pick(map)).toMatchObject({ finalRoom: "B", faults: [] });
  expect(doorsOf(pick(map)).filter(({ lock }) => lock)).toMatchObject([{ x: 7, lock: "Red" }]);
});

test("a plain graph as a serialiser writes it", () => {
  const bounds = { x: 0, y: 0, width: 0, height: 0 };
  const rooms = [[1], [0, 2], [1]].map((Neighbors, Id) => ({ Id, Bounds: bounds, Neighbors, Values: [] }));
  expect(pick({ SpawnRoom: 0, Rooms: rooms })).toMatchObject({ finalRoom: 2, entranceFrom: 1 });
});

test("rooms are found in bare tiles, and the start by its mark or its cell", () => {
  const tiles = text("tiles-alone.txt").split("\n");
  expect(roomFacts({ tiles }).map(({ facts }) => facts.area)).toEqual([9, 15, 12, 9]);
  expect(surveyOf(readDungeon({ tiles }), []).start).toBe(0);
  expect(
    surveyOf(readDungeon({ tiles: ["...####...", "..........", "...####..."], start: { x: 5, y: 1 } }), []).start,
  ).toBe(1);
  expect(readDungeon({ tiles: ["@.##..", "......"], minRoomSide: 2 }).rooms).toHaveLength(2);
});

test("a lock on half of a doorway does not lock its door", () => {
  const map = { ...sketch("SS..AA..BB", "SS..AA..BB"), doors: [{ x: 3, y: 0, lock: "red" }] };
  map.rooms[1].keys = ["red"];
  expect(doorsOf(pick(map)).filter(({ lock }) => lock)).toEqual([]);
});
