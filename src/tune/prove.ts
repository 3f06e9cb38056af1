import { joinColumns } from "../evaluate/columns.ts";
import { histogram } from "../evaluate/histogram.ts";
import type { Detail, Picker } from "../evaluate/judge.ts";
import type { Evidence, Losses, TestFigures } from "../evaluate/result.ts";
import { meanOf } from "../evaluate/statistics.ts";
import type { MapSet } from "../evaluate/table.ts";
import { floorIn, gainIn, lossIn, mapsTallied, type Tally, tallyPicks } from "../evaluate/tally.ts";
import type { Pool } from "../execute/pool.ts";
import { conditionText } from "../level/condition.ts";
import { presets } from "../level/preset.ts";
import { Scorer } from "../maps/scorer.ts";
import type { Study } from "../study/study.ts";
import { pickerOf } from "../study/study.ts";
import { examplesOf } from "./pictured.ts";
import type { Plan } from "./plan.ts";
import type { Winner } from "./validate.ts";

export interface Proof {
  study: Study;
  plan: Plan;
  winner: Winner;
  /** The test maps under today's settings and, seed for seed, under the winner's. */
  today: MapSet;
  tuned: MapSet;
  /** The other tuned buckets' winners. */
  others: { from: string; picker: Picker }[];
}

export const isBetter = ({ gain }: TestFigures): boolean => gain !== null && gain.low > 0;

/** The one use of the test maps. Nothing is chosen here. */
export async function prove(proof: Proof, pool: Pool): Promise<{ test: TestFigures; evidence: Evidence }> {
  const { study, plan, winner, today, others } = proof;
  const { goals } = study;
  const charted = { facts: goals.map(({ fact }) => fact) };
  // In a cross-validation every picker meets the maps fold by fold, and a tuned one is that fold's own.
  const picks = async (maps: MapSet, picker: Picker, tuned?: "weightsOnly" | "ruled", detail?: Detail) => {
    const folds = plan.folds.map(({ heldOut }, fold) => ({
      maps: heldOut,
      picker: tuned ? winner.folds[fold][tuned] : picker,
    }));
    const parts = folds.length > 0 ? folds : [{ maps, picker }];
    const byPart = await Promise.all(parts.map((part) => new Scorer(part.maps, pool).picks(part.picker, detail)));
    return study.sources.map((_, source) => joinColumns(byPart.flatMap((part) => part[source] ?? [])));
  };
  const standard = pickerOf(study.baseline, study, plan.bucket);
  const proposal = picks(proof.tuned, winner.picker, "ruled", charted);
  const onTheWay = winner.settings ? picks(today, winner.ruled) : proposal;
  const [before, after, farthest, leafFirst, ruled, weightsOnly, shipped, ...borrowed] = await Promise.all([
    picks(today, standard, undefined, charted),
    proposal,
    picks(today, pickerOf(presets.farthest, study, plan.bucket)),
    picks(today, pickerOf(presets["leaf-first"], study, plan.bucket)),
    onTheWay,
    study.rule ? picks(today, winner.weightsOnly, "weightsOnly") : onTheWay,
    plan.folds.length > 0 ? picks(today, winner.picker) : proposal,
    ...others.map(({ picker }) => picks(proof.tuned, picker)),
  ]);
  const baseline = tallyPicks(before, { goals, picker: standard });
  const tuned = tallyPicks(after, { goals, picker: winner.picker, rival: before });
  const simple = { farthest: tallyPicks(farthest), leafFirst: tallyPicks(leafFirst) };

  function figures(of: (tallies: Tally[]) => Tally[]): { test: TestFigures; losses: Losses } {
    const losses = {
      farthest: lossIn(of(simple.farthest)),
      leafFirst: lossIn(of(simple.leafFirst)),
      baseline: lossIn(of(baseline)),
      tuned: lossIn(of(tuned)),
      floor: floorIn(of(tuned)),
      weightsFloor: floorIn(of(baseline)),
    };
    const [maps, gain] = [mapsTallied(of(baseline)), gainIn(of(tuned))];
    return {
      losses,
      test: { maps, baseline: losses.baseline.mean, tuned: losses.tuned.mean, floor: losses.floor.mean, gain },
    };
  }
  const { test, losses } = figures((all) => all);
  const good = meanOf(tuned.map((tally) => tally.good));
  const [afterWeights, afterRule] = [weightsOnly, ruled].map((own) => lossIn(tallyPicks(own)).mean);
  const evidence: Evidence = {
    losses,
    sources: study.sources.flatMap(({ name }, source) =>
      baseline[source].maps > 0 ? { name, ...figures((all) => [all[source]]) } : [],
    ),
    gainFrom: {
      weights: losses.baseline.mean - afterWeights,
      rule: afterWeights - afterRule,
      settings: afterRule - losses.tuned.mean,
    },
    goals: goals.map((goal, at) => ({
      goal: conditionText(goal),
      cost: goal.cost,
      baseline: meanOf(baseline.map((tally) => tally.goals[at].missed)),
      tuned: meanOf(tuned.map((tally) => tally.goals[at].missed)),
      unmet: meanOf(tuned.map((tally) => tally.goals[at].unmet)),
      distribution: histogram([baseline, tuned].map((tallies) => tallies.map((tally) => tally.goals[at].values))),
    })),
    skipped: { baseline: skipRates(baseline, standard), tuned: skipRates(tuned, winner.picker) },
    regenerations: good > 0 ? 1 / good - 1 : null,
    borrowed: others.map(({ from }, at) => ({
      from,
      loss: lossIn(tallyPicks(borrowed[at])).mean,
      extra: gainIn(tallyPicks(after, { rival: borrowed[at] })),
    })),
    examples: examplesOf(before, isBetter(test) ? shipped : before),
  };
  return { test, evidence };
}

function skipRates(tallies: Tally[], { rule }: Picker): Evidence["skipped"]["tuned"] {
  return rule.map(conditionText).map((condition) => ({
    condition,
    rate: meanOf(tallies.flatMap(({ conditions }) => conditions.get(condition)?.skipped ?? [])),
  }));
}
