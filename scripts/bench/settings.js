// How many maps it takes to find good generator settings, here and with Optuna. Both meet the same training maps.
import { writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom";
import { driftOf, SHAPE_FACTS, Shapes, shiftsOf } from "../../dist/src/evaluate/drift.js";
import { mapsIn, sliceTables } from "../../dist/src/evaluate/table.js";
import { RunMaps } from "../../dist/src/maps/run-maps.js";
import { Scorer } from "../../dist/src/maps/scorer.js";
import { withMaps } from "../../dist/src/maps/study-maps.js";
import { searchSettings } from "../../dist/src/search/settings.js";
import { SettingsGrid } from "../../dist/src/search/settings-grid.js";
import { TrialLog } from "../../dist/src/search/trials.js";
import { Recorder } from "../../dist/src/store/recorder.js";
import { openRule, untunedPicker } from "../../dist/src/study/pickers.js";
import { readStudy } from "../../dist/src/study/read-study.js";
import { planBucket } from "../../dist/src/tune/plan.js";
import { addShapes, trainingMaps } from "../../dist/src/tune/training.js";
import { hasOptuna, inProject, launch, median, PYTHON, row, scratch } from "./measure.js";

const SEEDS = [1, 2, 3, 4, 5];
/** Settings are as good as the best found if they lose no more than this beyond them. */
const TOLERANCE = 0.01;
const CONTESTS = {
  overnight: {
    train: [125, 250, 500, 1000, 2000],
    perTrial: [100, 400, 1600],
    stops: [1000, 2000, 4000, 8000, 16_000, 32_000, 64_000],
    test: 10_000,
  },
  "rot-settings": { train: [60, 125, 250, 500], perTrial: [50, 200], stops: [500, 1000, 2000, 4000, 8000], test: 2000 },
};

/** On the small bucket alone. */
function withStudy(name, seed, maps, work) {
  const read = readStudy(inProject(`studies/${name}.yaml`));
  const sources = read.sources.map((source) => ({ ...source, rooms: { ...source.rooms, high: 29 } }));
  return withMaps({ ...read, sources, seed, maps: { ...read.maps, ...maps } }, {}, (own) => work(new RunMaps(own)));
}

async function measure(maps, today, tables) {
  const [loss] = await new Scorer([tables], maps.pool).losses([untunedPicker(maps.study, 0)]);
  return { loss, drift: driftOf(shiftsOf([addShapes(new Shapes(), today, tables)], SHAPE_FACTS)) };
}
const remake = (maps, tables, settings) => maps.remake(0, tables, { split: "train", bucket: 0, settings }, {});

/** It counts today's training maps, the probes and the confirmations. The rest of the front is another job. */
async function ours(maps) {
  const { study } = maps;
  const plan = planBucket(maps, 0, (await maps.split("train"))[0]);
  const training = trainingMaps(plan, maps);
  let [made, counted] = [training.count({}), 0];
  const open = (which, check) => {
    if (which.settings) made += training.count(which);
    if (which.comparable) counted = made;
    return training.open(which, check);
  };
  const recorder = new Recorder(scratch("history.db"), "", () => ({ study }));
  const log = new TrialLog(recorder, "small", { ...training, open }, () => {});
  const standard = await log.measure({}, untunedPicker(study, 0));
  const { finalists } = await searchSettings({
    study,
    log,
    bucket: 0,
    maps: plan.train.map(mapsIn),
    rule: openRule(study, 0),
    standard,
  });
  recorder.close();
  return { made: counted, settings: finalists[0]?.settings };
}

/** Its best trial within the drift, at each of the stops. */
async function optuna(maps, stops) {
  const { study } = maps;
  const [[today]] = await maps.split("train");
  const grid = new SettingsGrid(study, 0, [mapsIn(today)]);
  const axes = JSON.stringify(grid.axes.map(({ length }) => length));
  const { child, done } = launch(
    PYTHON,
    [inProject("scripts/bench/optuna_settings.py"), axes, ...[study.seed, study.maps.train, study.drift].map(String)],
    { OPENBLAS_NUM_THREADS: "1" },
  );
  const found = [];
  let [made, best, tables] = [study.maps.train, { loss: 1 }, []];
  for await (const line of createInterface({ input: child.stdout })) {
    const { rungs, more, total } = JSON.parse(line);
    made += more;
    while (made > stops[found.length]) found.push(best.settings);
    if (found.length === stops.length) break;
    const settings = grid.settingsAt(rungs);
    tables = [
      ...(more === total ? [] : tables),
      ...(await remake(maps, sliceTables(today, total - more, total), settings)),
    ];
    const figures = await measure(maps, sliceTables(today, 0, total), tables);
    if (total === study.maps.train && figures.drift <= study.drift && figures.loss < best.loss)
      best = { ...figures, settings };
    child.stdin.write(`${JSON.stringify(figures)}\n`);
  }
  child.stdin.end();
  await done;
  return found;
}

async function contest(name, { train, perTrial, stops, test }, judge) {
  const [[today]] = await judge.split("train");
  const known = new Map([[undefined, (await measure(judge, today, today)).loss]]);
  /** Settings that break the limit on the test maps, by more than chance, are worth no more than today's. */
  async function testLoss(settings) {
    const key = JSON.stringify(settings);
    if (!known.has(key)) {
      const { loss, drift } = await measure(judge, today, await remake(judge, today, settings));
      known.set(key, drift <= judge.study.drift + 1 / Math.sqrt(test) ? loss : known.get(undefined));
    }
    return known.get(key);
  }
  const bySeed = async (maps, work) => {
    const results = [];
    for (const seed of SEEDS) results.push(await withStudy(name, seed, { train: maps }, work));
    return results;
  };
  const medianLoss = async (all) => {
    const losses = [];
    for (const settings of all) losses.push(await testLoss(settings));
    return median(losses);
  };
  const points = [];
  for (const maps of train) {
    const found = await bySeed(maps, ours);
    points.push({
      name,
      who: "dungeon-tuner",
      made: median(found.map(({ made }) => made)),
      loss: await medianLoss(found.map(({ settings }) => settings)),
    });
  }
  for (const maps of perTrial) {
    const found = await bySeed(maps, (own) => optuna(own, stops));
    for (const [at, made] of stops.entries())
      points.push({
        name,
        who: `Optuna, ${maps} a trial`,
        rank: perTrial.indexOf(maps),
        made,
        loss: await medianLoss(found.map((own) => own[at])),
      });
  }
  return points;
}

function plot(points) {
  const { document } = parseHTML("<!doctype html><html></html>");
  const place = {
    x: "made",
    y: "loss",
    fx: "name",
    z: "who",
    stroke: ({ who }) => (who.startsWith("Optuna") ? "#e69f00" : "#0072b2"),
  };
  const svg = Plot.plot({
    ...{
      document,
      width: 900,
      height: 340,
      marginRight: 30,
      marginTop: 40,
      marginBottom: 40,
      style: { background: "#fff", color: "#1c2330" },
      color: { type: "identity" },
    },
    x: { type: "log", label: "maps made", tickFormat: "~s" },
    y: { label: "bad test maps", tickFormat: "%", grid: true, zero: true },
    fx: { label: null, padding: 0.1 },
    marks: [
      ...[undefined, "6 3", "1.5 3"].map((strokeDasharray, rank) =>
        Plot.line(
          points.filter((point) => (point.rank ?? 0) === rank),
          { ...place, strokeDasharray },
        ),
      ),
      Plot.dot(points, place),
      Plot.text(["Blue: dungeon-tuner. Orange: Optuna, which has\nmore maps a trial where its line is more broken."], {
        frameAnchor: "bottom",
        dy: -6,
      }),
    ],
  });
  svg.setAttribute("xmlns", "http://www.w3.org/2000/svg");
  return svg.outerHTML;
}

export async function* settings(skip) {
  if (!(await hasOptuna())) return skip("the settings search against Optuna: set BENCH_PYTHON to a Python that has it");
  const all = [];
  for (const [name, own] of Object.entries(CONTESTS)) {
    const points = await withStudy(name, 0, { train: own.test }, (judge) => contest(name, own, judge));
    const good = Math.min(...points.map(({ loss }) => loss)) + TOLERANCE;
    const [ourMaps, peerMaps] = [false, true].map((peer) =>
      Math.min(
        ...points.filter(({ who, loss }) => who.startsWith("Optuna") === peer && loss <= good).map(({ made }) => made),
      ),
    );
    // A peer that never gets there took more than its last stop.
    const peer = Math.min(peerMaps, own.stops.at(-1));
    const measure = `${name}: maps made to reach ${(100 * good).toFixed(1)}% bad, against Optuna${peerMaps > peer ? ", which had not by then" : ""}`;
    yield row(measure, "maps", { ours: ourMaps, peer, ratio: ourMaps / peer, atMost: 0.2 });
    all.push(...points);
    for (const { who, made, loss } of points)
      console.error(`  ${name}, ${who}: ${made} maps, ${(100 * loss).toFixed(1)}%`);
  }
  writeFileSync(inProject("docs/settings-search.svg"), plot(all));
}
