import { expect, test } from "vitest";
import { targetText } from "../../src/aims/target.ts";
import { parseStudy } from "../../src/study/read-study.ts";
import { floorsOf } from "../../src/study/study.ts";
import { goalText } from "../../src/tables/loss.ts";

const SOURCE = "source: { command: [gen] }\n";
const floorsIn = (text) => floorsOf(parseStudy(text, ".", "s.yaml"));

test("a line runs over the floors on which its goal or target holds, and byFloor holds each value until the next", () => {
  const floors = floorsIn(`floors: 5
source:
  command: [gen]
  rooms: 8 -> 24
  settings: { trolls: { range: 0..120, rising: true }, light: 1.0 -> 0.2, theme: { byFloor: { 1: moss, 4: lava } } }
  baseline: { trolls: { byFloor: { 1: 0, 3: 15 } } }
goals: [area >= 20 -> 40, { want: leaf == 1, floors: [1, 4..5] }]
roles: { shrine: { count: 1 -> 3, floors: 3..5 } }
things: { bat: 2 -> 6, dragon: { count: 1, floors: 5 } }
targets: [{ want: mean(area) in 30..40 -> 50..60, floors: 2..4 }]`);
  const each = (part) => floors.map(part);
  expect(each(({ sources: [{ rooms }] }) => rooms.low)).toEqual([8, 12, 16, 20, 24]);
  expect(each(({ sources: [{ settings }] }) => [settings.floor, settings.light, settings.theme].join())).toEqual([
    ...["1,1,moss", "2,0.8,moss", "3,0.6,moss", "4,0.4,lava", "5,0.2,lava"],
  ]);
  expect(each(({ sources: [{ baseline }] }) => baseline.trolls)).toEqual([0, 0, 15, 15, 15]);
  expect(
    each(({ goals }) =>
      goals
        .filter(({ fact }) => fact)
        .map(goalText)
        .join(),
    ),
  ).toEqual([...["area >= 20,leaf == 1", "area >= 25", "area >= 30", "area >= 35,leaf == 1", "area >= 40,leaf == 1"]]);
  expect(each(({ goals }) => goals.find(({ roles }) => roles)?.roles.length)).toEqual([undefined, undefined, 1, 1, 1]);
  expect(each(({ things }) => [things.bat.count, things.dragon?.count].join())).toEqual([
    "2,",
    "3,",
    "4,",
    "5,",
    "6,1",
  ]);
  expect(each(({ targets }) => targets.map(targetText).join())).toEqual([
    ...["", "mean(area) in 30..40", "mean(area) in 40..50", "mean(area) in 50..60", ""],
  ]);
});

test("a band keeps its width on every floor", () => {
  const floors = floorsIn(
    `floors: 9\n${SOURCE}goals: [leaf == 1]\ntargets: [mean(depthShare) in 0.3..0.4 -> 0.6..0.7]`,
  );
  for (const {
    targets: [band],
  } of floors)
    expect(band.upTo - band.value).toBeCloseTo(0.1, 9);
});

test("keys in any case, and arrows with any spacing, give the same floors", () => {
  const textOf = (floors, byFloor, arrow) =>
    `${floors}: 3\n${SOURCE}goals: [{ want: area >= 20${arrow}40, ${floors}: 2..3 }]\nthings: { bat: { count: { ${byFloor}: { 1: 2, 3: 5 } } } }`;
  const partsOf = (text) => floorsIn(text).map(({ goals, things }) => [goals, things]);
  expect(partsOf(textOf("Floors", "BYFLOOR", "->"))).toEqual(partsOf(textOf("floors", "byFloor", " -> ")));
});

test.each([
  [`${SOURCE}goals: [area >= 20 -> 40]`, /s.yaml:2: .*goes by floor.*"floors: 10"/],
  [`${SOURCE}goals: [{ want: area >= 20, floors: 2 }]`, /s.yaml:2: .*goes by floor/],
  [
    "source: { command: [gen], settings: { a: { range: 1..5, rising: true } } }\ngoals: [leaf == 1]",
    /s.yaml:1: .*floors/,
  ],
  ...[
    ["things: { bat: 0 => 5 }", /with "->"/],
    ["things: { bat: 0 → 5 }", /with "->"/],
    ["things: { bat: 0 -> 2 -> 5 }", /two ends/],
    ["things: { bat: { count: { byFloors: { 1: 2 } } } }", /Did you mean "byFloor"/],
    ["things: { bat: { count: 2..5, rising: true } }", /stands beside a range/],
    ["targets: [{ want: mean(area) >= 9, floor: 2 }]", /Did you mean "floors"/],
    ["targets: [mean(area) in 10..20 -> 50]", /a range at both ends/],
  ].map(([line, message]) => [`floors: 3\n${SOURCE}${line}`, new RegExp(`s.yaml:3: .*${message.source}`)]),
  [`floors: 201\n${SOURCE}goals: [leaf == 1]`, /s.yaml:1: .*200/],
  [`floors: 3\n${SOURCE}goals: [{ want: area >= 20, floors: 2..4 }]`, /s.yaml:3: .*not among the floors 1..3/],
  [
    `floors: 3\n${SOURCE}goals: [leaf == 1]\nthings: { bat: { count: { byFloor: { 2: 1 } } } }`,
    /s.yaml:4: .*no value for floor 1/,
  ],
  [
    `floors: 3\n${SOURCE}goals: [leaf == 1]\nthings: { bat: { count: { byFloor: { 1: 1, 9: 2 } } } }`,
    /s.yaml:4: .*"9"/,
  ],
  [`floors: 3\n${SOURCE}goals: [area >= 20 -> lots]`, /s.yaml:3: /],
  [
    "floors: 3\nsource: { command: [gen], settings: { floor: 2 } }\ngoals: [leaf == 1]",
    /s.yaml:1: .*Give yours another name/,
  ],
  [
    "floors: 3\nsource: { command: [gen], settings: { a: { range: 1..5, rising: true, falling: true } } }\ngoals: [leaf == 1]",
    /s.yaml:2: /,
  ],
])("%j is refused with its place", (text, message) => expect(() => floorsIn(text)).toThrow(message));
