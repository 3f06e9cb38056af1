import { count, percent, plural, points, span } from "../base/wording.ts";
import { GOALS } from "../core/preset/goals.ts";
import type { BucketResult, Evidence, RunResult } from "../evaluate/result.ts";
import { settingsText } from "../level/settings.ts";
import {
  conflictSentences,
  driftWarnings,
  dungeonRows,
  edgeSentence,
  effectRows,
  exportCommand,
  frontRows,
  settingsSentences,
  targetRows,
} from "../report/batch.ts";
import { type Advice, adviceOn, brokenRows } from "../report/broken.ts";
import { commandLine, dbOption, pathArgument } from "../report/commands.ts";
import type { Rung } from "../report/ladder.ts";
import { blameRows, goalRows, ladderOf, regenerationText, roleRows, secondsPerMapIn } from "../report/ladder.ts";
import { examplesSentences } from "../report/lesson.ts";
import { endingText, objectiveHeadline, objectiveSentences, unplayedText } from "../report/objective.ts";
import { searchedSentences } from "../report/settings.ts";
import { listText, lossName, weightsText } from "../report/wording.ts";
import type { RunRecord } from "../store/stored-record.ts";
import { sizeText } from "../study/study.ts";
import { paragraph } from "./output.ts";
import { table } from "./table.ts";

/** The share of maps from which a skipped condition is worth a word. */
const OFTEN = 0.1;

export const fact = (label: string, text: string): string => paragraph(text, `  ${label.padEnd(10)}`, " ".repeat(12));

/** A finished run, for a designer. */
export function summary(result: RunResult, record: RunRecord, db: string): string {
  const studyFile = record.study.file;
  const { run, unusable, buckets } = result;
  const blocks = [
    `${run}, against the baseline ${result.baseline}`,
    ...[...driftWarnings(result), ...result.notes].map((note) => paragraph(note, "")),
  ];
  if (result.examples)
    blocks.push(`Examples: ${result.examples.verdict}\n${paragraph(examplesSentences(result.examples).join(" "))}`);
  for (const [index, bucket] of buckets.entries()) {
    const title = `${bucket.name} (${sizeText(result, index)})`;
    if (!bucket.evidence)
      blocks.push(
        [
          `${title}: no maps of this size, so it keeps the ${bucket.weightsProven ? "examples'" : "baseline's"} weights.`,
          ...(bucket.settingsFrom
            ? [paragraph(`Asked for it, the generator makes ${bucket.settingsFrom} maps, so it has their settings.`)]
            : []),
          ...bucket.notes.slice(1).map((note) => paragraph(note)),
        ].join("\n"),
      );
    else
      blocks.push(
        `${title}: ${bucket.verdict}\n${bucketBlocks(bucket, bucket.evidence, result, secondsPerMapIn(record, index)).join("\n\n")}`,
      );
  }
  if (unusable.count > 0) {
    const more = unusable.count > unusable.examples.length ? ` The first ${unusable.examples.length}:` : "";
    const verb = unusable.count === 1 ? "was unusable, and counts" : "were unusable, and count";
    blocks.push(
      [`${plural(unusable.count, "map")} ${verb} as bad.${more}`, ...unusable.examples.map((line) => `  ${line}`)].join(
        "\n",
      ),
    );
  }
  if (result.unplayed)
    blocks.push([unplayedText(result.unplayed), ...result.unplayed.examples.map((line) => `  ${line}`)].join("\n"));
  for (const text of [searchedSentences(record.study.sources).join(" "), endingText(result)])
    if (text) blocks.push(paragraph(text, ""));
  const next =
    buckets.some(({ verdict, rule }) => verdict === "better" || rule.includes(GOALS)) || !studyFile
      ? [
          ["report", run, "--out", "report.html", ...dbOption(db)],
          ["export", run, "--out", "preset.json", ...dbOption(db)],
        ]
      : [["check", pathArgument(studyFile)]];
  const further = buckets.flatMap(({ front = [] }) => front.slice(front.findIndex(({ inPreset }) => inPreset) + 1));
  const commands = [
    ...next.map((words) => commandLine(words)),
    ...further.slice(0, 1).map((point) => exportCommand(result, point, db)),
  ];
  blocks.push(`Next: ${commands.join("\n      ")}`);
  return blocks.join("\n\n");
}

export const adviceBlock = ({ why, line }: Advice): string => `${paragraph(why)}\n    ${line}`;

export const ladderTable = (heading: string, rungs: Rung[]): string =>
  table(
    ["", heading, ""],
    rungs.map(({ label, loss, note = "" }) => [label, percent(loss), note]),
    "  ",
  );

function bucketBlocks(bucket: BucketResult, evidence: Evidence, result: RunResult, secondsPerMap?: number): string[] {
  const { test, method, proposed, regeneration, objective, targets, conflicts, front = [] } = bucket;
  const { lossIsShare, preset } = result;
  const hasGoals = evidence.goals.length > 0;
  const [dungeon, roles, broken] = [dungeonRows(bucket), roleRows(evidence.roles), brokenRows(evidence)];
  const effects = effectRows(bucket);
  const { blame, losses, sources, skipped } = evidence;
  const maps = plural(test.maps, method === "split" ? "test map" : "map");
  const gain = test.gain && `${points(test.gain.mean)} points (95% interval ${span(test.gain)}), on ${maps}`;
  const kept = bucket.weightsProven ? "" : " (the baseline's, kept)";
  const [tried, own] = [proposed, bucket].map(({ weights, rule }) => [weightsText(weights), listText(rule)]);
  const unproven = tried.filter((text, at) => text && text !== own[at]).join("; ");
  const skips = skipped.tuned
    .filter(({ rate }) => rate >= OFTEN)
    .map(({ condition, rate }) => `${condition} on ${percent(rate)} of maps`);
  const facts: [string, string | false | null | undefined][] = [
    ["Gain", hasGoals && gain],
    [
      "Floor",
      percent(losses.floor.mean) !== percent(losses.tuned.mean) &&
        `${percent(losses.floor.mean)} if every map got the best room that the rule leaves`,
    ],
    ["Cost", regeneration && regenerationText(regeneration, secondsPerMap).join(" ")],
    ["Weights", weightsText(bucket.weights, preset.terms) + kept],
    ["Rule", listText(bucket.rule)],
    ["Skipped", skips.join("; ")],
    ["Settings", [settingsText(bucket.settings), edgeSentence(bucket)].filter(Boolean).join(". ")],
    ["Unproven", unproven && `${unproven}. Not clearly better on the test maps.`],
  ];
  const sourceRows = sources.map(({ name, test, losses }) => [
    name,
    count(test.maps),
    ...[losses.baseline, losses.tuned, losses.floor].map(({ mean }) => percent(mean)),
    test.gain ? `${points(test.gain.mean)} (${span(test.gain)})` : "",
  ]);
  return [
    objective &&
      [objectiveHeadline(objective), ...objectiveSentences(objective)].map((text) => paragraph(text)).join("\n"),
    [
      ...bucket.notes.map((note) => paragraph(note)),
      ...(hasGoals ? [ladderTable(lossName(lossIsShare), ladderOf(bucket, evidence, preset))] : []),
    ].join("\n"),
    targets &&
      [
        table(...targetRows(targets), "  "),
        ...(conflicts ? conflictSentences(conflicts, front) : []).map((text) => paragraph(text)),
      ].join("\n"),
    facts.flatMap(([label, text]) => (text ? fact(label, text) : [])).join("\n"),
    [...(effects ? [table(...effects, "  ")] : []), ...settingsSentences(bucket).map((text) => paragraph(text))].join(
      "\n",
    ),
    dungeon && table(...dungeon, "  "),
    front.length > 1 && table(...frontRows(front, lossIsShare), "  "),
    hasGoals && sources.length > 1 && table(["Source", "maps", "before", "after", "floor", "gain"], sourceRows, "  "),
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
    ...adviceOn(evidence, result).map(adviceBlock),
  ].flatMap((block) => block || []);
}
