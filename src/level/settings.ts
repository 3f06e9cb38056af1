import type { Settings, SettingsBySource } from "./preset.ts";

export const settingsOf = (bySource: SettingsBySource | undefined, source: string): Settings =>
  bySource && Object.hasOwn(bySource, source) ? bySource[source] : {};

/** Later ones win. Undefined if no source has any. */
export function joinSettings(...all: (SettingsBySource | undefined)[]): SettingsBySource | undefined {
  const joined = [...new Set(all.flatMap((own) => Object.keys(own ?? {})))].flatMap((source) => {
    const entries = all.flatMap((own) => Object.entries(settingsOf(own, source)));
    return entries.length > 0 ? [[source, Object.fromEntries(entries)]] : [];
  });
  return joined.length > 0 ? Object.fromEntries(joined) : undefined;
}

export function settingsText(settings: SettingsBySource | null | undefined): string {
  const sources = Object.entries(settings ?? {});
  const own = sources.map(([source, values]) => {
    const list = Object.entries(values)
      .map(([name, value]) => `${name} ${JSON.stringify(value)}`)
      .join(", ");
    return sources.length > 1 ? `${source}: ${list}` : list;
  });
  return own.join("; ");
}
