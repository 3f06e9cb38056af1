import { blameIn, easingOf } from "../evaluate/blame.ts";
import { histogram } from "../evaluate/histogram.ts";
import type { Picker } from "../evaluate/picker.ts";
import { withoutGoals } from "../evaluate/picker.ts";
import type { Evidence, Losses, TestFigures } from "../evaluate/result.ts";
import { meanOf } from "../evaluate/statistics.ts";
import { floorIn, gainIn, lossIn, mapsTallied, type Tally, tallyPicks } from "../evaluate/tally.ts";
import { conditionText } from "../level/condition.ts";
import { presets } from "../level/preset.ts";
import { enforcedStep, pickerOf, ruleAlone } from "../study/pickers.ts";
import type { Study } from "../study/study.ts";
import type { Accepted } from "./evidence.ts";
import { picturedMaps } from "./pictured.ts";
import { type TestMaps, underRule } from "./test-maps.ts";
import type { Winner } from "./validate.ts";

export interface Proof {
  study: Study;
  bucket: number;
  winner: Winner;
  accepted: Accepted;
  /** The other tuned buckets' winners. */
  others: { from: string; picker: Picker }[];
}

export const isBetter = ({ gain }: TestFigures): boolean => gain !== null && gain.low > 0;

/** The figures of the test maps. Nothing is chosen here. */
export async function prove(
  proof: Proof,
  maps: TestMaps,
): Promise<{ test: TestFigures; evidence: Evidence; tuned: Tally[] }> {
  const { study, bucket, winner, others } = proof;
  const { proposal, shipped, described } = proof.accepted;
  const { goals } = study;
  const detail = { facts: goals.map(({ fact }) => fact), explain: goals };
  const standard = pickerOf(study.baseline, study, bucket);
  const alone = underRule(proposal, ruleAlone(study, bucket));
  // Without enforced goals a written rule has weights of its own, so the gain from weights is that of the first stage.
  const firstStage = enforcedStep(study)
    ? alone
    : { picker: winner.weightsOnly, folds: winner.folds.map((own) => own.weightsOnly) };
  const beforeSettings = described.remade ? { picker: winner.ruled } : described;
  const [before, after, inPreset, farthest, leafFirst, weightsAlone, weightsOnly, ruled] = await Promise.all([
    maps.picks({ picker: standard }, detail),
    maps.picks(described, { ...detail, enforced: enforcedStep(study) }),
    maps.picks({ ...shipped, folds: undefined }),
    maps.tally({ picker: pickerOf(presets.farthest, study, bucket) }),
    maps.tally({ picker: pickerOf(presets["leaf-first"], study, bucket) }),
    maps.tally(alone),
    maps.tally(firstStage),
    maps.tally(beforeSettings),
  ]);
  const baseline = tallyPicks(before, { goals, picker: standard });
  const tuned = tallyPicks(after, { goals, picker: described.picker, rival: before });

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
  const { test, losses } = figures((all) => all);
  const good = meanOf(tuned.map((tally) => tally.good));
  const [afterWeights, afterRule] = [weightsOnly, ruled].map((own) => lossIn(own).mean);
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
      ...easingOf(tuned, goal, at),
    })),
    blame: { baseline: blameIn(baseline), tuned: blameIn(tuned) },
    skipped: { baseline: skipRates(baseline, standard), tuned: skipRates(tuned, described.picker) },
    regenerations: good > 0 ? 1 / good - 1 : null,
    borrowed: await Promise.all(
      others.map(async ({ from, picker }) => {
        const [own, other] = winner.insight?.alone
          ? [alone, underRule({ picker }, alone.picker.rule)]
          : [proposal, { picker, remade: proposal.remade }];
        return { from, loss: lossIn(await maps.tally(other)).mean, extra: await maps.gain(own, other) };
      }),
    ),
    examples: picturedMaps(before, inPreset),
  };
  return { test, evidence, tuned };
}

function skipRates(tallies: Tally[], { rule }: Picker): Evidence["skipped"]["tuned"] {
  return withoutGoals(rule)
    .map(conditionText)
    .map((condition) => ({
      condition,
      rate: meanOf(tallies.flatMap(({ conditions }) => conditions.get(condition)?.skipped ?? [])),
    }));
}
