import { count, percent, plural, points, span } from "../base/wording.ts";
import { GOALS } from "../core/preset/goals.ts";
import { settingsText } from "../level/settings.ts";
import { dungeonRows, edgeSentence, effectRows, frontRows, settingsSentences, targetRows } from "../report/batch.ts";
import { worthShowing } from "../report/brief.ts";
import { brokenRows } from "../report/broken.ts";
import { commandLine, dbOption, pathArgument } from "../report/commands.ts";
import {
  blameRows,
  bucketTitle,
  goalRows,
  hasBadMaps,
  ladderOf,
  type Rung,
  regenerationText,
  roleRows,
  secondsPerMapIn,
} from "../report/ladder.ts";
import { objectiveGainText, objectiveHeadline } from "../report/objective.ts";
import { runBrief } from "../report/run-brief.ts";
import { searchedSentences } from "../report/settings.ts";
import { lossName, ruleWords, weightsText } from "../report/wording.ts";
import type { Evidence } from "../result/evidence.ts";
import type { BucketResult, RunResult } from "../result/result.ts";
import type { RunRecord } from "../store/stored-record.ts";
import { sizeText } from "../study/study.ts";
import { inFull, inShort } from "./brief.ts";
import { paragraph } from "./output.ts";
import { table } from "./table.ts";

/** The share of maps from which a skipped condition is worth a word. */
const OFTEN = 0.1;
/** From here on the cause is likely to be a fault in the maps, which `check` names. */
const MOSTLY_BAD = 0.75;

export const fact = (label: string, text: string): string => paragraph(text, `  ${label.padEnd(12)}`, " ".repeat(14));

/** A finished run, for a designer. */
export function summary(result: RunResult, record: RunRecord, db: string, withDetails = false): string {
  const { run, buckets } = result;
  const { file } = record.study;
  const ships = buckets.some(({ verdict, rule }) => verdict === "better" || rule.includes(GOALS));
  const needsLook =
    !ships || worthShowing(buckets, ({ test }) => test.maps).some(({ test }) => (test.tuned ?? 0) >= MOSTLY_BAD);
  const next = [
    ...(needsLook && file ? [["check", pathArgument(file)]] : []),
    ...(ships || !file ? [["export", run, "--out", "preset.json", ...dbOption(db)]] : []),
    ["report", run, "--out", "report.html", ...dbOption(db)],
    ...(withDetails ? [] : [["show", run, "--details", ...dbOption(db)]]),
  ].map((words) => commandLine(words));
  const brief = runBrief(result, record, db);
  return withDetails ? inFull(brief, detailsOf(result, record), next) : inShort(brief, next);
}

function detailsOf(result: RunResult, record: RunRecord): string[] {
  const { unusable, unplayed, buckets } = result;
  const blocks = buckets.map((bucket, index) => {
    if (bucket.evidence)
      return `${bucketTitle(result, bucket)}: ${bucket.verdict}\n${bucketBlocks(bucket, bucket.evidence, result, record, index).join("\n\n")}`;
    return [
      `${bucket.name} (${sizeText(result, index)}): no maps of this size, so its weights are ${bucket.weightsProven ? "the examples'" : "not tuned"}.`,
      ...(bucket.settingsFrom
        ? [paragraph(`Asked for it, the generator makes ${bucket.settingsFrom} maps, so it has their settings.`)]
        : []),
      ...bucket.notes.slice(1).map((note) => paragraph(note)),
    ].join("\n");
  });
  return [
    ...blocks,
    listBlock("Unusable maps", unusable.examples, unusable.count),
    unplayed ? listBlock("Levels that the bot could not play", unplayed.examples, unplayed.count) : "",
    paragraph(searchedSentences(record.study.sources).join(" "), ""),
  ];
}

/** Empty if there are no lines. `all` is how many there could be. */
export const listBlock = (title: string, lines: string[], all = lines.length): string =>
  lines.length > 0
    ? [title + (all > lines.length ? `, the first ${lines.length}` : ""), ...lines.map((line) => `  ${line}`)].join(
        "\n",
      )
    : "";

export const ladderTable = (heading: string, rungs: Rung[]): string =>
  table(
    ["", heading, ""],
    rungs.map(({ label, loss, note = "" }) => [label, percent(loss), note]),
    "  ",
  );

function bucketBlocks(
  bucket: BucketResult,
  evidence: Evidence,
  result: RunResult,
  record: RunRecord,
  index: number,
): string[] {
  const { test, method, proposed, regeneration, objective, targets, front = [] } = bucket;
  const { lossIsShare, preset } = result;
  const hasGoals = evidence.goals.length > 0 && hasBadMaps(bucket);
  const [dungeon, roles, broken] = [dungeonRows(bucket), roleRows(evidence.roles), brokenRows(evidence)];
  const effects = effectRows(bucket);
  const { blame, losses, sources, skipped } = evidence;
  const maps = plural(test.maps, method === "split" ? "test map" : "map");
  const gain = test.gain && `${points(test.gain.mean)} points (95% interval ${span(test.gain)}), on ${maps}`;
  const kept = bucket.weightsProven ? "" : " (not tuned)";
  const [tried, own] = [proposed, bucket].map(({ weights, rule }) => [weightsText(weights), ruleWords(rule)]);
  const unproven = tried.filter((text, at) => text && text !== own[at]).join("; ");
  const skips = skipped.tuned
    .filter(({ rate }) => rate >= OFTEN)
    .map(
      ({ condition, rate }) =>
        `on ${percent(rate)} of maps no room that is left meets ${condition}, so the picker does without it`,
    );
  const facts: [string, string | false | null | undefined][] = [
    ["Gain", hasGoals && gain],
    [
      "At best",
      percent(losses.floor.mean) !== percent(losses.tuned.mean) &&
        `${percent(losses.floor.mean)} if every map got the best room that the rule leaves`,
    ],
    ["Cost", regeneration && regenerationText(regeneration, secondsPerMapIn(record, index)).join(" ")],
    ["Weights", weightsText(bucket.weights, preset.terms) + kept],
    ["Rule", ruleWords(bucket.rule)],
    ["Unmet", skips.join("; ")],
    ["Settings", [settingsText(bucket.settings), edgeSentence(bucket)].filter(Boolean).join(". ")],
    ["Also tried", unproven && `${unproven}. That was not clearly better, so it is not in the preset.`],
  ];
  const sourceRows = sources.map(({ name, test, losses }) => [
    name,
    count(test.maps),
    ...[losses.baseline, losses.tuned, losses.floor].map(({ mean }) => percent(mean)),
    test.gain ? `${points(test.gain.mean)} (${span(test.gain)})` : "",
  ]);
  return [
    objective && paragraph(`${objectiveHeadline(objective)}. ${objectiveGainText(objective)}`),
    hasGoals && ladderTable(lossName(lossIsShare), ladderOf(bucket, evidence, record.study)),
    targets && table(...targetRows(targets), "  "),
    facts.flatMap(([label, text]) => (text ? fact(label, text) : [])).join("\n"),
    [...(effects ? [table(...effects, "  ")] : []), ...settingsSentences(bucket).map((text) => paragraph(text))].join(
      "\n",
    ),
    dungeon && table(...dungeon, "  "),
    front.length > 1 && table(...frontRows(front, lossIsShare), "  "),
    hasGoals && sources.length > 1 && table(["Source", "maps", "before", "after", "at best", "gain"], sourceRows, "  "),
    hasGoals &&
      blame &&
      table(
        ...blameRows([
          ["before", blame.baseline],
          ["after", blame.tuned],
        ]),
        "  ",
      ),
    broken && table(...broken, "  "),
    hasGoals && table(...goalRows(evidence), "  "),
    roles && table(...roles, "  "),
  ].flatMap((block) => block || []);
}
