import fc from "fast-check";
import { expect, test } from "vitest";
import { pick, presets, readPreset, roomFacts } from "../../src/level/index.ts";
import { untunedPreset } from "../../src/study/pickers.ts";
import { parseStudy } from "../../src/study/read-study.ts";
import { CARVED } from "../support/carved.js";
import { forAll, generated } from "../support/layouts.js";
import { caseMap, presetOf } from "../support/level-cases.js";
import { presetWith } from "../support/roles.js";

const starting = (start, preset = presets.classic) => readPreset({ ...preset, start });
const chain = (...rooms) => ({ rooms: rooms.map((room, id) => ({ id, neighbours: [Math.abs(id - 1)], ...room })) });

test("the start is the first that gives a level with nothing missed, or else the least bad, whatever the weights", () => {
  const fixed = presetWith(["depth >= 6", "area >= 56", "specialDistance >= 2"], { key: { opens: "final" } }, [
    "special == 0",
    "goals",
  ]);
  const preset = starting({ goals: ["narrowSide >= 5"], prefer: { leaf: 1 } }, fixed);
  const reweighted = { ...preset, buckets: [{ ...preset.buckets[0], weights: { areaShare: 1 } }] };
  const seen = new Set();
  forAll(fc.nat(), 60, (seed) => {
    const map = generated("branching", seed, 6 + (seed % 14));
    const tried = roomFacts(map)
      .filter(({ facts }) => facts.narrowSide >= 5 && facts.special === 0)
      .sort((a, b) => b.facts.leaf - a.facts.leaf)
      .map(({ id }) => pick({ ...map, start: id }, fixed));
    const [best] = tried.toSorted((a, b) => a.missed.length - b.missed.length);
    expect(pick({ ...map, start: undefined }, preset)).toEqual(best);
    expect(pick(map, reweighted).start).toBe(best.start);
    seen.add(best.missed.length > 0 ? "bad" : best === tried[0] ? "first" : "later");
  });
  expect(seen.size).toBe(3);
});

test("without a room that suits, the level misses its start", () => {
  const preset = starting({ goals: ["values.stairs == 1"] });
  expect(pick(chain({}, {}, { values: { stairs: 1 } }), preset)).toMatchObject({ start: 2, finalRoom: 0, missed: [] });
  expect(pick(chain({}, {}, {}), preset).missed).toEqual(["no start room"]);
});

test("play never starts in a scrap of the map, even where that would meet the goals", () => {
  const { rooms } = chain({ values: { good: 1 } }, {}, {}, {}, {});
  const corridors = [
    [0, 1],
    [1, 2, "secret"],
    [2, 3],
    [3, 4],
  ].map(([from, to, type]) => ({ from, to, type }));
  const level = pick({ rooms, corridors }, starting("any", presetWith(["values.good == 1"], {})));
  expect(level).toMatchObject({ start: 2, missed: ["values.good == 1"] });
});

test("a map needs a start unless the preset chooses it", () => {
  expect(() => pick(chain({}, {}))).toThrow(/has no "start".*start: any/);
  expect(pick(chain({ type: "shop" }, {}, {}), starting(" ANY"))).toMatchObject({ start: 1, finalRoom: 2 });
});

test("a study's preset gives every room its turn as the start, and a stored one still takes the first", () => {
  const preset = untunedPreset(parseStudy("{ source: { files: x }, start: any, goals: [depth >= 1] }", "."));
  const maps = Array.from({ length: 1800 }, (_, seed) => ({ tiles: CARVED.pillars(seed).tiles }));
  const starts = maps.map((map) => pick(map, preset).start);
  // Twelve rooms each, so 150 starts give or take 12.
  for (let room = 0; room < 12; room++)
    expect(Math.abs(starts.filter((start) => start === room).length - 150)).toBeLessThan(45);
  expect(maps.slice(0, 20).map((map) => pick(map, { ...preset, start: "any" }).start)).toEqual(new Array(20).fill(0));
});

test("by luck alone the player does not start beside the exit", () => {
  const map = caseMap("boss-skipped.txt");
  const moved = Array.from({ length: 30 }, (_, more) => ({
    tiles: map.tiles.map((row, y) => (y > 0 && y < 4 ? row.slice(0, -1) + ".".repeat(more) : row)),
  }));
  expect(new Set(moved.map((widened) => pick(widened, presetOf({ start: { prefer: { luck: 1 } } })).start))).toEqual(
    new Set([0, 2, 3]),
  );
});
