import { amount, percent } from "../base/wording.ts";
import { conditionText } from "../core/preset/condition.ts";
import { unlessEmpty } from "../dungeon/file.ts";
import type { Aims } from "../evaluate/aims.ts";
import { objectiveGain } from "../evaluate/aims.ts";
import { allowingIn, blameIn, breakagesIn, easingOf, roleFailuresIn } from "../evaluate/blame.ts";
import type { Contrast } from "../evaluate/contrast.ts";
import { contrastOf, verdictOf } from "../evaluate/contrast.ts";
import { shapeFigures } from "../evaluate/drift.ts";
import { type Figures, type Ledger, movedBetween } from "../evaluate/figures.ts";
import { histogram } from "../evaluate/histogram.ts";
import { letdownsIn } from "../evaluate/letdowns.ts";
import type { Picker } from "../evaluate/picker.ts";
import { withoutGoals } from "../evaluate/picker.ts";
import type { BucketResult, Evidence, Losses, TestFigures } from "../evaluate/result.ts";
import { statisticText } from "../evaluate/statistic.ts";
import { type Estimate, gapBetween, meanOf } from "../evaluate/statistics.ts";
import { floorIn, gainIn, lossIn, mapsTallied, type Tally } from "../evaluate/tally.ts";
import { standing } from "../evaluate/targets.ts";
import { whatIfLossesIn } from "../evaluate/what-ifs.ts";
import { wantOf } from "../level/goals.ts";
import { presets } from "../level/preset.ts";
import { enforces, pickerName, pickerOf, ruleAlone } from "../study/pickers.ts";
import type { Study } from "../study/study.ts";
import type { Accepted } from "./evidence.ts";
import { picturedMaps } from "./pictured.ts";
import { type TestMaps, underRule } from "./test-maps.ts";
import type { Winner } from "./validate.ts";

export interface Proof {
  study: Study;
  winner: Winner;
  accepted: Pick<Accepted, "proposal" | "shipped" | "described">;
  /** The other tuned buckets' winners. */
  others: { from: string; picker: Picker }[];
}

/** A bucket's tallies under the baseline and the preset, by source. */
export interface Proven {
  baseline: Tally[];
  tuned: Tally[];
  /** From all buckets' tallies. Where the preset's are of a play of their own, its maps are not paired with the baseline's. */
  figures(
    before: Ledger,
    after: Ledger,
  ): Pick<BucketResult, "verdict" | "notes" | "test" | "evidence" | "dungeon" | "targets" | "objective">;
}

/** The figures of the test maps. Nothing is chosen here. Ask for the figures once they have passed. */
export function prove({ study, winner, accepted, others }: Proof, maps: TestMaps): Proven {
  const { proposal, shipped, described } = accepted;
  const { bucket, aims } = maps;
  const { targets, objective } = aims;
  const { goals } = study;
  const standard = pickerOf(study.baseline, study, bucket);
  const alone = underRule(proposal, ruleAlone(study, bucket));
  // Without enforced goals a written rule has weights of its own, so the gain from weights is that of the first stage.
  const firstStage = enforces(study)
    ? alone
    : { picker: winner.weightsOnly, folds: winner.folds.map((own) => own.weightsOnly) };
  const baseline = maps.tally({ picker: standard }, undefined, { explained: true, shapes: true, aimed: true });
  const paired = maps.tally(described, { picker: standard }, { explained: true, shapes: true, aimed: true });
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

  function tested(tuned: Tally[], of: (tallies: Tally[]) => Tally[]): { test: TestFigures; losses: Losses } {
    const losses = {
      farthest: lossIn(of(farthest)),
      leafFirst: lossIn(of(leafFirst)),
      baseline: lossIn(of(baseline)),
      tuned: lossIn(of(tuned)),
      floor: floorIn(of(tuned)),
      weightsFloor: floorIn(of(baseline)),
    };
    const isPaired = of(tuned).every((tally) => paired.includes(tally));
    const [maps, gain] = [
      mapsTallied(of(baseline)),
      isPaired ? gainIn(of(tuned)) : gapBetween(losses.baseline, losses.tuned),
    ];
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

  const figures: Proven["figures"] = (...ledgers) => {
    const tuned = ledgers[1].tallies[bucket];
    const { test, losses } = tested(tuned, (all) => all);
    const good = meanOf(tuned.map((tally) => tally.good));
    const [afterWeights, afterRule] = [weightsOnly, ruled].map((own) => lossIn(own).mean);
    const broken = { baseline: breakagesIn(baseline), tuned: breakagesIn(tuned) };
    const evidence: Evidence = {
      losses,
      sources: study.sources.flatMap(({ name }, source) =>
        baseline[source].maps > 0 ? { name, ...tested(tuned, (all) => [all[source]]) } : [],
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
      ...whatIfLossesIn(tuned),
      letdowns: letdownsIn(tuned, goals),
      withAllowed: allowingIn(tuned),
      blame: { baseline: blameIn(baseline), tuned: blameIn(tuned) },
      skipped: { baseline: skipRates(baseline, standard), tuned: skipRates(tuned, described.picker) },
      regenerations: good > 0 ? 1 / good - 1 : null,
      borrowed: borrowed.map(({ from, other, own }) => ({ from, loss: lossIn(other).mean, extra: gainIn(own) })),
      examples: examples(),
    };
    const [before, after] = ledgers.map((ledger) => ledger.figures(bucket));
    const contrast = contrastOf(test.gain as Estimate, aims, after, before, study.buckets.length);
    const gain = objectiveGain(objective, after.objective, before.objective);
    return {
      ...{ verdict: verdictOf(contrast, study.taught !== undefined), test, evidence },
      notes: whyNotBetter(contrast, aims, before, after, pickerName(study)),
      objective: objective &&
        gain &&
        before.objective &&
        after.objective && {
          want: statisticText(objective),
          direction: objective.direction,
          baseline: before.objective.figure.mean,
          tuned: after.objective.figure.mean,
          gain,
          levels: after.objective.levels,
          heldBack: unlessEmpty(winner.heldBack),
        },
      dungeon: shapeFigures(movedBetween(before, after)),
      targets:
        targets.length === 0
          ? undefined
          : after.targets.map(({ want, figure, verdict }, at) => ({
              ...{ want, baseline: before.targets[at].figure?.mean ?? null },
              ...{ tuned: figure?.mean ?? null, low: figure?.low ?? null, high: figure?.high ?? null, verdict },
            })),
    };
  };
  return { baseline, tuned: paired, figures };
}

/** A sentence, where anything is clearly worse than under the baseline. */
function whyNotBetter(
  { inLoss, inTargets, inObjective = 0 }: Contrast,
  { targets, objective }: Aims,
  before: Figures,
  after: Figures,
  rival: string,
): string[] {
  const loss = `the loss ${inLoss > 0 ? "falls" : "rises"} from ${percent(before.loss.mean)} to ${percent(after.loss.mean)}`;
  const moved = targets.flatMap((target, at) => {
    const [was, is] = [before.targets[at], after.targets[at]];
    if (inTargets === 0 || standing([target], [is], [was]) !== inTargets) return [];
    return `${is.want} ${inTargets > 0 ? "comes nearer" : "gets further off"}, from ${amount(was.figure?.mean)} to ${amount(is.figure?.mean)}`;
  });
  const reached =
    objective &&
    `${statisticText(objective)} goes from ${amount(before.objective?.figure.mean)} to ${amount(after.objective?.figure.mean)}`;
  const [gains, losses] = [1, -1].map((sign) =>
    [inLoss === sign && loss, inObjective === sign && reached, ...(inTargets === sign ? moved : [])]
      .filter(Boolean)
      .join(", and "),
  );
  return losses ? [`Against ${rival}, ${gains && `${gains}, but `}${losses}.`] : [];
}

function skipRates(tallies: Tally[], { rule }: Picker): Evidence["skipped"]["tuned"] {
  return withoutGoals(rule)
    .map(conditionText)
    .map((condition) => ({
      condition,
      rate: meanOf(tallies.flatMap(({ conditions }) => conditions.get(condition)?.skipped ?? [])),
    }));
}
