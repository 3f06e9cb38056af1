import { targetsMet } from "../aims/target.ts";
import { amount, amountWithin, count, percent, plural, wholePercent } from "../base/wording.ts";
import { GOALS } from "../core/preset/goals.ts";
import type { RunResult, Verdict } from "../result/result.ts";
import { sum } from "../stats/averages.ts";
import type { RunRecord } from "../store/stored-record.ts";
import { pickerLabel, pickerName } from "../study/pickers.ts";
import { pickerMatters, searchesThresholds, sizeText } from "../study/study.ts";
import { conflictSentences, driftWarnings, settingName } from "./batch.ts";
import {
  about,
  type Brief,
  badMapMeaning,
  capital,
  changeToTell,
  costItems,
  type Item,
  itemsOf,
  movesText,
  type Part,
  PLAYERS_GET,
  regeneratingText,
  within,
  worthShowing,
} from "./brief.ts";
import { hasBadMaps, secondsPerMapIn } from "./ladder.ts";
import { examplesSentences } from "./lesson.ts";
import { endingText, unplayedText } from "./objective.ts";
import { letdownsPart, runEdits, type Shown } from "./run-edits.ts";
import { lossName, ruleWords, weightsText } from "./wording.ts";

const VERDICTS: Record<Verdict, string> = {
  better: "better than",
  "no evidence": "no clear gain over",
  mixed: "better in part, and worse in part, than",
  worse: "worse than",
};

export function runBrief(result: RunResult, record: RunRecord, db: string): Brief {
  const { study } = record;
  const { run, unusable, unplayed } = result;
  const present = worthShowing(result.buckets, ({ evidence, test }) => (evidence ? test.maps : 0));
  const shown = present.map((bucket) => {
    const at = result.buckets.indexOf(bucket);
    return { ...bucket, at, where: present.length > 1 ? sizeText(result, at) : "" } as Shown;
  });
  const verdicts = [...new Set(shown.map(({ verdict }) => verdict))];
  const wheres = (verdict: Verdict) => shown.flatMap((own) => (own.verdict === verdict ? own.where : [])).join(", ");
  const title = verdicts.map(
    (own, at) =>
      `${VERDICTS[own]} ${at === 0 ? pickerName(study) : "it"}${verdicts.length > 1 ? ` ${wheres(own).replace(/^\d/, "with $&")}` : ""}`,
  );
  const notices = [
    ...driftWarnings(result),
    ...result.notes,
    unusable.count > 0 &&
      `${plural(unusable.count, "map")} ${unusable.count === 1 ? "was unusable, and counts" : "were unusable, and count"} as bad. The first: ${unusable.examples[0]}`,
    unplayed && unplayedText({ ...unplayed, examples: [] }),
    endingText(result),
  ];
  return {
    name: run,
    title: title.join("; ") || "there were no maps to test",
    parts: [
      { heading: "", items: itemsOf(notices), least: 1 },
      getsPart(shown, result, record),
      {
        heading: "What it costs",
        items: costItems(shown.map((own) => ({ ...own, secondsPerMap: secondsPerMapIn(record, own.at) }))),
        least: 1,
      },
      { heading: "What changed in the dungeon", items: changeItems(shown), least: 2 },
      letdownsPart(shown),
      runEdits(shown, result, record, db),
    ],
  };
}

function getsPart(shown: Shown[], result: RunResult, { study }: RunRecord): Part {
  const { lossIsShare, preset, examples } = result;
  const hasTable = study.goals.length > 0 && shown.some(hasBadMaps);
  const regenerates = shown.some(({ regeneration }) => regeneration);
  // Where nothing is enforced and nothing proved, the figures are of what was tried, and the game keeps what it has.
  const isKept = ({ rule, verdict }: Shown) => verdict === "no evidence" && !rule.includes(GOALS) && !study.rule;
  const rows = shown.map((own) => [
    own.where ||
      (result.buckets.filter(({ evidence }) => evidence).length > 1 ? sizeText(result, own.at) : "all sizes"),
    percent(own.evidence.losses.baseline.mean),
    within(own.evidence.losses[isKept(own) ? "baseline" : "tuned"]),
    ...(regenerates ? [own.regeneration ? percent(own.regeneration.loss) : "-"] : []),
  ]);
  const tested = `Measured on ${plural(sum(shown.map(({ test }) => test.maps)), "fresh map")}`;
  const picks = shown.flatMap(({ at, where, weights, weightsProven, rule }) => [
    weightsProven &&
      (pickerMatters(study, at) || examples?.verdict === "better") &&
      about(where, `Weights ${weightsText(weights, preset.terms)}.`),
    searchesThresholds(study) && about(where, `The rule is ${ruleWords(rule)}.`),
  ]);
  const notes = new Map(
    shown.flatMap(({ notes }) => notes.map((note) => [note, shown.filter((own) => own.notes.includes(note))])),
  );
  const conflicts = shown.flatMap(({ where, conflicts, front }) =>
    (conflicts ? conflictSentences(conflicts, front) : []).map((text) => `${where && `${capital(where)}: `}${text}`),
  );
  const aims = [...objectiveTexts(shown), ...targetTexts(shown), ...conflicts];
  return {
    heading: "What the game gets",
    table: hasTable
      ? [
          [
            lossName(lossIsShare),
            pickerLabel(study).toLowerCase(),
            "this preset",
            ...(regenerates ? [PLAYERS_GET] : []),
          ],
          rows,
        ]
      : undefined,
    items: itemsOf([
      ...aims,
      hasTable
        ? `${badMapMeaning(lossIsShare, regenerates)} ${tested}.`
        : `${tested}${study.goals.length > 0 ? ", of which none was bad" : ""}.`,
      examples && examplesSentences(examples).join(" "),
      ...[...notes].map(([note, those]) =>
        about(those.length < shown.length ? those.map(({ where }) => where).join(", ") : "", note),
      ),
      ...picks,
    ]),
    least: Math.max(1, Math.min(2, aims.length)),
  };
}

const objectiveTexts = (shown: Shown[]): string[] =>
  shown.flatMap(({ where, objective: own }) =>
    own
      ? `${where && `${capital(where)}: `}${own.want} goes from ${amount(own.baseline)} to ${amount(own.tuned)}, a gain of ${amountWithin(own.gain)}.`
      : [],
  );

/** The count, and then each target, those that are met last. */
function targetTexts(shown: Shown[]): string[] {
  const all = shown.flatMap(({ where, targets = [] }) => targets.map((own) => ({ ...own, where })));
  const wants = [...new Set(all.map(({ want }) => want))].map((want) => all.filter((own) => own.want === want));
  const isMet = (those: typeof all) => targetsMet(those) === those.length;
  const textOf = (those: typeof all) => {
    const figure = ({ baseline, tuned }: (typeof all)[number]) => `${amount(baseline)} → ${amount(tuned)}`;
    if (isMet(those))
      return `${those[0].want} is met: ${those.map((own) => figure(own) + (own.where && ` (${own.where})`)).join(", ")}.`;
    const unmet = those.filter(({ verdict }) => verdict !== "met");
    const each = unmet.map(
      (own) =>
        `${own.verdict === "missed" ? "missed" : "too close to call"}${own.where && ` (${own.where})`}: ${figure(own)}`,
    );
    return `${those[0].want} is ${each.join(", and ")}.`;
  };
  const head = wants.length > 1 ? [`Targets met: ${count(wants.filter(isMet).length)} of ${wants.length}.`] : [];
  return [...head, ...wants.sort((a, b) => +isMet(a) - +isMet(b)).map(textOf)];
}

function changeItems(shown: Shown[]): Item[] {
  const leastIn = ({ test }: Shown) => changeToTell(test.maps * (1 - (test.tuned ?? 0)));
  const texts = shown.flatMap((bucket) => {
    const { where, effects = [], dungeon } = bucket;
    const settings = effects
      .filter(({ effect, holds }) => effect || holds)
      .map(
        (own) =>
          `${settingName(own, effects)} from ${own.today === null ? "its default" : JSON.stringify(own.today)} to ${JSON.stringify(own.value)}`,
      );
    const moves = movesText(dungeon, leastIn(bucket) / (settings.length > 0 ? 2 : 1));
    if (settings.length > 0)
      return about(where, `The preset sets ${settings.join(", ")}.${moves && ` In the levels: ${moves}.`}`);
    return moves && bucket.regeneration ? about(where, regeneratingText(moves)) : [];
  });
  if (texts.length > 0 || shown.length === 0) return itemsOf(texts);
  if (!shown.some(({ regeneration }) => regeneration)) return itemsOf(["Nothing: the maps are the same."]);
  const least = Math.max(...shown.map(leastIn));
  return itemsOf([
    least < 0.5
      ? `No change of ${wholePercent(least)} or more in its size, shape or rooms.`
      : "Too few maps are good to tell.",
  ]);
}
