// Whether the targets' intervals cover the truth as often as they claim.

import { tune } from "../../dist/src/index.js";
import { RunMaps } from "../../dist/src/maps/run-maps.js";
import { withMaps } from "../../dist/src/maps/study-maps.js";
import { levelsIn } from "../../dist/src/measure/figures.js";
import { Tally } from "../../dist/src/measure/tally.js";
import { enforcedStep } from "../../dist/src/study/pickers.js";
import { parseStudy } from "../../dist/src/study/read-study.js";
import { forAllSizes, pickersOf } from "../../dist/src/tables/picker.js";
import { pickOnTable } from "../../dist/src/tables/picks.js";
import { row, scratch } from "./measure.js";

const STUDY = {
  source: { generator: "branching", rooms: "12..20" },
  goals: ["depthShare >= 0.6", "area >= 30"],
  targets: ["share(depthShare == 1) <= 0.6", "mean(area) >= 56"],
  buckets: [],
  maps: { train: 200, validation: 100, test: 400 },
};

export async function* targets() {
  const study = parseStudy(JSON.stringify({ ...STUDY, seed: 0, maps: { test: 60_000 } }), ".");
  const [[truth]] = await withMaps(study, {}, (maps) => new RunMaps(maps).split("test"));
  const detail = { facts: study.targets.map(({ fact }) => fact), enforced: enforcedStep(study) };
  const covered = study.targets.map(() => 0);
  for (let seed = 1; seed <= 100; seed++) {
    const { preset, buckets } = await tune({ ...STUDY, seed }, { db: scratch("history.db"), workers: 1 });
    const tally = new Tally({ aims: study });
    for (const table of truth) {
      const picks = pickOnTable(table, forAllSizes(pickersOf(preset)[0]), detail);
      for (const map of table.ids.keys()) tally.add(picks, map);
    }
    for (const [at, { figure }] of levelsIn([tally]).targets.entries()) {
      const { low, high } = buckets[0].targets[at];
      covered[at] += low <= figure.mean && figure.mean <= high;
    }
  }
  for (const [at, ours] of covered.entries())
    yield row(`${STUDY.targets[at]}: intervals that cover the truth, of 100`, "", { ours, atLeast: 90 });
}
