import { type Aims, aimsFor } from "../../aims/aims.ts";
import { statisticText } from "../../aims/statistic.ts";
import { targetsMet } from "../../aims/target.ts";
import { unlessEmpty } from "../../dungeon/write.ts";
import { PARTS } from "../../execute/tabulate.ts";
import { PARTS_OF } from "../../maps/file-tables.ts";
import { type Comparison, compareLevels, verdictOf } from "../../measure/contrast.ts";
import { shapeFigures } from "../../measure/drift.ts";
import { type Figures, figuresIn, shapeChanges } from "../../measure/figures.ts";
import { mapsTallied } from "../../measure/tally.ts";
import { boundsText, PLAN_NOTES, setbackNotes } from "../../report/stored-sentences.ts";
import type { TestFigures } from "../../result/evidence.ts";
import type { BucketResult, ObjectiveResult, TargetResult } from "../../result/result.ts";
import { asTested, type HeldBack } from "../../search/conflicts.ts";
import type { Estimate } from "../../stats/intervals.ts";
import { enforces } from "../../study/pickers.ts";
import { searchesSettings } from "../../study/study.ts";
import { baselineOf } from "../decide.ts";
import { settingsResult } from "./settings-result.ts";
import { evidenceOf } from "./test-evidence.ts";
import { type TestedRound, tunedTallies } from "./tested-round.ts";
import { presetBuckets, settingsLender, written } from "./tuned-preset.ts";

export const NO_MAPS: TestFigures = {
  maps: 0,
  baseline: null,
  weightsAlone: null,
  tuned: null,
  floor: null,
  gain: null,
};

export function bucketResults(tested: TestedRound): BucketResult[] {
  const { study, plans, winners, decisions, measured } = tested;
  const shipped = presetBuckets(study, plans, decisions);
  const baseline = plans.map(({ bucket }) => measured.of(baselineOf(study, bucket)).tallies[bucket]);
  const tuned = plans.map(({ bucket }) => tunedTallies(tested, bucket));
  const countedShares = plans.map(({ isUnsplit }) => (isUnsplit ? 1 : PARTS_OF.test.length / PARTS));
  const bucketsWithMaps = baseline.filter((tallies) => mapsTallied(tallies) > 0).length;

  return plans.map(({ bucket, method, notes }): BucketResult => {
    const { proposal, insight, conflicts, heldBack } = winners[bucket];
    const [before, after] = [baseline, tuned].map((tallies) => figuresIn(study, tallies, bucket, { countedShares }));
    const lender = settingsLender(study, plans, bucket);
    const regenerates = enforces(study) || (study.goals.length === 0 && after.broken > 0);
    const choice = {
      ...study.buckets[bucket],
      ...shipped[bucket],
      method,
      insight,
      proposed: written(study, proposal),
      weightsProven: (decisions[bucket].weightsProven && before.maps > 0) || study.taught !== undefined,
      settingsFrom: lender === undefined ? undefined : study.buckets[lender].name,
      regeneration: regenerates ? after.regeneration : undefined,
    };
    // Only a replay tests a bucket's few maps under the settings that it has borrowed.
    const isUntested = lender !== undefined && decisions[lender].shipped.settings !== undefined && !tested.replayed;
    if (before.maps === 0 || isUntested) {
      const appeared = after.maps > 0 && !isUntested ? [PLAN_NOTES.onlyUnderNewSettings(after)] : [];
      return { ...choice, notes: [...notes, ...appeared], verdict: "no evidence", test: NO_MAPS, dungeon: [] };
    }
    const aims = aimsFor(study, bucket);
    const { test, evidence } = evidenceOf(tested, bucket);
    const comparison = compareLevels(test.gain as Estimate, aims, after, before, { buckets: bucketsWithMaps });
    const targets = unlessEmpty(targetResults(before, after, comparison));
    const awaitsGain = aims.objective !== undefined || targetsMet(after.targets) < after.targets.length;
    const trainNoise = Math.sqrt(before.maps / (insight?.maps.train || 1));
    // The same seeds show a change of the dungeon best, so further maps of the preset's are left out of that.
    const onSameSeeds =
      tested.replayed && !tested.hasStrays ? measured.of(decisions[bucket].described).figures(bucket) : after;
    return {
      ...choice,
      verdict: verdictOf(comparison.lead, { awaitsGain, taught: study.taught !== undefined }),
      notes: [...notes, ...setbackNotes(study, bucket, comparison, before, after)],
      test,
      evidence,
      asked: after.asked || undefined,
      dungeon: shapeFigures(shapeChanges(before, onSameSeeds)),
      objective: objectiveResult(aims, before, after, comparison, heldBack),
      targets,
      conflicts: conflicts && targets && asTested(conflicts, aims.targets, targets, trainNoise),
      ...(searchesSettings(study) && settingsResult(tested, bucket, before, { ...after, shapes: onSameSeeds.shapes })),
    };
  });
}

/** `inTargets` says for each target how much nearer it is `after`. */
export const targetResults = (
  before: Pick<Figures, "targets">,
  after: Pick<Figures, "targets">,
  { inTargets }: Pick<Comparison, "inTargets">,
): TargetResult[] =>
  after.targets.map(({ want, figure, verdict }, at) => ({
    want,
    baseline: before.targets[at].figure?.mean ?? null,
    tuned: figure?.mean ?? null,
    low: figure?.low ?? null,
    high: figure?.high ?? null,
    verdict,
    change: inTargets[at] === 0 ? undefined : inTargets[at] > 0 ? "nearer" : "further",
  }));

function objectiveResult(
  { objective }: Aims,
  before: Figures,
  after: Figures,
  { inObjective: gain }: Comparison,
  heldBack: HeldBack[],
): ObjectiveResult | undefined {
  if (!objective || !gain || !before.objective || !after.objective) return undefined;
  return {
    want: statisticText(objective),
    direction: objective.direction,
    baseline: before.objective.figure.mean,
    tuned: after.objective.figure.mean,
    gain,
    levels: after.objective.levels,
    heldBack: unlessEmpty(heldBack.map(({ by, more }) => ({ by: boundsText(by), more }))),
  };
}
