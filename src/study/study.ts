import { digest } from "../base/digest.ts";
import type { Goal } from "../evaluate/goals.ts";
import type { Picker } from "../evaluate/judge.ts";
import { type Operator, parseCondition } from "../level/condition.ts";
import { bucketIndex, type Preset, type Settings } from "../level/preset.ts";
import { termsOf, type ValueTerms } from "../level/score.ts";
import type { SeededSource, Source } from "../sources/source.ts";

/** A condition whose number is searched from `low` to `high`; they are equal for a fixed one. */
export interface OpenCondition {
  fact: string;
  op: Operator;
  low: number;
  high: number;
}

/** A study file, checked and with its defaults filled in. History stores it: add fields, but change none. */
export interface Study {
  name: string;
  seed: number;
  sources: Source[];
  goals: Goal[];
  baseline: Preset;
  baselineName: string;
  buckets: { name: string; minRooms: number }[];
  special: string[];
  terms: ValueTerms;
  /** Undefined to keep the baseline's. */
  rule: OpenCondition[] | undefined;
  maps: { train: number; validation: number; test: number };
  /** In seconds. */
  budget: number | undefined;
  /** Paths start from `folder`. `file` is undefined for a study that a program passed as an object. */
  folder: string;
  file: string | undefined;
  text: string;
}

/** A hash of all in the study that can change a result, which leaves out where it lies and how long it may take. */
export function studyDigest(study: Study): string {
  const { seed, goals, buckets, special, rule, maps, baseline } = study;
  const sources = study.sources.map((source) => ({ ...source, place: undefined, timeout: undefined }));
  // The order of the terms is the order of the sum.
  const terms = Object.entries(study.terms);
  return digest({ seed, goals, buckets, special, rule, maps, sources, terms, baseline: baseline.buckets });
}

export const isSeeded = (source: Source): source is SeededSource => source.kind !== "files";

export const searchesSettings = (study: Study): boolean =>
  study.sources.some((source) => isSeeded(source) && Object.keys(source.ranges).length > 0);

export const searchesThresholds = (study: Study): boolean => study.rule?.some(({ low, high }) => low < high) ?? false;

/** How a preset picks on the maps of one of the study's buckets. */
export function pickerOf(preset: Preset, study: Study, bucket: number): Picker {
  const { rule, weights } = preset.buckets[bucketIndex(preset.buckets, study.buckets[bucket].minRooms)];
  return { rule: rule.map(parseCondition), weights: termsOf(study.terms).map(({ fact }) => weights[fact] ?? 0) };
}

/** The settings that a preset carries for a source's maps of this size. */
export function presetSettings(preset: Preset, source: SeededSource, rooms: number): Settings {
  const bySource = preset.buckets[bucketIndex(preset.buckets, rooms)].settings;
  return bySource && Object.hasOwn(bySource, source.name) ? bySource[source.name] : {};
}

/** The settings for a source's maps of this size: today's, and over them any that were `chosen`. */
export function settingsFor(study: Study, source: SeededSource, rooms: number, chosen: Settings = {}): Settings {
  return { ...presetSettings(study.baseline, source, rooms), ...source.settings, ...source.baseline, ...chosen };
}

export function sizeText({ buckets }: Pick<Study, "buckets">, bucket: number): string {
  const [low, next] = [buckets[bucket].minRooms, buckets[bucket + 1]?.minRooms];
  if (next === undefined) return low === 0 ? "any number of rooms" : `${low} rooms or more`;
  return low === 0 ? `under ${next} rooms` : `${low} to ${next - 1} rooms`;
}
