import { letdownsIn } from "../../advice/letdowns.ts";
import { whatIfLossesIn } from "../../advice/what-ifs.ts";
import { onBalance } from "../../aims/ranking.ts";
import { conditionText } from "../../core/preset/condition.ts";
import { wantOf } from "../../level/goal-words.ts";
import { presets } from "../../level/preset.ts";
import { allowGainIn, blameIn, breakagesIn, easingOf, roleFailuresIn } from "../../measure/blame.ts";
import type { Candidate } from "../../measure/candidate.ts";
import { compareMeasured } from "../../measure/contrast.ts";
import type { Measured } from "../../measure/measure.ts";
import type { Measurement } from "../../measure/measurement.ts";
import { floorIn, lossIn, mapsTallied, type Tally } from "../../measure/tally.ts";
import type { Evidence, Losses, TestFigures } from "../../result/evidence.ts";
import { weightsAloneCandidates, weightsAloneFigures } from "../../search/weights-alone.ts";
import { histogram } from "../../stats/histogram.ts";
import { gapBetween } from "../../stats/intervals.ts";
import { meanOf } from "../../stats/mean.ts";
import { pickerOf } from "../../study/pickers.ts";
import type { Study } from "../../study/study.ts";
import { type Picker, withoutGoals } from "../../tables/picker.ts";
import { baselineOf } from "../decide.ts";
import type { Winner } from "../winner.ts";
import { type TestedRound, tunedTallies } from "./tested-round.ts";

// The figures of one bucket's test maps. Nothing is chosen here.

/** A picture shows the preset's own pick, even in a cross-validation. */
export const withoutFolds = (candidate: Candidate): Candidate => ({ ...candidate, folds: undefined });

export const simplerPickers = (study: Study, bucket: number) => ({
  farthest: { bucket, picker: pickerOf(presets.farthest, study, bucket) },
  leafFirst: { bucket, picker: pickerOf(presets["leaf-first"], study, bucket) },
});

/** A borrowed picker may take a play on each of its maps. */
const MAPS_TO_BORROW_ON = 500;

/** Each other tuned bucket's proposal on this bucket's maps, with this bucket's own as its `rival`. */
export function borrowings(study: Study, { proposal, insight }: Winner, winners: Winner[]) {
  return winners.flatMap((other, at) => {
    if (at === proposal.bucket || !other.insight) return [];
    const pair = [{ ...withoutFolds(proposal), picker: other.proposal.picker }, proposal];
    const inAims = (candidate: Candidate): Candidate =>
      insight?.aim ? { ...candidate, limit: MAPS_TO_BORROW_ON, record: { aims: true } } : candidate;
    const [borrowed, rival] = insight?.alone ? weightsAloneCandidates(study, pair) : pair.map(inAims);
    return { from: study.buckets[at].name, borrowed, rival };
  });
}

export function evidenceOf(tested: TestedRound, bucket: number): { test: TestFigures; evidence: Evidence } {
  const { study, winners, decisions, measured } = tested;
  const { goals } = study;
  const winner = winners[bucket];
  const { shipped, described } = decisions[bucket];
  const standard = baselineOf(study, bucket);
  const baseline = measured.of(standard).tallies[bucket];
  const tuned = tunedTallies(tested, bucket);
  const { test, losses } = lossFigures(tested, bucket);
  const afterWeights = weightsAloneFigures(measured, study, winner.proposal, winner.firstStage).afterWeights.loss(
    bucket,
  ).mean;
  const afterRule = described.settings ? measured.of(winner.underToday).loss(bucket).mean : losses.tuned.mean;
  const broken = { baseline: breakagesIn(baseline), tuned: breakagesIn(tuned) };
  const good = meanOf(tuned.map((tally) => tally.good));
  const { examples } = measured.of(withoutFolds(shipped));
  const evidence: Evidence = {
    losses,
    sources: study.sources.flatMap(({ name }, source) =>
      baseline[source].maps > 0 ? { name, ...lossFigures(tested, bucket, source) } : [],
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
    withAllowed: allowGainIn(tuned),
    blame: { baseline: blameIn(baseline), tuned: blameIn(tuned) },
    skipped: { baseline: skipRates(baseline, standard.picker), tuned: skipRates(tuned, described.picker) },
    regenerations: good > 0 ? 1 / good - 1 : null,
    borrowed: borrowings(study, winner, winners).map(({ from, borrowed, rival }) => ({
      from,
      loss: measured.of(borrowed).loss(bucket).mean,
      extra: measured.of(rival).gainOver(measured.of(borrowed), bucket),
      aim: winner.insight?.aim && borrowingInAim(measured, winner.insight.aim.want, rival, borrowed),
    })),
    examples: {
      typical: examples.of("typical"),
      improved: examples.of("improved"),
      worsened: examples.of("worsened"),
      remaining: examples.of("remaining"),
    },
  };
  return { test, evidence };
}

function borrowingInAim(measured: Measured, want: string, own: Candidate, borrowed: Candidate) {
  const figureOf = (candidate: Candidate) => {
    const { targets, objective } = measured.of(candidate).levels(own.bucket);
    return (targets.find((target) => target.want === want) ?? objective)?.figure?.mean ?? null;
  };
  return {
    own: figureOf(own),
    borrowed: figureOf(borrowed),
    lead: onBalance(compareMeasured(measured, own, borrowed).lead),
  };
}

/** Over all sources, or in one. */
function lossFigures(tested: TestedRound, bucket: number, source?: number): { test: TestFigures; losses: Losses } {
  const { study, winners, decisions, measured } = tested;
  const { proposal, firstStage } = winners[bucket];
  const inSource = (tallies: Tally[]) => tallies.filter((_, at) => (source ?? at) === at);
  const talliesOf = ({ tallies }: Measurement) => inSource(tallies[bucket]);
  const { farthest, leafFirst } = simplerPickers(study, bucket);
  const baseline = measured.of(baselineOf(study, bucket));
  const described = measured.of(decisions[bucket].described);
  const tuned = inSource(tunedTallies(tested, bucket));
  const losses = {
    farthest: lossIn(talliesOf(measured.of(farthest))),
    leafFirst: lossIn(talliesOf(measured.of(leafFirst))),
    baseline: lossIn(talliesOf(baseline)),
    tuned: lossIn(tuned),
    floor: floorIn(tuned),
    weightsFloor: floorIn(talliesOf(baseline)),
  };
  // A replay's maps are not the baseline's, so they cannot be paired.
  const isPaired = tuned.every((tally) => talliesOf(described).includes(tally));
  const baselineMaps = mapsTallied(talliesOf(baseline));
  const test = {
    maps: Math.max(baselineMaps, mapsTallied(tuned)),
    baselineMaps: baselineMaps < mapsTallied(tuned) ? baselineMaps : undefined,
    baseline: losses.baseline.mean,
    weightsAlone: lossIn(talliesOf(weightsAloneFigures(measured, study, proposal, firstStage).weightsAlone)).mean,
    tuned: losses.tuned.mean,
    floor: losses.floor.mean,
    gain: isPaired ? described.gainOver(baseline, bucket, source) : gapBetween(losses.baseline, losses.tuned),
  };
  return { losses, test };
}

function skipRates(tallies: Tally[], { rule }: Picker): Evidence["skipped"]["tuned"] {
  return withoutGoals(rule)
    .map(conditionText)
    .map((condition) => ({
      condition,
      rate: meanOf(tallies.flatMap(({ conditions }) => conditions.get(condition)?.skipped ?? [])),
    }));
}
