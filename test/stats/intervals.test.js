import { expect, test } from "vitest";
import { Dice } from "../../src/base/dice.ts";
import { errorsFor, normalBelow, tQuantile } from "../../src/stats/distributions.ts";
import { histogram } from "../../src/stats/histogram.ts";
import { differenceOf, rateOf } from "../../src/stats/intervals.ts";
import { Mean } from "../../src/stats/mean.ts";

/** A source's figure. Maps with equal `keys` are twins. */
function figure(values, keys = []) {
  const mean = new Mean();
  for (const [at, value] of values.entries())
    mean.add(value, keys.slice(0, at).filter((key) => key === keys[at]).length);
  return mean;
}
const filled = (count, value) => new Array(count).fill(value);

test.each([40, 1000])("the interval on a gain holds the truth about 95% of the time, on %i maps", (maps) => {
  const dice = new Dice(maps);
  const draw = () => (dice.chance(0.15) ? 1 : dice.chance(0.1 / 0.85) ? -1 : 0);
  const intervals = Array.from({ length: 1000 }, () => differenceOf([figure(Array.from({ length: maps }, draw))]));
  const covered = intervals.filter(({ low, high }) => low <= 0.05 && high >= 0.05).length;
  expect(covered).toBeGreaterThanOrEqual(935);
  expect(covered).toBeLessThanOrEqual(990);
});

test("four lucky maps are no evidence, however often they are copied", () => {
  const values = [...filled(4, 1), ...filled(95, 0)];
  const once = differenceOf([figure(values)]);
  expect(once.low).toBeLessThan(0);
  const copied = differenceOf([figure(filled(50, values).flat(), filled(50, [...values.keys()]).flat())]);
  expect(copied.low).toBeCloseTo(once.low, 10);
});

test("sources weigh equally, whatever their size", () => {
  expect(rateOf([figure(filled(1000, 0)), figure(filled(10, 1)), figure([])]).mean).toBe(0.5);
});

test("a rate of zero is not certain", () => {
  expect(rateOf([figure(filled(200, 0))]).high).toBeCloseTo(0.023, 3);
});

test("twins deviate as one", () => {
  // The mean is 0.5. The three twins are 1.5 above it together, and the others 0.5 below it each.
  expect(figure([1, 0, 1, 0, 0, 1], [7, 1, 7, 2, 3, 7])).toMatchObject({
    independent: 4,
    spread: 1.5 ** 2 + 3 * 0.5 ** 2,
  });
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

test("the quantiles are those of the tables, even with very few or no observations", () => {
  const quantiles = [0, 1, 2, 10, 99, Infinity].map(tQuantile);
  expect(quantiles).toEqual([12.7062, 12.7062, 4.3027, 2.2281, 1.9842, 1.96].map((value) => expect.closeTo(value, 3)));
  expect([0.025, 0.001].map(errorsFor)).toEqual([expect.closeTo(1.96, 4), expect.closeTo(3.0902, 4)]);
  expect([-Infinity, -1, 0, Infinity].map(normalBelow)).toEqual([
    0,
    expect.closeTo(0.15866, 5),
    expect.closeTo(0.5, 9),
    1,
  ]);
});
