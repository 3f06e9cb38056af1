import { expect, test } from "vitest";
import { pick, roomFacts } from "../../src/level/index.ts";
import { caseMap, presetOf } from "../support/level-cases.js";

const leafKey = { goals: ["leaf == 1"], opens: "final" };

test("a lock of several keys needs them all", () => {
  const map = caseMap("two-keys-one-door.json");
  expect(pick(map).missed).toContain("unsolvable");
  map.rooms[1].keys = ["Moon"];
  expect(pick(map)).toMatchObject({ finalRoom: "lair", missed: [] });
});

test("several roles may open one room, and the journey fetches every key", () => {
  const preset = presetOf({ goals: ["depthShare == 1"], roles: { sun: leafKey, moon: leafKey, star: leafKey } });
  const { links, roles, missed } = pick(caseMap("star.json"), preset);
  expect([links, missed]).toEqual([
    [{ from: "d2", to: "lair", state: "door", lock: "sun", needs: ["sun", "moon", "star"] }],
    [],
  ]);
  expect(Object.values(roles).flat()).toEqual(["a2", "b2", "c2"]);
  expect(roomFacts(caseMap("star.json"), preset).at(-1).facts.journey).toBe(16);
});

test("names come back as they were written, and match in any letter case", () => {
  expect(pick(caseMap("lock-lowercased.json")).doorways.at(-1)).toMatchObject({ lock: "RedKey", needs: ["RedKey"] });
  for (const file of ["lock-greek.json", "lock-turkish.json"])
    expect(pick(caseMap(file))).toMatchObject({ finalRoom: 2, missed: [] });
});

test.each(["spent14.json", "spent16.json"])("%s is proved from a chosen start", (file) => {
  expect(pick(caseMap(file), presetOf({ start: "any" }))).toMatchObject({ start: 0, finalRoom: 1, missed: [] });
});

const TILES = ["...###...", ".@.......", "...###..."];
const GRAPH = { start: 0, rooms: [{ id: 0 }, { id: 1 }] };
const linked = (more) => ({ ...GRAPH, corridors: [{ from: 0, to: 1, ...more }] });
const withDoor = (more) => ({ tiles: TILES, doors: [{ x: 4, y: 1, ...more }] });

test.each([
  [linked({ lock: true }), "corridor 1 has the lock true. Name its key"],
  [linked({ lock: { key: "red" } }), "corridor 1 has the lock"],
  [linked({ lock: ["red", ["blue"]] }), "corridor 1 has the lock"],
  [linked({ type: ["secret"] }), "write it as text"],
  [linked({ type: "secert" }), 'Did you mean "secret"?'],
  [withDoor({ type: "exit", lock: "red" }), "the exit at (4, 1) cannot be locked"],
  [withDoor({ x: "4" }), '"doors" lists cells'],
  [{ ...linked(), doors: [{ x: 1, y: 1, lock: "red" }] }, '"doors" are cells, and this map has no geometry'],
  [{ ...linked(), values: [3] }, `the map's "values" must be an object`],
  [{ tiles: TILES, solid: true }, '"solid" is true, but these tiles are characters'],
  [{ tiles: TILES, start: [1, 1] }, "Write a cell as"],
  [{ tiles: TILES, marks: [[4, 1]] }, '"marks" lists cells'],
  [{ tiles: TILES, marks: [{ x: 40, y: 1 }] }, "the mark at (40, 1) lies outside the map"],
  [{ tiles: TILES, corridors: [{ lock: "red", segments: [{ x: 3, y: 1, width: 3, height: 1 }] }] }, "cannot be shut"],
  [{ start: 0, rooms: [{ id: 0, bounds: [0, 0, 3, 3] }] }, "room 0 has the bounds"],
])("a known key with a value that cannot be used is refused: %#", (map, message) => {
  expect(() => pick(map)).toThrow(message);
});
