import { statisticText } from "../../aims/statistic.ts";
import { VERSION } from "../../base/version.ts";
import { unlessEmpty } from "../../dungeon/write.ts";
import type { Lesson } from "../../examples/learn.ts";
import type { FloorFigures } from "../../floors/play-descent.ts";
import { gainsInTargets } from "../../floors/play-descent.ts";
import type { Preset } from "../../level/preset.ts";
import { remarksOn } from "../../maps/reading-remarks.ts";
import type { StudyMaps } from "../../maps/study-maps.ts";
import { driftOf, shapeFigures } from "../../measure/drift.ts";
import { shapeChanges } from "../../measure/figures.ts";
import type { BucketResult, FloorResult, RunResult } from "../../result/result.ts";
import { storedFiguresIn } from "../../result/stored-figures.ts";
import { unplayedResult } from "../../result/unplayed.ts";
import type { FoundOnFloor } from "../../search/floors/search-floor.ts";
import type { Recorder } from "../../store/recorder.ts";
import { floorsOf, goalTexts, type Study } from "../../study/study.ts";
import { lossIsShare } from "../../tables/loss.ts";
import { joinReadings } from "../../tables/reading-notes.ts";
import { targetResults } from "../assemble/bucket-result.ts";

const FAILURES_NAMED = 3;

/** A round once its test games are over. The lists but `buckets` are by floor. */
interface TestedDescent {
  maps: StudyMaps;
  recorder: Recorder;
  buckets: BucketResult[];
  preset: Preset;
  today: FloorFigures[];
  tuned: FloorFigures[];
  found: FoundOnFloor[];
  unplayed: Map<string, string>;
  lesson?: Lesson;
}

export function descentResult({
  maps,
  recorder,
  buckets,
  preset,
  today,
  tuned,
  found,
  unplayed,
  lesson,
}: TestedDescent): RunResult {
  const { study } = maps;
  const studies = floorsOf(study);
  const floors = studies.map((floor, at) => floorResult(floor, today[at], tuned[at], found[at]));
  const readings = study.sources.map((_, source) => joinReadings(...tuned.map((floor) => floor.readings[source])));
  const { unusable, problems } = joinReadings(...readings);
  const remarks = readings.flatMap((reading, at) =>
    remarksOn(reading, study.goals).map((remark) => `${study.sources[at].name}: ${remark}`),
  );
  const { name: run, fingerprint } = recorder;
  const figures = { goals: goalTexts(study), buckets: storedFiguresIn({ buckets, floors }) };
  return {
    run,
    stoppedBy: "convergence",
    budget: study.budget ?? null,
    baseline: study.baselineName,
    lossIsShare: studies.every(({ goals }) => lossIsShare(goals)),
    unusable: { count: unusable, examples: problems },
    unplayed: unplayedResult(unplayed),
    notes: [...remarks, ...(maps.bot?.notes ?? [])],
    examples: lesson?.result,
    buckets,
    floors,
    preset: { ...preset, provenance: { run, fingerprint, dungeonTuner: VERSION, figures } },
  };
}

function floorResult(study: Study, today: FloorFigures, tuned: FloorFigures, found: FoundOnFloor): FloorResult {
  const { floor, reach, levels, games, loss, attempts, runsOut } = tuned;
  const { objective } = study;
  const changes = shapeChanges(today, tuned);
  const targets = targetResults(today, tuned, { inTargets: gainsInTargets(study, today, tuned) });
  return {
    floor,
    reach,
    baselineReach: today.reach,
    levels,
    games,
    searchLevels: found.levels,
    baselineLevels: today.plays || today.levels,
    loss,
    baselineLoss: today.loss.mean,
    attempts,
    runsOut,
    targets,
    objective: objective && {
      want: statisticText(objective),
      baseline: today.objective?.mean ?? null,
      tuned: tuned.objective,
    },
    settings: found.settings,
    held: found.held.filter((held) => targets.some(({ want, verdict }) => want === held.want && verdict !== "met")),
    dungeon: shapeFigures(changes),
    drift: driftOf(changes, study.targets).drift,
    things: unlessEmpty(tuned.things.map(({ address: _, ...figures }) => figures)),
    failures: unlessEmpty(found.failures.slice(0, FAILURES_NAMED)),
  };
}
