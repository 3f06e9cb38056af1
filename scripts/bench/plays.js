// How many plays it takes to find good weights, here and with Optuna. Both have the same bot and training maps.

import { inOrder } from "../../dist/src/base/async.js";
import { Dice } from "../../dist/src/base/dice.js";
import { RunMaps } from "../../dist/src/maps/run-maps.js";
import { withMaps } from "../../dist/src/maps/study-maps.js";
import { searchByPlays } from "../../dist/src/search/play-search.js";
import { RuleSearch } from "../../dist/src/search/rule-search.js";
import { TrialLog } from "../../dist/src/search/trial-log.js";
import { Recorder } from "../../dist/src/store/recorder.js";
import { openRule, untunedPicker } from "../../dist/src/study/pickers.js";
import { readStudy } from "../../dist/src/study/read-study.js";
import { RuleFilter } from "../../dist/src/tables/rule-filter.js";
import { isKept } from "../../dist/src/tables/sampling-weights.js";
import { planBucket } from "../../dist/src/tune/plan.js";
import { trainingMaps } from "../../dist/src/tune/training-maps.js";
import { hasOptuna, inProject, launch, median, PYTHON, row, scratch } from "./measure.js";

const SEEDS = [1, 2, 3, 4, 5, 6, 7, 8, 9];
const JUDGED_MAPS = 4000;
const WANTED = 0.9;
const PEER_TRIALS = 150;
const PEER_MAPS = [16, 64, 128, 256, 1024];
/** It draws each weight from 0 to 1, and may cube it, which finds small ones sooner. */
const PEERS = PEER_MAPS.flatMap((maps) =>
  [1, 3].flatMap((power) => [false, true].map((prunes) => ({ maps, power, prunes }))),
);
const STOPS = Array.from({ length: 54 }, (_, at) => Math.round(30 * 2 ** (at / 4)));

const read = readStudy(inProject("studies/bot.yaml"));
/** Among things, the choice of room moves a close fight too little to tell two searches apart. So these levels have none. */
const CLOSE_FIGHTS = {
  ...read,
  things: undefined,
  countRanges: undefined,
  targets: [],
  buckets: [{ name: "all", minRooms: 0 }],
  play: { ...read.play, command: ["python3", inProject("scripts/bench/worn_down_bot.py")] },
};
const BOTS = {
  "close fights": CLOSE_FIGHTS,
  "best in the middle": {
    ...CLOSE_FIGHTS,
    goals: read.goals.filter(({ fact }) => fact !== "depthShare"),
    play: { ...read.play, kind: "module", module: inProject("scripts/bench/middle-bot.mjs") },
    objective: { ...read.objective, fact: "play.fun" },
  },
};

function withTraining(given, seed, train, work) {
  const study = { ...given, seed, maps: { ...given.maps, train } };
  return withMaps(study, {}, async (own) => {
    const maps = new RunMaps(own);
    const training = trainingMaps(planBucket(maps, 0, (await maps.split("train"))[0]), maps);
    const recorder = new Recorder(scratch("history.db"), "", () => ({ study }));
    const log = new TrialLog(recorder, "all", training, () => {});
    return work({ study, log, bot: own.bot, start: untunedPicker(study, 0) }).finally(() => recorder.close());
  });
}

/** Has the bot play every level that the rule leaves, and returns those. */
async function playEverything({ log, start }) {
  const played = log.training.played();
  const levels = played.maps.map((map) => {
    const sieve = new RuleFilter(map.table, start.rule);
    sieve.sift(map.at);
    return { map, rows: [...sieve.rows.subarray(0, sieve.count)].filter((own) => isKept(map.table, own)) };
  });
  await played.play(levels, start.rule, {});
  return levels;
}

/** Returns the function that gives the share of the possible gain that some weights make, on other maps. */
async function judgeOn(run) {
  await playEverything(run);
  const { study, log, start } = run;
  const [best] = await log.search({ stage: "rule" }, (trials) =>
    new RuleSearch(openRule(study, 0), trials).thorough(start.weights, [], new Dice(0)),
  );
  const scoring = await log.training.open({});
  const figureOf = async (weights) => (await scoring.scores([{ ...start, weights }]))[0].objective;
  const today = await figureOf(start.weights);
  console.error(
    `  from ${today.toFixed(3)} to at most ${best.objective.toFixed(3)}, with ${JSON.stringify(best.picker.weights)}`,
  );
  const known = new Map();
  return (weights) => {
    const key = JSON.stringify(weights);
    if (!known.has(key))
      known.set(
        key,
        figureOf(weights).then((own) => (own - today) / (best.objective - today)),
      );
    return known.get(key);
  };
}

/** The leader after each turn, which is what a budget that ended there would leave. The check of the bot counts too. */
async function ours({ study, log, bot, start }) {
  const steps = [];
  const search = log.search.bind(log);
  log.search = async (...given) => {
    const found = await search(...given);
    steps.push({ plays: bot.plays + 6, weights: found[0].picker.weights });
    return found;
  };
  await searchByPlays({ study, bucket: 0, log }, openRule(study, 0), start);
  return steps;
}

/** By peer. The bot's answers are looked up, and counted as if it had played. */
async function optuna(run) {
  const { study, start } = run;
  const [name, facts] = [study.objective.fact.slice("play.".length), Object.keys(start.weights)];
  const maps = (await playEverything(run))
    .filter(({ rows }) => rows.length > 0)
    .map(({ map: { table, answers }, rows }) =>
      rows.map((own) => [
        ...table.values.subarray(own * table.columns.length).subarray(0, facts.length),
        answers.get(own).get(name),
      ]),
    );
  const given = { maps, peers: PEERS, seed: study.seed, trials: PEER_TRIALS, start: Object.values(start.weights) };
  const words = [inProject("scripts/bench/optuna_plays.py"), scratch("maps.json", JSON.stringify(given))];
  const { output, done } = launch(PYTHON, words, { OPENBLAS_NUM_THREADS: "1" });
  if ((await done) !== 0) throw new Error(output.stderr);
  const stepOf = ([plays, levels, own]) => ({
    plays,
    levels,
    weights: Object.fromEntries(facts.map((fact, at) => [fact, own[at]])),
  });
  return output.stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).map(stepOf));
}

/** The fewest plays from which the median over the seeds has the wanted share of the gain, and keeps it for as many again. */
async function playsNeeded(bySeed, shareOf, counted = "plays") {
  const shares = [];
  for (const stop of STOPS) {
    const steps = bySeed.map((own) => own.findLast((step) => step[counted] <= stop));
    shares.push(median(await Promise.all(steps.map((step) => (step ? shareOf(step.weights) : 0)))));
  }
  return STOPS.find((_, at) => shares.slice(at, at + 5).every((share) => share >= WANTED)) ?? Infinity;
}

export async function* plays(skip) {
  if (!(await hasOptuna())) return skip("the search by plays against Optuna: set BENCH_PYTHON to a Python that has it");
  for (const [name, study] of Object.entries(BOTS)) {
    const bySeed = async (train, work) => {
      const found = [];
      for await (const own of inOrder(SEEDS, 2, (seed) => withTraining(study, seed, train, work))) found.push(own);
      return found;
    };
    const [own, peers] = [await bySeed(study.maps.train, ours), await bySeed(Math.max(...PEER_MAPS) + 20, optuna)];
    yield* await withTraining(study, 0, JUDGED_MAPS, async (run) => {
      const shareOf = await judgeOn(run);
      const needed = await playsNeeded(own, shareOf);
      const rows = [];
      for (const counted of ["plays", "levels"]) {
        const all = [];
        for (const at of PEERS.keys())
          all.push(
            await playsNeeded(
              peers.map((found) => found[at]),
              shareOf,
              counted,
            ),
          );
        // A peer that never gets there took more than its longest run.
        const peer = Math.min(...all, median(peers.map((found) => found.at(-2).at(-1)[counted])));
        console.error(
          `  ${name}, ${counted}: Optuna is best with ${JSON.stringify(PEERS[all.indexOf(peer)])} of ${all}`,
        );
        const measure = `${name}: plays to 90% of the gain, against Optuna${counted === "levels" ? " with cached answers" : ""}${all.includes(peer) ? "" : ", which had not by then"}`;
        rows.push(
          row(measure, "plays", {
            ours: needed,
            peer,
            ratio: needed / peer,
            ...(counted === "plays" && { atMost: 0.05 }),
          }),
        );
      }
      return rows;
    });
  }
}
