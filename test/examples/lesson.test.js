import { join } from "node:path";
import { expect, test } from "vitest";
import { readDungeon } from "../../src/dungeon/read.ts";
import { exampleLine } from "../../src/examples/example.ts";
import { learn } from "../../src/examples/learn.ts";
import { pickedBy } from "../../src/examples/preferences.ts";
import { pick, roomFacts } from "../../src/level/index.ts";
import { surveyOf } from "../../src/level/survey-for-tuning.ts";
import { designer, questionsFor, teach } from "../support/designer.js";
import { generated } from "../support/layouts.js";
import { lacksRealMaps, REAL } from "../support/needs.js";
import { studyOf } from "../support/run-maps.js";
import { SMALL_STUDY, workshop } from "../support/workshop.js";

const STUDY = { source: { generator: "branching" }, examples: "e.jsonl", maps: SMALL_STUDY.maps };
const study = studyOf(STUDY);
const [shown, fresh] = [questionsFor(study, 0, 400), questionsFor(study, 10_000, 300)];

test("after 40 clicks, one in five a slip, the weights agree with a designer on 9 fresh maps in 10", () => {
  const agreements = [1, 2, 3, 4, 5].map((seed) => {
    const teacher = designer(seed);
    const { terms, taught } = learn(teach(teacher, study, shown, 40), study).study;
    return (
      fresh.filter((question) => pickedBy(question, terms, taught[question.bucket]) === teacher.wants(question))
        .length / fresh.length
    );
  });
  expect(agreements.reduce((a, b) => a + b) / agreements.length).toBeGreaterThan(0.9);
});

test("random clicks are no evidence", () => {
  const lessons = [1, 2, 3, 4].map((seed) => learn(teach(designer(seed, 1), study, shown, 40), study));
  expect(lessons.map((lesson) => [lesson.result.verdict, lesson.study])).toEqual(
    new Array(4).fill(["no evidence", study]),
  );
});

const smallestDeep = (map) =>
  roomFacts(map)
    .filter(({ candidate, facts }) => candidate && !facts.special)
    .sort((a, b) => (b.facts.depthShare >= 0.6) - (a.facts.depthShare >= 0.6) || a.facts.area - b.facts.area)[0];
const examplesOf = (count, room = (map) => smallestDeep(map).id) =>
  Array.from({ length: count }, (_, seed) => generated("branching", seed, 25))
    .map((map, at) => exampleLine(surveyOf(readDungeon(map), []), room(map), `map ${at}`))
    .join("");

test("tune turns a term round where the examples say so, and lends it to a bucket that has none", async () => {
  const shop = workshop({ "s.json": STUDY, "e.jsonl": examplesOf(60) });
  const { examples, preset, buckets, run } = await shop.json("tune", "s.json");
  expect([examples.verdict, preset.terms.areaShare, ...buckets.map(({ verdict }) => verdict)]).toEqual([
    "better",
    "penalise",
    "better",
    "better",
  ]);
  const large = Array.from({ length: 100 }, (_, seed) => generated("branching", 500 + seed, 45));
  const areaOf = (map, id) => map.rooms[id].width * map.rooms[id].height;
  expect(
    large.filter((map) => areaOf(map, pick(map, preset).finalRoom) <= smallestDeep(map).facts.area + 5).length,
  ).toBeGreaterThan(85);
  expect(await shop.text("show", "s")).toMatch(/That\s+is\s+a\s+clear\s+gain[\s\S]*areaShare\s+[\d.]+\s+\(penalised\)/);
  shop.write("e.jsonl", examplesOf(61));
  expect((await shop.json("tune", "s.json")).run).not.toBe(run);
});

test("a choice that the rule excludes is counted, and without evidence the baseline's weights stay", async () => {
  const shop = workshop({
    "s.json": { ...STUDY, goals: ["area >= 42"] },
    "e.jsonl": examplesOf(3, ({ rooms }) => rooms.findLast(({ type }) => type).id),
  });
  const { examples, preset } = await shop.json("tune", "s.json");
  expect(examples).toMatchObject({ count: 3, agreement: 0, verdict: "no evidence" });
  expect(examples.excluded.map(({ condition }) => condition)).toContain("special == 0");
  expect(preset.buckets[0].weights).toEqual(study.baseline.buckets[0].weights);
  shop.write("e.jsonl", `${examplesOf(1)}${JSON.stringify(generated("bsp", 1, 9))}\n`);
  expect(await shop.refusal("tune", "s.json")).toMatch(
    /^e.jsonl:2: an example has one room of the type "final", and this map has 0/,
  );
});

test.skipIf(lacksRealMaps())("Watabou's own final rooms can be examples", async () => {
  const files = join(REAL, "watabou/*.json");
  const { examples } = await workshop({ "s.json": { source: { files }, examples: files } }).json("tune", "s.json");
  expect(examples).toMatchObject({
    count: 99,
    verdict: "better",
    agreement: expect.closeTo(56 / 99, 9),
    baseline: expect.closeTo(35 / 99, 9),
  });
});
