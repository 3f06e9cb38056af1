import { expect, test } from "vitest";
import { targetText, targetVerdict } from "../../src/aims/target.ts";
import { Dice } from "../../src/base/dice.ts";
import { normal } from "../../src/optimize/cholesky.ts";
import { estimateStatistic, pairedGap, Sample } from "../../src/stats/sample.ts";
import { parseStatistic, parseTarget } from "../../src/study/parse-statistic.ts";

function measured(name, values, weights = new Map()) {
  const sample = new Sample();
  for (const [map, value] of values.entries()) if (value !== undefined) sample.add(map, map % 2, value);
  return estimateStatistic(parseStatistic(`${name}(area)`, []), [{ sample, weights }]);
}

test("statistics are read in any spelling", () => {
  const typed = [
    "SD( Area )>=10",
    "P10(KEY.Depth) IN 3 .. 6",
    "mean(play.closeFight)in 45%..60%",
    "share(key.Detour.FINAL in 2..4) < 1",
    "mean(final.area) > 1",
  ];
  expect(typed.map((text) => targetText(parseTarget(text, ["key"])))).toEqual([
    "sd(area) >= 10",
    "p10(key.depth) in 3..6",
    "mean(play.closeFight) in 0.45..0.6",
    "share(key.detour.final in 2..4) < 1",
    "mean(area) > 1",
  ]);
  for (const [text, message] of [
    ["mean(kye.depth) >= 1", /Did you mean "key"/],
    ["mean(paly.won) >= 1", /Did you mean "play"/],
    ["mean(area) in 6..3", /lower number first/],
    ["p0(area) >= 1", /p1 to p99/],
    ["share(area) >= 1", /of a condition/],
  ])
    expect(() => parseTarget(text, ["key"])).toThrow(message);
});

test("a range is met inside, missed to either side, and unclear across an end or over both", () => {
  const verdictOf = ([low, high]) => targetVerdict(parseTarget("mean(area) in 4..6"), { low, high }, 100).verdict;
  expect(
    [
      [4, 6],
      [1, 3],
      [7, 9],
      [3, 5],
      [5, 7],
      [3, 7],
    ].map(verdictOf),
  ).toEqual(["met", "missed", "missed", "unclear", "unclear", "unclear"]);
  expect(targetVerdict(parseTarget("p1(area) >= 4"), { low: 5, high: 5 }, 100).verdict).toBe("unclear");
});

test("a level counts by the weight of its size", () => {
  const [values, weights] = [[1, 5, 1, 5], new Map([[0, 3]])];
  const figures = ["mean", "sd", "p75", "p76"].map((name) => measured(name, values, weights).figure.mean);
  expect(figures).toEqual([2, expect.closeTo(Math.sqrt(3)), 1, 5]);
});

test.each([
  ["mean", 0.3],
  ["sd", 0.2],
  ["p10", 0.3 - 0.2 * 1.2816],
])("the interval of a paired gain in %s holds the truth about 95 times in 100", (statistic, truth) => {
  const dice = new Dice(1);
  let covered = 0;
  for (let run = 0; run < 300; run++) {
    // A third of the maps give only the second a level, and the two share their luck.
    const before = Array.from({ length: 400 }, () => normal(dice.next));
    const after = before.map((luck) =>
      dice.chance(1 / 3) ? undefined : 0.3 + 1.2 * (0.8 * luck + 0.6 * normal(dice.next)),
    );
    const { low, high } = pairedGap(measured(statistic, after), measured(statistic, before));
    covered += low <= truth && truth <= high;
  }
  expect([covered >= 275, covered <= 297], String(covered)).toEqual([true, true]);
});

test("the same levels give a gain of exactly nothing, and three lucky ones no clear gain", () => {
  const values = Array.from({ length: 500 }, (_, at) => at % 7);
  for (let count = 40; count < 60; count++) {
    const same = measured("mean", values.slice(0, count).map(Math.sqrt));
    expect(pairedGap(same, same)).toEqual({ mean: 0, low: 0, high: 0 });
  }
  const lucky = values.map((value, at) => value + +(at < 3));
  expect(pairedGap(measured("mean", lucky), measured("mean", values)).low).toBeLessThan(0);
});

test("a gain that every level makes alike is clear on twenty levels, and not on one or three", () => {
  const isClear = (count) => pairedGap(...[0.8, 0.2].map((own) => measured("mean", Array(count).fill(own)))).low > 0;
  expect([1, 3, 20].map(isClear)).toEqual([false, false, true]);
});
