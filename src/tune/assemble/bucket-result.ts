import { type Aims, aimsFor, objectiveGain } from "../../aims/aims.ts";
import { statisticText } from "../../aims/statistic.ts";
import { unlessEmpty } from "../../dungeon/file.ts";
import { PARTS } from "../../execute/tabulate.ts";
import { PARTS_OF } from "../../maps/file-tables.ts";
import { contrastOf, verdictOf } from "../../measure/contrast.ts";
import { shapeFigures } from "../../measure/drift.ts";
import { type Figures, figuresIn, shapeChanges } from "../../measure/figures.ts";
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

const NO_MAPS: TestFigures = { maps: 0, baseline: null, weightsAlone: null, tuned: null, floor: null, gain: null };

export function bucketResults(tested: TestedRound): BucketResult[] {
  const { study, plans, winners, decisions, measured } = tested;
  const shipped = presetBuckets(study, plans, decisions);
  const baseline = plans.map(({ bucket }) => measured.of(baselineOf(study, bucket)).tallies[bucket]);
  const tuned = plans.map(({ bucket }) => tunedTallies(tested, bucket));
  const countedShares = plans.map(({ isUnsplit }) => (isUnsplit ? 1 : PARTS_OF.test.length / PARTS));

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
    if (before.maps === 0) {
      const appeared = after.maps > 0 ? [PLAN_NOTES.onlyUnderNewSettings(after)] : [];
      return { ...choice, notes: [...notes, ...appeared], verdict: "no evidence", test: NO_MAPS, dungeon: [] };
    }
    const aims = aimsFor(study, bucket);
    const { test, evidence } = evidenceOf(tested, bucket);
    const contrast = contrastOf(test.gain as Estimate, aims, after, before, study.buckets.length);
    const targets = unlessEmpty(targetResults(before, after));
    return {
      ...choice,
      verdict: verdictOf(contrast, study.taught !== undefined),
      notes: [...notes, ...setbackNotes(study, bucket, contrast, before, after)],
      test,
      evidence,
      asked: after.asked || undefined,
      dungeon: shapeFigures(shapeChanges(before, after)),
      objective: objectiveResult(aims, before, after, heldBack),
      targets,
      conflicts: conflicts && targets && asTested(conflicts, aims.targets, targets),
      ...(searchesSettings(study) && settingsResult(tested, bucket, before, after)),
    };
  });
}

const targetResults = (before: Figures, after: Figures): TargetResult[] =>
  after.targets.map(({ want, figure, verdict }, at) => ({
    want,
    baseline: before.targets[at].figure?.mean ?? null,
    tuned: figure?.mean ?? null,
    low: figure?.low ?? null,
    high: figure?.high ?? null,
    verdict,
  }));

function objectiveResult(
  { objective }: Aims,
  before: Figures,
  after: Figures,
  heldBack: HeldBack[],
): ObjectiveResult | undefined {
  const gain = objectiveGain(objective, after.objective, before.objective);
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
