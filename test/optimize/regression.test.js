import { expect, test } from "vitest";
import { Dice } from "../../src/base/dice.ts";
import { normal } from "../../src/optimize/cholesky.ts";
import { Lattice } from "../../src/optimize/lattice.ts";
import { Polynomials } from "../../src/optimize/polynomials.ts";
import { fromLogOdds, Regression } from "../../src/optimize/regression.ts";

const ordered = (sizes) => sizes.map((size) => ({ size, isOrdered: true }));

/** Fitted to `count` observations at places drawn by lot. `measure` gives a value, and perhaps clues. */
function fitted(axes, count, expectation, measure, size = 1) {
  const dice = new Dice(1);
  const polynomials = new Polynomials(ordered(new Array(axes).fill(20)));
  const regression = new Regression(polynomials, { effect: 0.05, clues: [], ...expectation });
  for (let made = 0; made < count; made++) {
    const place = Array.from({ length: axes }, dice.next);
    regression.observations.push({ terms: polynomials.at(place), clues: [], size, ...measure(place, dice) });
  }
  for (let step = 0; step < 4; step++) regression.fit();
  return { regression, at: (...place) => polynomials.at(place), dice };
}

test("a regression averages noise away, measures it, and draws surfaces as far apart as it doubts", () => {
  const truth = (x) => Math.sin(4 * x);
  const { regression, at, dice } = fitted(2, 200, {}, ([x], own) => ({ value: truth(x) + 0.2 * normal(own.next) }));
  for (const x of [0.1, 0.5, 0.9]) expect(Math.abs(regression.mean()(at(x, 0.5)) - truth(x))).toBeLessThan(0.1);
  expect(Math.sqrt(regression.noise)).toBeCloseTo(0.2, 1);
  const edge = at(1, 1);
  const draws = Array.from({ length: 400 }, () => regression.sample(dice.next)(edge) - regression.mean()(edge));
  expect(Math.hypot(...draws) / Math.sqrt(400 * regression.varianceAt(edge))).toBeCloseTo(1, 0.6);
});

test("with fewer observations than terms, it finds the one axis in twelve that matters", () => {
  const { regression, at } = fitted(12, 30, {}, (place, own) => ({ value: place[7] + 0.1 * normal(own.next) }));
  const middle = new Array(12).fill(0.5);
  const surface = regression.mean();
  const slopes = middle.map((_, axis) => surface(at(...middle.with(axis, 1))) - surface(at(...middle.with(axis, 0))));
  expect(Math.abs(slopes[7] - 1)).toBeLessThan(0.15);
  expect(Math.max(...slopes.with(7, 0).map(Math.abs))).toBeLessThan(0.15);
});

test("a share is learnt from single tosses, and stays finite where none comes up", () => {
  const chance = (x) => fromLogOdds(4 * x - 3);
  const { regression, at } = fitted(1, 600, { share: true }, ([x], own) => ({ value: +own.chance(chance(x)) }));
  for (const x of [0.1, 0.5, 0.9])
    expect(Math.abs(fromLogOdds(regression.mean()(at(x))) - chance(x))).toBeLessThan(0.07);
  const cliff = fitted(1, 60, { share: true }, ([x]) => ({ value: +(x > 0.5) }), 1000);
  expect([0.2, 0.8].map((x) => fromLogOdds(cliff.regression.mean()(cliff.at(x))).toFixed(1))).toEqual(["0.0", "1.0"]);
});

test("a clue takes its part out of the noise", () => {
  const { regression, at } = fitted(1, 40, { clues: [{ mean: 0, deviation: 1 }] }, ([x], own) => {
    const clue = normal(own.next);
    return { value: 0.3 * x + clue + 0.01 * normal(own.next), clues: [clue] };
  });
  expect(regression.mean()(at(1)) - regression.mean()(at(0))).toBeCloseTo(0.3, 1);
  expect(regression.noise).toBeLessThan(0.01);
});

test("an axis has no more degrees than its rungs can show, and every axis has a slope however many there are", () => {
  const degreesOn = (rungs, axis) =>
    new Polynomials(ordered(rungs)).terms
      .filter(({ axes }) => String(axes) === String(axis))
      .map(({ degree }) => degree);
  expect([0, 1].map((axis) => degreesOn([2, 3, 20], axis))).toEqual([[1], [1, 2]]);
  expect(degreesOn(new Array(60).fill(20), 59)).toEqual([1, 2]);
});

test.each([1, 2, 3])("a lattice is covered to its ends, and a descent slides along a bound, seed %i", (seed) => {
  const lattice = new Lattice(ordered([21, 21, 3]), new Dice(seed).next);
  const points = lattice.scatter(14);
  expect(new Set(points.map(([, , z]) => z))).toEqual(new Set([0, 1, 2]));
  const cost = ([x, y, z]) => -2 * x - y + (z - 1) ** 2 + 100 * Math.max(0, x + y - 25);
  expect(lattice.descend(cost, points, 500)).toEqual([20, 5, 1]);
});
