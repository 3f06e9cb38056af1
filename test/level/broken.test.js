import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { makeLevel, pick, presets, readPreset, roomFacts } from "../../src/level/index.ts";
import { asTiles, generated } from "../support/layouts.js";
import { presetWith } from "../support/roles.js";

const text = (name) => readFileSync(new URL(`../fixtures/broken/${name}`, import.meta.url), "utf8");
const mapOf = (name) => (name.endsWith(".txt") ? { tiles: text(name).split("\n") } : JSON.parse(text(name)));
const presetOf = (name) => readPreset(mapOf(`${name}.preset.json`));

test.each([
  ["open-boss.json", ["unclosable"]],
  ["cut-off-room.txt", ["unreachable"]],
  ["stairs-in-closet.json", ["unreachable"]],
  ["boss-holds-own-key.json", ["unreachable", "unsolvable"]],
  ["floor-pocket.txt", []],
])("%s misses %j, unless the preset or the call allows it", (name, words) => {
  expect(pick(mapOf(name)).missed).toEqual(words);
  expect(pick(mapOf(name), presets.classic, { allow: words }).missed).toEqual([]);
  const preset = readPreset({ ...presets.farthest, allow: words.slice(0, 1).map((word) => word.toUpperCase()) });
  expect(pick(mapOf(name), preset).missed).toEqual(words.slice(1));
  expect(pick(mapOf(name), preset, { allow: words.slice(1) }).missed).toEqual([]);
});

test("a special final room is broken only under a rule that says so", () => {
  const map = {
    start: 0,
    rooms: [
      { id: 0, neighbours: [1] },
      { id: 1, type: "shop" },
    ],
  };
  expect([pick(map).missed, pick(map, presets.farthest).missed]).toEqual([["special"], []]);
});

test("a diagonal step past the door spoils closable, and at the goals a sound room wins", () => {
  const map = mapOf("diagonal-leak.json");
  expect(roomFacts(map).map(({ facts }) => facts.closable)).toEqual([1, 0, 1]);
  expect(pick(map, presetOf("diagonal-leak"))).toMatchObject({ finalRoom: "k", missed: ["area >= 15"] });
  expect(pick(map, presets.farthest)).toMatchObject({
    missed: ["unclosable"],
    faults: [{ kind: "unclosable", x: 5, y: 4, message: expect.stringContaining("diagonal") }],
  });
  expect(pick(map, presetWith([], {}))).toMatchObject({ finalRoom: "k", missed: [] });
  expect(pick(map, presetWith([], {}), { allow: ["unclosable"] }).finalRoom).toBe("boss");
});

test("a sealed link is not also a door", () => {
  expect(pick(mapOf("link-twice.json"), presetOf("link-twice")).links).toEqual([
    { from: "vault", to: "boss", state: "sealed" },
    { from: "hall", to: "vault", state: "door", lock: "key", needs: ["key"] },
  ]);
});

test("a lock into the final room that a role's key would open is sealed", () => {
  const { finalRoom, missed, doorways } = pick(mapOf("back-door.json"), presetOf("back-door"));
  expect([finalRoom, missed]).toEqual([4, []]);
  expect(doorways.filter(({ state }) => state === "sealed")).toMatchObject([{ x: 14, y: 6, leadsTo: [5] }]);
});

test("a level says where its rooms are, where its doorways lead and what nobody reaches", () => {
  const { start, rooms, doorways } = pick(mapOf("door-leads-where.txt"));
  expect([start, rooms.map(({ role }) => role)]).toEqual([0, ["start", null, null, "final"]]);
  expect(rooms[3]).toEqual({
    id: 3,
    depth: 2,
    role: "final",
    parts: [{ x: 7, y: 5, width: 3, height: 3 }],
    spot: { x: 8, y: 6 },
  });
  expect(doorways.map(({ room, leadsTo }) => `${room}>${leadsTo}`)).toEqual(["0>1", "1>0", "1>2", "1>3", "2>1", "3>1"]);
  expect(pick(mapOf("floor-pocket.txt")).deadCells.map(({ x, y }) => [x, y].join())).toEqual([
    "17,1",
    "18,1",
    "17,2",
    "18,2",
  ]);
});

test("the spot of an L-shaped room lies in its widest part, not in the middle of its box", () => {
  const parts = [
    { x: 0, y: 0, width: 9, height: 1 },
    { x: 6, y: 0, width: 3, height: 9 },
    { x: 4, y: 4, width: 5, height: 5 },
  ];
  expect(pick({ start: 0, rooms: [{ id: 0, parts }] }).rooms[0].spot).toEqual({ x: 6, y: 6 });
});

test("a doorway on a passage of thousands of rooms lists a hundred", () => {
  const rooms = Array.from({ length: 3000 }, (_, id) => ({ id, x: 2 * id, y: 0, width: 1, height: 1 }));
  const segments = [{ x: 0, y: 2, width: 6000, height: 1 }, ...rooms.map((room) => ({ ...room, y: 1 }))];
  const { doorways } = pick({ start: 0, rooms, corridors: [{ segments }] });
  expect(new Set(doorways.map(({ leadsTo }) => leadsTo.length))).toEqual(new Set([100]));
});

test("with an origin, every cell comes back in the same numbers", () => {
  const { tiles, rooms } = asTiles(generated("bsp", 3, 9, { loops: 1 }));
  const moved = (value) =>
    JSON.parse(JSON.stringify(value), (name, field) => (name === "x" ? field - 40 : name === "y" ? field + 7 : field));
  const marked = tiles.with(rooms[4].y, tiles[rooms[4].y].replace(".", "@"));
  for (const map of [{ tiles: marked }, { tiles, rooms, start: { x: rooms[2].x, y: rooms[2].y } }])
    expect(pick({ ...moved(map), origin: { x: -40, y: 7 } })).toEqual(moved(pick(map)));
  expect(() => pick({ tiles, start: 0, origin: [1, 2] })).toThrow(/"origin" is the first tile's cell/);
});

test("of two levels that miss as much, the sound one is the least bad", () => {
  const maps = [mapOf("cut-off-room.txt"), { tiles: mapOf("cut-off-room.txt").tiles.map((row) => row.slice(0, 11)) }];
  const { level } = makeLevel((attempt) => maps[attempt], presetWith(["rooms >= 3"], {}), { attempts: 2 });
  expect(level.missed).toEqual(["rooms >= 3"]);
});
