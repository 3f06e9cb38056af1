import { expect, test } from "vitest";
import { Dice } from "../../src/base/dice.ts";
import { Lattice } from "../../src/optimize/lattice.ts";
import { admit } from "../../src/redis/worker.ts";
import { SettingsGrid } from "../../src/search/settings/settings-grid.ts";
import { breachOf, parseConstraint } from "../../src/sources/constraints.ts";
import { scaleOf } from "../../src/sources/setting-kinds.ts";
import { parseStudy } from "../../src/study/read-study.ts";
import { settingsAt } from "../../src/study/settings.ts";

const studyWith = (settings, more = "") =>
  parseStudy(`source:\n  command: [gen]\n  settings: ${settings}\n  ${more}\ngoals: [leaf == 1]`, ".");
const valuesOf = (domain) => scaleOf(studyWith(`{ a: ${domain} }`).sources[0].ranges.a).values;
const EVERY_KIND = `{ style: { oneOf: [halls, maze, caves] }, smooth: { oneOf: [true, false], when: style == Caves },
    decay: { range: 0.0001..1.0, log: true, when: [smooth, min > 4] }, min: 3..9, max: { range: 5..17, step: 2 }, atlas: [1, 2] }`;

test("each kind has its values, and a list or a set of entries stays fixed", () => {
  expect(["false..true", "Off .. ON"].map(valuesOf)).toEqual([
    [false, true],
    [false, true],
  ]);
  expect(valuesOf("{ ONEOF: [a, 2, [3], a, null] }")).toEqual(["a", 2, [3], null]);
  expect(valuesOf("{ range: 5..18, step: 4 }")).toEqual([5, 9, 13, 17]);
  expect(valuesOf("{ range: 0..1, step: 0.25 }")).toEqual([0, 0.25, 0.5, 0.75, 1]);
  expect(valuesOf("{ range: 1..100000, step: 3 }").every((value) => value % 3 === 1)).toBe(true);
  const logs = valuesOf("{ range: 0.0001..1.0, log: true }");
  expect([logs[0], logs[10], logs[20], logs[40]]).toEqual([0.0001, 0.001, 0.01, 1]);
  expect(valuesOf("{ range: 1..1000, log: yes }").every(Number.isInteger)).toBe(true);
  const [{ settings, ranges }] = studyWith("{ a: [1, 5], b: { range: 5 }, c: { oneOf: [x] }, d: true..true }").sources;
  expect([settings, ranges]).toEqual([{ a: [1, 5], b: { range: 5 }, c: "x", d: true }, {}]);
});

test.each([
  ["{ a: { range: 0..1, log: true } }", "", /study:3: a log scale starts above 0/],
  ["{ a: { range: 1..9, step: 20 } }", "", /fits in its range/],
  ["{ a: { range: [1, 9], log: true } }", "", /is not a range/],
  ["{ a: { range: 1..9, setp: 2 } }", "", /Did you mean "step"/],
  ["{ a: { oneOf: [] } }", "", /a list of up to 40/],
  ["{ a: { oneOf: [x, y], step: 1 } }", "", /for a range of numbers/],
  ["{ a: { oneOf: [x, y] }, b: { range: 1..9, when: a == z } }", "", /"a" is x or y, and never "z"/],
  ["{ b: { range: 1..9, when: c == 1 } }", "", /unknown setting "c"/],
  ["{ a: { range: 1..9, when: b > 2 }, b: { range: 1..9, when: a > 2 } }", "", /leads back to it/],
  ["{ a: 1..9, b: 1..9 }", "constraints: [a >= b + 20]", /study:4: no values in the settings' ranges keep/],
  ["{ min: 1..9, max: 1..9 }", "constraints: [max >= mni]", /Did you mean "min"/],
  ["{ a: 1..9, b: 1..9 }", "constraints: [a + (b) > 1]", /is not a constraint/],
])("%s %s is refused", (settings, more, message) => {
  expect(() => studyWith(settings, more)).toThrow(message);
});

test("a constraint is plain arithmetic", () => {
  const holds = (text) => breachOf(parseConstraint(text, ["a", "b-c", "b"]), { a: 0.1, b: 0.2, "b-c": 6 }) === 0;
  expect(
    ["a + b <= 0.3", "2*a == b", "-a < 0", "b-c / 2 - 1 >= 10 * b", "a != b", "A < 1e3"].filter((text) => !holds(text)),
  ).toEqual([]);
  expect(["a + b < 0.3", "a > b", "b-c * b != 1.2", "a / 0 < 1"].filter(holds)).toEqual([]);
});

test("no proposal breaks a constraint or sends a setting whose when fails, and a worker takes each", () => {
  const study = studyWith(
    EVERY_KIND,
    "constraints: [max >= min + 2, min * max <= 90]\n  baseline: { style: maze, smooth: false, decay: 0.1, min: 5, max: 9 }",
  );
  const grid = new SettingsGrid(study, 0, [100]);
  const lattice = new Lattice(grid.axes, new Dice(1).next, grid.breachAt);
  const points = lattice.scatter(300);
  const all = [...points, lattice.descend(([, max, min]) => max - min, points, 500)].map(
    (own) => grid.settingsAt(own).gen,
  );
  for (const settings of all) {
    const { style, smooth, decay, min, max } = settings;
    expect([max >= min + 2, min * max <= 90]).toEqual([true, true]);
    expect([smooth !== undefined, decay !== undefined]).toEqual([style === "caves", smooth === true && min > 4]);
    expect(admit(study, { source: 0, settings, maps: [{ seed: 1, rooms: 12 }] }).settings).toEqual({
      ...settings,
      atlas: [1, 2],
    });
  }
  expect([all.length, new Set(all.map(({ style }) => style)).size, all.some(({ decay }) => decay)]).toEqual([
    301,
    3,
    true,
  ]);
  for (const settings of [{ style: "pits" }, { max: 6 }, { smooth: 1 }])
    expect(() => admit(study, { source: 0, settings, maps: [{ seed: 1, rooms: 12 }] })).toThrow("refused");
});

test("today's value of a setting is sent only while its when holds", () => {
  const study = studyWith(EVERY_KIND, "baseline: { style: maze, smooth: no, min: 5 }");
  const sent = (settings) => settingsAt(study, study.sources[0], 10, [{ minRooms: 0, settings: { gen: settings } }]);
  expect([sent({}), sent({ style: "caves" })]).toEqual([
    { atlas: [1, 2], style: "maze", min: 5 },
    { atlas: [1, 2], style: "caves", smooth: false, min: 5 },
  ]);
});

test("a setting that is put back takes along those that depend on it, and may break a constraint", () => {
  const back = (today, name) => {
    const grid = new SettingsGrid(
      studyWith(EVERY_KIND, `constraints: [max >= min + 2]\n  baseline: ${today}`),
      0,
      [100],
    );
    const tuned = grid.indicesOf({ gen: { style: "caves", smooth: false, min: 9, max: 13 } });
    const indices = grid.putBack(
      tuned,
      grid.settings.filter((setting) => setting.name === name),
    );
    return grid.breachesAt(indices)[0]?.text ?? grid.settingsAt(indices).gen;
  };
  const today = "{ style: maze, min: 5, max: 9 }";
  expect(back(today, "style")).toEqual({ style: "maze", min: 9, max: 13 });
  expect(back(today, "min")).toMatchObject({ min: 5, max: 13 });
  expect(back(today, "max")).toBe("max >= min + 2");
  // The generator's own default might break the constraint.
  expect(back("{ style: maze }", "max")).toBe("max >= min + 2");
});
