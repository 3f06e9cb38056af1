import type { Range } from "../base/units.ts";
import type { Settings } from "../level/preset.ts";
import type { GeneratorName } from "./generators/index.ts";

interface Named {
  name: string;
  /** Where the study file describes it, for messages. */
  place: string;
}

export interface FileSource extends Named {
  kind: "files";
  patterns: string[];
}

interface Recipe extends Named {
  rooms: Range;
  /** The settings that the study fixes. */
  settings: Settings;
  /** The settings that it searches, and what it says they are today. */
  ranges: Record<string, Range>;
  baseline: Settings;
  /** Seconds allowed for one map. */
  timeout: number;
  /** Further files that the generator depends on. */
  watch: string[];
}

/** A source that makes a map for any seed. */
export type SeededSource = Recipe &
  (
    | { kind: "generator"; generator: GeneratorName }
    | { kind: "module"; module: string }
    | { kind: "command"; command: string[] }
  );

export type Source = FileSource | SeededSource;

/** What a user's generator is asked. */
export interface MapRequest {
  seed: number;
  rooms: number;
  settings: Settings;
}

/** What tells a map from other JSON without parsing it. */
export const LISTS_ROOMS = /"(rooms|rects)"\s*:\s*\[/i;
