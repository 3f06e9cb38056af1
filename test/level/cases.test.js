import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { pick, presets, roomFacts } from "../../src/level/index.ts";
import { inAnyOrder } from "../support/cells.js";
import { sketch } from "../support/layouts.js";

const load = (name) => JSON.parse(readFileSync(new URL(`../fixtures/cases/${name}.json`, import.meta.url)));
const states = ({ doorways }) =>
  doorways.map(({ room, state, entrance }) => `${room} ${state}${entrance ? " entrance" : ""}`);
const factsOf = (map, id) => roomFacts(map).find((room) => room.id === id).facts;

test.each(Object.entries(load("expected")))("%s gives its expected room and doorways", (name, expected) => {
  const level = pick(load(name));
  expect(level.finalRoom).toBe(expected.finalRoom);
  expect(inAnyOrder(level.doorways)).toEqual(inAnyOrder(expected.doorways));
});

test("a second entrance is walled up, and so is its far end", () => {
  expect(states(pick(load("second-entrance")))).toEqual([
    "S open",
    "S open",
    "F door entrance",
    "F sealed",
    "A sealed",
    "A door",
  ]);
});

test("a gap holds one door, the entrance first, and none beside the start", () => {
  expect(states(pick(load("leaf-beside-start")))).toEqual([
    "S open",
    "S open",
    "A open",
    "B open",
    "B open",
    "C door entrance",
  ]);
});

test.each([
  ["corridor-on-corner", ["corner"]],
  ["corridor-along-wall", ["along-wall"]],
  ["diagonal-gap", ["unwalkable"]],
  ["through-third-room", []],
])("%s has the faults %j", (name, kinds) => {
  expect(pick(load(name)).faults.map(({ kind }) => kind)).toEqual(kinds);
});

test("a door carries its centre, yaw, swing and collider", () => {
  const entrance = (name) => pick(load(name), presets.classic, { cellSize: 2 }).doorways.find((d) => d.entrance).door;
  expect(entrance("centre-to-centre")).toEqual({
    centre: { x: 17, y: 5 },
    yaw: 90,
    swing: "out",
    collider: { width: 1.97, thickness: 0.2 },
  });
  expect(entrance("leaf-beside-start")).toMatchObject({ yaw: 180, swing: "slide" });
});

test("the door table goes by room type", () => {
  const map = load("through-third-room");
  map.rooms[1].type = "Shop";
  expect(states(pick(map, presets.classic, { doors: { shop: "open", start: "door" } }))).toEqual([
    "S door",
    "X open",
    "X open",
    "A door entrance",
  ]);
});

test("the door table takes its two states in any letter case, and no other", () => {
  const under = (state) => pick(load("through-third-room"), presets.classic, { doors: { default: state } });
  expect(under("Door")).toEqual(pick(load("through-third-room")));
  expect(() => under("locked")).toThrow('doors: "default": unknown state "locked". Choose from: open, door.');
});

test("a sound doorway that other rooms' way runs through is not walled up", () => {
  const map = sketch("SSS...FFFFF", "SSS###FFFFF", "#.#####...#", "#.#####.#.#", "#.....AA#BB");
  const level = pick(map, {
    ...presets.farthest,
    buckets: [{ name: "all", minRooms: 0, rule: ["area >= 10"], weights: { depthShare: 1 } }],
  });
  expect(level.finalRoom).toBe("F");
  expect(level.doorways.find(({ width }) => width === 3)).toMatchObject({ sound: true, state: "open" });
  expect(level.faults.map(({ kind }) => kind)).toEqual(["unclosable"]);
  expect(factsOf(map, "F").closable).toBe(0);
});

test("touching rectangles are linked in tiles and in a grid of screens, but not beside corridors", () => {
  const map = sketch("SSAA", "SSAA");
  expect(pick(map).finalRoom).toBe("A");
  expect(pick({ ...map, tiles: undefined }).finalRoom).toBe("A");
  const corridors = [{ segments: [{ x: 9, y: 9, width: 1, height: 1 }] }];
  expect(pick({ ...map, tiles: undefined, corridors }).finalRoom).toBeNull();
});

test("a condition that would leave no room is skipped and reported", () => {
  expect(pick(load("perfect-tie"), presets["classic-strict"])).toMatchObject({
    finalRoom: "A",
    skipped: ["depth >= 6", "depthPerRoom >= 0.6"],
  });
});

test("the facts of a room", () => {
  const map = sketch(
    "SSS###AAA###",
    "SSS...AAA###",
    "SSS###AAA###",
    "#######.####",
    "CCCC##BBB##X",
    "CCCC..BBB###",
    "CCCC##BBB###",
  );
  map.rooms.find(({ id }) => id === "A").type = "reward";
  Object.assign(
    map.rooms.find(({ id }) => id === "C"),
    { type: "FINAL", values: { Danger: 2 } },
  );
  expect(factsOf(map, "C")).toEqual({
    ...{ skippable: 0, luck: 0.3266026173980994, "type.final": 1, "type.reward": 0 },
    ...{
      depth: 3,
      depthShare: 1,
      depthPerRoom: 0.6,
      leaf: 1,
      turns: 2,
      turniness: 1,
      area: 12,
      areaShare: 1,
      narrowSide: 3,
    },
    ...{
      special: 0,
      specialDistance: 2,
      nearSpecial: 2 / 3,
      closable: 1,
      beeline: Math.sqrt(16.25),
      walk: 13,
      walkShare: 1,
    },
    ...{ marked: 1, unreachable: 1, doorFaults: 0, "values.danger": 2 },
    ...{ chokepoints: 2, journey: 3 },
    ...{ guards: 0, rooms: 5, loops: 0, deadEnds: 2, deepest: 3, meanArea: 8, stubs: 0, twinDoors: 0 },
    ...{ areaSpread: expect.closeTo(Math.sqrt((3 * 1 + 4 ** 2 + 7 ** 2) / 5), 9), specials: 1 },
  });
  expect(factsOf(map, "B")).toMatchObject({ leaf: 0, turns: 1, walk: 8, nearSpecial: 1, "values.danger": 0 });
});

test("a graph has no geometric facts, and a rule on one says so", () => {
  const map = { start: 1, rooms: [{ id: 1 }, { id: 2 }], corridors: [{ from: "1", to: 2 }] };
  expect(pick(map)).toMatchObject({ finalRoom: 2, entranceFrom: 1, doorways: [], skipped: [] });
  expect(factsOf(map, 2)).not.toHaveProperty("area");
  const preset = { ...presets.classic, buckets: [{ ...presets.classic.buckets[0], rule: ["area >= 9"] }] };
  expect(() => pick(map, preset)).toThrow(/"area" cannot be measured.*no geometry/);
});
