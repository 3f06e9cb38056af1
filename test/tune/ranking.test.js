import { describe, expect, test } from "vitest";
import { nearerBy, onBalance } from "../../src/aims/ranking.ts";
import { isBeyondDoubt, targetVerdict } from "../../src/aims/target.ts";
import { verdictOf } from "../../src/measure/contrast.ts";
import { around } from "../../src/stats/intervals.ts";
import { parseTarget } from "../../src/study/parse-statistic.ts";

const BAND = parseTarget("mean(area) in 54..56");
const CLAIM = { purpose: "claim", errors: 1.96 };
const figureAt = (mean, error = 0.2) => targetVerdict(BAND, around(mean, error), 1000);
const lead = (targets, objective, loss) => ({ targets, objective, loss });

describe("nearer to a target", () => {
  test.each([
    ["a near miss beats a wide one", 50, 10, 1],
    ["from either side", 57, 40, 1],
    ["two misses by as much are level", 50, 60, 0],
    ["so are two within their noise", 50, 50.4, 0],
    ["and two that are met", 54.5, 55, 0],
    ["a hit beats a miss", 55, 53, 1],
  ])("%s", (_, first, second, sign) => {
    const nearer = (a, b) => Math.sign(nearerBy(BAND, [figureAt(a), figureAt(b)], CLAIM));
    expect([nearer(first, second), nearer(second, first)]).toEqual([sign, -sign || 0]);
  });

  test("the same maps tell a smaller difference, but not one that is lost in either figure's noise", () => {
    expect(nearerBy(BAND, [figureAt(50.4), figureAt(50)], CLAIM, 0.05)).toBeGreaterThan(0);
    expect(nearerBy(BAND, [figureAt(50.1), figureAt(50)], CLAIM, 0.01)).toBe(0);
  });

  test("a choice takes the one inside on less evidence than a proof would", () => {
    const figures = [figureAt(54.4, 0.4), figureAt(53.6, 0.4)];
    const choice = { ...CLAIM, purpose: "choose", testNoise: 0.7 };
    expect([nearerBy(BAND, figures, CLAIM), nearerBy(BAND, figures, choice) > 0]).toEqual([0, true]);
  });

  test("a proposal that is inside needs only to be the nearer, and its rival needs proof", () => {
    const figures = [figureAt(54.2, 0.4), figureAt(54, 0.4)];
    const confirming = { ...CLAIM, purpose: "confirm" };
    expect([nearerBy(BAND, figures, confirming) > 0, nearerBy(BAND, figures.toReversed(), confirming)]).toEqual([
      true,
      0,
    ]);
  });
});

test("a lower step decides only where the higher ones are level", () => {
  expect([lead(1, -1, -1), lead(0, 1, -1), lead(0, 0, 1), lead(-1, 1, 1), lead(0, 0, 0)].map(onBalance)).toEqual([
    1, 1, 1, -1, 0,
  ]);
});

test("fewer bad maps alone are no gain while an aim waits for one", () => {
  expect(
    [lead(1, 0, -1), lead(0, 0, 1), lead(-1, 0, 1), lead(0, 0, -1)].map((ahead) =>
      verdictOf(ahead, { awaitsGain: true }),
    ),
  ).toEqual(["better", "no evidence", "mixed", "worse"]);
  expect(verdictOf(lead(0, 0, 1))).toBe("better");
});

test("a run stops early only for a verdict that is beyond doubt", () => {
  const figures = [53.5, 53.3, 54.5, 54.7].map((mean) => figureAt(mean));
  expect(figures.map(({ verdict }) => verdict)).toEqual(["missed", "missed", "met", "met"]);
  expect(figures.map((figure) => isBeyondDoubt(BAND, figure))).toEqual([false, true, false, true]);
});
