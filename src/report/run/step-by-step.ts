import { capital } from "../../advice/which-maps.ts";
import { leadBy } from "../../aims/ranking.ts";
import { targetsMet } from "../../aims/target.ts";
import { amount, count, percent, plural, points, span } from "../../base/wording.ts";
import type { Preset } from "../../level/preset.ts";
import type { Evidence, TestFigures } from "../../result/evidence.ts";
import type { BucketResult, ObjectiveResult, RunResult } from "../../result/result.ts";
import { pickerLabel } from "../../study/pickers.ts";
import { brokenTable } from "../bad-map-tables.ts";
import {
  type Blocks,
  caption,
  card,
  factList,
  grid,
  group,
  headline,
  list,
  pageOnly,
  section,
  tableOf,
  textOnly,
  together,
  wideGrid,
} from "../blocks.ts";
import { examplesSentences } from "../examples.ts";
import { candidateFacts, gainWords, lossName, pointsWithSpan, ruleWords, weightsText } from "../labels.ts";
import { regenerationText } from "../regeneration.ts";
import { canDoBetter, stagesOfRun } from "../stages.ts";
import { bucketTitle } from "../summary-parts.ts";
import { pickersChart } from "./bad-maps.ts";
import { type FinishedRun, hasBadMaps, missesGoals, type ShownBucket } from "./finished-run.ts";
import { rangeEndText } from "./setting-effects.ts";

/** The share of maps from which a skipped condition is worth a word. */
const OFTEN = 0.1;

export function stepByStepSection(run: FinishedRun): Blocks {
  const { result, study, buckets } = run;
  const { examples, unusable, unplayed } = result;
  const cards = result.buckets.map((bucket, index) => {
    const shown = buckets.find((other) => other.index === index);
    return shown ? bucketCard(shown, run) : textOnly(untestedBucket(bucket, bucketTitle(result, index)));
  });
  const sourceCards = buckets.flatMap(({ name: bucket, evidence: { sources } }) =>
    sources.length > 1 && missesGoals(run)
      ? sources.map(({ name, losses, test }) => card(`${name}, ${bucket}`, pickersChart(losses), gainText(test)))
      : [],
  );
  const lead =
    "Each bar is one step further in using the result. A shorter bar is better, and a thin line is a 95% confidence interval.";
  return section("Step by step", [
    pageOnly([study.goals.length > 0 && lead, examples && examplesSentences(examples).join(" ")]),
    wideGrid(cards),
    sourceCards.length > 0 && pageOnly(group("Each source", grid(sourceCards))),
    unusable.count > 0 && list(`Unusable maps, which count as bad: ${count(unusable.count)}.`, unusable.examples),
    unplayed && list(unplayedText(unplayed.count, unplayed.examples.length), unplayed.examples),
    pageOnly(endingText(result)),
  ]);
}

const untestedBucket = ({ weightsProven, settingsFrom, notes }: BucketResult, title: string) =>
  group(
    `${title}: too few maps of this size, so its weights are ${weightsProven ? "the examples'" : "not tuned"}.`,
    together([settingsFrom && `It has the settings that were tuned for ${settingsFrom} maps.`, notes.slice(1)]),
  );

function bucketCard(bucket: ShownBucket, run: FinishedRun): Blocks {
  const { result, study } = run;
  const { title, verdict, evidence, objective, targets, notes } = bucket;
  const missesAGoal = evidence.goals.length > 0 && hasBadMaps(bucket);
  const blocks = [
    together([
      targets && headline(`Targets met: ${targetsMet(targets)} of ${targets.length}`),
      objective && objectiveHeadline(objective),
      missesAGoal && lossHeadline(bucket, run),
    ]),
    pageOnly(notes),
    missesAGoal && stagesOfRun(bucket, study),
    regenerationText(bucket),
    brokenTable(evidence),
    presetFacts(bucket, result.preset),
    missesAGoal && evidence.sources.length > 1 && textOnly(sourcesTable(evidence)),
  ];
  // Beside a target that is not met, "better" would read as success.
  return { ...card(title, blocks), badge: targets && targetsMet(targets) < targets.length ? undefined : verdict };
}

const objectiveHeadline = ({ direction, want, baseline, tuned, gain, levels }: ObjectiveResult): Blocks => [
  headline(`${direction === "maximize" ? "Maximize" : "Minimize"} ${want}: ${amount(baseline)} → ${amount(tuned)}`),
  `${capital(gainWords(gain))}, on ${plural(levels, "level")} that it was not tuned on.`,
];

function lossHeadline({ test, regeneration }: ShownBucket, { result, study }: FinishedRun): Blocks {
  if (leadBy(test.gain ?? undefined) === 0 && !regeneration)
    return [headline(`${lossName(result.lossIsShare)}: no clear gain`), gainText(test)];
  const losses = [test.baseline ?? 0, test.tuned ?? 0, ...(regeneration ? [regeneration.loss] : [])];
  const lastStep = regeneration ? ", then once the game has regenerated the bad ones" : "";
  return [
    headline(`${lossName(result.lossIsShare)}: ${losses.map(percent).join(" → ")}`),
    caption(`${pickerLabel(study)}, then this preset${lastStep}.`),
    gainText(test),
  ];
}

function gainText({ gain, maps, baselineMaps }: TestFigures): string | undefined {
  if (!gain) return undefined;
  const fewer = baselineMaps ? ` The figure before is from ${count(baselineMaps)} of their seeds.` : "";
  return `A gain of ${points(gain.mean)} points (95% confidence interval ${span(gain)}), on ${plural(maps, "map")} that the picker was not tuned on.${fewer}`;
}

function presetFacts(bucket: ShownBucket, { terms }: Preset): Blocks {
  const { weights, rule, proposed, weightsProven, evidence } = bucket;
  const ifOther = (tried: string, taken: string) => tried !== taken && `${tried}, with no clear gain`;
  const best = `${percent(evidence.losses.floor.mean)} if every map got the best room that the rule leaves`;
  const unmet = evidence.skipped.tuned
    .filter(({ rate }) => rate >= OFTEN)
    .map(
      ({ condition, rate }) =>
        `on ${percent(rate)} of maps no room that is left meets ${condition}, so the picker does without it`,
    );
  const moreFacts = factList({
    "Rule tried": ifOther(ruleWords(proposed.rule), ruleWords(rule)),
    Unmet: unmet.join("; "),
    "At best": canDoBetter(evidence) && best,
  });
  return together([
    factList({
      ...candidateFacts(bucket, terms),
      "Also tried": ifOther(weightsText(proposed.weights), weightsText(weights)),
    }),
    textOnly([moreFacts, !weightsProven && "The preset keeps the untuned weights.", rangeEndText(bucket)]),
  ]);
}

const sourcesTable = ({ sources }: Evidence) =>
  tableOf(sources, [
    ["Source", ({ name }) => name],
    ["maps", ({ test }) => count(test.maps)],
    ["before", ({ losses }) => percent(losses.baseline.mean)],
    ["after", ({ losses }) => percent(losses.tuned.mean)],
    ["at best", ({ losses }) => percent(losses.floor.mean)],
    ["gain", ({ test }) => (test.gain ? pointsWithSpan(test.gain) : "")],
  ]);

export const unplayedText = (levels: number, listed = 0): string =>
  `The bot could not play ${plural(levels, "level")}, which no figure counts.${listed > 0 && levels > listed ? ` The first ${listed}:` : ""}`;

/** Why a run that had a budget ended when it did. */
export const endingText = ({ stoppedBy, why }: RunResult): string | undefined =>
  stoppedBy === "budget"
    ? `${why ?? "The budget ended the search."} To continue the run, raise --budget, which is its total time.`
    : why;
