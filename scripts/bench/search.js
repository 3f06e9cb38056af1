import { Dice } from "../../dist/src/base/dice.js";
import { RunMaps } from "../../dist/src/maps/run-maps.js";
import { withMaps } from "../../dist/src/maps/study-maps.js";
import { randomWeights } from "../../dist/src/optimize/weight-space.js";
import { RuleSearch } from "../../dist/src/search/rule-search.js";
import { Scorer } from "../../dist/src/search/scorer.js";
import { TrialLog } from "../../dist/src/search/trial-log.js";
import { Recorder } from "../../dist/src/store/recorder.js";
import { pickerOf } from "../../dist/src/study/pickers.js";
import { readStudy } from "../../dist/src/study/read-study.js";
import { contendersOf } from "../../dist/src/tables/contenders.js";
import { RuleFilter } from "../../dist/src/tables/rule-filter.js";
import { scoreWeights } from "../../dist/src/tables/score-contenders.js";
import { sliceTables } from "../../dist/src/tables/table.js";
import { inSharedMemory } from "../../dist/src/tables/typed-arrays.js";
import { alternate, defaultStudyWith, hasOptuna, inProject, launch, PYTHON, row, scratch, seconds } from "./measure.js";

const MAPS = 10_000;

async function python(...args) {
  const { output, done } = launch(PYTHON, [inProject("scripts/bench/optuna_peer.py"), ...args], {
    OPENBLAS_NUM_THREADS: "1",
  });
  if ((await done) !== 0) throw new Error(output.stderr);
  return JSON.parse(output.stdout);
}

/** The eligible rooms of each map, so that the peer need not apply the rule. */
function eligibleRooms(tables, rule) {
  const flat = { first: [0], terms: [], loss: [] };
  for (const table of tables) {
    const sieve = new RuleFilter(table, rule);
    for (const map of table.ids.keys()) {
      sieve.sift(map);
      for (const own of sieve.rows.subarray(0, sieve.count)) {
        flat.terms.push(...table.values.subarray(own * table.columns.length).subarray(0, 5));
        flat.loss.push(table.loss[own]);
      }
      flat.first.push(flat.loss.length);
    }
  }
  return flat;
}

export async function* search(skip) {
  if (!(await hasOptuna())) {
    return skip("the rows against Optuna and NumPy: set BENCH_PYTHON to a Python that has Optuna");
  }
  const study = readStudy(defaultStudyWith({ buckets: [], enforce: false, maps: { test: 3 * MAPS } }));
  yield* await withMaps(study, { workers: 1 }, (maps) => compare(new RunMaps(maps)));
}

async function compare(maps) {
  const { study, pool } = maps;
  // Training tables come ready pruned, and pruning belongs in the time, so some test maps serve as the table.
  const [[all]] = await maps.split("test");
  const [train, test] = [sliceTables(all, 0, MAPS), sliceTables(all, MAPS, Infinity)].map((tables) => [
    tables.map(inSharedMemory),
  ]);
  const { rule, weights: start } = pickerOf(study.baseline, study, 0);
  const named = (weights) => Object.fromEntries(Object.keys(start).map((fact, at) => [fact, weights[at]]));
  const testLoss = async (weights) => 100 * (await new Scorer(test, pool).losses([{ rule, weights }]))[0];
  const tableFile = (table) =>
    scratch(
      "table.json",
      JSON.stringify(table, (_, value) => (ArrayBuffer.isView(value) ? [...value] : value)),
    );
  const table = tableFile(eligibleRooms(train[0], rule));

  async function ours(round) {
    const began = performance.now();
    const recorder = new Recorder(scratch("history.db"), "", () => ({ study }));
    recorder.start(() => 0, console.error);
    const fixed = rule.map(({ fact, op, value }) => ({ fact, op, low: value, high: value }));
    const scorer = new Scorer(train, pool);
    const scores = async (pickers) => (await scorer.losses(pickers)).map((loss) => ({ loss }));
    const training = { count: () => MAPS, aim: {}, open: async () => ({ scorer, scores }) };
    const log = new TrialLog(recorder, "all", training, () => {});
    const [best] = await log.search({ stage: "weights", comparable: true }, (trials) =>
      new RuleSearch(fixed, trials).thorough(start, study.goals, new Dice(round)),
    );
    recorder.close();
    return { seconds: (performance.now() - began) / 1000, loss: await testLoss(best.picker.weights) };
  }
  const optuna = (stored) => async (round) => {
    const found = await python(table, "tune", String(round), ...(stored ? [scratch("optuna.db")] : []));
    return { seconds: found.seconds, loss: await testLoss(named(found.weights)) };
  };
  const [own, stored, inMemory] = await alternate(7, [ours, optuna(true), optuna(false)]);

  const contest = contendersOf(train[0], rule);
  const { next } = new Dice(1);
  const proposals = Array.from({ length: 3000 }, () => named(randomWeights(5, next)));
  const numpy = (file) => async () => MAPS / (await python(file, "picks")).seconds / 1e6;
  const [picks, plain, pruned] = await alternate(5, [
    () => (MAPS * proposals.length) / seconds(() => scoreWeights({ bySource: [contest], proposals })) / 1e6,
    numpy(table),
    numpy(tableFile(contest)),
  ]);
  return [
    row("Time to tuned weights, against Optuna on SQLite", "s", {
      ours: own.seconds,
      peer: stored.seconds,
      ratio: stored.seconds / own.seconds,
      atLeast: 40,
    }),
    row("Time to tuned weights, against Optuna in memory", "s", {
      ours: own.seconds,
      peer: inMemory.seconds,
      ratio: inMemory.seconds / own.seconds,
    }),
    row("Test loss of those weights", "%", {
      ours: own.loss,
      peer: stored.loss,
      ratio: own.loss / stored.loss,
      atMost: 1,
    }),
    row("Picks, against NumPy", "million/s", { ours: picks, peer: plain, ratio: picks / plain, atLeast: 10 }),
    row("Picks, against NumPy given our pruned table", "million/s", {
      ours: picks,
      peer: pruned,
      ratio: picks / pruned,
    }),
  ];
}
