import { digest } from "../base/digest.ts";
import { GOALS } from "../core/preset/goals.ts";
import { presetOnFloor } from "../level/floor-presets.ts";
import type { Preset } from "../level/preset.ts";
import { joinSettings, settingsOf } from "../level/settings.ts";
import { THINGS } from "../level/thing-counts.ts";
import type { RunResult } from "../result/result.ts";
import { storedFiguresOf } from "../result/stored-figures.ts";
import { scaleOf } from "../sources/setting-kinds.ts";
import { openRule, presetWith, untunedPreset } from "../study/pickers.ts";
import { TODAY, type TunedSettings, unfixedSettings } from "../study/settings.ts";
import type { Study } from "../study/study.ts";
import { isGoalsStep } from "../tables/picker.ts";
import { NO_MAPS } from "../tune/assemble/bucket-result.ts";

/** A study's latest result, and the study as it was then. */
export interface LatestRun {
  result: RunResult;
  study: Study;
}

/** The run, unless its weights are for other buckets or terms than the study's. */
export function ifCompatible(study: Study, latest: LatestRun): LatestRun | undefined {
  const layoutOf = ({ buckets, terms, examples }: Study) => digest([buckets, examples === undefined && terms]);
  return layoutOf(latest.study) === layoutOf({ ...study, examples: latest.study.examples }) ? latest : undefined;
}

/** The Maps screen shows a study's first floor, so it takes that much of a result. */
export function onFirstFloor({ floors, ...result }: RunResult): RunResult {
  if (!floors) return result;
  const [{ settings, targets, loss, levels }] = floors;
  const test = { ...NO_MAPS, maps: levels, baseline: loss.mean, tuned: loss.mean };
  const buckets = result.buckets.map((bucket) => ({ ...bucket, settings, targets, test, weightsProven: true }));
  return { ...result, buckets, preset: presetOnFloor(result.preset, 1) };
}

/** A run's settings, as far as the study still searches them. */
export function settingsFrom(study: Study, latest: LatestRun | undefined): TunedSettings {
  if (!latest) return TODAY;
  const searchedBy = [...study.sources, { name: THINGS, ranges: study.countRanges ?? {} }];
  return latest.result.buckets.map(({ minRooms, settings }) => ({
    minRooms,
    settings: joinSettings(
      ...searchedBy.map(({ name, ranges }) => {
        const searched = Object.entries(settingsOf(settings, name)).filter(
          ([key, value]) => Object.hasOwn(ranges, key) && scaleOf(ranges[key]).admits(value),
        );
        return { [name]: Object.fromEntries(searched) };
      }),
    ),
  }));
}

export type StudyView = ReturnType<typeof viewOf>;

/** What the page knows of a study. */
export function viewOf(study: Study, latest: LatestRun | undefined) {
  const { name, goals, targets, objective, buckets, baseline } = study;
  const rule = openRule(study, 0);
  const ranged = rule.flatMap((open, step) => (!isGoalsStep(open) && open.low < open.high ? { step, open } : []));
  const shapeOf = (written: Study) => digest(openRule(written, 0).map((step) => (isGoalsStep(step) ? GOALS : step)));
  const hasThresholds = latest !== undefined && ranged.length > 0 && shapeOf(latest.study) === shapeOf(study);
  const view = {
    name,
    floors: study.floors?.length,
    goals,
    targets,
    objective,
    buckets,
    /** What the game has today. */
    baseline,
    sources: study.sources.map((source) => ({ name: source.name, place: source.place })),
    /** Where the sliders start. */
    preset: latest ? presetFrom(study, latest, hasThresholds) : untunedPreset(study),
    /** The steps of the rule whose thresholds follow the goals, until a run has searched them. */
    following: hasThresholds ? [] : ranged,
    /** The run that the weights and settings come from, and by bucket its figures for the targets and the objective. */
    run: latest && {
      name: latest.result.run,
      figures: latest.result.buckets.map((bucket) => storedFiguresOf(bucket)[0]?.targets ?? {}),
    },
  };
  return { ...view, key: digest(view) };
}

function presetFrom(study: Study, latest: LatestRun, hasThresholds: boolean): Preset {
  const { preset } = latest.result;
  const buckets = untunedPreset(study).buckets.map((untuned, at) => ({
    ...untuned,
    rule: hasThresholds ? preset.buckets[at].rule : untuned.rule,
    weights: preset.buckets[at].weights,
    settings: unfixedSettings(study, at, settingsFrom(study, latest)),
  }));
  return presetWith({ ...study, terms: preset.terms }, buckets);
}
