import { describe, expect, test } from "vitest";
import { isGoalsStep } from "../../src/tables/picker.ts";
import { testCandidates } from "../../src/tune/conclude.ts";
import { decide, untunedOf } from "../../src/tune/decide.ts";
import { advanceOver, fallbackFor } from "../../src/tune/fallback.ts";
import { winnerOf } from "../../src/tune/winner.ts";
import { measuredAs } from "../support/measured.js";
import { studyOf } from "../support/run-maps.js";

const STUDY = {
  source: { generator: "branching", rooms: "10..20", settings: { loops: "0..0.5" } },
  goals: ["area >= 30"],
};
const NOT_ENFORCED = { goals: [{ want: "area >= 30", enforce: false }] };
const SETTINGS = { branching: { loops: 0.5 } };
const [CLEAR, SLIGHT] = [100, 3];

/** A winner with new weights and settings. Each `gain` is the bad maps in 1,000 that one of those saves. */
async function tested(gains, { more, earlier } = {}) {
  const study = studyOf({ ...STUDY, ...more });
  const untuned = untunedOf(study, 0);
  const underToday = { ...untuned, picker: { ...untuned.picker, weights: { leaf: 1 } } };
  const winner = { ...winnerOf(underToday), proposal: { ...underToday, settings: SETTINGS } };
  const before = earlier && { shipped: { ...untuned, settings: { branching: { loops: 0.1 } } } };
  const measured = await measuredAs(study, testCandidates(study, winner, [winner], before), ({ picker, settings }) => {
    if (settings && settings !== SETTINGS) return earlier;
    if (settings && gains.failure) return gains.failure;
    const byWeights = picker.rule.some(isGoalsStep) || more?.goals ? gains.weights : gains.alone;
    return 500 - (picker.weights.leaf === 1 ? (byWeights ?? 0) : 0) - (settings ? (gains.settings ?? 0) : 0);
  });
  return { measured, study, winner, before };
}

async function ships(gains, more) {
  const { measured, study, winner } = await tested(gains, { more });
  const { shipped, weightsProven, lost } = decide(measured, study, winner);
  expect(weightsProven).toBe(shipped.picker.weights.leaf === 1);
  expect(lost.map(({ settings }) => settings)).toEqual(shipped.settings ? [] : [SETTINGS]);
  return [weightsProven && "weights", shipped.settings && "settings"].filter(Boolean);
}

describe("what ships", () => {
  test.each([
    [{ settings: CLEAR }, ["settings"]],
    [{ settings: SLIGHT, weights: CLEAR }, ["weights"]],
    [{ settings: CLEAR, weights: CLEAR }, ["weights", "settings"]],
    [{ settings: SLIGHT }, []],
    [{ settings: SLIGHT, alone: CLEAR }, ["weights"]],
    [{ weights: -CLEAR, alone: CLEAR }, []],
  ])("with gains of %o: %o", async (gains, shipped) => {
    expect(await ships(gains)).toEqual(shipped);
  });

  test("two gains that are each too small to show ship together, if they show together", async () => {
    expect(await ships({ settings: 4, weights: 4 })).toEqual(["weights", "settings"]);
    expect([await ships({ settings: 4 }), await ships({ weights: 4 })]).toEqual([[], []]);
  });

  test("settings do not ship where the whole proposal is no clear gain", async () => {
    expect(await ships({ settings: CLEAR, weights: SLIGHT - CLEAR })).toEqual([]);
  });

  test("a gain of the weights alone does not count beside examples", async () => {
    expect(await ships({ alone: CLEAR }, { examples: "clicks.jsonl" })).toEqual([]);
  });

  test("with nothing enforced the proposal stands or falls whole, and is described either way", async () => {
    expect(await ships({ settings: CLEAR }, NOT_ENFORCED)).toEqual(["weights", "settings"]);
    expect(await ships({ settings: SLIGHT }, NOT_ENFORCED)).toEqual([]);
    const { measured, study, winner } = await tested({ settings: SLIGHT }, { more: NOT_ENFORCED });
    expect(decide(measured, study, winner).described).toBe(winner.proposal);
  });
});

describe("a winner gives way", () => {
  test("to today's settings if the generator fails under its own", async () => {
    const { measured, study, winner } = await tested({ failure: "it crashed" });
    const { proposal, failures } = fallbackFor(measured, study, winner);
    expect([proposal, failures]).toEqual([winner.underToday, [{ settings: SETTINGS, error: "it crashed" }]]);
  });

  test("to the round before, only if it clearly loses to that", async () => {
    const worse = await tested({}, { earlier: 500 - CLEAR });
    const fallback = fallbackFor(worse.measured, worse.study, worse.winner, worse.before);
    expect(fallback).toMatchObject({ proposal: worse.before.shipped, lost: [{ settings: SETTINGS }] });
    const level = await tested({}, { earlier: 500 - SLIGHT });
    expect(fallbackFor(level.measured, level.study, level.winner, level.before)).toBeUndefined();
  });

  test("never to a round whose settings now fail, which is no rival at all", async () => {
    const { measured, study, winner, before } = await tested({}, { earlier: "it crashed" });
    expect([fallbackFor(measured, study, winner, before), advanceOver(measured, study, winner, before)]).toEqual([
      undefined,
      undefined,
    ]);
  });
});
