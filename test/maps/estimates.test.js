import { createWriteStream } from "node:fs";
import { expect, test } from "vitest";
import { RunMaps } from "../../src/maps/run-maps.ts";
import { withMaps } from "../../src/maps/study-maps.ts";
import { AnswerCache } from "../../src/store/answer-cache.ts";
import { mapsIn } from "../../src/tables/table.ts";
import { functionRunner, IN_PROCESS } from "../support/function-runner.js";
import { generated } from "../support/layouts.js";
import { lacksProgram } from "../support/needs.js";
import { studyOf } from "../support/run-maps.js";
import { GOALS, jsonLines, workshop } from "../support/workshop.js";

/** Runs `use` on a generator's maps, each of which is said to take 1,000 seconds. `sizeOf` is the size that it gives. */
function withSlowMaps({ shop = workshop(), seed = 1, sizeOf = ({ rooms }) => rooms }, use) {
  const source = { ...IN_PROCESS, rooms: "10..29" };
  const study = studyOf({ source, seed, goals: GOALS, maps: { train: 200, validation: 100, test: 200 } });
  const generate = (request) => generated("branching", request.seed, sizeOf(request));
  const runner = functionRunner({ generate, secondsEach: 1000 });
  return withMaps(study, { workers: 1, runner, cache: new AnswerCache(shop.path("h.db")) }, async (maps) => {
    await maps.prepare();
    return use(new RunMaps(maps));
  });
}

test("the time to come counts the maps that miss their size", async () => {
  await withSlowMaps({ sizeOf: ({ seed, rooms }) => (seed % 10 < 7 ? 30 : rooms) }, async (maps) => {
    await maps.split("train");
    expect(maps.secondsFor("train")).toBe(0);
    expect(Math.abs(maps.secondsFor("validation", "test") / 1000 - 300 / 0.3)).toBeLessThan(200);
  });
});

test("a few maps that overshoot into a bucket which is not asked for cost no more than they lack", async () => {
  await withSlowMaps({ sizeOf: ({ seed, rooms }) => (seed % 10 < 1 ? 30 : rooms) }, async (maps) => {
    const [small] = await maps.split("train");
    expect(Math.round(mapsIn(small.flat()) / 20)).toBe(10);
  });
});

test("it leaves out the maps that are cached, but not those of another seed", async () => {
  const shop = workshop();
  await withSlowMaps({ shop }, (maps) => maps.split("test"));
  const toMake = (seed) =>
    withSlowMaps({ shop, seed }, async (maps) => {
      await maps.split("train");
      return [maps.secondsFor("validation", "test"), maps.secondsToRemake("test")].map((seconds) =>
        Math.round(seconds / 1000),
      );
    });
  expect([await toMake(1), await toMake(2)]).toEqual([
    [100, 200],
    [300, 200],
  ]);
});

test.skipIf(lacksProgram("mkfifo"))(
  "a file's fingerprint is that of the text which was analysed, in its one reading",
  async () => {
    const text = jsonLines([1, 2, 3].map((seed) => generated("bsp", seed, 12)));
    const shop = workshop({ "m.jsonl": text });
    await shop.launch("mkfifo", ["once.jsonl"]).done;
    createWriteStream(shop.path("once.jsonl")).end(text);
    const fingerprint = (name) =>
      withMaps(studyOf({ source: { files: shop.path(name) }, goals: GOALS }), { workers: 1 }, async (maps) => {
        await maps.prepare();
        return maps.inputs[0].fingerprint;
      });
    expect(await fingerprint("once.jsonl")).toBe(await fingerprint("m.jsonl"));
  },
);
