import { afterEach, describe, expect, test } from "vitest";
import { targetText } from "../../src/aims/target.ts";
import { ALL_PARTS } from "../../src/maps/file-tables.ts";
import { conflictSentences } from "../../src/report/run/targets.ts";
import { asTested } from "../../src/search/conflicts.ts";
import { Scorer } from "../../src/search/scorer.ts";
import { OutOfTime } from "../../src/search/trial-log.ts";
import { parseTarget } from "../../src/study/parse-statistic.ts";
import { pickerOf } from "../../src/study/pickers.ts";
import { mapsIn } from "../../src/tables/table.ts";
import { presetOf } from "../../src/tune/assemble/tuned-preset.ts";
import { Budget, HOPEFUL_MARGINS } from "../../src/tune/budget.ts";
import { conclude } from "../../src/tune/conclude.ts";
import { planBucket } from "../../src/tune/plan.ts";
import { validate } from "../../src/tune/validate.ts";
import { sweepInLoss } from "../../src/tune/weight-sweeps.ts";
import { winnerOf } from "../../src/tune/winner.ts";
import { choice, choiceStudy as enforced, many } from "../support/chosen.js";
import { cleanUps } from "../support/clean-up.js";
import { runMaps, studyOf } from "../support/run-maps.js";
import { SMALL_STUDY } from "../support/workshop.js";

// Each test hands its thread, which is up to speed, on to the next.
afterEach(async () => {
  while (cleanUps.length > 0) await cleanUps.pop()();
});

const choiceStudy = (maps, more) => enforced(maps, { enforce: false, ...more });
const WATCHES = { making: {}, remaking: {} };
const size = (maps) => mapsIn(maps.flat());
const planOf = async (maps, bucket = 0) => planBucket(maps, bucket, (await maps.split("train"))[bucket]);

// The dead end is the good room on 70 maps, the far room on 20, and neither on 10.
const HUNDRED = many(100, (at) => choice(at < 70 ? "leaf" : at < 90 ? "far" : "none", at));
function pickersIn({ study }) {
  const byDepth = pickerOf(study.baseline, study, 0);
  return { byDepth, byLeaf: { ...byDepth, weights: { ...byDepth.weights, depthShare: 0, leaf: 1 } } };
}

describe("planning", () => {
  test.each([
    [29, "untuned"],
    [30, "cross-validated"],
    [1999, "cross-validated"],
    [2000, "split"],
  ])("%i different maps, each twice, are %s", async (count, method) => {
    const maps = await runMaps(choiceStudy(many(2 * count, (at) => choice("leaf", at % count))));
    expect((await planOf(maps)).method).toBe(method);
  });

  test("each map is held out of exactly one fold, and trains the others", async () => {
    const { folds } = await planOf(await runMaps(choiceStudy(HUNDRED)));
    const ids = (maps) => maps.flat().flatMap((table) => [...table.ids]);
    expect(new Set(folds.flatMap(({ heldOut }) => ids(heldOut))).size).toBe(100);
    expect(folds.map(({ heldOut, rest }) => new Set([...ids(heldOut), ...ids(rest)]).size)).toEqual(many(5, () => 100));
    expect(folds.map(({ heldOut, rest }) => size(heldOut) + size(rest))).toEqual(many(5, () => 100));
  });

  test("a source with too few maps in a bucket is left out of it", async () => {
    const { source, ...study } = choiceStudy(HUNDRED);
    const few = { ...choiceStudy(HUNDRED.slice(0, 9)).source, name: "few" };
    const plan = await planOf(await runMaps({ ...study, source: [source, few] }));
    expect([plan.train.map(mapsIn), plan.notes[0]]).toEqual([[100, 0], expect.stringMatching(/"few" has too few/)]);
  });

  test("failed maps in a file spread over the splits, whatever the seed", async () => {
    const lines = many(3000, (at) => (at % 5 === 0 ? null : choice("far", at)));
    for (const seed of [1, 2, 3]) {
      const maps = await runMaps(choiceStudy(lines, { seed }));
      for (const split of ["train", "validation", "test"]) {
        const [loss] = await new Scorer((await maps.split(split))[0], maps.pool).losses([pickersIn(maps).byDepth]);
        expect(Math.abs(loss - 0.2)).toBeLessThan(0.04);
      }
      await maps.pool.close();
    }
  });
});

describe("the budget", () => {
  // A hundred maps a second, and 1,100 validation and test maps to come.
  function budgetOf(budget, margin) {
    const clock = { now: 0 };
    const secondsFor = (...splits) => splits.reduce((sum, split) => sum + SMALL_STUDY.maps[split] / 100, 0);
    const source = { generator: "branching", settings: { loops: "0..0.3" } };
    const maps = { study: studyOf({ ...SMALL_STUDY, source, budget }), secondsFor, secondsToRemake: secondsFor };
    const timer = new Budget(maps, () => clock.now, margin);
    const at = (now, stage) => () => {
      clock.now = now;
      timer.deadline(stage);
    };
    return { timer, at };
  }

  test("keeps back the time for the maps to come, and more of it from the settings", () => {
    const { at } = budgetOf("100s");
    expect(at(0, "weights")).not.toThrow();
    expect(at(71, "settings")).not.toThrow();
    expect(at(73, "settings")).toThrow(OutOfTime);
    expect(at(60, "front")).not.toThrow();
    expect(at(61, "front")).toThrow(OutOfTime);
    expect(at(85, "rule")).not.toThrow();
    expect(at(86, "rule")).toThrow(OutOfTime);
  });

  test("keeps nothing back on its last try, and then refuses nothing", () => {
    const { timer, at } = budgetOf("10s", HOPEFUL_MARGINS.at(-1));
    expect(at(9.4, "front")).not.toThrow();
    expect(() => timer.requireEnough(9.4)).not.toThrow();
    expect(at(9.6, "front")).toThrow(OutOfTime);
  });

  test("allows the weights a twentieth of even a tight budget", () => {
    const { at } = budgetOf("20s");
    expect(at(10, "weights")).not.toThrow();
    expect(at(10.9, "weights")).not.toThrow();
    expect(at(11.1, "weights")).toThrow(OutOfTime);
  });

  test("refuses one that the maps alone would overrun, and without one never stops", () => {
    expect(() => budgetOf("14s").timer.requireEnough(0)).toThrow(/14s is too short.*about 15s/);
    expect(() => budgetOf("15s").timer.requireEnough(0)).not.toThrow();
    expect(() => budgetOf("15s").timer.requireEnough(1)).toThrow(/about 16s/);
    expect(budgetOf(undefined).at(1e9, "settings")).not.toThrow();
  });
});

test("validation chooses by its own maps, and on a tie by the training loss", async () => {
  const maps = await runMaps(choiceStudy(many(2500, (at) => choice(at % 4 ? "leaf" : "far", at))));
  const { byDepth, byLeaf } = pickersIn(maps);
  const twin = { ...byLeaf, weights: { ...byLeaf.weights, leaf: 0.9, depthShare: 0.1 } };
  const ruled = [byDepth, byLeaf, twin].map((picker, at) => ({ picker, loss: at / 10 }));
  const [split] = await maps.split("validation");
  const [winner] = await validate(
    [await planOf(maps)],
    [
      {
        pickers: ruled,
        firstStage: ruled,
        settings: [],
        folds: [],
        front: [],
        failures: [],
        context: { study: maps.study, bucket: 0 },
      },
    ],
    maps,
    WATCHES,
  );
  const far = split
    .flat()
    .flatMap(({ ids }) => [...ids])
    .filter((number) => (number - 1) % 4 === 0);
  expect(winner).toMatchObject({
    proposal: { picker: byLeaf },
    insight: { trainLoss: 0.1, validationLoss: expect.closeTo(far.length / size(split), 9) },
  });
});

test("the test figures, and what another bucket's weights would lose", async () => {
  const maps = await runMaps(choiceStudy(HUNDRED, { buckets: [100, 200] }));
  const { study } = maps;
  const { byDepth, byLeaf } = pickersIn(maps);
  const winners = [byLeaf, byDepth, byLeaf].map((picker, bucket) => ({
    ...winnerOf({ bucket, picker }),
    insight: { maps: {} },
  }));
  const plans = await Promise.all(
    study.buckets.map(async (_, bucket) => ({ ...(await planOf(maps, bucket)), folds: [] })),
  );
  const { buckets } = await conclude(plans, winners, maps, WATCHES, { presetMaps: 0 });
  const { test: figures, evidence } = buckets[0];
  const near = (value) => expect.closeTo(value, 9);
  // 70 wins and 20 losses, with one imagined of each.
  const margin = 1.98422 * Math.sqrt((92 - 50 ** 2 / 102) / 102 ** 2);
  const gain = {
    mean: near(0.5),
    low: expect.closeTo(50 / 102 - margin, 4),
    high: expect.closeTo(50 / 102 + margin, 4),
  };
  expect(figures).toMatchObject({ maps: 100, baseline: near(0.8), tuned: near(0.3), floor: near(0.1), gain });
  expect(evidence.goals).toMatchObject([{ baseline: near(0.8), tuned: near(0.3), unmet: near(0.1) }]);
  expect(evidence.borrowed).toEqual([
    { from: study.buckets[1].name, loss: near(0.8), extra: gain },
    { from: study.buckets[2].name, loss: near(0.3), extra: { mean: 0, low: 0, high: 0 } },
  ]);
  expect(evidence.examples.worsened.map(({ id }) => id > 70 && id <= 90)).toEqual([true, true]);
});

test("a round that clearly loses to the one before keeps that one's answer", async () => {
  const maps = await runMaps(choiceStudy(many(2500, (at) => choice(at % 4 ? "leaf" : "far", at))));
  const { byDepth, byLeaf } = pickersIn(maps);
  async function round(picker, previous) {
    const { buckets } = await conclude([await planOf(maps)], [winnerOf({ bucket: 0, picker })], maps, WATCHES, {
      presetMaps: 0,
      lastResult: previous,
    });
    return { buckets, preset: presetOf(maps.study, "run", "", buckets) };
  }
  const [good, poor] = [await round(byLeaf), await round(byDepth)];
  expect(poor.buckets[0].weights).toEqual(byDepth.weights);
  for (const later of [await round(byDepth, good), await round(byLeaf, poor)])
    expect(later.buckets[0]).toMatchObject({ verdict: "better", weights: byLeaf.weights, test: good.buckets[0].test });
});

test("the sweeps find where the pick turns, and the ladder the term that helps", async () => {
  const maps = await runMaps(choiceStudy(HUNDRED));
  const { byDepth } = pickersIn(maps);
  const picker = { ...byDepth, weights: { ...byDepth.weights, depthShare: 0.3, leaf: 0.7 } };
  const { sweeps, ladder, tolerance } = await sweepInLoss(picker, new Scorer(maps.parts(0, ALL_PARTS), maps.pool));
  // The dead end has a third of the far room's depth, so it wins when its weight w has w + (1 - w) / 3 > 1 - w.
  const { curve, low, high } = sweeps.find(({ term }) => term === "leaf");
  expect(
    curve.filter(({ weight }) => weight !== 0.4).map(({ weight, loss }) => loss - (weight > 0.4 ? 0.3 : 0.8)),
  ).toEqual(many(40, () => expect.closeTo(0, 9)));
  expect([low >= 0.4 && low <= 0.425, high, tolerance]).toEqual([true, 1, 0.01]);
  expect(ladder.slice(0, 2)).toEqual([
    { term: "depthShare", loss: expect.closeTo(0.8, 9) },
    { term: "leaf", loss: expect.closeTo(0.3, 9) },
  ]);
  expect(ladder.at(-1).loss).toBeCloseTo(0.3, 9);
});

test("how far a target can go is told only where that is clearly beyond the preset's figure", () => {
  const targets = ["mean(area) >= 60", "mean(depth) >= 9"].map((text) => parseTarget(text));
  const [area, depth] = targets.map(targetText);
  const tested = [
    { want: area, tuned: 61, low: 60.5, high: 61.5, verdict: "met" },
    { want: depth, tuned: 4.8, low: 4.6, high: 5, verdict: "missed" },
  ];
  const sentencesFor = (conflict, front) => {
    const trained = [
      { want: area, reach: 59.9, reachable: false, against: [] },
      { want: depth, reachable: false, against: [], ...conflict },
    ];
    const bucket = { where: "", targets: tested, conflicts: asTested(trained, targets, tested, 1), front };
    return conflictSentences([bucket], studyOf(SMALL_STUDY)).join();
  };
  expect(sentencesFor({ reach: 6 })).toMatch(
    /^For mean\(depth\) >= 9: it is out of reach: by itself it goes only to about 6/,
  );
  expect(sentencesFor({ reach: 5 })).toMatch(/: nothing that was tried comes clearly nearer.$/);
  expect(sentencesFor({ reach: 5, ignoresRoom: true })).toContain("the choice of room does not move it");
  const front = [{ name: "all-3", drift: 0.4, targets: [{ want: depth, verdict: "met" }] }];
  expect(sentencesFor({ reach: 5 }, front)).toContain("the settings all-3 meet it");
});
