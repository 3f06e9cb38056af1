// What a study without `maps` takes, and what it gives up against one with 80,000.

import { tune } from "../../dist/src/index.js";
import { RunMaps } from "../../dist/src/maps/run-maps.js";
import { withMaps } from "../../dist/src/maps/study-maps.js";
import { readStudy } from "../../dist/src/study/read-study.js";
import { pickersOf } from "../../dist/src/tables/picker.js";
import { meanLoss, totalsOf } from "../../dist/src/tables/picks.js";
import { alternate, defaultStudyWith, inProject, launch, median, row, scratch } from "./measure.js";
import { slowGenerator } from "./studies.js";

async function timeSlowStudy() {
  const study = defaultStudyWith({ source: { module: slowGenerator("while (performance.now() < began + 20);") } });
  const began = performance.now();
  const args = [inProject("dist/src/cli/main.js"), "tune", study, "--db", scratch("history.db"), "--workers", "2"];
  const { child, output, done } = launch(process.execPath, args);
  let first;
  child.stderr.on("data", () => {
    if (output.stderr.includes("bad maps")) first ??= (performance.now() - began) / 1000;
  });
  if ((await done) !== 0) throw new Error(output.stderr);
  return { whole: (performance.now() - began) / 1000, first };
}

/** Gives the function that tells a preset's loss in each bucket, on 50,000 maps a bucket that no run has seen. */
async function judgeOf(enforce) {
  const study = readStudy(defaultStudyWith({ enforce, seed: 0, maps: { test: 50_000 } }));
  const truth = await withMaps(study, {}, (maps) => new RunMaps(maps).split("test"));
  return (preset) => pickersOf(preset).map((picker, at) => meanLoss([totalsOf(truth[at][0], picker)]));
}

const tuned = (changes) => tune(defaultStudyWith(changes), { db: scratch("history.db") });

export async function* precision() {
  const [{ whole, first }] = await alternate(3, [timeSlowStudy]);
  yield row("A two-line study on a generator that computes for 20 ms a map", "s", { ours: whole, atMost: 75 });
  yield row("Its first figures", "s", { ours: first, atMost: 10 });
  for (const [enforce, seeds] of [
    [true, 100],
    [false, 9],
  ]) {
    const lossesOf = await judgeOf(enforce);
    const full = lossesOf((await tuned({ enforce })).preset);
    const runs = [];
    for (let seed = 1; seed <= seeds; seed++) {
      const { preset, buckets } = await tuned({ enforce, seed, precision: 2 });
      const losses = lossesOf(preset);
      runs.push(...buckets.map((own, at) => ({ ...own, truth: losses[at], behind: 100 * (losses[at] - full[at]) })));
    }
    const about = (what, ...rest) =>
      row(`${enforce ? "Goals enforced" : "enforce: false"}, ${seeds} seeds: ${what}`, ...rest);
    const behind = runs.map((own) => own.behind);
    const covered = runs.filter(
      ({ truth, evidence: { losses } }) => losses.tuned.low <= truth && truth <= losses.tuned.high,
    );
    const maps = runs.map(({ insight, test }) => insight.maps.train + insight.maps.validation + test.maps);
    yield about("maps a bucket", "", { ours: median(maps) });
    yield about("intervals that cover the truth", "%", {
      ours: (100 * covered.length) / runs.length,
      atLeast: enforce ? 92 : undefined,
    });
    yield about("behind the preset from 80,000 maps", "points", { ours: median(behind), atMost: 0.5 });
    yield about("the same at worst", "points", { ours: Math.max(...behind) });
  }
}
