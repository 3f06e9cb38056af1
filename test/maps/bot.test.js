import { setImmediate as tick } from "node:timers/promises";
import { expect, test } from "vitest";
import { withMaps } from "../../src/maps/study-maps.ts";
import { BOT_STUDY } from "../support/bots.js";
import { functionRunner, IN_PROCESS } from "../support/function-runner.js";
import { studyOf } from "../support/run-maps.js";

const BROKEN = 13;

/** Has the bot play each list of seeds, all at once. Gives each list's outcome, and the seeds that were played. */
function playTogether(...lists) {
  const play = async ({ seed }) => {
    await tick();
    if (seed === BROKEN) throw new Error("fell off the map");
    return { fun: seed };
  };
  const runner = functionRunner({ play });
  return withMaps(studyOf({ ...BOT_STUDY, source: IN_PROCESS, play: IN_PROCESS }), { runner }, async ({ bot }) => {
    const outcomeOf = (seeds) => {
      const levels = seeds.map((seed) => ({ request: JSON.stringify({ seed }), name: `level ${seed}` }));
      return bot.play(levels, {}).then(
        (plays) => plays.map(({ scores }) => scores.get("fun")),
        ({ reason }) => reason,
      );
    };
    return { outcomes: await Promise.all(lists.map(outcomeOf)), played: runner.asked.map(({ seed }) => seed).sort() };
  });
}

test("a level that is asked for twice at once is played once", async () => {
  const lists = [
    [1, 2, 1],
    [2, 3],
  ];
  expect(await playTogether(...lists)).toEqual({ outcomes: lists, played: [1, 2, 3] });
});

test("a caller does not fail on a level that only another caller asked for", async () => {
  expect((await playTogether([BROKEN, 1, 2], [2])).outcomes).toEqual(["fell off the map", [2]]);
});
