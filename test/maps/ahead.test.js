import { setImmediate as tick } from "node:timers/promises";
import { expect, test } from "vitest";
import { requestOf } from "../../src/base/map-id.ts";
import { withMaps } from "../../src/maps/study-maps.ts";
import { AnswerCache } from "../../src/store/answer-cache.ts";
import { functionRunner, IN_PROCESS } from "../support/function-runner.js";
import { studyOf } from "../support/run-maps.js";
import trees from "../support/trees.js";
import { GOALS, workshop } from "../support/workshop.js";

const LATER = [11, 12, 13, 14];
const jobOf = (seeds) => ({ source: 0, settings: {}, requests: seeds.map((seed) => requestOf(seed, 12)) });
const textsOf = (seeds) => seeds.map((seed) => JSON.stringify(trees({ seed, rooms: 12 })));

/** Runs `use` on a slow generator with one slot. `made` gives the seeds that the runner has had since it was verified. */
function withSlowGenerator(failingSeed, use) {
  const generate = async (request) => {
    await tick();
    if (request.seed === failingSeed) throw new Error("no map");
    return trees(request);
  };
  const runner = functionRunner({ generate, secondsEach: 1 });
  const cache = new AnswerCache(workshop().path("h.db"));
  return withMaps(studyOf({ source: IN_PROCESS, goals: GOALS }), { runner, cache }, async (maps) => {
    await maps.verify();
    runner.asked.length = 0;
    const ask = (seeds) => maps.programs.generators[0].answers(jobOf(seeds), {});
    const askWhilePrefetching = (seeds) => maps.programs.whilePrefetching([jobOf(LATER)], () => ask(seeds));
    return use({ ask, askWhilePrefetching, made: () => runner.asked.map(({ seed }) => seed) });
  });
}

test("later maps wait for those that are needed now, and none is made twice", () =>
  withSlowGenerator(undefined, async ({ ask, askWhilePrefetching, made }) => {
    await ask([11]);
    await askWhilePrefetching([1, 2, 3]);
    expect(made()).toEqual([11, 1, 2, 3, 12]);
    expect(await ask(LATER)).toEqual(textsOf(LATER));
    expect(made()).toEqual([11, 1, 2, 3, 12, 13, 14]);
  }));

test("a later map that fails is reported when it is needed", () =>
  withSlowGenerator(11, async ({ ask, askWhilePrefetching, made }) => {
    expect(await askWhilePrefetching([1])).toEqual(textsOf([1]));
    expect(made()).toEqual([1, 11]);
    await expect(ask(LATER)).rejects.toThrow("no map");
  }));
