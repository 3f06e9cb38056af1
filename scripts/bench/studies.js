import { appendFileSync } from "node:fs";
import { Dice } from "../../dist/src/base/dice.js";
import { Recorder } from "../../dist/src/store/recorder.js";
import { corridorsLine } from "./maps.js";
import { alternate, command, DEFAULT_STUDY, defaultStudyWith, row, scratch, tuneAnew } from "./measure.js";

const withWorkers = (study, workers) => () => tuneAnew(study, "--workers", String(workers));

export async function* study() {
  const [two, one] = await alternate(
    5,
    [2, 1].map((workers) => withWorkers(DEFAULT_STUDY.file, workers)),
  );
  yield row("The default study, two workers against one", "s", {
    ours: two.seconds,
    peer: one.seconds,
    ratio: one.seconds / two.seconds,
    atLeast: 1.7,
  });
  yield row("The default study, peak memory", "MB", { ours: two.megabytes, atMost: 500 });
}

export async function* scale() {
  const tenfold = defaultStudyWith({ maps: { train: 100_000, validation: 100_000, test: 200_000 } });
  const [large, normal, alone] = await alternate(3, [
    withWorkers(tenfold, 2),
    withWorkers(DEFAULT_STUDY.file, 2),
    withWorkers(tenfold, 1),
  ]);
  yield row("Ten times the maps, two workers against one", "s", {
    ours: large.seconds,
    peer: alone.seconds,
    ratio: alone.seconds / large.seconds,
  });
  yield row("Ten times the maps, against the default study", "s", {
    ours: large.seconds,
    peer: normal.seconds,
    ratio: large.seconds / normal.seconds,
    atMost: 11,
  });
  const million = await withWorkers(defaultStudyWith({ maps: { train: 1_000_000 } }), 2)();
  yield row("A million training maps in each bucket, peak memory", "MB", { ours: million.megabytes, atMost: 1000 });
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
