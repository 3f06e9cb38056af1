import { appendFileSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { Dice } from "../../dist/src/base/dice.js";
import { tune } from "../../dist/src/index.js";
import { Recorder } from "../../dist/src/store/recorder.js";
import { corridorsLine } from "./maps.js";
import {
  alternate,
  command,
  commandUnder,
  DEFAULT_STUDY,
  defaultStudyWith,
  inProject,
  row,
  scratch,
  tuneAnew,
} from "./measure.js";

const withWorkers = (study, workers) => () => tuneAnew(study, "--workers", String(workers));

const onOneCore = (study) => () =>
  commandUnder(["taskset", "-c", "0"], ["tune", study, "--db", scratch("history.db"), "--workers", "1"]);

export async function* study() {
  const goals = ["depthShare >= 0.6", "area >= 30", "guards == 1"];
  const roles = {
    treasure: { goals: ["behind.final == 1"] },
    key: { goals: ["leaf == 1", "detour.final >= 4"], opens: "final" },
    shop: { goals: ["distance.final >= 2"], count: 2, prefer: { leaf: 1, depthShare: -0.5 } },
  };
  const others = [defaultStudyWith({ goals, roles }), defaultStudyWith({ goals }), inProject("studies/variety.yaml")];
  others.push(defaultStudyWith({ start: "any" }));
  const [one, two, placed, plain, variety, started] = await alternate(3, [
    onOneCore(DEFAULT_STUDY.file),
    ...[DEFAULT_STUDY.file, ...others].map((own) => withWorkers(own, 2)),
  ]);
  yield row("The default study, two workers against one held to one core", "s", {
    ours: two.seconds,
    peer: one.seconds,
    ratio: one.seconds / two.seconds,
    atLeast: 1.8,
  });
  const longer = defaultStudyWith({ maps: { train: 50_000, validation: 50_000, test: 100_000 } });
  const [slower, faster] = await alternate(3, [onOneCore(longer), withWorkers(longer, 2)]);
  yield row("The same with five times the maps", "s", {
    ours: faster.seconds,
    peer: slower.seconds,
    ratio: slower.seconds / faster.seconds,
  });
  yield row("The default study, peak memory", "MB", { ours: two.megabytes, atMost: 500 });
  yield row("A study with three roles, against none", "s", {
    ours: placed.seconds,
    peer: plain.seconds,
    ratio: placed.seconds / plain.seconds,
    atMost: 3,
  });
  yield row('The default study with "start: any", against without', "s", {
    ours: started.seconds,
    peer: two.seconds,
    ratio: started.seconds / two.seconds,
    atMost: 3,
  });
  yield row("variety.yaml", "s", { ours: variety.seconds, atMost: 15 });
}

export async function* scale() {
  const [many, few] = await alternate(
    3,
    [500_000, 50_000].map((test) => withWorkers(defaultStudyWith({ buckets: [], maps: { test } }), 2)),
  );
  yield row("Peak memory, 500,000 test maps against 50,000", "MB", {
    ours: many.megabytes,
    peer: few.megabytes,
    ratio: many.megabytes / few.megabytes,
    atMost: 1.3,
  });
  yield row("The same two", "s", { ours: many.seconds, peer: few.seconds });
}

export async function* million() {
  const [{ megabytes }] = await alternate(3, [withWorkers(defaultStudyWith({ maps: { train: 1_000_000 } }), 2)]);
  yield row("A million training maps in each bucket, peak memory", "MB", { ours: megabytes, atMost: 1000 });
}

/** A module that makes the built-in generator's maps, and runs `waiting` first. That is code, and may use the request. */
export const slowGenerator = (waiting) =>
  scratch(
    "slow.mjs",
    `import { appendFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { toFile } from ${JSON.stringify(pathToFileURL(inProject("dist/src/dungeon/write.js")))};
import { builtInGenerator } from ${JSON.stringify(pathToFileURL(inProject("dist/src/sources/generators/index.js")))};
export default async ({ seed, rooms, settings }) => {
  const began = performance.now();
  const map = builtInGenerator("branching", settings)(seed, rooms);
  ${waiting}
  return map && toFile(map);
};`,
  );

/** The share of a run, in percent, for which its generator waits. The generator notes each wait. */
async function busyShare() {
  const waits = scratch("waits.txt", "");
  const source = {
    module: slowGenerator(
      `await sleep(20); appendFileSync(${JSON.stringify(waits)}, performance.now() - began + "\\n");`,
    ),
    settings: { minRoomSide: "4..6", loops: "0..0.3" },
    baseline: { minRoomSide: 4, loops: 0.2 },
  };
  const { seconds } = await withWorkers(
    defaultStudyWith({ source, maps: { train: 200, validation: 100, test: 200 } }),
    2,
  )();
  const busy =
    readFileSync(waits, "utf8")
      .split("\n")
      .reduce((sum, line) => sum + Number(line), 0) / 1000;
  return (100 * busy) / 2 / seconds;
}

export async function* slow() {
  const [ours] = await alternate(3, [busyShare]);
  yield row("Share of a settings search in which two copies of a 20 ms generator are busy", "%", { ours, atLeast: 95 });
}

/** Maps under today's settings come at once, so that nearly all of the time goes to the search. */
export async function* long() {
  const source = {
    module: slowGenerator("if (settings.minRoomSide !== 4 || settings.loops !== 0.2) await sleep(10);"),
    settings: { minRoomSide: "4..6", loops: "0..0.3", bends: "0.2..0.6" },
    baseline: { minRoomSide: 4, loops: 0.2, bends: 0.35 },
  };
  const maps = { train: 100_000, validation: 1000, test: 4000 };
  const study = defaultStudyWith({ source, maps, targets: ["share(depthShare == 1) <= 0.7"], budget: "35m" });
  const samples = [];
  await tune(study, {
    db: scratch("history.db"),
    workers: 2,
    onProgress({ activity }) {
      if (activity.startsWith("searching"))
        samples.push({ minute: process.uptime() / 60, bytes: process.memoryUsage.rss() });
    },
  });
  const [first, last] = [samples[0].minute, samples.at(-1).minute];
  const peakFrom = (from) =>
    samples.reduce(
      (peak, { minute, bytes }) => (minute >= from && minute <= from + 5 ? Math.max(peak, bytes) : peak),
      0,
    ) /
    2 ** 20;
  yield row("A long settings search", "minutes", { ours: last - first, atLeast: 30 });
  for (let from = 0; first + from < last; from += 5)
    yield row(`Its peak memory from minute ${from}`, "MB", { ours: peakFrom(first + from) });
}

export async function* stream() {
  const studies = [200_000, 20_000].map((maps) => {
    const files = scratch("maps.jsonl");
    for (let from = 0; from < maps; from += 1000)
      appendFileSync(files, Array.from({ length: 1000 }, (_, at) => `${corridorsLine(from + at)}\n`).join(""));
    return defaultStudyWith({ source: { files } });
  });
  const [large, small] = await alternate(
    3,
    studies.map((own) => withWorkers(own, 2)),
  );
  yield row("Tuning on 200,000 maps in JSON Lines, against 20,000", "s", {
    ours: large.seconds,
    peer: small.seconds,
    ratio: large.seconds / small.seconds,
    atMost: 12,
  });
  yield row("The same two, peak memory", "MB", { ours: large.megabytes, peer: small.megabytes });
}

export async function* history() {
  const db = scratch("history.db");
  const recorder = new Recorder(db, "", () => ({
    study: { ...DEFAULT_STUDY, name: "long" },
    inputs: [],
    versions: { dungeonTuner: "", node: "" },
  }));
  recorder.start(() => 0, console.error);
  const { next } = new Dice(1);
  for (const bucket of ["small", "large"]) {
    recorder.addSearch({ bucket, first: 1, stage: "rule", fold: null, settings: null, maps: 10_000 });
    const common = {
      bucket,
      search: 1,
      restart: 0,
      figures: null,
      comparable: 1,
      rule: "special == 0, depthShare >= 0.6",
    };
    const weights = JSON.stringify(DEFAULT_STUDY.baseline.buckets[0].weights);
    // One bucket's losses all lie above the other's, which is the hard case for finding its best.
    const trial = (_, at) => ({
      ...common,
      weights,
      number: at + 1,
      loss: (next() + (bucket === "small" ? 1 : 0)) / 2,
    });
    recorder.addTrials(Array.from({ length: 500_000 }, trial));
  }
  recorder.close();
  const queries = [["list"], ["show", "long"], ["trials", "long", "--top", "10"]];
  const results = await alternate(
    5,
    queries.map((words) => () => command(...words, "--db", db)),
  );
  for (const [at, [name]] of queries.entries())
    yield row(`${name}, with a million trials stored`, "s", { ours: results[at].seconds, atMost: 1 });
}
