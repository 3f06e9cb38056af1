import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { NelderMead } from "../../src/optimize/nelder-mead.ts";
import { toThousandths, weightsAt } from "../../src/optimize/weight-space.ts";
import { forAll } from "../support/layouts.js";

const { traces } = JSON.parse(readFileSync(new URL("../fixtures/scipy-traces.json", import.meta.url)));
const total = (values) => values.reduce((a, b) => a + b);
const FUNCTIONS = {
  bowl: (x) => total(x.map((v, i) => (i + 1) * (v - 0.3 * i) ** 2)),
  rosenbrock: (x) => total(x.slice(1).map((b, i) => 100 * (b - x[i] ** 2) ** 2 + (1 - x[i]) ** 2)),
  ripples: ([x, y]) => Math.sin(40 * (x ** 2 + 2 * y ** 2)) + x ** 2 + 0.3 * y,
};

function batches(simplex, stops, loss) {
  const search = new NelderMead(simplex, stops, (a, b) => a - b);
  const asked = [];
  for (let points = search.ask(); points.length > 0; points = search.ask()) {
    asked.push(points);
    search.tell(points.map(loss));
  }
  return asked;
}

test.each(Object.entries(traces))("follows SciPy on %s, point for point", (name, { simplex, points }) => {
  const asked = batches(simplex, { width: 1e-4, evaluations: 5000 }, FUNCTIONS[name]);
  expect(asked.flat()).toEqual(points.map((point) => point.map((x) => expect.closeTo(x, 9))));
  if (name === "ripples") expect(asked.slice(1).some((batch) => batch.length > 1)).toBe(true);
});

test("stops on a plateau by shrinking, and on an endless slope by its allowance", () => {
  const { simplex } = traces.bowl;
  expect(batches(simplex, { width: 0.01, evaluations: Infinity }, () => 1).flat().length).toBeLessThan(150);
  expect(batches(simplex, { width: 0.01, evaluations: 50 }, total).flat().length).toBeLessThanOrEqual(55);
});

test("any point stands for weights in whole thousandths that sum to one", () => {
  forAll(fc.array(fc.double({ min: -3, max: 3, noNaN: true }), { minLength: 4, maxLength: 7 }), 300, (point) => {
    const weights = toThousandths(weightsAt(point));
    expect(total(weights.map((weight) => Math.round(weight * 1000)))).toBe(1000);
    expect(weights.filter((weight) => weight < 0 || weight !== +weight.toFixed(3))).toEqual([]);
  });
});
