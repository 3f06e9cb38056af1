import { NO_FINAL_ROOM } from "../evaluate/goals.ts";
import { histogram } from "../evaluate/histogram.ts";
import type { Picker, Picks } from "../evaluate/judge.ts";
import type { Evidence, Losses, TestFigures } from "../evaluate/result.ts";
import { sum } from "../evaluate/statistics.ts";
import { gainOf, lossIn, shareWith, topMaps } from "../evaluate/tally.ts";
import type { Pool } from "../execute/pool.ts";
import { conditionText } from "../level/condition.ts";
import { presets } from "../level/preset.ts";
import type { Sample } from "../maps/sampler.ts";
import { picksOn } from "../maps/scorer.ts";
import type { Findings } from "../search/bucket.ts";
import { pickerOf, type Study } from "../study/study.ts";
import type { Nominee } from "./validate.ts";

const EXAMPLES = 2;

export interface Examination {
  study: Study;
  bucket: number;
  nominee: Nominee;
  folds: Findings["folds"];
  /** The test maps under today's settings and, seed for seed, under the nominee's. */
  today: Sample;
  tomorrow: Sample;
  /** The other tuned buckets' nominees. */
  others: { from: string; picker: Picker }[];
}

/** The one use of the test maps. Nothing is chosen here. */
export async function examine(exam: Examination, pool: Pool): Promise<{ test: TestFigures; evidence: Evidence }> {
  const { study, bucket, nominee, folds, today, tomorrow, others } = exam;
  const facts = study.goals.map(({ fact }) => fact);
  // In a cross-validation every picker meets the maps fold by fold, and a tuned one is that fold's own.
  const picks = (sample: Sample, picker: Picker, tuned?: "weightsOnly" | "ruled", charted: string[] = []) => {
    const parts = folds.map((fold) => ({ sample: fold.heldOut, picker: tuned ? fold[tuned] : picker }));
    return picksOn(parts.length > 0 ? parts : [{ sample, picker }], charted, pool);
  };
  const standard = pickerOf(study.baseline, study, bucket);
  const proposal = picks(tomorrow, nominee.picker, "ruled", facts);
  const onTheWay = nominee.settings ? picks(today, nominee.ruled) : proposal;
  const [baseline, farthest, leafFirst, tuned, ruled, weightsOnly, shipped, ...borrowed] = await Promise.all([
    picks(today, standard, undefined, facts),
    picks(today, pickerOf(presets.farthest, study, bucket)),
    picks(today, pickerOf(presets["leaf-first"], study, bucket)),
    proposal,
    onTheWay,
    study.rule ? picks(today, nominee.weightsOnly, "weightsOnly") : onTheWay,
    folds.length > 0 ? picks(today, nominee.picker) : proposal,
    ...others.map(({ picker }) => picks(tomorrow, picker)),
  ]);

  function figures(of: (picks: Picks[]) => Picks[]): { test: TestFigures; losses: Losses } {
    const losses = {
      farthest: lossIn(of(farthest), "loss"),
      leafFirst: lossIn(of(leafFirst), "loss"),
      baseline: lossIn(of(baseline), "loss"),
      tuned: lossIn(of(tuned), "loss"),
      floor: lossIn(of(tuned), "floor"),
      weightsFloor: lossIn(of(baseline), "floor"),
    };
    const maps = sum(of(baseline).map(({ ids }) => ids.length));
    const gain = gainOf(of(baseline), of(tuned));
    return {
      losses,
      test: { maps, baseline: losses.baseline.mean, tuned: losses.tuned.mean, floor: losses.floor.mean, gain },
    };
  }
  const { test, losses } = figures((all) => all);
  const present = study.sources
    .map(({ name }, source) => ({ name, source }))
    .filter(({ source }) => baseline[source].ids.length > 0);

  const skips = (own: Picks[], { rule }: Picker) =>
    rule.map((condition, step) => ({
      condition: conditionText(condition),
      rate: shareWith(own, "skipped", 1 << step),
    }));
  const good = 1 - shareWith(tuned, "misses", NO_FINAL_ROOM);
  const [afterWeights, afterRule] = [lossIn(weightsOnly, "loss").mean, lossIn(ruled, "loss").mean];
  const evidence: Evidence = {
    losses,
    sources: present.map(({ name, source }) => ({
      name,
      ...(present.length > 1 ? figures((all) => [all[source]]) : { test, losses }),
    })),
    gainFrom: {
      weights: losses.baseline.mean - afterWeights,
      rule: afterWeights - afterRule,
      settings: afterRule - losses.tuned.mean,
    },
    goals: study.goals.map((goal, at) => ({
      goal: conditionText(goal),
      cost: goal.cost,
      baseline: shareWith(baseline, "misses", 1 << at),
      tuned: shareWith(tuned, "misses", 1 << at),
      unmet: shareWith(tuned, "unmet", 1 << at),
      distribution: histogram([baseline, tuned].map((all) => all.map((own) => own.facts[at]))),
    })),
    skipped: { baseline: skips(baseline, standard), tuned: skips(tuned, nominee.picker) },
    regenerations: good > 0 ? 1 / good - 1 : null,
    borrowed: others.map(({ from }, at) => ({
      from,
      loss: lossIn(borrowed[at], "loss").mean,
      extra: gainOf(borrowed[at], tuned),
    })),
    examples: examplesOf(baseline, isBetter(test) ? shipped : baseline),
  };
  return { test, evidence };
}

export const isBetter = ({ gain }: TestFigures): boolean => gain !== null && gain.low > 0;

const goalsMissed = (misses: number) => misses.toString(2).replaceAll("0", "").length;

/** Maps with no final room are left out, since a picture of them would show no pick. */
function examplesOf(before: Picks[], after: Picks[]): Evidence["examples"] {
  const top = (rank: (was: Picks, is: Picks, map: number) => number) =>
    topMaps(after, EXAMPLES, (source, map) => {
      const [was, is] = [before[source], after[source]];
      return was.misses[map] === NO_FINAL_ROOM || is.misses[map] === NO_FINAL_ROOM ? 0 : rank(was, is, map);
    });
  const gain = (was: Picks, is: Picks, map: number) =>
    was.loss[map] > is.loss[map] ? was.loss[map] - is.loss[map] + goalsMissed(was.misses[map]) : 0;
  return {
    improved: top(gain),
    worsened: top((was, is, map) => gain(is, was, map)),
    remaining: top((_, is, map) => is.loss[map] && is.loss[map] + goalsMissed(is.misses[map])),
  };
}
