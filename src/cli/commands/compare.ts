import { accessSync, constants } from "node:fs";
import { dirname } from "node:path";
import { statisticText } from "../../aims/statistic.ts";
import type { TargetFigures } from "../../aims/target.ts";
import { targetText } from "../../aims/target.ts";
import { digest } from "../../base/digest.ts";
import { amount, amountSpan, count, percent, points, span } from "../../base/wording.ts";
import { InputError } from "../../core/runtime.ts";
import type { Compared } from "../../inspect/compare.ts";
import { compare } from "../../inspect/compare.ts";
import { changedSources, type StoredPair, storedPairs } from "../../inspect/stored-runs.ts";
import { withMaps } from "../../maps/study-maps.ts";
import { movesNoticeably } from "../../report/batch.ts";
import { lossName } from "../../report/wording.ts";
import { type Run, withHistory } from "../../store/history.ts";
import { KeptMaps } from "../../store/kept-maps.ts";
import { readStudy } from "../../study/read-study.ts";
import type { Study } from "../../study/study.ts";
import { goalText, lossIsShare } from "../../tables/loss.ts";
import { paragraph, print, printJson, say } from "../output.ts";
import { namedPreset } from "../presets.ts";
import { type Format, printRows, table } from "../table.ts";

interface Options extends Format {
  db: string;
  study?: string;
  maps?: number;
  workers?: number;
}

export default async function compareCommand(firstName: string, secondName: string, options: Options): Promise<void> {
  const { db } = options;
  const [first, second] = [await namedPreset(firstName, db), await namedPreset(secondName, db)];
  const run = first.run ?? second.run;
  const { study, methods } = await groundOf(options, run);
  const kept = run && isWritable(dirname(db)) ? new KeptMaps(db) : undefined;
  const buckets = await withMaps(study, { workers: options.workers, kept, onNotice: say }, (maps) =>
    compare(maps, [first.preset, second.preset], options.maps, methods),
  );
  const names = { first: first.run?.name ?? firstName, second: second.run?.name ?? secondName };
  const goalsFrom = options.study ?? (run as Run).name;
  const goals = wishesOf(study);
  const judgedBy = `under the goals of ${goalsFrom}: ${goals.join(", ") || "none"}`;
  const other = options.study === undefined && first.run && second.run;
  const runs = first.run && second.run ? [first.run, second.run] : [];
  const records = runs.length > 0 ? await withHistory(db, (history) => runs.map((own) => history.record(own))) : [];
  const otherGoals = other && wishesOf(records[1].study);
  const changed = records.length > 0 ? changedSources(records[0], records[1]) : [];
  const stored =
    first.result && second.result && changed.length > 0 ? storedPairs(first.result, second.result) : undefined;
  const what = study.sources.every(({ kind }) => kind === "files") ? "maps" : "generator";
  const change =
    stored &&
    `The ${what} changed between ${names.first} and ${names.second}${study.sources.length > 1 ? ` (${changed.join(", ")})` : ""}. ` +
      `Each stored figure is from its own ${what}, while the comparison plays both presets on today's.`;
  const notes = [
    options.json || options.csv ? change : undefined,
    otherGoals &&
      digest(otherGoals.toSorted()) !== digest(goals.toSorted()) &&
      `${names.second} was tuned for other goals (${otherGoals.join(", ") || "none"}), so naming it first may give another winner.`,
    study.sources.some(({ kind }) => kind === "files") &&
      "Files hold no fresh maps. Where the run set test maps aside, only those are used; elsewhere all are, which flatters a preset that was tuned on them.",
  ].filter((note) => typeof note === "string");

  if (options.json)
    return printJson({ ...names, study: study.name, goalsFrom, goals, notes, changed, stored, buckets });
  if (options.csv) {
    say([`Judged ${judgedBy}`, ...notes].join("\n"));
    const rows = buckets.map((b) => [
      b.name,
      b.maps,
      b.first?.mean,
      b.second?.mean,
      b.gain?.mean,
      b.gain?.low,
      b.gain?.high,
      b.verdict,
    ]);
    return printRows(["bucket", "maps", "first", "second", "gain", "gainLow", "gainHigh", "verdict"], rows, options);
  }
  const rows = buckets.map(({ name, maps, first, second, gain, verdict }) => [
    name,
    count(maps),
    ...[first, second].map((loss) => (loss ? percent(loss.mean) : "-")),
    gain ? `${points(gain.mean)} (${span(gain)})` : "",
    verdict.replace(/^first|^second/, (side) => names[side as keyof typeof names]),
  ]);
  const heading = paragraph(`${lossName(lossIsShare(study.goals))} on the same maps, ${judgedBy}`, "");
  const figures = table(["bucket", "maps", names.first, names.second, "gain (95% interval)", "verdict"], rows);
  return print(
    [
      ...(change && stored ? [paragraph(change, ""), ...stored.map((own) => storedTable(own, names, study))] : []),
      heading,
      figures,
      ...buckets.flatMap((bucket) => batchTables(bucket, names)),
      ...notes.map((note) => paragraph(note, "")),
    ].join("\n\n"),
  );
}

function storedTable(
  { name, first, second }: StoredPair,
  names: { first: string; second: string },
  { goals }: Study,
): string {
  const rows = (of: "targets" | "dungeon") =>
    [...new Set([first, second].flatMap((own) => Object.keys(own[of])))]
      .filter((key) => first[of][key] || second[of][key] || of === "targets")
      .map((key) => [key, amount(first[of][key]), amount(second[of][key])]);
  return table(
    [`As stored, ${name}`, names.first, names.second],
    [[lossName(lossIsShare(goals)), percent(first.bad), percent(second.bad)], ...rows("targets"), ...rows("dungeon")],
  );
}

function batchTables(
  { name, objective, targets, dungeon }: Compared,
  names: { first: string; second: string },
): string[] {
  const targetCell = ({ figure, verdict }: TargetFigures) => `${amount(figure?.mean)} (${verdict})`;
  const moved = dungeon.some(
    ({ first, second, firstKept, secondKept }) =>
      first !== second || movesNoticeably(first, firstKept) || movesNoticeably(second, secondKept),
  );
  return [
    objective &&
      table(
        [`Objective, ${name}`, names.first, names.second, "gain (95% interval)"],
        [
          [
            objective.want,
            amount(objective.first),
            amount(objective.second),
            `${amount(objective.gain.mean)} (${amountSpan(objective.gain)})`,
          ],
        ],
      ),
    targets.length > 0 &&
      table(
        [`Target, ${name}`, names.first, names.second],
        targets.map(({ want, first, second }) => [want, targetCell(first), targetCell(second)]),
      ),
    moved &&
      table(
        [`The dungeon, ${name}`, names.first, "what players get", names.second, "what players get"],
        dungeon.map((own) => [own.fact, ...[own.first, own.firstKept, own.second, own.secondKept].map(amount)]),
      ),
  ].flatMap((block) => block || []);
}

const wishesOf = ({ goals, targets, objective }: Study) => [
  ...goals.map(goalText),
  ...targets.map(targetText),
  ...(objective ? [`${objective.direction} ${statisticText(objective)}`] : []),
];

function isWritable(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

async function groundOf({ study, db }: Options, run: Run | undefined) {
  if (study !== undefined) return { study: readStudy(study), methods: [] };
  if (!run) throw new InputError("two presets need maps and goals to be compared on. Name a study with --study.");
  return withHistory(db, (history) => ({
    study: history.record(run).study,
    methods: history.proven(run).buckets.map(({ method }) => method),
  }));
}
