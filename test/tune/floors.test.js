import { describe, expect, test } from "vitest";
import { presetOnFloor } from "../../src/level/floor-presets.ts";
import { readPreset } from "../../src/level/index.ts";
import { MOST_STATE } from "../../src/programs/hero-state.ts";
import { DESCENT, descentWith, generate, play, trueHurts } from "../support/descent.js";
import { tuneInMemory } from "../support/in-memory.js";

const tuned = (study, more) => tuneInMemory(study, { generate, play, ...more });
const settingOf = ({ floors }, name) => floors.map(({ settings }) => settings.game[name]);
const playsIn = (asked) => asked.filter(({ level }) => level);

describe("a curve over four floors", async () => {
  const { result, summary, details, asked } = await tuned(DESCENT);

  test("every floor lies on the curve, for the hero that the floors above have made", () => {
    for (const [at, hurt] of trueHurts(settingOf(result, "threat")).entries())
      expect(Math.abs(hurt - (0.35 + 0.1 * at))).toBeLessThan(0.03);
    expect(result.floors.map(({ targets: [{ verdict }] }) => verdict)).toEqual(Array(4).fill("met"));
    expect(Math.max(...result.floors.map(({ searchLevels }) => searchLevels))).toBeLessThanOrEqual(DESCENT.maps.train);
  });

  test("a setting that does nothing stays at today's value", () =>
    expect(settingOf(result, "torches")).toEqual([5, 5, 5, 5]));

  test("the generator gets the floor, and the bot the floor and the state that it answered with", () => {
    for (const { floor, state, map } of playsIn(asked)) {
      expect([map.settings.floor, map.rooms.length]).toEqual([floor, 4 + floor]);
      expect(state?.past.length ?? 0).toBe(floor - 1);
    }
  });

  test("the test games are of heroes and maps that the search never met", () => {
    const isUnder = ({ floor, map }) => map.settings.threat === settingOf(result, "threat")[floor - 1];
    const test = playsIn(asked).slice(-DESCENT.maps.test);
    const before = playsIn(asked).filter((request) => !isUnder(request) && request.map.settings.threat !== 20);
    const searched = new Set(before.map(({ seed }) => seed));
    expect([test.every(isUnder), searched.size > 100]).toEqual([true, true]);
    expect(test.flatMap(({ seed, state }) => [...state.past, seed]).filter((seed) => searched.has(seed))).toEqual([]);
  });

  test("the preset gives each floor its settings", () => {
    const preset = readPreset(result.preset);
    const threats = [1, 2, 3, 4].map((floor) => presetOnFloor(preset, floor).buckets[0].settings.game.threat);
    expect(threats).toEqual(settingOf(result, "threat"));
  });

  test("the summary has a row for each floor, and the details the curve and the settings", () => {
    expect(summary).toMatch(/every floor is on target[\s\S]*floor +wanted +today +tuned +reached by/);
    expect(summary).toMatch(/ 4 +mean\(play.hurt\) in 0.6..0.7 +0\.\d+ +0\.6\d+ ±0\.\d+ +met +100%/);
    expect(details).toMatch(/band +today +tuned +95% CI[\s\S]*threat +torches[\s\S]*20 → \d+ +5/);
  });
});

test("a floor that is out of reach names the range to widen", async () => {
  const { result, summary } = await tuned(descentWith({ threat: "0..55" }));
  expect(settingOf(result, "threat").slice(2)).toEqual([55, 55]);
  expect(summary).toMatch(/Floors? [\d., ]*4: out of reach. Widen the range of threat \(0..55\) upward./);
});

test("a target that is far off is approached all the same, and the next floor is not led astray by that", async () => {
  const targets = [
    { want: "mean(play.hurt) in 0.8..0.9", floors: 1 },
    { want: "mean(play.hurt) in -0.5..-0.4", floors: 2 },
  ];
  const { result, summary } = await tuned(descentWith({ threat: "15..25" }, { floors: 2, targets }));
  expect(settingOf(result, "threat")).toEqual([25, 15]);
  expect(summary).toMatch(/Floor 1: out of reach.*upward[\s\S]*Floor 2: out of reach.*downward/);
});

test.each([
  ["rising", "0.6..0.7 -> 0.3..0.4", "lower"],
  ["falling", "0.3..0.4 -> 0.6..0.7", "higher"],
])("a %s setting keeps its order against the curve, and is blamed", async (order, curve, way) => {
  const study = descentWith(
    { threat: { range: "0..200", [order]: true } },
    { targets: [`mean(play.hurt) in ${curve}`] },
  );
  const { result, summary } = await tuned(study);
  expect(new Set(settingOf(result, "threat")).size).toBe(1);
  expect(summary).toContain(`threat would have to be ${way} than on the floor before, which "${order}" forbids`);
});

test("a floor that almost nobody reaches gets no figure", async () => {
  const deadly = (request) => ({
    ...play(request),
    ...(request.floor === 2 && request.seed % 12 > 0 && { state: null }),
  });
  const { result, summary } = await tuned(DESCENT, { play: deadly });
  expect(result.floors.map(({ targets: [{ tuned }] }) => tuned === null)).toEqual([false, false, true, true]);
  expect(result.floors[2].reach).toBeLessThan(0.2);
  expect(summary).toMatch(/2 without a figure[\s\S]*Floors 3..4: almost nobody gets there/);
});

test("a bot that gives no state plays the floors apart", async () => {
  const { result, asked } = await tuned(DESCENT, { play: (request) => ({ hurt: play(request).hurt }) });
  expect(playsIn(asked).filter(({ state }) => state !== null)).toEqual([]);
  for (const [at, threat] of settingOf(result, "threat").entries())
    expect(Math.abs(threat - (35 + 10 * at))).toBeLessThan(3);
});

test("a state past the limit is refused", async () => {
  const hoarding = (request) => ({ ...play(request), state: "x".repeat(MOST_STATE) });
  await expect(tuned(DESCENT, { play: hoarding })).rejects.toThrow(/state.*65,536/);
});

test("where a figure jumps, a fine setting makes up for it, and every floor lies in its band", async () => {
  const jumping = (request) => {
    const { threat, torches } = request.map.settings;
    return play({ ...request, state: null, map: { settings: { threat: 25 * Math.floor(threat / 25) + torches } } });
  };
  const { result } = await tuned(descentWith({ torches: "0..30" }, { maps: { train: 500, test: 60 } }), {
    play: jumping,
  });
  const hurts = result.floors.map(({ settings: { game } }) => (25 * Math.floor(game.threat / 25) + game.torches) / 100);
  for (const [at, hurt] of hurts.entries()) expect(Math.abs(hurt - (0.35 + 0.1 * at))).toBeLessThan(0.0501);
});

test("a budget that ends early has served every floor", async () => {
  let plays = 0;
  const counting = (request) => {
    plays++;
    return play(request);
  };
  const study = { ...DESCENT, maps: undefined, budget: "15s" };
  const { result } = await tuned(study, { play: counting, clock: () => plays / 100 });
  expect([result.stoppedBy, plays < 1600]).toEqual(["budget", true]);
  for (const [at, hurt] of trueHurts(settingOf(result, "threat")).entries())
    expect(Math.abs(hurt - (0.35 + 0.1 * at))).toBeLessThan(0.05);
});

test("a deep floor whose goal spoils most maps gets settings for that too, beside its target", async () => {
  const source = {
    ...DESCENT.source,
    rooms: 10,
    settings: { threat: "0..200", most: "6..14" },
    baseline: { threat: 20, most: 9 },
  };
  const goals = [{ want: "area >= 81", floors: 4 }];
  const { result } = await tuned({ ...DESCENT, source, goals, drift: "any", maps: { train: 400, test: 100 } });
  const { baselineLoss, loss, searchLevels, targets } = result.floors[3];
  expect([baselineLoss > 0.6, loss.mean < 0.2, searchLevels <= 400, targets[0].verdict]).toEqual([
    true,
    true,
    true,
    "met",
  ]);
});

test("without a bot, the boss room grows with the floor, and a setting follows it", async () => {
  const { result, summary } = await tuned({
    floors: 3,
    source: {
      module: "./game.mjs",
      rooms: 10,
      settings: { most: { range: "6..14", rising: true } },
      baseline: { most: 7 },
    },
    goals: ["area >= 30 -> 110"],
    drift: "any",
    maps: { train: 400, test: 200 },
  });
  expect(result.floors.map(({ baselineLoss }) => baselineLoss).slice(1)).toEqual([1, 1]);
  expect(Math.max(...result.floors.map(({ loss }) => loss.mean))).toBeLessThan(0.3);
  expect(settingOf(result, "most")[2]).toBe(14);
  expect(settingOf(result, "most")).toEqual(settingOf(result, "most").toSorted((a, b) => a - b));
  expect(summary).toMatch(/3 +few bad maps +100.0% +\d/);
});
