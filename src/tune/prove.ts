import { conditionText } from "../core/preset/condition.ts";
import { lossWithAnyStart } from "../evaluate/any-start.ts";
import { blameIn, breakagesIn, easingOf, roleFailuresIn } from "../evaluate/blame.ts";
import { shapeFigures } from "../evaluate/drift.ts";
import { histogram } from "../evaluate/histogram.ts";
import type { Picker } from "../evaluate/picker.ts";
import { withoutGoals } from "../evaluate/picker.ts";
import type { BucketResult, Evidence, Losses, TestFigures } from "../evaluate/result.ts";
import { meanOf } from "../evaluate/statistics.ts";
import { contrast, floorIn, gainIn, lossIn, mapsTallied, shapesIn, type Tally, targetsIn } from "../evaluate/tally.ts";
import { targetText } from "../evaluate/targets.ts";
import { wantOf } from "../level/goals.ts";
import { presets } from "../level/preset.ts";
import { enforces, pickerOf, ruleAlone } from "../study/pickers.ts";
import type { Study } from "../study/study.ts";
import type { Accepted } from "./evidence.ts";
import { picturedMaps } from "./pictured.ts";
import { type TestMaps, underRule } from "./test-maps.ts";
import type { Winner } from "./validate.ts";

export interface Proof {
  study: Study;
  winner: Winner;
  accepted: Omit<Accepted, "weightsProven">;
  /** The other tuned buckets' winners. */
  others: { from: string; picker: Picker }[];
}

export interface Proven {
  figures: Pick<BucketResult, "verdict" | "test" | "evidence" | "dungeon" | "targets">;
  tuned: Tally[];
}

/** The figures of the test maps. Nothing is chosen here. Call what it returns once they have passed. */
export function prove({ study, winner, accepted, others }: Proof, maps: TestMaps): () => Proven {
  const { proposal, shipped, described } = accepted;
  const { bucket, targets } = maps;
  const { goals } = study;
  const standard = pickerOf(study.baseline, study, bucket);
  const alone = underRule(proposal, ruleAlone(study, bucket));
  // Without enforced goals a written rule has weights of its own, so the gain from weights is that of the first stage.
  const firstStage = enforces(study)
    ? alone
    : { picker: winner.weightsOnly, folds: winner.folds.map((own) => own.weightsOnly) };
  const baseline = maps.tally({ picker: standard }, undefined, { explained: true });
  const tuned = maps.tally(described, { picker: standard }, { explained: true, shapes: true });
  const [farthest, leafFirst, weightsAlone, weightsOnly, ruled] = [
    { picker: pickerOf(presets.farthest, study, bucket) },
    { picker: pickerOf(presets["leaf-first"], study, bucket) },
    alone,
    firstStage,
    described.settings ? { picker: winner.ruled } : described,
  ].map((entrant) => maps.tally(entrant));
  const borrowed = others.map(({ from, picker }) => {
    const [own, other] = winner.insight?.alone
      ? [alone, underRule({ picker }, alone.picker.rule)]
      : [proposal, { picker, settings: proposal.settings }];
    return { from, other: maps.tally(other), own: maps.tally(own, other) };
  });
  const examples = picturedMaps(maps, { picker: standard }, { ...shipped, folds: undefined });

  function figures(of: (tallies: Tally[]) => Tally[]): { test: TestFigures; losses: Losses } {
    const losses = {
      farthest: lossIn(of(farthest)),
      leafFirst: lossIn(of(leafFirst)),
      baseline: lossIn(of(baseline)),
      tuned: lossIn(of(tuned)),
      floor: floorIn(of(tuned)),
      weightsFloor: floorIn(of(baseline)),
    };
    const [maps, gain] = [mapsTallied(of(baseline)), gainIn(of(tuned))];
    return {
      losses,
      test: {
        maps,
        baseline: losses.baseline.mean,
        weightsAlone: lossIn(of(weightsAlone)).mean,
        tuned: losses.tuned.mean,
        floor: losses.floor.mean,
        gain,
      },
    };
  }

  return () => {
    const { test, losses } = figures((all) => all);
    const good = meanOf(tuned.map((tally) => tally.good));
    const [afterWeights, afterRule] = [weightsOnly, ruled].map((own) => lossIn(own).mean);
    const broken = { baseline: breakagesIn(baseline), tuned: breakagesIn(tuned) };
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
        goal: wantOf(goal),
        cost: goal.cost,
        baseline: meanOf(baseline.map((tally) => tally.goals[at].missed)),
        tuned: meanOf(tuned.map((tally) => tally.goals[at].missed)),
        unmet: meanOf(tuned.map((tally) => tally.goals[at].unmet)),
        distribution: histogram([baseline, tuned].map((tallies) => tallies.map((tally) => tally.goals[at].values))),
        ...easingOf(tuned, goal, at),
      })),
      roles: roleFailuresIn(tuned, goals),
      broken: broken.baseline.length + broken.tuned.length > 0 ? broken : undefined,
      withAnyStart: lossWithAnyStart(tuned),
      blame: { baseline: blameIn(baseline), tuned: blameIn(tuned) },
      skipped: { baseline: skipRates(baseline, standard), tuned: skipRates(tuned, described.picker) },
      regenerations: good > 0 ? 1 / good - 1 : null,
      borrowed: borrowed.map(({ from, other, own }) => ({ from, loss: lossIn(other).mean, extra: gainIn(own) })),
      examples: examples(),
    };
    const [targetsBefore, targetsAfter] = [baseline, tuned].map((own) => targetsIn(own, targets));
    return {
      tuned,
      figures: {
        // Examples that gave evidence are a gain too.
        verdict: contrast(tuned, baseline, targets) >= (study.taught ? 0 : 1) ? "better" : "no evidence",
        test,
        evidence,
        dungeon: shapeFigures(shapesIn(tuned)),
        targets:
          targets.length === 0
            ? undefined
            : targetsAfter.map(({ figure, verdict }, at) => ({
                ...{ want: targetText(targets[at]), baseline: targetsBefore[at].figure?.mean ?? null },
                ...{ tuned: figure?.mean ?? null, low: figure?.low ?? null, high: figure?.high ?? null, verdict },
              })),
      },
    };
  };
}

function skipRates(tallies: Tally[], { rule }: Picker): Evidence["skipped"]["tuned"] {
  return withoutGoals(rule)
    .map(conditionText)
    .map((condition) => ({
      condition,
      rate: meanOf(tallies.flatMap(({ conditions }) => conditions.get(condition)?.skipped ?? [])),
    }));
}
