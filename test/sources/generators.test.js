import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { seedOf } from "../../src/base/map-id.ts";
import { pick, roomFacts } from "../../src/level/index.ts";
import { requestsIn } from "../../src/sources/requests.ts";
import { CATALOGUE, catalogue } from "../support/catalogue.js";
import { forAll, generated } from "../support/layouts.js";

test("the seed catalogue holds", () => {
  expect(catalogue()).toBe(readFileSync(CATALOGUE, "utf8"));
});

const side = fc.integer({ min: 3, max: 20 });
const share = (max) => fc.double({ min: 0, max, noNaN: true });
const COMMON = { minRoomSide: side, maxRoomSide: side, loops: share(1), shops: share(0.4), rewards: share(0.4) };
const SETTINGS = {
  bsp: COMMON,
  branching: { ...COMMON, maxCorridor: fc.integer({ min: 2, max: 12 }), bends: share(1), branches: share(1) },
};

test.each(["branching", "bsp"])(
  "%s gives the rooms asked for, connected and without faults, under any settings",
  (name) => {
    forAll(
      fc.tuple(fc.nat(), fc.integer({ min: 2, max: 90 }), fc.record(SETTINGS[name], { requiredKeys: [] })),
      400,
      ([seed, rooms, settings]) => {
        const map = generated(name, seed, rooms, settings);
        const { faults, doorways } = pick(map);
        expect(faults).toEqual([]);
        expect(doorways).toHaveLength(2 * map.corridors.length);
        expect(roomFacts(map)).toHaveLength(rooms);
      },
    );
  },
);

test.each(["branching", "bsp"])("%s has varied rooms, bends, loops, shops and rewards", (name) => {
  const { rooms, corridors } = generated(name, 3, 50);
  expect(new Set(rooms.map(({ width, height }) => width * height)).size).toBeGreaterThan(12);
  expect(corridors.some(({ segments }) => segments.length > 1)).toBe(true);
  expect(corridors.length).toBeGreaterThan(49);
  expect(new Set(rooms.map(({ type }) => type))).toEqual(new Set([undefined, "shop", "reward"]));
});

test("no seed is used twice across buckets and splits, and all fit 31 bits", () => {
  const seeds = ["train", "validation", "test", "fresh"].flatMap((split) =>
    [0, 1, 7].flatMap((bucket) =>
      requestsIn({ studySeed: 1, source: "a", bucket, split, rooms: { low: 10, high: 60 } }, 0, 30_000).map(seedOf),
    ),
  );
  expect(new Set(seeds).size).toBe(360_000);
  expect(seeds.filter((seed) => seed < 0 || seed >= 2 ** 31)).toEqual([]);
});
