import fc from "fast-check";
import { expect, test } from "vitest";
import { holds, parseCondition } from "../../src/core/preset/condition.ts";
import { FULL_LOSS } from "../../src/core/preset/goals.ts";
import { rulesOf, termsOf } from "../../src/core/preset/parsed-preset.ts";
import { readDungeon } from "../../src/dungeon/read.ts";
import { goalsOf } from "../../src/level/goal-words.ts";
import { pick, presets, roomFacts } from "../../src/level/index.ts";
import { surveyOf } from "../../src/level/survey-for-tuning.ts";
import { toThousandths } from "../../src/optimize/weight-space.ts";
import { parseTarget } from "../../src/study/parse-statistic.ts";
import { contendersOf, prune } from "../../src/tables/contenders.ts";
import { forAllSizes, goalsStepOf, pickersOf } from "../../src/tables/picker.ts";
import { pickOnTable, totalsOf } from "../../src/tables/picks.ts";
import { scoreWeights } from "../../src/tables/score-contenders.ts";
import { joinTables } from "../../src/tables/table.ts";
import { TableBuilder } from "../../src/tables/table-builder.ts";
import { hazardGraph } from "../support/hazards.js";
import { forAll, graph, mapWithFloor } from "../support/layouts.js";

const CONDITIONS = [
  "special == 0",
  "depthShare >= 0.6",
  "closable == 1",
  "leaf == 1",
  "depth > 4",
  "journey > 3",
  "nearSpecial < 0.5",
  "values.danger <= 1",
  "specialDistance >= 2",
];
const ENFORCED = [
  { want: "depth >= 3", cost: 0.1 },
  { want: "leaf == 1", cost: 0.2 },
  { want: "values.danger >= 1", cost: 0.3 },
];
const rule = fc
  .tuple(fc.shuffledSubarray(CONDITIONS, { maxLength: 4 }), fc.integer({ min: -2, max: 4 }))
  .map(([texts, at]) => (at < 0 ? texts : texts.toSpliced(at, 0, "goals")));
// Small whole numbers give many zero weights and many ties.
const weights = fc.array(fc.constantFrom(0, 0, 1, 1, 2, 7), { minLength: 8, maxLength: 8 }).map(toThousandths);
const someMaps = fc.array(fc.oneof(mapWithFloor, fc.nat().map(graph), fc.nat().map(hazardGraph)), {
  minLength: 8,
  maxLength: 8,
});
const further = fc.record({
  start: fc.constantFrom(undefined, undefined, "any", { goals: ["values.danger >= 3"], prefer: { leaf: 1 } }),
  allow: fc.subarray(["unreachable", "unclosable", "special"]),
});

test("every fast path picks what the plain picker does", () => {
  forAll(
    fc.tuple(someMaps, rule, rule, weights, fc.constantFrom("reward", "penalise"), further),
    150,
    ([maps, texts, other, own, way, { start, allow }]) => {
      const terms = { "values.danger": way, specialDistance: way, depth: "reward", leaf: way };
      const named = Object.fromEntries(termsOf(terms).map(({ fact }, at) => [fact, own[at]]));
      const preset = {
        ...presets.classic,
        terms,
        goals: ENFORCED,
        start,
        allow,
        buckets: [{ name: "all", minRooms: 0, rule: texts, weights: named }],
      };
      // Each room carries its own number, and its loss depends on that, so a wrong pick cannot pass for the right one.
      const numbered = maps.map((map) => ({
        ...map,
        rooms: map.rooms.map((room, at) => ({ ...room, values: { ...room.values, at, odd: at % 2, third: at % 3 } })),
      }));
      const goals = [
        ["values.odd == 0", 0.25],
        ["values.third == 0", 0.5],
        ["values.at < 5", 0.375],
      ].map(([text, cost]) => ({ kind: "fact", ...parseCondition(text), cost }));
      const spec = {
        special: preset.special,
        terms: termsOf(terms),
        goals,
        enforced: [goalsStepOf(preset)],
        counting: [{ minRooms: 0, counted: rulesOf(preset).counted & rulesOf(preset).buckets[0].counted }],
        aims: {
          statistics: ["mean(values.at) >= 1", "share(values.at > 3) >= 0.5"].map((text) => parseTarget(text)),
          kept: goalsOf(preset),
        },
        facts: ["values.at", ...CONDITIONS.map((text) => parseCondition(text).fact)],
      };
      const tables = [numbered.slice(0, 3), numbered.slice(3)].map((some) => {
        const builder = new TableBuilder(spec);
        for (const map of some) builder.add(0, map.rooms.length, undefined, surveyOf(readDungeon(map), preset.special));
        return builder.build();
      });

      const plain = numbered.map((map) => {
        const { finalRoom, skipped, missed } = pick(map, preset);
        if (finalRoom === null) return { at: Number.NaN, skipped, rejected: 1, loss: FULL_LOSS };
        const { facts } = roomFacts(map, preset).find(({ id }) => id === finalRoom);
        const broken = +missed.some((word) => !ENFORCED.some(({ want }) => want === word));
        const cost = goals.reduce((sum, goal) => sum + (holds(facts[goal.fact], goal) ? 0 : goal.cost), broken);
        return { at: facts["values.at"], skipped, rejected: +(missed.length > 0), loss: Math.min(1, cost) * FULL_LOSS };
      });
      const picker = { rule: pickersOf(preset)[0].rule, weights: named };
      const picks = pickOnTable(joinTables(tables), forAllSizes(picker), {
        facts: ["values.at"],
        enforced: spec.enforced[0],
      });
      expect(
        plain.map((_, map) => ({
          at: picks.facts["values.at"][map],
          skipped: texts.filter((_, step) => picks.skipped[map] & (1 << step)),
          rejected: picks.rejected[map],
          loss: picks.loss[map],
        })),
      ).toEqual(plain);

      const loss = plain.reduce((sum, map) => sum + map.loss, 0);
      const kept = plain.filter(({ rejected }) => !rejected).map(({ at }) => at);
      const moments = [kept, kept.map((at) => +(at > 3)), kept.map(() => 1)].map((own) => {
        const [levels, total, squares] = [0, 1, 2].map((power) => own.reduce((sum, x) => sum + x ** power, 0));
        return { levels, weight: levels, total, squares, edges: [], bins: [] };
      });
      const pruned = (rules) => tables.map((table) => prune(table, rules));
      for (const variant of [
        tables,
        [joinTables(tables)],
        pruned([picker.rule]),
        pruned([other.filter((text) => text !== "goals").map(parseCondition), picker.rule]),
      ]) {
        expect(totalsOf(variant, picker, true)).toEqual({ maps: 8, total: loss, moments });
        // Proposals are scored several at a time, and each must come out the same in any place among them.
        const proposals = [named, {}, { leaf: 1 }, { depthShare: 1 }, named, named, {}];
        const bySource = [true, false].map((isMeasured) => contendersOf(variant, picker.rule, isMeasured));
        expect(scoreWeights({ bySource, proposals })).toEqual(
          proposals.map((own) =>
            [true, false].map((isMeasured) => totalsOf(variant, { ...picker, weights: own }, isMeasured)),
          ),
        );
      }
      expect(picks.floor.every((floor, map) => floor <= picks.loss[map])).toBe(true);
    },
  );
});

test("two opposed terms on 10,000 rooms, where no room beats another, pick as the plain picker does", () => {
  const rooms = Array.from({ length: 10_000 }, (_, id) => ({ id, values: { a: id, b: 10_000 - id } }));
  const map = { start: 0, rooms, corridors: rooms.slice(1).map(({ id }) => ({ from: 0, to: id })) };
  const terms = termsOf({ "values.a": "reward", "values.b": "reward" });
  const builder = new TableBuilder({
    special: [],
    counting: [{ minRooms: 0, counted: 0 }],
    terms,
    facts: [],
    enforced: [],
    goals: [{ kind: "fact", ...parseCondition("values.a == 9999"), cost: 1 }],
  });
  builder.add(0, rooms.length, undefined, surveyOf(readDungeon(map), []));
  const contest = contendersOf(new Array(32).fill(builder.build()), []);
  const proposals = [0.6, 0.4].map((a) => ({ "values.a": a, "values.b": 1 - a }));
  expect(scoreWeights({ bySource: [contest], proposals }).map(([{ total }]) => total)).toEqual([0, 32 * FULL_LOSS]);
});
