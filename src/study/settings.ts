import { digest } from "../base/digest.ts";
import { bucketIndex } from "../core/preset/parsed-preset.ts";
import type { PresetBucket, Settings, SettingsBySource } from "../level/preset.ts";
import { joinSettings, settingsOf } from "../level/settings.ts";
import { asSent } from "../sources/constraints.ts";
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

/** The settings that a bucket's result names: all but those that the study fixes. */
export function unfixedSettings(study: Study, bucket: number, tuned = TODAY): SettingsBySource | undefined {
  const bySource = study.sources.flatMap((source) => {
    const all = Object.entries(settingsAt(study, source, study.buckets[bucket].minRooms, tuned));
    const carried = all.filter(([name]) => !Object.hasOwn(source.settings, name));
    return carried.length > 0 ? [[source.name, Object.fromEntries(carried)]] : [];
  });
  return bySource.length > 0 ? Object.fromEntries(bySource) : undefined;
}

export function withFixedSettings({ sources }: Pick<Study, "sources">, buckets: PresetBucket[]): PresetBucket[] {
  const fixed = Object.fromEntries(sources.map(({ name, settings }) => [name, settings]));
  return buckets.map((bucket) => ({ ...bucket, settings: joinSettings(fixed, bucket.settings) }));
}
