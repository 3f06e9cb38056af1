import { InputError } from "../../core/runtime.ts";
import { type Compared, compare } from "../../inspect/compare.ts";
import { compareFloors } from "../../inspect/compare-floors.ts";
import { changedSources, storedPairs } from "../../inspect/stored-runs.ts";
import type { Preset } from "../../level/preset.ts";
import { withMaps } from "../../maps/study-maps.ts";
import { comparisonNotes, describeComparison, judgedByText, wishesOf } from "../../report/compare.ts";
import { renderText } from "../../report/text/render.ts";
import { cacheBeside } from "../../store/answer-cache.ts";
import { readStudy } from "../../study/read-study.ts";
import type { Options } from "../options.ts";
import { print, printJson, say } from "../output.ts";
import { type FoundPreset, namedPreset, recordOf } from "../presets.ts";
import { type DataColumn, printRows } from "../rows.ts";

export default async function compareCommand(firstName: string, secondName: string, options: Options) {
  const { db } = options;
  const first = await namedPreset(firstName, db);
  const second = await namedPreset(secondName, db);
  const run = first.run ?? second.run;
  const { study, goalsFrom, methods } = await studyToJudgeBy(first.run ? first : second, options);
  const cache = run && cacheBeside(db);
  const both: [Preset, Preset] = [first.preset, second.preset];
  if (!study.floors && both.some(({ floors }) => floors))
    throw new InputError(
      `${goalsFrom} has no floors, so it cannot judge a preset that has. Name a study with floors with --study.`,
    );
  const buckets = await withMaps<Compared[]>(study, { workers: options.workers, cache, onNotice: say }, (maps) =>
    study.floors ? compareFloors(maps, both, options.maps) : compare(maps, both, options.maps, methods),
  );
  const names = { first: first.run?.name ?? firstName, second: second.run?.name ?? secondName };
  const records = first.run && second.run && [await recordOf(first.run, db), await recordOf(second.run, db)];
  const secondStudy = options.study === undefined ? records?.[1].study : undefined;
  const changed = records ? changedSources(records[0], records[1]) : [];
  const stored =
    first.result && second.result && changed.length > 0 ? storedPairs(first.result, second.result) : undefined;
  const comparison = { ...names, study, goalsFrom, secondStudy, changed, stored, buckets };
  const notes = comparisonNotes(comparison);
  const goals = wishesOf(study);

  if (options.json)
    return printJson({
      ...names,
      study: study.name,
      goalsFrom,
      goals,
      notes,
      changed,
      stored,
      [study.floors ? "floors" : "buckets"]: buckets,
    });
  if (!options.csv) return print(renderText(describeComparison(comparison)));
  say([`Judged ${judgedByText(comparison)}`, ...notes].join("\n"));
  return printRows(buckets, CSV_COLUMNS, options);
}

const CSV_COLUMNS: DataColumn<Compared>[] = [
  ["bucket", ({ name }) => name],
  ["maps", ({ maps }) => maps],
  ["first", ({ first }) => first?.mean],
  ["second", ({ second }) => second?.mean],
  ["gain", ({ gain }) => gain?.mean],
  ["gainLow", ({ gain }) => gain?.low],
  ["gainHigh", ({ gain }) => gain?.high],
  ["verdict", ({ verdict }) => verdict],
];

async function studyToJudgeBy({ run, result }: FoundPreset, { study, db }: Options) {
  if (study !== undefined) return { study: readStudy(study), goalsFrom: study };
  if (!run) throw new InputError("two presets need maps and goals to be compared on. Name a study with --study.");
  const record = await recordOf(run, db);
  return { study: record.study, goalsFrom: run.name, methods: result?.buckets.map(({ method }) => method) };
}
