import { expect, test } from "vitest";
import { Dice } from "../../src/base/dice.ts";
import { histogram } from "../../src/evaluate/histogram.ts";
import { differenceOf, RunningMean, rateOf } from "../../src/evaluate/statistics.ts";

const filled = (count, value) => new Array(count).fill(value);

test.each([40, 1000])("the interval on a gain holds the truth about 95% of the time, on %i maps", (maps) => {
  const dice = new Dice(maps);
  const draw = () => (dice.chance(0.15) ? 1 : dice.chance(0.1 / 0.85) ? -1 : 0);
  const intervals = Array.from({ length: 1000 }, () => differenceOf([{ values: Array.from({ length: maps }, draw) }]));
  const covered = intervals.filter(({ low, high }) => low <= 0.05 && high >= 0.05).length;
  expect(covered).toBeGreaterThanOrEqual(935);
  expect(covered).toBeLessThanOrEqual(990);
});

test("four lucky maps are no evidence, however often they are copied", () => {
  const values = [...filled(4, 1), ...filled(95, 0)];
  const once = differenceOf([{ values }]);
  expect(once.low).toBeLessThan(0);
  const copied = differenceOf([{ values: filled(50, values).flat(), keys: filled(50, [...values.keys()]).flat() }]);
  expect(copied.low).toBeCloseTo(once.low, 10);
});

test("sources weigh equally, whatever their size", () => {
  expect(rateOf([{ values: filled(1000, 0) }, { values: filled(10, 1) }, { values: [] }]).mean).toBe(0.5);
});

test("a running rate equals that of the kept figures, and zero is not certain", () => {
  const running = new RunningMean();
  for (const value of filled(200, 0)) running.add(value);
  expect(running.rate).toEqual(rateOf([{ values: filled(200, 0) }]));
  expect(running.rate.high).toBeCloseTo(0.023, 3);
});

test("a histogram bins its series alike and leaves out what is not finite", () => {
  expect(histogram([[[1, 2, 2, Infinity]], [[3, 3]]])).toEqual({
    start: 1,
    step: 1,
    whole: true,
    shares: [
      [0.25, 0.5, 0],
      [0, 0, 1],
    ],
  });
});
