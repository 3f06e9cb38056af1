import { commandLine, dbOption, exportCommand, studyCommand } from "../../advice/commands.ts";
import { present } from "../../base/collections.ts";
import type { RunResult } from "../../result/result.ts";
import type { RunRecord } from "../../store/stored-record.ts";
import { type Blocks, together } from "../blocks.ts";
import { curvesSection, floorSettingsSection } from "../floors/curves.ts";
import { floorsSummary } from "../floors/summary.ts";
import type { Summary } from "../summary-parts.ts";
import { searchedSentences } from "../summary-parts.ts";
import { renderSummary } from "../text/summary.ts";
import { badMapsSection } from "./bad-maps.ts";
import { dungeonSection } from "./dungeon-changes.ts";
import { changesPicks, type FinishedRun, finishedRun } from "./finished-run.ts";
import { type FrontPictures, frontSection } from "./pareto-front.ts";
import { effectsSection } from "./setting-effects.ts";
import { stepByStepSection } from "./step-by-step.ts";
import { bucketsSummary } from "./summary.ts";
import { targetsSection } from "./targets.ts";

/** From this share of bad maps on, the cause is likely to be a fault in the maps, which `check` names. */
const MOSTLY_BAD = 0.75;

/** A finished run, as `tune` and `show` tell it. */
export function runText(result: RunResult, record: RunRecord, db: string, withDetails = false): string {
  const run = finishedRun(result, record, db);
  const details = withDetails && runDetails(finishedRun(result, record, db, "all"));
  return renderSummary(runSummary(run), details, nextCommands(run, withDetails));
}

/** The lines with which `tune`, `show`, the report and the workbench begin. */
export const runSummary = (run: FinishedRun): Summary =>
  run.result.floors ? floorsSummary(run, run.result.floors) : bucketsSummary(run);

/** The sections that `--details`, the report and the workbench all show. */
export function outcomeSections(run: FinishedRun, pictures?: FrontPictures): Blocks {
  const { floors } = run.result;
  if (floors) return [curvesSection(floors, run.study), floorSettingsSection(floors, run.study)];
  return [
    stepByStepSection(run),
    targetsSection(run),
    effectsSection(run),
    dungeonSection(run),
    frontSection(run, pictures),
  ];
}

const runDetails = (run: FinishedRun): Blocks => [
  outcomeSections(run),
  !run.result.floors && [badMapsSection(run), together(searchedSentences(run.study))],
];

function nextCommands({ result, study: { file }, db, buckets }: FinishedRun, withDetails: boolean): string[] {
  const ships = result.floors !== undefined || result.buckets.some(changesPicks);
  const losses = result.floors?.map(({ loss }) => loss.mean) ?? buckets.map(({ test }) => test.tuned ?? 0);
  const needsCheck = !ships || losses.some((loss) => loss >= MOSTLY_BAD);
  return present([
    needsCheck && file && studyCommand("check", file),
    (ships || !file) && exportCommand(result.run, db),
    commandLine(["report", result.run, "--out", "report.html", ...dbOption(db)]),
    !withDetails && commandLine(["show", result.run, "--details", ...dbOption(db)]),
  ]);
}
