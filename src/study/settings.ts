import { aimsFor, needsPlays } from "../aims/aims.ts";
import { mapValues } from "../base/collections.ts";
import { digest } from "../base/digest.ts";
import { quote } from "../core/base/text.ts";
import { bucketIndex } from "../core/preset/parsed-preset.ts";
import { InputError } from "../core/runtime.ts";
import type { Preset, PresetBucket, Settings, SettingsBySource } from "../level/preset.ts";
import { joinSettings, settingsOf } from "../level/settings.ts";
import { countAt, THINGS } from "../level/thing-counts.ts";
import { asSent } from "../sources/constraints.ts";
import { type GeneratorName, hasSetting, isGeneratorName } from "../sources/generators/index.ts";
import type { SettingsBySize, Source } from "../sources/source.ts";
import type { Study } from "./study.ts";

/** Settings that go before today's, by map size. A preset's buckets are such a list; an empty one changes nothing. */
export type TunedSettings = readonly { minRooms: number; settings?: SettingsBySource }[];

export const TODAY: TunedSettings = [];

export const atAllSizes = (settings: SettingsBySource): TunedSettings => [{ minRooms: 0, settings }];

function settingsIn(tuned: TunedSettings, { name }: Source, rooms: number): Settings {
  return settingsOf(tuned[bucketIndex(tuned, rooms)]?.settings, name);
}

/**
 * What a generator is asked with, for a map of this size. Later ones win: the baseline preset's settings, those
 * that the study states, and the tuned ones. One whose `when` fails is left out.
 */
export const settingsAt = (study: Study, source: Source, rooms: number, tuned = TODAY): Settings =>
  asSent(source, statedSettings(study, source, rooms, tuned));

export function statedSettings(study: Study, source: Source, rooms: number, tuned = TODAY): Settings {
  return {
    ...settingsIn(study.baseline.buckets, source, rooms),
    ...source.settings,
    ...source.baseline,
    ...settingsIn(tuned, source, rooms),
  };
}

export function settingsBySize(study: Study, source: Source, tuned = TODAY): SettingsBySize {
  const edges = new Set([...study.baseline.buckets, ...tuned].map(({ minRooms }) => minRooms));
  return [...edges]
    .sort((a, b) => a - b)
    .map((minRooms) => ({ minRooms, settings: settingsAt(study, source, minRooms, tuned) }))
    .filter(({ settings }, at, all) => at === 0 || digest(settings) !== digest(all[at - 1].settings));
}

/** By kind, the counts that are searched in a bucket. They have today's values unless they are `tuned`. */
export function searchedCounts(study: Study, bucket: number, tuned = TODAY): Settings {
  const { things = {}, countRanges = {}, buckets } = study;
  // A floor with no aim of its own must still keep a count rising or falling.
  if (study.floor === undefined && !needsPlays(aimsFor(study, bucket))) return {};
  const { minRooms } = buckets[bucket];
  const given = settingsOf(tuned[bucketIndex(tuned, minRooms)]?.settings, THINGS);
  return mapValues(countRanges, (_, kind) =>
    Object.hasOwn(given, kind) ? given[kind] : countAt(things[kind], buckets, minRooms),
  );
}

/** The settings that a bucket's result names: all but those that the study fixes, and the searched counts. */
export function unfixedSettings(study: Study, bucket: number, tuned = TODAY): SettingsBySource | undefined {
  const bySource = study.sources.map((source) => {
    const all = Object.entries(settingsAt(study, source, study.buckets[bucket].minRooms, tuned));
    return [source.name, Object.fromEntries(all.filter(([name]) => !Object.hasOwn(source.settings, name)))];
  });
  return joinSettings(Object.fromEntries(bySource), { [THINGS]: searchedCounts(study, bucket, tuned) });
}

export function withFixedSettings({ sources }: Pick<Study, "sources">, buckets: PresetBucket[]): PresetBucket[] {
  const fixed = Object.fromEntries(sources.map(({ name, settings }) => [name, settings]));
  return buckets.map((bucket) => ({ ...bucket, settings: joinSettings(fixed, bucket.settings) }));
}

/**
 * A preset's buckets, with their settings under the names of the study's sources. If one source of each has no namesake, they are
 * taken to be the same generator, unless a built-in generator shows that they are not. It refuses to guess among several.
 */
export function bucketsForSources(
  { sources }: Pick<Study, "sources">,
  { buckets, rooms = {} }: Preset,
): PresetBucket[] {
  const named = [...new Set(buckets.flatMap(({ settings = {} }) => Object.keys(settings)))];
  const strangers = named.filter((name) => !sources.some((source) => source.name === name));
  const known = [...named, ...Object.keys(rooms)];
  const hasSettingsOf = (generator: GeneratorName, stranger: string) =>
    buckets.every(({ settings }) =>
      Object.keys(settingsOf(settings, stranger)).every((name) => hasSetting(generator, name)),
    );
  const couldTake = (source: Source, stranger: string) => {
    if (source.kind === "generator") return hasSettingsOf(source.generator, stranger);
    const isBuiltIn = isGeneratorName(stranger) && hasSettingsOf(stranger, stranger);
    return source.kind !== "files" && !isBuiltIn;
  };
  const unmatched = sources.filter(
    (source) => !known.includes(source.name) && strangers.some((stranger) => couldTake(source, stranger)),
  );
  if (strangers.length === 0 || unmatched.length === 0) return buckets;
  if (strangers.length > 1 || unmatched.length > 1) {
    throw new InputError(
      `the preset has generator settings for ${strangers.map(quote).join(", ")}, and the study's sources are called ` +
        `${unmatched.map(({ name }) => quote(name)).join(", ")}. Give each source the preset's "name" for it.`,
    );
  }
  return buckets.map((bucket) => ({
    ...bucket,
    settings: { ...bucket.settings, [unmatched[0].name]: settingsOf(bucket.settings, strangers[0]) },
  }));
}
