import { type Aims, statisticsOf } from "../aims/aims.ts";
import { factsFor } from "../aims/statistic.ts";
import type { Goal } from "../core/preset/goals.ts";
import type { Preset, SettingsBySource } from "../level/preset.ts";
import { type PresetWithSettings, presetOrBaseline } from "../study/pickers.ts";
import type { Study } from "../study/study.ts";
import type { AdviceSample } from "../tables/advice-columns.ts";
import { type GoalsStep, goalsStepOf, type Picker, type PickersBySize, pickersOf } from "../tables/picker.ts";
import type { Detail } from "../tables/picks.ts";
import { conditionOf } from "../tables/roles-column.ts";

/** What `measure` records of a candidate. It always records the loss. */
export interface Recording {
  /** Which goals are missed, and why. */
  reasons?: true;
  /** The study's targets and objective, for which a bot may have to play. */
  aims?: true;
  /** The facts of the whole map. */
  shapes?: true;
  /** The first maps themselves, to be looked at again. */
  sample?: true;
  /** Some maps to draw: typical ones, and those on which it differs most from this rival. */
  examplesAgainst?: Candidate;
}

/** Something to try on one bucket's maps: weights, a rule and settings. */
export interface Candidate {
  bucket: number;
  picker: Picker;
  /** The searched generator settings, or undefined for today's. */
  settings?: SettingsBySource;
  /** In a cross-validation, each fold is picked on with what was found without that fold's maps. */
  folds?: Picker[];
  /** It is tried on only this many of each source's maps. */
  limit?: number;
  record?: Recording;
}

/** A candidate for maps of all sizes: a preset, or the same preset with other rules or weights. */
export interface PresetCandidate extends PresetWithSettings {
  pickers: PickersBySize;
  /** What a level must meet for a game to keep it. */
  enforced?: GoalsStep;
  /** Further facts to note of each final room. */
  facts?: string[];
  /** Also looks for faults in each map's level. */
  findsFaults?: boolean;
  /** Also places this preset's things on each map, and counts them. */
  countsThings?: Preset;
  adviceSample?: AdviceSample;
  /** The most levels that the bot plays, in each bucket and source. */
  plays?: number;
  record?: Recording;
}

export const USUAL_PLAYS = 500;

/** A preset as a game would use it. */
export const asShipped = (study: Study, preset: Preset): PresetCandidate => ({
  ...presetOrBaseline(study, preset),
  pickers: pickersOf(preset),
  enforced: goalsStepOf(preset),
  plays: USUAL_PLAYS,
  record: { aims: true, shapes: true },
});

/** What the threads must note of each pick for a recording. It is undefined if the loss is enough. */
export function detailFor(record: Recording = {}, goals: Goal[], aims: Aims, enforced?: GoalsStep): Detail | undefined {
  if (!record.reasons && !record.aims && !record.shapes && !record.examplesAgainst) return undefined;
  const explain = record.reasons && goals;
  const goalFacts = (explain ?? []).map((goal) => conditionOf(goal).fact);
  return { facts: [...goalFacts, ...factsFor(record.aims ? statisticsOf(aims) : [])], explain, enforced };
}
