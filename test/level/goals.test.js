import { describe, expect, test, vi } from "vitest";
import { makeLevel, pick, readPreset } from "../../src/level/index.ts";
import { sketch } from "../support/layouts.js";

/** The start, and around it a room for each set of values. */
const star = (...rooms) => ({
  start: 0,
  rooms: [{ id: 0 }, ...rooms.map((values, at) => ({ id: at + 1, values }))],
  corridors: rooms.map((_, at) => ({ from: 0, to: at + 1 })),
});
const presetOf = (goals, rule = ["goals"]) =>
  readPreset({ version: 2, goals, buckets: [{ name: "all", minRooms: 0, rule, weights: { depthShare: 1 } }] });
const ABC = ["values.a == 1", "values.b == 1", { want: "values.c == 1", cost: 0.25 }];

test.each([
  ["a room that meets every goal", [{}, { a: 1, b: 1 }, { a: 1, b: 1, c: 1 }], 3, []],
  [
    "the cheaper miss",
    [
      { a: 1, c: 1 },
      { a: 1, b: 1 },
    ],
    2,
    ["values.c == 1"],
  ],
  ["a near miss before an absurd room, though both lose 1", [{}, { a: 1, c: 1 }], 2, ["values.b == 1"]],
  ["no room, which misses them all", [], null, ["no final room", "values.a == 1", "values.b == 1", "values.c == 1"]],
])("the goals take %s", (_, rooms, finalRoom, missed) => {
  expect(pick(star(...rooms), presetOf(ABC))).toMatchObject({ finalRoom, missed, skipped: [] });
});

test("a condition before the goals outranks them, one after breaks their ties, and without the step they only report", () => {
  const map = star({ x: 1 }, { a: 1 }, { a: 1, y: 1 });
  const under = (...rule) => pick(map, presetOf(["values.a == 1"], rule));
  expect(under("values.x == 1", "goals")).toMatchObject({ finalRoom: 1, missed: ["values.a == 1"] });
  expect(under("goals", "values.x == 1", "values.y == 1")).toMatchObject({
    finalRoom: 3,
    missed: [],
    skipped: ["values.x == 1"],
  });
  expect(under()).toMatchObject({ finalRoom: 1, missed: ["values.a == 1"] });
});

test("in a maze, where hops say nothing, walk can be a condition or a term", () => {
  const maze = sketch("SSS#AAA#BBB", "SSS#AAA#BBB", "#.###.###.#", "#.........#");
  const withTerm = (way) => ({
    ...presetOf([], []),
    terms: { walk: way },
    buckets: [{ name: "all", minRooms: 0, rule: [], weights: { walk: 1 } }],
  });
  const presets = [presetOf([], []), presetOf([], ["walkShare == 1"]), withTerm("reward"), withTerm("penalise")];
  expect(presets.map((preset) => pick(maze, preset).finalRoom)).toEqual(["A", "B", "B", "A"]);
  for (const preset of [withTerm("reward"), presetOf(["walk > 3"])])
    expect(() => pick(star({}), preset)).toThrow(/"walk" cannot be measured/);
});

describe("makeLevel", () => {
  const [good, near, absurd] = [star({ a: 1, b: 1, c: 1 }), star({ a: 1, b: 1 }), star({})];
  const from = (...maps) => vi.fn((attempt) => maps[attempt % maps.length]);

  test("counts from 0 until nothing is missed, past failed and unreadable maps", () => {
    const generate = from(null, near, { rooms: [] }, star(), good, absurd);
    expect(makeLevel(generate, presetOf(ABC))).toEqual({ map: good, level: pick(good, presetOf(ABC)), attempts: 5 });
    expect(generate.mock.calls).toEqual([[0], [1], [2], [3], [4]]);
  });

  test("gives the least bad map when the attempts run out", () => {
    expect(makeLevel(from(absurd, near, null), presetOf(ABC))).toMatchObject({ map: near, attempts: 100 });
    expect(makeLevel(from(star(), absurd, good), presetOf(ABC), { attempts: 2 })).toMatchObject({
      map: absurd,
      attempts: 2,
    });
  });

  test("without goals takes the first map that has a final room, and passes the door options on", () => {
    const { level, attempts } = makeLevel(from(star(), sketch("SSS#AAA", "SSS.AAA", "SSS#AAA")), undefined, {
      cellSize: 2,
    });
    expect([attempts, level.doorways[1].door.collider.width]).toEqual([2, 1.97]);
  });

  test("says why when no attempt gives a map, and lets the generator's own error through", () => {
    expect(() => makeLevel(from({ rooms: [{ id: 1 }] }))).toThrow(/no attempt of 100 .*no "start"/);
    expect(() => makeLevel(from(good), undefined, { attempts: 0 })).toThrow(/whole number from 1/);
    expect(() => makeLevel(() => JSON.parse("{"))).toThrow(SyntaxError);
  });
});
