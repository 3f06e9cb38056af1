import { settingsText } from "../../level/settings.ts";
import { weightsText } from "../../report/labels.ts";
import { runText } from "../../report/run/describe.ts";
import { type BestSoFar, bestSoFar, describeUnfinished } from "../../report/run/unfinished.ts";
import { renderText } from "../../report/text/render.ts";
import type { BucketResult, FloorResult, RunResult, TargetResult } from "../../result/result.ts";
import { type Run, withHistory } from "../../store/history.ts";
import type { Study } from "../../study/study.ts";
import type { Options } from "../options.ts";
import { print, printJson } from "../output.ts";
import { type DataColumn, printRows } from "../rows.ts";

export default function show(name: string, options: Options): Promise<void> {
  const { db, json, csv, details } = options;
  return withHistory(db, async (history) => {
    const run = history.find(name);
    const { status } = run;
    const record = history.record(run);
    const result = status === "finished" ? history.result(run) : undefined;
    if (result) {
      if (json) return printJson({ status, ...result });
      if (csv && result.floors) return printRows(result.floors.flatMap(aimRows), floorColumns(run), options);
      if (csv) return printRows(result.buckets, resultColumns(run, result, record.study), options);
      return print(runText(result, record, db, details));
    }
    const buckets = bestSoFar(history, run, record.study);
    if (json) return printJson({ status, run: run.name, activity: run.activity, seconds: run.seconds, buckets });
    if (csv) return printRows(buckets, bestSoFarColumns(run), options);
    return print(renderText(describeUnfinished(run, record.study, buckets, db)));
  });
}

type BucketColumn = DataColumn<BucketResult>;

const OBJECTIVE_COLUMNS: BucketColumn[] = [
  ["objectiveBaseline", ({ objective }) => objective?.baseline],
  ["objectiveTuned", ({ objective }) => objective?.tuned],
  ["objectiveGainLow", ({ objective }) => objective?.gain.low],
  ["objectiveGainHigh", ({ objective }) => objective?.gain.high],
];

const resultColumns = (run: Run, { buckets }: RunResult, study: Study): BucketColumn[] => [
  ["run", () => run.name],
  ["bucket", ({ name }) => name],
  ["verdict", ({ verdict }) => verdict],
  ...(["maps", "baseline", "tuned", "floor"] as const).map((key): BucketColumn => [key, ({ test }) => test[key]]),
  ["gainLow", ({ test }) => test.gain?.low],
  ["gainHigh", ({ test }) => test.gain?.high],
  ...Object.keys(buckets[0].weights).map((fact): BucketColumn => [fact, ({ weights }) => weights[fact]]),
  ["rule", ({ rule }) => rule.join(", ")],
  ["settings", ({ settings }) => settingsText(settings)],
  ...(study.objective ? OBJECTIVE_COLUMNS : []),
];

/** A row for each target of a floor and for its objective, or else one for the floor. */
function aimRows({ targets, objective, ...floor }: FloorResult) {
  const { mean: tuned, low, high } = objective?.tuned ?? {};
  const aims: Partial<TargetResult>[] = [...targets, ...(objective ? [{ ...objective, tuned, low, high }] : [])];
  return (aims.length > 0 ? aims : [{}]).map((aim) => ({ ...floor, ...aim }));
}

type AimRow = ReturnType<typeof aimRows>[number];

const FLOOR_FIELDS = [
  "floor",
  "want",
  "baseline",
  "tuned",
  "low",
  "high",
  "verdict",
  "baselineReach",
  "reach",
  "levels",
] as const;

const floorColumns = (run: Run): DataColumn<AimRow>[] => [
  ["run", () => run.name],
  ...FLOOR_FIELDS.map((key): DataColumn<AimRow> => [key, (row) => row[key]]),
  ["loss", ({ loss }) => loss.mean],
  ["settings", ({ settings }) => settingsText(settings)],
];

const bestSoFarColumns = (run: Run): DataColumn<BestSoFar>[] => [
  ["run", () => run.name],
  ["bucket", ({ name }) => name],
  ["trials", ({ trials }) => trials],
  ["trainLoss", ({ best }) => best?.loss],
  ["weights", ({ best }) => best && weightsText(best.weights)],
  ["rule", ({ best }) => best?.rule.join(", ")],
  ["settings", ({ best }) => settingsText(best?.settings)],
];
