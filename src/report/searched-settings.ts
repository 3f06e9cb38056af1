import { scaleOf } from "../sources/setting-kinds.ts";
import type { Source } from "../sources/source.ts";

/** Which of a study's settings are searched and which are fixed, a sentence or two for each source that has any. */
export function searchedSentences(sources: Source[]): string[] {
  return sources.flatMap(({ name, ranges, settings }) => {
    const searched = Object.entries(ranges).map(([setting, domain]) => `${setting} (${scaleOf(domain).text})`);
    const fixed = Object.entries(settings).map(
      ([setting, value]) => `${setting} ${JSON.stringify(value).replace(/^(.{60}).{4,}$/s, "$1...")}`,
    );
    const of = sources.length > 1 ? ` of ${name}` : "";
    if (searched.length + fixed.length === 0) return [];
    return `Settings searched${of}: ${searched.join(", ") || "none"}.${fixed.length > 0 ? ` Fixed: ${fixed.join(", ")}.` : ""}`;
  });
}
