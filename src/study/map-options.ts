import { digest } from "../base/digest.ts";
import { checkMapOptions } from "../core/read/map-options.ts";
import type { MapOptions } from "../dungeon/file.ts";
import type { Preset } from "../level/preset.ts";
import type { Source } from "../sources/source.ts";
import type { Study } from "./study.ts";
import { withSources } from "./study.ts";

// How maps are read: between a study's sources, its preset and the command line.

/** The source with those of the `usual` keys that it lacks. */
export function withMapOptions(source: Source, usual: MapOptions): Source {
  const tiles = { ...checkMapOptions(usual), ...source.tiles };
  return Object.keys(tiles).length > 0 && source.kind !== "generator" ? { ...source, tiles } : source;
}

export const withSolid = (study: Study, solid: string | undefined): Study =>
  solid === undefined
    ? study
    : withSources(study, (sources) => sources.map((source) => ({ ...source, tiles: { ...source.tiles, solid } })));

/** The keys that say how maps are read, as a preset holds them: once if the sources agree, and otherwise for each source. */
export function mapOptionsOf({ sources }: Study): MapOptions & Pick<Preset, "sources"> {
  const users = sources.filter(({ kind }) => kind !== "generator").map(({ tiles = {} }) => tiles);
  if (new Set(users.map((tiles) => digest(tiles))).size <= 1) return users[0] ?? {};
  return { sources: Object.fromEntries(sources.map(({ name, tiles = {} }) => [name, tiles])) };
}
