import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { Dice } from "../../src/base/dice.ts";
import { contestOf, scoreContest } from "../../src/evaluate/contest.ts";
import { meanLoss } from "../../src/evaluate/statistics.ts";
import { Pool } from "../../src/execute/pool.ts";
import { ALL_PARTS } from "../../src/maps/file-tables.ts";
import { Sampler } from "../../src/maps/sampler.ts";
import { weightScore } from "../../src/maps/scorer.ts";
import { Supply } from "../../src/maps/supply.ts";
import { randomWeights } from "../../src/optimize/weight-space.ts";
import { ladderOf } from "../../src/search/settings.ts";
import { stepsOf } from "../../src/search/thresholds.ts";
import { WeightSearch } from "../../src/search/weights.ts";
import { parseStudy } from "../../src/study/read-study.ts";
import { pickerOf } from "../../src/study/study.ts";
import { lacksRealMaps, REAL } from "../support/needs.js";
import { SMALL_STUDY } from "../support/workshop.js";

const pool = new Pool(1);
afterAll(() => pool.close());

async function samplerOf(definition) {
  const supply = new Supply(parseStudy(JSON.stringify(definition), "."), pool);
  await supply.identify();
  const sampler = new Sampler(supply);
  await sampler.prepare({});
  return sampler;
}

async function expectAsGoodAsRandomSearch({ study }, sample) {
  const { rule, weights } = pickerOf(study.baseline, study, 0);
  const search = new WeightSearch(weights, await weightScore(sample, rule, pool), async (pickers, score) =>
    pickers.length ? score(pickers) : [],
  );
  const [best] = await search.thorough(new Dice(1));
  const contest = contestOf(sample[0], rule);
  const { next } = new Dice(2);
  const random = Array.from({ length: 10_000 }, () =>
    meanLoss([{ total: scoreContest(contest, randomWeights(5, next)), maps: contest.maps }]),
  );
  expect(best.loss).toBeLessThanOrEqual(Math.min(...random) + 0.003);
  return best;
}

describe("the search ends within 0.3 points of 10,000 random weights", () => {
  test.each(["branching", "bsp"])("on %s maps", async (generator) => {
    const sampler = await samplerOf({ ...SMALL_STUDY, source: { generator }, maps: { train: 3000 } });
    for (const sample of await sampler.draw("train", {})) await expectAsGoodAsRandomSearch(sampler, sample);
  });

  test.skipIf(lacksRealMaps())("on Watabou's, where a term that decides nothing keeps its weight", async () => {
    const sampler = await samplerOf({
      source: { files: join(REAL, "watabou") },
      goals: ["depthShare >= 0.75", "areaShare >= 0.5", "turns >= 2"],
    });
    const best = await expectAsGoodAsRandomSearch(sampler, sampler.fromFiles(0, ALL_PARTS));
    expect(best.picker.weights[4]).toBe(0.1);
  });
});

test("a threshold's steps are short numbers, one for each different outcome", () => {
  const sample = [[{ columns: ["depthShare"], values: [0.2, 4 / 7, 2 / 3, 5 / 7, 5 / 7, 1] }]];
  expect(stepsOf({ fact: "depthShare", op: ">=", low: 0.5, high: 0.9 }, sample, 100)).toEqual([
    0.5, 0.57, 0.6, 0.7, 0.9,
  ]);
  expect(stepsOf({ fact: "depthShare", op: "<=", low: 0.5, high: 0.9 }, sample, 100)).toEqual([
    0.5, 0.6, 0.7, 0.8, 0.9,
  ]);
});

test("whole-number ranges stay whole", () => {
  expect(ladderOf({ low: 4, high: 6, whole: true })).toEqual([4, 5, 6]);
  expect(ladderOf({ low: 3, high: 1001, whole: true }).every(Number.isInteger)).toBe(true);
  expect(ladderOf({ low: 0, high: 0.3, whole: false }).slice(-3)).toEqual([0.28, 0.29, 0.3]);
});
