import { count, percent, plural, points, span } from "../base/wording.ts";
import type { BucketResult, Evidence, RunResult } from "../evaluate/result.ts";
import { commandLine, dbOption, pathArgument } from "../report/commands.ts";
import { advice, gainSplit, listText, lossName, settingsText, weightsText } from "../report/wording.ts";
import { sizeText } from "../study/study.ts";
import { paragraph } from "./output.ts";
import { table } from "./table.ts";

export const fact = (label: string, text: string): string => paragraph(text, `  ${label.padEnd(10)}`, " ".repeat(12));

/** A finished run, for a designer. */
export function summary(result: RunResult, db: string, studyFile: string | undefined): string {
  const { run, unusable, buckets } = result;
  const blocks = [`${run}, against the baseline ${result.baseline}`];
  for (const [index, bucket] of buckets.entries()) {
    blocks.push(
      `${bucket.name} (${sizeText(result, index)}): ${bucket.verdict}\n${bucketBlocks(bucket, result).join("\n\n")}`,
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
  if (result.stoppedBy === "budget")
    blocks.push("The budget ended the search. A larger --budget goes on from where it stopped.");
  const next =
    buckets.some(({ verdict }) => verdict === "better") || !studyFile
      ? [
          ["report", run, "--out", "report.html", ...dbOption(db)],
          ["export", run, "--out", "preset.json", ...dbOption(db)],
        ]
      : [["check", pathArgument(studyFile)]];
  blocks.push(`Next: ${next.map((words) => commandLine(words)).join("\n      ")}`);
  return blocks.join("\n\n");
}

function bucketBlocks(bucket: BucketResult, { lossIsShare }: RunResult): string[] {
  const { test, evidence, verdict, method, proposed } = bucket;
  const lines = bucket.notes.map((note) => paragraph(note));
  if (evidence && test.gain) {
    const { baseline, tuned, floor, weightsFloor } = evidence.losses;
    const maps = `${count(test.maps)} ${method === "split" ? "test " : ""}${test.maps === 1 ? "map" : "maps"}`;
    const change = `${percent(baseline.mean)} before, ${percent(tuned.mean)} after, on ${maps}`;
    lines.push(fact(lossName(lossIsShare), method === "untuned" ? `${percent(baseline.mean)} on ${maps}` : change));
    if (method !== "untuned")
      lines.push(fact("Gain", `${points(test.gain.mean)} points (95% interval ${span(test.gain)})`));
    const split = gainSplit(evidence);
    if (split) lines.push(fact("", split));
    const former =
      floor.mean === weightsFloor.mean ? "" : ` (${percent(weightsFloor.mean)} under the baseline's rule and settings)`;
    lines.push(fact("Floor", `${percent(floor.mean)} if every map got its best eligible room${former}`));
  }
  const kept = verdict === "better" ? "" : " (the baseline's, kept)";
  lines.push(fact("Weights", weightsText(bucket.weights) + kept), fact("Rule", listText(bucket.rule)));
  if (bucket.settings) lines.push(fact("Settings", settingsText(bucket.settings)));
  const [tried, own] = [proposed, bucket].map(({ weights, rule, settings }) => [
    weightsText(weights),
    listText(rule),
    settingsText(settings),
  ]);
  const differences = tried.filter((text, at) => text && text !== own[at]);
  if (differences.length > 0) lines.push(fact("Unproven", differences.join("; ")));
  const tables = evidence && method !== "untuned" ? evidenceTables(evidence) : [];
  return [
    lines.join("\n"),
    ...tables,
    ...(method === "untuned" ? [] : advice(bucket).map((sentence) => paragraph(sentence))),
  ];
}

function evidenceTables({ goals, skipped, sources }: Evidence): string[] {
  const goalRows = goals.map(({ goal, cost, baseline, tuned, unmet }) => [
    cost === 1 ? goal : `${goal} (cost ${cost})`,
    ...[baseline, tuned, unmet].map(percent),
  ]);
  const conditions = [...new Set([...skipped.baseline, ...skipped.tuned].map(({ condition }) => condition))];
  const skipRows = conditions.map((condition) => [
    condition,
    ...[skipped.baseline, skipped.tuned].map((side) => {
      const own = side.find((entry) => entry.condition === condition);
      return own ? percent(own.rate) : "-";
    }),
  ]);
  const sourceRows = sources.map(({ name, test, losses }) => [
    name,
    count(test.maps),
    ...[losses.baseline, losses.tuned, losses.floor].map(({ mean }) => percent(mean)),
    test.gain ? `${points(test.gain.mean)} (${span(test.gain)})` : "",
  ]);
  return [
    sources.length > 1 && table(["Source", "maps", "before", "after", "floor", "gain"], sourceRows, "  "),
    table(["Goal missed", "before", "after", "by every eligible room"], goalRows, "  "),
    skipRows.length > 0 && table(["Condition skipped", "before", "after"], skipRows, "  "),
  ].filter((block) => block !== false);
}
