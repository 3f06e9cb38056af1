import { isDeepStrictEqual } from "node:util";
import { letdownAdvice, runAdvice } from "../../advice/run-advice.ts";
import { changeToTell, discardingText, shapeChangesText } from "../../advice/shape-changes.ts";
import { crowdingAdvice } from "../../advice/thing-tally.ts";
import { about, bracketed, prefixed } from "../../advice/which-maps.ts";
import type { Nothing } from "../../base/collections.ts";
import { present } from "../../base/collections.ts";
import { amount, percent, plural, wholePercent } from "../../base/wording.ts";
import { GOALS } from "../../core/preset/goals.ts";
import { settingsOf } from "../../level/settings.ts";
import { THINGS } from "../../level/thing-counts.ts";
import type { RunResult } from "../../result/result.ts";
import { searchedIn } from "../../search/settings/settings-grid.ts";
import { sum } from "../../stats/averages.ts";
import { pickerLabel, untunedPicker } from "../../study/pickers.ts";
import { pickerMatters, type Study, searchesThresholds, sizeText } from "../../study/study.ts";
import { tableOf } from "../blocks.ts";
import { examplesSentences } from "../examples.ts";
import { gainWords, hasSeveralSources, lossName, PLAYERS_GET, rateText, ruleWords, weightsText } from "../labels.ts";
import { costSentences } from "../regeneration.ts";
import {
  advicePart,
  aimsPart,
  badMapMeaning,
  itemsOf,
  type Summary,
  type SummaryPart,
  unsearchedCountsText,
  withMargin,
} from "../summary-parts.ts";
import { driftWarnings } from "./dungeon-changes.ts";
import { type FinishedRun, missesGoals, type ShownBucket } from "./finished-run.ts";
import { headlineOf, sizesOf } from "./headline.ts";
import { endingText, unplayedText } from "./step-by-step.ts";
import { conflictSentences, targetSentences } from "./targets.ts";

/** The summary of a run without floors. */
export function bucketsSummary(run: FinishedRun): Summary {
  const { result, study, db, buckets } = run;
  return {
    run: result.run,
    title: headlineOf(run),
    parts: [
      { heading: "", items: itemsOf([...runNotices(result), unsearchedCountsText(study)]), alwaysShown: 1 },
      aimsPart(
        [...targetSentences(buckets), ...buckets.flatMap(objectiveSentences)],
        conflictSentences(buckets, study),
      ),
      whatTheGameGets(run),
      { heading: "What it costs", items: itemsOf(costSentences(buckets)), alwaysShown: 1 },
      { heading: "What changed in the dungeon", items: itemsOf(changeSentences(run)), alwaysShown: 2 },
      {
        heading: "What a player would notice",
        items: [...crowdingAdvice(result.things), ...letdownAdvice(buckets)],
        alwaysShown: 1,
      },
      advicePart(runAdvice(buckets, result, study, db)),
    ],
  };
}

export function runNotices(result: RunResult): (string | Nothing)[] {
  const { unusable, unplayed } = result;
  return [
    ...driftWarnings(result),
    ...result.notes,
    unusable.count > 0 &&
      `${plural(unusable.count, "map")} ${unusable.count === 1 ? "was unusable, and counts" : "were unusable, and count"} as bad. The first: ${unusable.examples[0]}`,
    unplayed && unplayedText(unplayed.count),
    endingText(result),
  ];
}

function whatTheGameGets(run: FinishedRun): SummaryPart {
  const { result, study, buckets } = run;
  const regenerates = buckets.some(({ regeneration }) => regeneration);
  const tested = `Measured on ${plural(sum(buckets.map(({ test }) => test.maps)), "fresh map")}`;
  return {
    heading: "What the game gets",
    table: missesGoals(run) && lossTable(run, regenerates),
    items: itemsOf([
      missesGoals(run)
        ? `${badMapMeaning(result.lossIsShare, regenerates)} ${tested}.`
        : `${tested}${study.goals.length > 0 ? ", of which none was bad" : ""}.`,
      result.examples && examplesSentences(result.examples).join(" "),
      ...bucketNotes(buckets),
      ...buckets.flatMap((bucket) => pickerSentences(bucket, run)),
    ]),
    alwaysShown: 1,
  };
}

function lossTable({ result, study, buckets }: FinishedRun, regenerates: boolean) {
  const hasOneSize = result.buckets.filter(({ evidence }) => evidence).length === 1;
  // Where nothing is enforced and nothing proved, the figures are of what was tried, and the game keeps what it has.
  const staysAsToday = ({ rule, verdict, weightsProven }: ShownBucket) =>
    verdict === "no evidence" && !weightsProven && !rule.includes(GOALS) && !study.rule;
  return tableOf(buckets, [
    [lossName(result.lossIsShare), ({ index }) => (hasOneSize ? "all sizes" : sizeText(result, index))],
    [pickerLabel(study).toLowerCase(), ({ evidence }) => percent(evidence.losses.baseline.mean)],
    ["this preset", (bucket) => withMargin(bucket.evidence.losses[staysAsToday(bucket) ? "baseline" : "tuned"])],
    regenerates && [PLAYERS_GET, ({ regeneration }) => rateText(regeneration?.loss)],
  ]);
}

function objectiveSentences({ where, objective }: ShownBucket): string[] {
  if (!objective) return [];
  const { want, baseline, tuned, gain } = objective;
  return [prefixed(where, `${want} goes from ${amount(baseline)} to ${amount(tuned)}, ${gainWords(gain)}.`)];
}

/** Each note once, with its sizes unless all have it. */
function bucketNotes(buckets: ShownBucket[]): string[] {
  return [...new Set(buckets.flatMap(({ notes }) => notes))].map((note) => {
    const having = buckets.filter(({ notes }) => notes.includes(note));
    return about(having.length < buckets.length ? sizesOf(having) : "", note);
  });
}

export function pickerSentences(bucket: ShownBucket, { result, study }: FinishedRun): (string | Nothing)[] {
  const { index, where, weights, weightsProven, rule } = bucket;
  const areNew = !isDeepStrictEqual(weights, untunedPicker(study, index).weights);
  const weightsMatter = (pickerMatters(study, index) && areNew) || result.examples?.verdict === "better";
  return [
    weightsProven && weightsMatter && about(where, `Weights ${weightsText(weights, result.preset.terms)}.`),
    searchesThresholds(study) && about(where, `The rule is ${ruleWords(rule)}.`),
  ];
}

const leastChangeIn = ({ test }: ShownBucket) => changeToTell(test.maps * (1 - (test.tuned ?? 0)));

/** Each searched setting that the preset moves. It goes by the preset itself, since an old result has no `effects`. */
function movedSettings({ index, settings }: ShownBucket, study: Study): string[] {
  const searched = searchedIn(study, index);
  return searched.flatMap(({ source, name, today }) => {
    const value = settingsOf(settings, source)[name];
    if (value === undefined || isDeepStrictEqual(value, today)) return [];
    const from = today === undefined ? "its default" : JSON.stringify(today);
    if (study.countRanges && source === THINGS) return `the count of ${name} from ${from} to ${value}`;
    return `${name} from ${from} to ${JSON.stringify(value)}${bracketed(study.sources.length > 1 && hasSeveralSources(searched) ? source : "")}`;
  });
}

function changeSentence(bucket: ShownBucket, study: Study): string | Nothing {
  const { where, dungeon, regeneration } = bucket;
  const settings = movedSettings(bucket, study);
  if (settings.length === 0)
    return regeneration && discardingText(where, shapeChangesText(dungeon, leastChangeIn(bucket)));
  const changes = shapeChangesText(dungeon, leastChangeIn(bucket) / 2);
  return about(where, `The preset sets ${settings.join(", ")}.${changes && ` In the levels: ${changes}.`}`);
}

function changeSentences({ buckets, study }: FinishedRun): string[] {
  const sentences = present(buckets.map((bucket) => changeSentence(bucket, study)));
  if (sentences.length > 0 || buckets.length === 0) return sentences;
  if (!buckets.some(({ regeneration }) => regeneration)) return ["Nothing: the maps are the same."];
  const least = Math.max(...buckets.map(leastChangeIn));
  if (least >= 0.5) return ["Too few maps are good to tell."];
  return [`No change of ${wholePercent(least)} or more in its size, shape or rooms.`];
}
