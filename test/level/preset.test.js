import { expect, test } from "vitest";
import { presets, readPreset } from "../../src/level/index.ts";

test("built-in presets survive being written and read", () => {
  for (const preset of Object.values(presets)) expect(readPreset(JSON.parse(JSON.stringify(preset)))).toEqual(preset);
});

const withBucket = (change) => ({
  version: 1,
  buckets: [{ name: "all", minRooms: 0, rule: [], weights: { leaf: 1 }, ...change }],
});

test("keys and facts match in any letter case", () => {
  const typed = { Version: 1, Buckets: [{ Name: "all", MinRooms: 0, Rule: ["AREA>=9"], Weights: { Leaf: 1 } }] };
  expect(readPreset(typed)).toEqual(readPreset(withBucket({ rule: ["area >= 9"] })));
});

test.each([
  [{ ...withBucket({}), goals: ["leaf == 1"] }, /goals has "version": 4/],
  [{ ...withBucket({}), version: 2, goals: ["marked == 1"] }, /goal 1: a game cannot know "marked"/],
  [{ ...withBucket({}), version: 2, goals: [{ want: "leaf == 1", cost: 0 }] }, /goal 1: a cost is/],
  [{ ...withBucket({ rule: ["goals", "Goals"] }), version: 2 }, /"goals" twice/],
  [{ version: 5 }, /format version 5, from a newer/],
  [{ rooms: [] }, /not a preset/],
  [{ ...withBucket({}), allow: ["no final room"] }, /unknown fault to allow "no final room". Choose from: unreachable/],
  [{ ...withBucket({}), start: "anywhere" }, /"start" is any, or like/],
  [{ ...withBucket({}), start: { goals: ["depth >= 2"] } }, /the start cannot be chosen by "depth"/],
  [{ ...withBucket({}), rooms: { caves: [20, 10] } }, /"rooms" gives each source's fewest and most/],
  [withBucket({ weights: { leef: 1 } }), /bucket 1: unknown weight "leef". Did you mean "leaf"/],
  [withBucket({ weights: { leaf: 0.5 } }), /sum to 0.5/],
  [withBucket({ weights: { leaf: 2, turniness: -1 } }), /"turniness" must be a number from 0 to 1/],
  [withBucket({ rule: ["marked == 1"] }), /a game cannot know "marked"/],
  [withBucket({ minRooms: 5 }), /must be 0 in the first/],
  [withBucket({ settings: { a: { b: JSON.parse("[".repeat(10_000) + "]".repeat(10_000)) } } }), /nested more than 100/],
])("preset %# is refused", (json, message) => {
  expect(() => readPreset(json)).toThrow(message);
});
