import { digest } from "../base/digest.ts";
import { checkTileOptions } from "../core/read/legend.ts";
import type { TileOptions } from "../dungeon/file.ts";
import type { Preset } from "../level/preset.ts";
import type { Source } from "../sources/source.ts";
import type { Study } from "./study.ts";
import { withSources } from "./study.ts";

// How tiles are read: between a study's sources, its preset and the command line.

/** The source with those of the `usual` keys that it lacks. */
export function withTileOptions(source: Source, usual: TileOptions): Source {
  const tiles = { ...checkTileOptions(usual), ...source.tiles };
  return Object.keys(tiles).length > 0 && source.kind !== "generator" ? { ...source, tiles } : source;
}

export const withSolid = (study: Study, solid: string | undefined): Study =>
  solid === undefined
    ? study
    : withSources(study, (sources) => sources.map((source) => ({ ...source, tiles: { ...source.tiles, solid } })));

/** The tile keys as a preset holds them: once if the sources agree, and otherwise for each source. */
export function tileOptionsOf({ sources }: Study): TileOptions & Pick<Preset, "sources"> {
  const users = sources.filter(({ kind }) => kind !== "generator").map(({ tiles = {} }) => tiles);
  if (new Set(users.map((tiles) => digest(tiles))).size <= 1) return users[0] ?? {};
  return { sources: Object.fromEntries(sources.map(({ name, tiles = {} }) => [name, tiles])) };
}
