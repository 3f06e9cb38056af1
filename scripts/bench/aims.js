// Whether a run follows its targets, over many seeds.

import { withHistory } from "../../dist/src/store/history.js";
import { tune } from "../../dist/src/tune/tune.js";
import { median, row, scratch } from "./measure.js";

const RUNS = 40;
const BORDERLINE_RUNS = 400;
const seedsUpTo = (count) => Array.from({ length: count }, (_, at) => at + 1);

/** Six rooms. Every setting stirs the dice, as placing monsters does, and the map carries what the bot needs. */
const GENERATOR = `export default ({ seed, settings }) => {
  let state = Object.values(settings).reduce((all, value) => (all * 7919 + value) % 2147483646, seed) + 1;
  const below = (count) => (state = (state * 48271) % 2147483647) % count;
  const rooms = [0, 1, 2, 3, 4, 5].map((id) => ({ id, x: 12 * id, y: 0, width: 5 + below(5), height: 5 + below(5) }));
  const corridors = [[0, 1], [1, 2], [2, 3], [1, 4], [2, 5]].map(([from, to]) => ({ from, to }));
  return { start: 0, rooms, corridors, settings, luck: below(1000) / 1000 };
};`;
const BOT = `export default ({ map: { settings, luck } }) => ({
  hurt: settings.monsters / 10 + (luck - 0.5) / 5,
  died: luck < (settings.a + settings.b + settings.c - 3) / 50,
});`;

/** `truthOf` gives the true figure under some settings. `noise` is how far two figures on the test maps may differ by chance. */
const CASES = {
  "A near miss": {
    settings: { monsters: "1..10" },
    study: { goals: ["area >= 50"], targets: ["mean(play.hurt) in 0.54..0.56"] },
    maps: { train: 1000, validation: 500, test: 1000 },
    truthOf: ({ monsters }) => monsters / 10,
    band: [0.54, 0.56],
    noise: 0.006,
  },
  "Three settings that are needed together": {
    settings: { a: "1..10", b: "1..10", c: "1..10" },
    study: { targets: ["mean(play.died) in 0.3..0.5"] },
    maps: { train: 120, validation: 80, test: 200 },
    truthOf: ({ a, b, c }) => (a + b + c - 3) / 50,
    band: [0.3, 0.5],
    noise: 0.095,
  },
};

/** How far the preset truly lies from the target, and the nearest of the settings that were tried on all the training maps. */
async function missesOf(
  { settings, study, maps, truthOf, band: [low, high] },
  seed,
  { budget, db = scratch("history.db") } = {},
) {
  const baseline = Object.fromEntries(Object.keys(settings).map((name) => [name, 1]));
  const source = { name: "six", module: PROGRAMS.generator, settings, baseline };
  const result = await tune(
    { ...study, seed, source, maps, buckets: [], play: { module: PROGRAMS.bot } },
    { db, budget },
  );
  const trials = await withHistory(db, (history) => [
    ...history.trials(history.find(result.run), { buckets: ["all"], sort: "number" }),
  ]);
  const missOf = ({ six }) => Math.max(0, low - truthOf(six), truthOf(six) - high);
  const finalists = trials.filter((trial) => trial.comparable && trial.settings).map((trial) => missOf(trial.settings));
  const [bucket] = result.buckets;
  return {
    preset: missOf(bucket.settings),
    finalist: Math.min(...finalists),
    isMet: bucket.targets[0].verdict === "met",
  };
}

const PROGRAMS = { generator: scratch("six.mjs", GENERATOR), bot: scratch("bot.mjs", BOT) };

export async function* aims() {
  for (const [name, example] of Object.entries(CASES)) {
    const runs = [];
    for (const seed of seedsUpTo(RUNS)) runs.push(await missesOf(example, seed));
    const count = (holds) => runs.filter(holds).length;
    yield row(`${name}: runs of ${RUNS} that ship settings clearly further off than a finalist`, "runs", {
      ours: count(({ preset, finalist }) => preset > finalist + example.noise),
      atMost: 0,
    });
    yield row("The same: the preset's true distance from the target, at the median", "", {
      ours: median(runs.map(({ preset }) => preset)),
    });
    yield row("The same: at the worst", "", { ours: Math.max(...runs.map(({ preset }) => preset)) });
    yield row("The same: runs that call the target met", "runs", { ours: count(({ isMet }) => isMet) });
  }
}

/** Each run gets a budget that cuts its search short, and is then resumed with twice that, and again. */
export async function* budgets() {
  for (const [name, example] of Object.entries(CASES)) {
    let worse = 0;
    for (const seed of seedsUpTo(RUNS)) {
      const db = scratch("history.db");
      let before = Infinity;
      for (const budget of ["1s", "2s", "4s"]) {
        // A budget that the maps alone would overrun is refused.
        const { preset } = await missesOf(example, seed, { budget, db }).catch((error) => {
          if (/is too short/.test(error.message)) return { preset: Infinity };
          throw error;
        });
        worse += preset > before + example.noise;
        before = preset;
      }
    }
    yield row(`${name}: doublings of the budget, of ${2 * RUNS}, that end clearly further off`, "", {
      ours: worse,
      atMost: 0,
    });
  }
}

/** The bound is the true mean, from 200,000 maps. */
export async function* borderline() {
  const study = {
    source: { generator: "branching", rooms: 6 },
    buckets: [],
    goals: ["area >= 64"],
    targets: ["mean(meanArea) >= 52.6085"],
    precision: 10,
  };
  let decided = 0;
  for (const seed of seedsUpTo(BORDERLINE_RUNS)) {
    const { buckets } = await tune({ ...study, seed }, { db: scratch("history.db"), workers: 1 });
    decided += buckets[0].targets[0].verdict !== "unclear";
  }
  yield row(`A bound at the very truth: runs of 100 that call it met or missed, on ${BORDERLINE_RUNS} seeds`, "runs", {
    ours: (100 * decided) / BORDERLINE_RUNS,
    atMost: 7,
  });
}
