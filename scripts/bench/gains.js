// The ladder of some example studies, beside ten lines that filter rooms by the goals, on the same test maps.
import { conditionText } from "../../dist/src/core/preset/condition.js";
import { tune } from "../../dist/src/index.js";
import { RunMaps } from "../../dist/src/maps/run-maps.js";
import { withMaps } from "../../dist/src/maps/study-maps.js";
import { writeBatch } from "../../dist/src/sources/batch.js";
import { AnswerCache } from "../../dist/src/store/answer-cache.js";
import { readStudy } from "../../dist/src/study/read-study.js";
import { plainFilter } from "../../test/support/filter.js";
import { exampleWith, row, scratch } from "./measure.js";

/** By bucket, the test maps on which the filter finds no room. */
async function unfiltered(maps) {
  await maps.verify();
  const goals = maps.study.goals.map(conditionText);
  const bad = maps.study.buckets.map(() => 0);
  for await (const { source, bucket, table } of new RunMaps(maps).stream("test")) {
    for (const { batch } of await maps.sources[source].recall(maps.inputs[source], [...table.ids], [])) {
      const map = JSON.parse(writeBatch(batch).lines[0]);
      if (!map || !plainFilter(map, goals)) bad[bucket]++;
    }
  }
  return bad;
}

/** What the example studies add to enforcing the goals. */
async function* furtherGains() {
  for (const [name, changes] of [["overnight"], ["default", { start: "any" }], ["treasure"], ["variety"]]) {
    const { buckets } = await tune(exampleWith(name, changes), { db: scratch("history.db") });
    for (const { name: bucket, test, targets = [] } of buckets) {
      const title = `${name}${changes ? " with start: any" : ""}, ${bucket}`;
      const met = targets.filter(({ verdict }) => verdict === "met").length;
      yield targets.length > 0
        ? row(`${title}: targets met`, `of ${targets.length}`, { ours: met, atLeast: targets.length })
        : row(title, "% bad", { ours: 100 * test.tuned });
    }
  }
}

export async function* gains() {
  for (const name of ["default", "wall-to-wall", "maze", "rot-uniform"]) {
    // The filter meets the same test maps only if their number is given.
    const maps = name === "default" ? undefined : { train: 1000, validation: 500, test: 2000 };
    const [file, db] = [exampleWith(name, { maps }), scratch("history.db")];
    const { buckets } = await tune(file, { db });
    const bad = await withMaps(readStudy(file), { cache: new AnswerCache(db) }, unfiltered);
    for (const [at, { name: bucket, test, regeneration }] of buckets.entries()) {
      if (test.maps === 0) continue;
      const [today, alone] = [test.baseline, test.weightsAlone].map((loss) => (100 * loss).toFixed(1));
      const ladder = `today ${today}, weights alone ${alone}, ${regeneration.mean.toFixed(1)} maps a level`;
      const [ours, peer] = [100 * test.tuned, (100 * bad[at]) / test.maps];
      yield row(`${name}, ${bucket}, against the filter (${ladder})`, "% bad", {
        ours,
        peer,
        ratio: +(ours / peer).toFixed(6),
        atMost: 1,
      });
    }
  }
  yield* furtherGains();
}
