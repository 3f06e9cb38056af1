import fc from "fast-check";
import { expect, test } from "vitest";
import { FACT_NAMES, factOf } from "../../src/core/facts/facts.ts";
import { choose } from "../../src/core/final-room/choose.ts";
import { buildLevel } from "../../src/core/level/level.ts";
import { rulesOf } from "../../src/core/preset/parsed-preset.ts";
import { withMemory } from "../../src/core/runtime.ts";
import { readDungeon } from "../../src/dungeon/read.ts";
import { ReusedMemory } from "../../src/dungeon/reused-memory.ts";
import { pick, presets, roomFacts } from "../../src/level/index.ts";
import { styleOf } from "../../src/level/pick.ts";
import { surveyOf } from "../../src/level/survey-for-tuning.ts";
import { Bitmap } from "../../src/sources/generators/bitmap.ts";
import { cellsIn } from "../support/cells.js";
import { asTiles, forAll, generated, graph, mapWithFloor, rough } from "../support/layouts.js";

function reading(map) {
  const survey = surveyOf(readDungeon(map), ["shop"]);
  const facts = FACT_NAMES.map((fact) => [...factOf(survey, fact)]);
  return JSON.stringify([facts, buildLevel(choose(survey, rulesOf(presets.farthest)), styleOf({}))]);
}

test("a map reads the same in memory that other maps have used, or that holds rubbish", () => {
  const memory = new ReusedMemory();
  const rubbish = {
    wholes: (length) => new Int32Array(length).fill(77),
    numbers: (length) => new Float64Array(length).fill(Number.NaN),
  };
  const check = (map) => {
    const expected = reading(map);
    expect(withMemory(memory.clear(), () => reading(map))).toBe(expected);
    expect(withMemory(rubbish, () => reading(map))).toBe(expected);
  };
  check(generated("bsp", 1, 600));
  forAll(fc.oneof(mapWithFloor, fc.nat().map(rough), fc.nat().map(graph)), 100, check);
});

test("reused memory never hands out the same place twice between two clearings", () => {
  const memory = new ReusedMemory();
  forAll(fc.array(fc.constantFrom(0, 1, 45, 1024, 1025, 3000), { maxLength: 300, size: "max" }), 20, (lengths) => {
    memory.clear();
    const arrays = [300_000, ...lengths].map((length, at) => memory.wholes(length).fill(at));
    expect(arrays.map(({ length }) => length)).toEqual([300_000, ...lengths]);
    expect(arrays.every((array, at) => array.every((value) => value === at))).toBe(true);
  });
});

test("a bitmap answers as a set of cells does", () => {
  const rect = (widest) =>
    fc.record({
      x: fc.nat(70),
      y: fc.nat(5),
      width: fc.integer({ min: 1, max: widest }),
      height: fc.constantFrom(1, 2),
    });
  forAll(fc.tuple(fc.array(rect(80), { maxLength: 5 }), rect(32)), 150, ([added, narrow]) => {
    const [bitmap, cells] = [new Bitmap(150, 7, new ReusedMemory()), new Set()];
    const ask = (method, { x, y, width, height }) => bitmap[method](x, y, width, height);
    const isIn = (cell) => cells.has(cell);
    for (const addedRect of added) {
      ask("add", addedRect);
      for (const cell of cellsIn(addedRect)) cells.add(cell);
    }
    const all = cellsIn({ x: 0, y: 0, width: 150, height: 7 });
    expect(all.filter((cell) => !bitmap.isFree(...cell.split(",").map(Number), 1, 1))).toEqual(all.filter(isIn));
    expect(ask("isFree", narrow)).toBe(!cellsIn(narrow).some(isIn));
  });
});

const hall = { id: "hall", x: 0, y: 0, width: 70, height: 9 };

test("a room wholly inside another overlaps it", () => {
  const rooms = [hall, { id: "vault", x: 50, y: 3, width: 3, height: 3 }];
  expect(() => pick({ start: "hall", rooms })).toThrow('rooms "hall" and "vault" overlap at (50, 3)');
  expect(() => pick({ start: "hall", rooms: rooms.toReversed() })).toThrow('"vault" and "hall" overlap at (50, 3)');
});

test("a corridor that begins in the middle of a wide room is passage only outside it, as segments and as tiles", () => {
  const map = {
    start: "hall",
    rooms: [hall, { id: "end", x: 59, y: 14, width: 3, height: 3 }],
    corridors: [
      { segments: [{ x: 40, y: 4, width: 21, height: 1 }] },
      { segments: [{ x: 60, y: 4, width: 1, height: 11 }] },
    ],
  };
  for (const spelling of [map, asTiles(map)]) {
    expect(pick(spelling).doorways.map(({ x, y }) => [x, y])).toEqual([
      [60, 9],
      [60, 13],
    ]);
    expect(roomFacts(spelling).map(({ facts }) => [facts.area, facts.walk])).toEqual([
      [630, 0],
      [9, 25 + 9],
    ]);
  }
});
