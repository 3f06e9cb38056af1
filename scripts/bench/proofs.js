// How often the tuner and `check --against` are misled, over many seeds.
import { writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { checkAgainst, storedIn } from "../../dist/src/inspect/check-against.js";
import { compare } from "../../dist/src/inspect/compare.js";
import { presets } from "../../dist/src/level/preset.js";
import { withMaps } from "../../dist/src/maps/study-maps.js";
import { parseStudy } from "../../dist/src/study/read-study.js";
import { tune } from "../../dist/src/tune/tune.js";
import trees from "../../test/support/trees.js";
import { row, scratch } from "./measure.js";

const [IDLE_RUNS, GATE_RUNS] = [20, 40];
const upTo = (count) => [...Array(count).keys()];

/** On maps of twelve rooms, of which `shrunk` in 100 are made bad. */
function studyOf(seed, maps, { shrunk = 0, ...source } = {}) {
  const module = scratch("trees.mjs");
  writeFileSync(
    module,
    `${trees}\nexport default (r) => trees({ ...r, settings: { ...r.settings, size: "twelve", shrunk: ${shrunk} } });`,
  );
  return {
    seed,
    source: { name: "trees", module, ...source },
    goals: ["depthShare >= 0.9", "area >= 49"],
    buckets: [],
    maps,
  };
}

async function movesIdle(seed) {
  // Half are never read, and half stir the dice, so that they change every map and no mean.
  const idle = upTo(30).map((at) => `${at % 2 ? "luck" : "unread"}${at}`);
  const each = (value) => Object.fromEntries(idle.map((name) => [name, value]));
  const source = { settings: { least: "3..7", ...each("1..9") }, baseline: { least: 5, ...each(5) } };
  const study = studyOf(seed, { train: 1000, validation: 1000, test: 1000 }, source);
  const [{ settings }] = (await tune(study, { db: scratch("history.db") })).buckets;
  return { idle: idle.some((name) => settings.trees[name] !== 5), real: settings.trees.least !== 5 };
}

async function gate(seed) {
  const maps = { train: 100, validation: 100, test: 2000 };
  const { preset } = await tune(studyOf(seed, maps), { db: scratch("history.db") });
  const outcomes = [];
  for (const shrunk of [0, 8]) {
    const written = studyOf(seed, maps, { shrunk });
    const study = parseStudy(JSON.stringify(written), dirname(written.source.module));
    const [{ changes }] = (await withMaps(study, {}, (own) => checkAgainst(own, preset, storedIn(preset)))).buckets;
    outcomes.push({ fails: changes.some(({ worse }) => worse), bad: changes[0].now.mean });
  }
  return outcomes;
}

const BOT_RUNS = 100;
const BOT_TEXT = `import { createHash } from "node:crypto";
const luck = (...parts) => createHash("md5").update(String(parts)).digest().readUInt32LE() / 2 ** 32 - 0.5;
export default ({ seed, level: { rooms, finalRoom } }) => {
  const [{ width, height }] = rooms.find(({ id }) => id === finalRoom).parts;
  return { random: luck(seed, finalRoom), area: width * height + 100 * luck(seed) + 50 * luck(seed, finalRoom) };
};`;

/** With two buckets. The bot's "area" is the final room's, with much noise, so its true gain can be had without it. */
export async function* bots() {
  const plain = { source: { generator: "branching", rooms: "20..39" }, goals: ["area >= 49", "depthShare >= 0.7"] };
  const played = {
    ...plain,
    play: { module: scratch("bot.mjs", BOT_TEXT) },
    maps: { train: 100, validation: 10, test: 200 },
  };
  const run = (seed, answer) =>
    tune({ ...played, seed, maximize: `mean(play.${answer})` }, { db: scratch("history.db") });
  const covers = ({ low, high }, truth) => low <= truth && truth <= high;
  let [better, ofRandom, ofArea] = [0, 0, 0];
  await withMaps(parseStudy(JSON.stringify({ ...plain, seed: 0, maximize: "mean(area)" }), "."), {}, async (maps) => {
    for (const seed of upTo(BOT_RUNS)) {
      const [random, real] = await Promise.all([run(seed + 1, "random"), run(seed + 1, "area")]);
      const truths = await compare(maps, [presets.classic, real.preset], 4000);
      better += random.buckets.some(({ verdict }) => verdict === "better");
      ofRandom += random.buckets.filter(({ objective }) => covers(objective.gain, 0)).length;
      ofArea += real.buckets.filter(({ objective }, at) =>
        covers(objective.gain, truths[at].objective.gain.mean),
      ).length;
    }
  });
  yield row(`A bot that answers at random: runs of ${BOT_RUNS} with a bucket that is better`, "runs", {
    ours: better,
    atMost: 5,
  });
  yield row("The same: intervals of 100 that cover a gain of nothing", "", { ours: (50 * ofRandom) / BOT_RUNS });
  yield row("A noisy bot: intervals of 100 that cover the gain on 4,000 other maps", "", {
    ours: (50 * ofArea) / BOT_RUNS,
  });
}

export async function* proofs() {
  const [runs, gates] = [[], []];
  for (const seed of upTo(IDLE_RUNS)) runs.push(await movesIdle(seed + 1));
  const count = (all, holds) => all.filter(holds).length;
  yield row("30 settings that do nothing: runs of 20 that move any", "runs", {
    ours: count(runs, ({ idle }) => idle),
    atMost: 1,
  });
  yield row("The same: runs that move the one that matters", "runs", { ours: count(runs, ({ real }) => real) });
  for (const seed of upTo(GATE_RUNS)) gates.push(await gate(seed + 1));
  const rise = gates.reduce((sum, [same, worse]) => sum + (100 * (worse.bad - same.bad)) / GATE_RUNS, 0);
  yield row("--against fails an unchanged generator, of 40", "runs", {
    ours: count(gates, ([same]) => same.fails),
    atMost: 2,
  });
  yield row(`--against fails a rise of ${rise.toFixed(1)} points, of 40`, "runs", {
    ours: count(gates, ([, worse]) => worse.fails),
    atLeast: 38,
  });
}
