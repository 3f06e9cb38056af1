import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { Dice } from "../../src/base/dice.ts";
import { termsOf } from "../../src/core/preset/parsed-preset.ts";
import { ALL_PARTS } from "../../src/maps/file-tables.ts";
import { randomWeights } from "../../src/optimize/weight-space.ts";
import { Scorer } from "../../src/search/scorer.ts";
import { thresholdsOf } from "../../src/search/thresholds.ts";
import { WeightSearch } from "../../src/search/weight-search.ts";
import { scaleOf } from "../../src/sources/setting-kinds.ts";
import { pickerOf } from "../../src/study/pickers.ts";
import { lacksRealMaps, REAL } from "../support/needs.js";
import { runMaps } from "../support/run-maps.js";
import { SMALL_STUDY } from "../support/workshop.js";

const { next } = new Dice(2);
const TERMS = termsOf({}).map(({ fact }) => fact);
const named = (weights) => Object.fromEntries(TERMS.map((fact, at) => [fact, weights[at]]));
const RANDOM_WEIGHTS = Array.from({ length: 10_000 }, () => named(randomWeights(TERMS.length, next)));

async function expectAsGoodAsRandomSearch({ study, pool }, maps) {
  // The next test takes over the thread, which has warmed up.
  onTestFinished(() => pool.close());
  const start = pickerOf(study.baseline, study, 0);
  const scorer = new Scorer(maps, pool);
  const evaluate = async (pickers) =>
    (pickers.length ? await scorer.losses(pickers) : []).map((loss, at) => ({ picker: pickers[at], loss }));
  const search = await WeightSearch.from(start, { evaluate, scorer });
  const [best] = await search.thorough(new Dice(1));
  const random = await scorer.losses(RANDOM_WEIGHTS.map((weights) => ({ rule: start.rule, weights })));
  expect(best.loss).toBeLessThanOrEqual(Math.min(...random) + 0.003);
  return best;
}

describe("the search ends within 0.3 points of 10,000 random weights", () => {
  test.each(["branching", "bsp"])("on %s maps", async (generator) => {
    const maps = await runMaps({ ...SMALL_STUDY, source: { generator }, maps: { train: 1000 } });
    for (const ofBucket of await maps.split("train")) await expectAsGoodAsRandomSearch(maps, ofBucket);
  });

  test.skipIf(lacksRealMaps())("on Watabou's, where a term that decides nothing keeps its weight", async () => {
    const maps = await runMaps({
      source: { files: join(REAL, "watabou") },
      goals: ["depthShare >= 0.75", "areaShare >= 0.5", "turns >= 2"],
    });
    const best = await expectAsGoodAsRandomSearch(maps, maps.parts(0, ALL_PARTS));
    expect(best.picker.weights.nearSpecial).toBe(0.1);
  });
});

test("thresholds are short numbers, one for each different outcome", () => {
  const maps = [[{ columns: ["depthShare"], values: [0.2, 5 / 7, 4 / 7, 2 / 3, 5 / 7, 1] }]];
  const values = new Scorer(maps).valuesOf("depthShare", 0.5, 0.9);
  expect(thresholdsOf({ fact: "depthShare", op: ">=", low: 0.5, high: 0.9 }, values, 100)).toEqual([
    0.5, 0.57, 0.6, 0.7, 0.9,
  ]);
  expect(thresholdsOf({ fact: "depthShare", op: "<=", low: 0.5, high: 0.9 }, values, 100)).toEqual([
    0.5, 0.6, 0.7, 0.8, 0.9,
  ]);
});

test("whole-number ranges stay whole", () => {
  expect(scaleOf({ low: 4, high: 6, whole: true }).values).toEqual([4, 5, 6]);
  expect(scaleOf({ low: 3, high: 1001, whole: true }).values.every(Number.isInteger)).toBe(true);
  expect(scaleOf({ low: 0, high: 0.3, whole: false }).values.slice(-3)).toEqual([0.28, 0.29, 0.3]);
});
