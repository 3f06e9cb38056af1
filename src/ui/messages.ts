import type { TileKeys } from "../dungeon/file.ts";
import type { Preset } from "../level/preset.ts";
import type { Run } from "../store/history.ts";
import type { Study } from "../study/study.ts";

// What passes between the server and the page.

export interface StudyView extends Pick<Study, "name" | "goals" | "targets" | "buckets"> {
  /** A hash of the file's text. A save must name the version that it was made from. */
  version: string;
  sources: string[];
  /** Where the sliders start. */
  preset: Preset;
}

export interface BenchState {
  /** Undefined until the study has been read without error. */
  study: StudyView | undefined;
  problem: string | undefined;
  /** It changes whenever the maps are made anew. */
  batch: string;
  maps: number;
  loading: boolean;
}

export interface ShownMap {
  source: number;
  /** The rooms that a generator was asked for. */
  asked: number | undefined;
  caption: string;
  json: string;
  tiles: TileKeys | undefined;
}

export interface TeachState {
  /** The map to choose on, if there is one. */
  question?: { from: string; svg: string };
  examples: number;
  canUndo: boolean;
  sentences: string[];
  likings: { words: string; share: number }[];
}

export interface RunsState {
  runs: Pick<Run, "id" | "name" | "status" | "activity" | "started" | "seconds">[];
  /** Set while a run that was started here is going, or about to. */
  busy: boolean;
  problem: string | undefined;
}
