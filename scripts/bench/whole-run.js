// Every map that a whole search of settings asks its generator for, beside Optuna with a test of the same size.
import { readFileSync, statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { parse } from "yaml";
import { tune } from "../../dist/src/tune/tune.js";
import { hasOptuna, inProject, median, row, scratch } from "./measure.js";
import { judgeOn, optuna, SEEDS, SIZES, withStudy } from "./settings.js";

/** The bad maps that a run on 75,800 maps reached, and how much more counts as the same result. */
const REFERENCE = { small: 0.548, large: 0.35 };
const TOLERANCE = 0.015;
const JUDGED_ON = 20_000;
const MAPS_A_TRIAL = [50, 100, 200];
const STOPS = [500, 750, 1000, 1500, 2000, 3000, 4000, 6000, 8000, 12_000, 16_000];

/** `mixed.yaml` without `maps`, with a generator that counts its calls. */
async function ours(seed) {
  const calls = scratch("calls", "");
  const module = scratch(
    "counted.mjs",
    `import { openSync, writeSync } from "node:fs";
    import generate from ${JSON.stringify(pathToFileURL(inProject("studies/mixed.mjs")))};
    const calls = openSync(${JSON.stringify(calls)}, "a");
    export default (request) => (writeSync(calls, "."), generate(request));`,
  );
  const { maps: _, source, ...study } = parse(readFileSync(inProject("studies/mixed.yaml"), "utf8"));
  const { buckets } = await tune(
    { ...study, seed, source: { ...source, name: "mixed", module } },
    { db: scratch("history.db") },
  );
  const tested = buckets.reduce((sum, { test }) => sum + test.maps + (test.baselineMaps ?? test.maps), 0);
  return { buckets, made: statSync(calls).size, tested };
}

/** The fewest maps after which Optuna's median is as good, at its best size of trial. Infinity if it never is. */
async function peerMapsFor(bucket, good, medianLoss) {
  let fewest = Infinity;
  for (const train of MAPS_A_TRIAL) {
    const stops = STOPS.filter((stop) => stop < fewest);
    if (stops.length === 0) break;
    const found = await Promise.all(
      SEEDS.map((seed) => withStudy("mixed", seed, { train }, (maps) => optuna(maps, stops), bucket)),
    );
    for (const [at, stop] of stops.entries())
      if (stop < fewest && (await medianLoss(found.map((bySeed) => bySeed[at]))) <= good) fewest = stop;
  }
  return fewest;
}

export async function* wholeRun(skip) {
  const runs = [];
  for (const seed of SEEDS) runs.push(await ours(seed));
  const made = median(runs.map((run) => run.made));
  yield row("mixed: maps of a whole run, at the most", "maps", {
    ours: Math.max(...runs.map((run) => run.made)),
    atMost: 18_000,
  });
  const hasPeer = await hasOptuna();
  let peer = median(runs.map(({ tested }) => tested));
  yield row("The same: test maps, at the median", "maps", { ours: peer });
  for (const [at, bucket] of Object.keys(SIZES).entries()) {
    const judged = async (judge) => {
      const medianLoss = await judgeOn(judge);
      const loss = await medianLoss(runs.map(({ buckets }) => buckets[at].settings));
      return { loss, peerMaps: hasPeer && (await peerMapsFor(bucket, loss + TOLERANCE, medianLoss)) };
    };
    const { loss, peerMaps } = await withStudy("mixed", 0, { train: JUDGED_ON }, judged, bucket);
    const atMost = +(100 * (REFERENCE[bucket] + TOLERANCE)).toFixed(1);
    yield row(`Bad ${bucket} maps with the first seed, as it reports them`, "%", {
      ours: 100 * runs[0].buckets[at].test.tuned,
      atMost,
    });
    yield row("The same on other maps, at the median", "%", { ours: 100 * loss, atMost });
    if (!hasPeer) continue;
    peer += Math.min(peerMaps, STOPS.at(-1));
    yield row(`Optuna's search for as good${peerMaps === Infinity ? ", which it had not found by then" : ""}`, "maps", {
      peer: Math.min(peerMaps, STOPS.at(-1)),
    });
  }
  if (!hasPeer) return skip("the whole run against Optuna: set BENCH_PYTHON to a Python that has it");
  yield row("mixed: maps of a whole run, against Optuna and a test of the same size", "maps", {
    ours: made,
    peer,
    ratio: made / peer,
    atMost: 0.5,
  });
}
