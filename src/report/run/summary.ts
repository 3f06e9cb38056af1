import { letdownAdvice, runAdvice } from "../../advice/run-advice.ts";
import { changeToTell, discardingText, shapeChangesText } from "../../advice/shape-changes.ts";
import { about, prefixed } from "../../advice/which-maps.ts";
import { amount, amountWithin, percent, plural, wholePercent } from "../../base/wording.ts";
import { GOALS } from "../../core/preset/goals.ts";
import type { RunResult, Verdict } from "../../result/result.ts";
import { sum } from "../../stats/averages.ts";
import { pickerLabel, pickerName } from "../../study/pickers.ts";
import { pickerMatters, searchesThresholds, sizeText } from "../../study/study.ts";
import { type Nothing, present, tableOf } from "../blocks.ts";
import { examplesSentences } from "../examples.ts";
import { lossName, PLAYERS_GET, rateText, ruleWords, weightsText } from "../labels.ts";
import { costSentences } from "../regeneration.ts";
import { advicePart, badMapMeaning, itemsOf, type Summary, type SummaryPart, withMargin } from "../summary-parts.ts";
import { driftWarnings } from "./dungeon-changes.ts";
import { type FinishedRun, missesGoals, type ShownBucket } from "./finished-run.ts";
import { hasMoved, settingName } from "./setting-effects.ts";
import { endingText, unplayedText } from "./step-by-step.ts";
import { conflictSentences, targetSentences } from "./targets.ts";

/** The lines with which `tune`, `show`, the report and the workbench begin. */
export function runSummary(run: FinishedRun): Summary {
  const { result, study, db, buckets } = run;
  return {
    run: result.run,
    title: verdictText(run),
    parts: [
      { heading: "", items: itemsOf(notices(result)), alwaysShown: 1 },
      whatTheGameGets(run),
      { heading: "What it costs", items: itemsOf(costSentences(buckets)), alwaysShown: 1 },
      { heading: "What changed in the dungeon", items: itemsOf(changeSentences(buckets)), alwaysShown: 2 },
      { heading: "What a player would notice", items: letdownAdvice(buckets), alwaysShown: 1 },
      advicePart(runAdvice(buckets, result, study, db)),
    ],
  };
}

const VERDICTS: Record<Verdict, string> = {
  better: "better than",
  "no evidence": "no clear gain over",
  mixed: "better in part, and worse in part, than",
  worse: "worse than",
};

const sizesOf = (buckets: ShownBucket[]) => buckets.map(({ where }) => where).join(", ");

function verdictText({ study, buckets }: FinishedRun): string {
  const verdicts = [...new Set(buckets.map(({ verdict }) => verdict))];
  const clauses = verdicts.map((verdict, at) => {
    const sizes = sizesOf(buckets.filter((bucket) => bucket.verdict === verdict)).replace(/^\d/, "with $&");
    return `${VERDICTS[verdict]} ${at === 0 ? pickerName(study) : "it"}${verdicts.length > 1 ? ` ${sizes}` : ""}`;
  });
  return clauses.join("; ") || "there were no maps to test";
}

function notices(result: RunResult): (string | Nothing)[] {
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
  const aims = [
    ...buckets.flatMap(objectiveSentences),
    ...targetSentences(buckets),
    ...buckets.flatMap(({ where, conflicts, front }) =>
      conflicts ? conflictSentences(conflicts, front).map((text) => prefixed(where, text)) : [],
    ),
  ];
  return {
    heading: "What the game gets",
    table: missesGoals(run) && lossTable(run, regenerates),
    items: itemsOf([
      ...aims,
      missesGoals(run)
        ? `${badMapMeaning(result.lossIsShare, regenerates)} ${tested}.`
        : `${tested}${study.goals.length > 0 ? ", of which none was bad" : ""}.`,
      result.examples && examplesSentences(result.examples).join(" "),
      ...bucketNotes(buckets),
      ...buckets.flatMap((bucket) => pickerSentences(bucket, run)),
    ]),
    alwaysShown: Math.max(1, Math.min(2, aims.length)),
  };
}

function lossTable({ result, study, buckets }: FinishedRun, regenerates: boolean) {
  const hasOneSize = result.buckets.filter(({ evidence }) => evidence).length === 1;
  // Where nothing is enforced and nothing proved, the figures are of what was tried, and the game keeps what it has.
  const staysAsToday = ({ rule, verdict }: ShownBucket) =>
    verdict === "no evidence" && !rule.includes(GOALS) && !study.rule;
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
  return [
    prefixed(where, `${want} goes from ${amount(baseline)} to ${amount(tuned)}, a gain of ${amountWithin(gain)}.`),
  ];
}

/** Each note once, with its sizes unless all have it. */
function bucketNotes(buckets: ShownBucket[]): string[] {
  return [...new Set(buckets.flatMap(({ notes }) => notes))].map((note) => {
    const having = buckets.filter(({ notes }) => notes.includes(note));
    return about(having.length < buckets.length ? sizesOf(having) : "", note);
  });
}

function pickerSentences(bucket: ShownBucket, { result, study }: FinishedRun): (string | Nothing)[] {
  const { index, where, weights, weightsProven, rule } = bucket;
  const weightsMatter = pickerMatters(study, index) || result.examples?.verdict === "better";
  return [
    weightsProven && weightsMatter && about(where, `Weights ${weightsText(weights, result.preset.terms)}.`),
    searchesThresholds(study) && about(where, `The rule is ${ruleWords(rule)}.`),
  ];
}

const leastChangeIn = ({ test }: ShownBucket) => changeToTell(test.maps * (1 - (test.tuned ?? 0)));

function changeSentence(bucket: ShownBucket): string | Nothing {
  const { where, effects = [], dungeon, regeneration } = bucket;
  const settings = effects.filter(hasMoved).map((effect) => {
    const today = effect.today === null ? "its default" : JSON.stringify(effect.today);
    return `${settingName(effect, effects)} from ${today} to ${JSON.stringify(effect.value)}`;
  });
  if (settings.length === 0)
    return regeneration && discardingText(where, shapeChangesText(dungeon, leastChangeIn(bucket)));
  const changes = shapeChangesText(dungeon, leastChangeIn(bucket) / 2);
  return about(where, `The preset sets ${settings.join(", ")}.${changes && ` In the levels: ${changes}.`}`);
}

function changeSentences(buckets: ShownBucket[]): string[] {
  const sentences = present(buckets.map(changeSentence));
  if (sentences.length > 0 || buckets.length === 0) return sentences;
  if (!buckets.some(({ regeneration }) => regeneration)) return ["Nothing: the maps are the same."];
  const least = Math.max(...buckets.map(leastChangeIn));
  if (least >= 0.5) return ["Too few maps are good to tell."];
  return [`No change of ${wholePercent(least)} or more in its size, shape or rooms.`];
}
