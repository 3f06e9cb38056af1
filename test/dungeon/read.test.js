import { expect, test } from "vitest";
import { pick } from "../../src/level/index.ts";
import { generated, sketch } from "../support/layouts.js";

const room = (id, x, more) => ({ id, x, y: 0, width: 3, height: 3, ...more });
const two = { start: "a", rooms: [room("a", 0), room("b", 6)] };

test("keys and types match in any letter case, and unknown keys are ignored", () => {
  const map = generated("bsp", 4, 25);
  const shouted = JSON.parse(
    JSON.stringify({ ...map, Author: "x" }).replace(/"[a-z]+"/g, (word) => word.toUpperCase()),
  );
  expect(pick(shouted)).toEqual(pick(map));
});

test("the empty fields that a serialiser writes count as absent", () => {
  const map = generated("branching", 4, 25);
  const padded = {
    ...map,
    tiles: [],
    rooms: map.rooms.map((room) => ({ ...room, type: room.type ?? "", values: null })),
    corridors: map.corridors.map(({ segments }) => ({ from: "", to: null, segments })),
  };
  expect(pick(padded)).toEqual(pick(map));
});

test("tiles may be ragged, keep a carriage return, or use wide characters", () => {
  const clean = sketch("SS###AA#", "SS...AA#", "SS###AA#");
  const tiles = ["..   ..", "🟫......#", "..###..#"];
  expect(pick({ ...clean, tiles: tiles.map((row) => `${row}\r`) })).toEqual({ ...pick(clean), tiles });
});

test("a Watabou export is told by its content", () => {
  const rects = [
    { x: 0, y: 0, w: 1, h: 3 },
    { x: 1, y: 1, w: 1, h: 1 },
    { x: 2, y: 0, w: 3, h: 3, ending: true },
  ];
  expect(pick({ rects })).toMatchObject({ finalRoom: 2, entranceFrom: 0, faults: [] });
});

test.each([
  [{ rooms: two.rooms }, /no "start"/],
  [
    { ...two, rooms: [room("a", 0, { type: JSON.parse("[".repeat(10_000) + "]".repeat(10_000)) })] },
    /has the type \[\[\[/,
  ],
  [{ ...two, start: "z" }, /"start" is room "z"/],
  [{ ...two, rooms: [] }, /at least one room/],
  [{ start: 1, rooms: [{ id: 1 }, { id: "1" }] }, /two rooms have the id "1"/],
  [{ ...two, rooms: [room("a", 0), room("b", 2)] }, /rooms "a" and "b" overlap at \(2, 0\)/],
  [{ ...two, rooms: [room("a", 0), room("b", 6.5)] }, /room "b" has x 6.5/],
  [{ ...two, rooms: [room("a", 0), room("b", 6, { width: 0 })] }, /room "b" is 0 by 3/],
  [{ ...two, rooms: [room("a", 0), { id: "b", x: 6, y: 0, w: 3, h: 3 }] }, /room "b" has no "width"/],
  [{ ...two, rooms: [room("a", 0), { id: "b" }] }, /room "b" needs x, y, width and height/],
  [{ ...two, rooms: [room("a", 0), room("b", 2)] }, /"parts".*its "z"/],
  [{ tiles: ["@..", "..."] }, /no room, which is 2 by 2/],
  [{ tiles: ["@..", "...", "..@"] }, /at \(0, 0\) and at \(2, 2\)/],
  [{ tiles: ["...#", "...#", "...#"], start: { x: 3, y: 0 } }, /not on the floor/],
  [{ tiles: new Array(440).fill("...#".repeat(110)).map((row, y) => (y % 4 ? row : "")), start: 0 }, /limit of 10,000/],
  [{ ...two, rooms: [room("a", 0, { values: { danger: "high" } })] }, /"danger" must be a number/],
  [{ ...two, corridors: [{ from: "a", to: "41" }] }, /corridor 1 leads to room "41"/],
  [{ ...two, corridors: [{ from: "a" }] }, /corridor 1 needs "segments"/],
  [{ ...two, tiles: ["...", "...", "..."] }, /room "b" lies outside the 3 by 3 tiles/],
  [{ start: 0, rooms: Array.from({ length: 10_001 }, (_, id) => ({ id })) }, /limit is 10,000/],
  [{ ...two, rooms: [room("a", 0), room("b", 1e8)] }, /limit is 16 million/],
  [
    { ...two, corridors: [{ segments: new Array(9).fill({ x: 0, y: 0, width: 3000, height: 3000 }) }] },
    /limit is 64 million/,
  ],
])("bad map %# is refused", (map, message) => {
  expect(() => pick(map)).toThrow(message);
});

test("the largest maps work, as a chain and on a single passage", () => {
  const rooms = Array.from({ length: 10_000 }, (_, id) => room(id, 4 * id));
  const stubs = rooms.map(({ x }) => ({ x: x + 1, y: 3, width: 1, height: 1 }));
  const chain = rooms.slice(1).map(({ id }) => ({ from: id - 1, to: id }));
  expect(pick({ start: 0, rooms, corridors: chain }).finalRoom).toBe(9999);
  const hall = pick({
    start: 0,
    rooms,
    corridors: [{ segments: [...stubs, { x: 0, y: 4, width: 40_000, height: 1 }] }],
  });
  expect([hall.finalRoom, hall.doorways.length]).toEqual([1, 10_000]);
});
