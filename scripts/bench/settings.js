// How many maps it takes to find good generator settings, here and with Optuna. Both meet the same training maps.
import { writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom";
import { RunMaps } from "../../dist/src/maps/run-maps.js";
import { withMaps } from "../../dist/src/maps/study-maps.js";
import { driftOf } from "../../dist/src/measure/drift.js";
import { Scorer } from "../../dist/src/search/scorer.js";
import { BucketSettings } from "../../dist/src/search/settings/bucket-settings.js";
import { SettingsGrid, searchedIn } from "../../dist/src/search/settings/settings-grid.js";
import { TrialLog } from "../../dist/src/search/trial-log.js";
import { Recorder } from "../../dist/src/store/recorder.js";
import { untunedPicker } from "../../dist/src/study/pickers.js";
import { readStudy } from "../../dist/src/study/read-study.js";
import { mapsIn, sliceTables } from "../../dist/src/tables/table.js";
import { planBucket } from "../../dist/src/tune/plan.js";
import { shapeChangeOf, trainingMaps } from "../../dist/src/tune/training-maps.js";
import { hasOptuna, inProject, launch, median, PYTHON, row, scratch } from "./measure.js";

export const SEEDS = [1, 2, 3, 4, 5];
/** Settings are as good as the best found if they lose no more than this beyond them. */
const TOLERANCE = 0.01;
/** `train` are our sizes, from the least that `tune` takes. `trials` gives the peer's last stop for each size of a trial. */
const CONTESTS = {
  overnight: {
    train: [30, 60, 125, 250, 500, 1000, 2000],
    trials: { 12: 2000, 25: 4000, 50: 8000, 100: 64_000, 400: 64_000, 1600: 64_000 },
    test: 10_000,
    atMost: 0.2,
  },
  mixed: {
    train: [30, 60, 125, 250, 500, 1000, 2000],
    trials: { 25: 4000, 50: 8000, 100: 32_000, 200: 64_000, 400: 64_000, 1600: 64_000 },
    test: 10_000,
    atMost: 0.333,
  },
};
const STOPS = [60, 125, 250, 500, 1000, 2000, 4000, 8000, 16_000, 32_000, 64_000];

export const SIZES = { small: { high: 29 }, large: { low: 30 } };

/** On one bucket alone. */
export function withStudy(name, seed, maps, work, bucket = "small") {
  const read = readStudy(inProject(`studies/${name}.yaml`));
  const sources = read.sources.map((source) => ({ ...source, rooms: { ...source.rooms, ...SIZES[bucket] } }));
  const buckets = [{ name: bucket, minRooms: 0 }];
  return withMaps({ ...read, sources, buckets, seed, maps: { ...read.maps, ...maps } }, {}, (own) =>
    work(new RunMaps(own)),
  );
}

async function measure(maps, today, tables) {
  const [loss] = await new Scorer([tables], maps.pool).losses([untunedPicker(maps.study, 0)]);
  return { loss, drift: driftOf([shapeChangeOf(today, tables)], []).drift };
}
const remake = async (maps, tables, settings) =>
  (await maps.remake(0, tables, { split: "train", bucket: 0, settings }, {})).tables;

/** It counts today's training maps, and every map made until the finalists are known. The rest of the front is another job. */
async function ours(maps) {
  const { study } = maps;
  const plan = planBucket(maps, 0, (await maps.split("train"))[0]);
  const training = trainingMaps(plan, maps);
  let made = training.count({});
  const open = (which, check) => {
    if (which.settings) made += training.count(which);
    return training.open(which, check);
  };
  const recorder = new Recorder(scratch("history.db"), "", () => ({ study }));
  const log = new TrialLog(recorder, "small", { ...training, open }, () => {});
  const standard = await log.score({}, untunedPicker(study, 0));
  const search = await BucketSettings.of({
    study,
    log,
    bucket: 0,
    maps: plan.train.map(mapsIn),
    standard,
  });
  const finalists = await search.finalists();
  recorder.close();
  return { made, settings: finalists.at(-1)?.settings };
}

/** Its best trial within the drift, at each of the stops. */
export async function optuna(maps, stops) {
  const { study } = maps;
  const [[today]] = await maps.split("train");
  const grid = new SettingsGrid(study, 0, [mapsIn(today)]);
  const searched = searchedIn(study, 0);
  const axes = JSON.stringify(
    searched.map(({ name, scale: { values, isOrdered }, today: value }) => {
      const [when] = study.sources[0].ranges[name].when ?? [];
      const axis = searched.findIndex((own) => own.name === when?.setting);
      const under = when && { axis, rung: searched[axis].scale.values.indexOf(when.test.value) };
      return { size: values.length, isOrdered, today: Math.max(0, values.indexOf(value)), when: under };
    }),
  );
  const { child, done } = launch(
    PYTHON,
    [inProject("scripts/bench/optuna_settings.py"), axes, ...[study.seed, study.maps.train, study.drift].map(String)],
    { OPENBLAS_NUM_THREADS: "1" },
  );
  const found = [];
  let [made, best, tables] = [study.maps.train, { loss: 1 }, []];
  for await (const line of createInterface({ input: child.stdout })) {
    const { rungs, more, total } = JSON.parse(line);
    // Settings that break a constraint cost it no maps.
    if (grid.breachAt(rungs) > 0) {
      child.stdin.write(`${JSON.stringify({ loss: 1, drift: grid.breachAt(rungs) })}\n`);
      continue;
    }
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

/** Returns the function that gives the median loss of several settings, on the training maps of `judge`. */
export async function judgeOn(judge) {
  const test = judge.study.maps.train;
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
  return async (all) => {
    const losses = [];
    for (const settings of all) losses.push(await testLoss(settings));
    return median(losses);
  };
}

async function contest(name, { train, trials }, judge) {
  const medianLoss = await judgeOn(judge);
  const bySeed = (maps, work) => Promise.all(SEEDS.map((seed) => withStudy(name, seed, { train: maps }, work)));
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
  for (const [maps, last] of Object.entries(trials)) {
    const stops = STOPS.filter((stop) => stop >= 2 * maps && stop <= last);
    const found = await bySeed(Number(maps), (own) => optuna(own, stops));
    for (const [at, made] of stops.entries())
      points.push({
        name,
        who: `Optuna, ${maps} a trial`,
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
      Plot.line(points, { ...place, strokeWidth: ({ who }) => (who.startsWith("Optuna") ? 1 : 2.5) }),
      Plot.dot(points, { ...place, r: 2 }),
      Plot.text(["Blue: dungeon-tuner. Orange: Optuna, with\na line for each number of maps a trial."], {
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
    const peer = Math.min(peerMaps, Math.max(...Object.values(own.trials)));
    const measure = `${name}: maps made to reach ${(100 * good).toFixed(1)}% bad, against Optuna${peerMaps > peer ? ", which had not by then" : ""}`;
    yield row(measure, "maps", { ours: ourMaps, peer, ratio: ourMaps / peer, atMost: own.atMost });
    all.push(...points);
    for (const { who, made, loss } of points)
      console.error(`  ${name}, ${who}: ${made} maps, ${(100 * loss).toFixed(1)}%`);
  }
  writeFileSync(inProject("docs/images/settings-search.svg"), plot(all));
}
