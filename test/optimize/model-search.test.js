import { expect, test } from "vitest";
import { Dice } from "../../src/base/dice.ts";
import { GaussianProcess } from "../../src/optimize/gaussian-process.ts";
import { ModelSearch } from "../../src/optimize/model-search.ts";

const noisy = (value, dice, spread) => ({
  value: value + spread * Math.sqrt(12) * (dice.next() - 0.5),
  variance: spread ** 2,
});

test("a model averages noise away, and knows where it knows little", () => {
  const dice = new Dice(1);
  const truth = ([x]) => Math.sin(4 * x);
  const model = new GaussianProcess(2);
  for (let count = 0; count < 120; count++) {
    const at = [0.7 * dice.next(), dice.next()];
    model.observations.push({ at, ...noisy(truth(at), dice, 0.2) });
  }
  for (let step = 0; step < 4; step++) model.fit();
  for (const x of [0.1, 0.35, 0.6]) expect(Math.abs(model.mean()([x, 0.5]) - truth([x]))).toBeLessThan(0.1);
  expect(model.deviation([1.3, 0.5])).toBeGreaterThan(4 * model.deviation([0.35, 0.5]));
  const draws = Array.from({ length: 200 }, () => model.sample(dice.next)([1.3, 0.5]) - model.mean()([1.3, 0.5]));
  expect(Math.hypot(...draws) / Math.sqrt(200) / model.deviation([1.3, 0.5])).toBeCloseTo(1, 0);
});

test.each([1, 2, 3])("the search ends just inside a bound that holds it back, seed %i", (seed) => {
  const dice = new Dice(seed);
  const axis = Array.from({ length: 21 }, (_, rung) => rung / 20);
  const search = new ModelSearch([axis, axis, axis], 2, dice.next);
  const loss = ([x, y]) => 1 - x + (y - 0.3) ** 2;
  const bounds = [{ low: -Infinity, high: 0.62, weight: 100 }];
  for (let probe = 0; probe < 40; probe++) {
    const at = search.placeOf(probe < 10 ? search.anywhere() : search.propose(bounds, search.recommend(bounds)).rungs);
    search.tell(at, [noisy(loss(at), dice, 0.03), noisy(at[0], dice, 0.02)]);
  }
  const best = search.placeOf(search.recommend(bounds));
  expect(best[0]).toBe(0.6);
  expect(loss(best)).toBeLessThan(0.43);
});
