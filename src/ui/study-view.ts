import { digest } from "../base/digest.ts";
import { GOALS } from "../core/preset/goals.ts";
import type { Preset } from "../level/preset.ts";
import { settingsOf } from "../level/settings.ts";
import type { RunResult } from "../result/result.ts";
import { storedFiguresOf } from "../result/stored-figures.ts";
import { scaleOf } from "../sources/setting-kinds.ts";
import { openRule, presetWith, untunedPreset } from "../study/pickers.ts";
import { TODAY, type TunedSettings, unfixedSettings } from "../study/settings.ts";
import type { Study } from "../study/study.ts";
import { isGoalsStep } from "../tables/picker.ts";
import type { StudyView } from "./messages.ts";

/** A study's latest result, and the study as it was then. */
export interface Latest {
  result: RunResult;
  study: Study;
}

/** Undefined where its weights are for other buckets or terms. */
export function fitting(study: Study, latest: Latest | undefined): Latest | undefined {
  const frameOf = ({ buckets, terms, examples }: Study) => digest([buckets, examples === undefined && terms]);
  return latest && frameOf(latest.study) === frameOf({ ...study, examples: latest.study.examples })
    ? latest
    : undefined;
}

/** Those of a run's settings that the study still searches. */
export function settingsFrom(study: Study, latest: Latest | undefined): TunedSettings {
  if (!latest) return TODAY;
  return latest.result.buckets.map(({ minRooms, settings }) => ({
    minRooms,
    settings: Object.fromEntries(
      study.sources.map(({ name, ranges }) => {
        const own = Object.entries(settingsOf(settings, name));
        return [
          name,
          Object.fromEntries(
            own.filter(([key, value]) => Object.hasOwn(ranges, key) && scaleOf(ranges[key]).admits(value)),
          ),
        ];
      }),
    ),
  }));
}

export function viewOf(study: Study, latest: Latest | undefined): StudyView {
  const { name, goals, targets, objective, buckets, baseline } = study;
  const rule = openRule(study, 0);
  const ranged = rule.flatMap((open, step) => (!isGoalsStep(open) && open.low < open.high ? { step, open } : []));
  const shapeOf = (own: Study) => digest(openRule(own, 0).map((step) => (isGoalsStep(step) ? GOALS : step)));
  const hasThresholds = latest !== undefined && ranged.length > 0 && shapeOf(latest.study) === shapeOf(study);
  const view = {
    ...{ name, goals, targets, objective, buckets, baseline },
    sources: study.sources.map((own) => ({ name: own.name, place: own.place })),
    preset: latest ? presetFrom(study, latest, hasThresholds) : untunedPreset(study),
    following: hasThresholds ? [] : ranged,
    run: latest && {
      name: latest.result.run,
      figures: latest.result.buckets.map((own) => storedFiguresOf(own)[0]?.targets ?? {}),
    },
  };
  return { ...view, key: digest(view) };
}

function presetFrom(study: Study, latest: Latest, hasThresholds: boolean): Preset {
  const { preset } = latest.result;
  const buckets = untunedPreset(study).buckets.map((own, at) => ({
    ...own,
    rule: hasThresholds ? preset.buckets[at].rule : own.rule,
    weights: preset.buckets[at].weights,
    settings: unfixedSettings(study, at, settingsFrom(study, latest)),
  }));
  return presetWith({ ...study, terms: preset.terms }, buckets);
}
