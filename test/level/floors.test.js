import { expect, test } from "vitest";
import { joinFloors, presetOnFloor } from "../../src/level/floor-presets.ts";
import { generateLevel, pick, presets, readPreset, settingsFor } from "../../src/level/index.ts";
import { BY_FLOOR } from "../support/floor-preset.js";
import { generated } from "../support/layouts.js";

const MAP = generated("bsp", 3, 14);
const countOf = (kind, floor) => pick(MAP, BY_FLOOR, { floor }).things.filter((thing) => thing.kind === kind).length;

function requestOn(floor, seed = 7, preset = BY_FLOOR) {
  let first;
  const generate = (request) => {
    first ??= request;
    return MAP;
  };
  generateLevel(generate, preset, { seed, floor, attempts: 1 });
  return first;
}

test("each floor has its own things, sizes and settings, and past the last floor it is the last", () => {
  const floors = [1, 2, 3, 4, 5, 40];
  expect(floors.map((floor) => [countOf("bat", floor), countOf("dragon", floor)].join())).toEqual([
    ...["2,0", "4,0", "6,0", "8,0", "10,1", "10,1"],
  ]);
  expect(floors.map((floor) => requestOn(floor).rooms)).toEqual([6, 6, 12, 12, 12, 12]);
  expect(requestOn(2).settings).toEqual({ light: 0.8, side: 7, floor: 2 });
  expect(settingsFor(10, undefined, BY_FLOOR, 40)).toEqual({ light: 0.2, side: 9, floor: 5 });
});

test("one seed serves a whole game: no two floors of any two games share a map", () => {
  const seeds = [1, 2, 3, 4, 5, 6].flatMap((floor) => [0, 1, 2, 3, 4, 5].map((seed) => requestOn(floor, seed).seed));
  expect(new Set(seeds).size).toBe(seeds.length);
  expect(requestOn(3)).toEqual(requestOn(3));
  expect(requestOn(1, 7, presets.classic).seed).not.toBe(requestOn(2, 7, presets.classic).seed);
});

test("a call without a floor, or with one that is none, is refused", () => {
  expect(() => pick(MAP, BY_FLOOR)).toThrow("name the floor, from 1 to 5");
  for (const floor of [0, -1, 1.5, "2"])
    expect(() => pick(MAP, BY_FLOOR, { floor })).toThrow("a floor is a whole number");
});

test("a fault on any floor is found when the preset is read", () => {
  const things = { bat: { count: { byFloor: { 1: 2, 4: -1 } } } };
  expect(() => readPreset({ ...BY_FLOOR, things })).toThrow(/^floor 4: /);
});

test("the floors' presets, joined and written as JSON, give each of them again", () => {
  const floors = [1, 2, 3, 4, 5].map((floor) => presetOnFloor(BY_FLOOR, floor));
  const joined = readPreset(JSON.parse(JSON.stringify(joinFloors(floors))));
  expect(floors.map((_, at) => presetOnFloor(joined, at + 1))).toEqual(floors);
});
