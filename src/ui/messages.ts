import type { TileKeys } from "../dungeon/file.ts";
import type { Preset } from "../level/preset.ts";
import type { StudyEdit } from "../study/edit-study.ts";
import type { OpenCondition } from "../study/open-condition.ts";
import type { Study } from "../study/study.ts";

// The state that the page has from the server. A key is a hash of content: while it stays, so does what it stands for.

/** The study with the page's edits. */
export interface StudyView extends Pick<Study, "name" | "goals" | "targets" | "objective" | "buckets"> {
  key: string;
  sources: { name: string; place: string }[];
  /** Where the sliders start, and what the game has today. */
  preset: Preset;
  baseline: Preset;
  /** The steps of the rule whose thresholds follow the goals, until a run has searched them. */
  following: { step: number; open: OpenCondition }[];
  /** The run that the preset's weights and settings come from, and by bucket its figures for the targets and the objective. */
  run?: { name: string; figures: Record<string, number | null>[] };
}

export interface BatchState {
  key: string;
  maps: number;
  loading: boolean;
}

/** What the page polls for. */
export interface ServerState {
  /** Undefined until the study has been read without error. */
  study?: StudyView;
  /** The edits that the page sent, less any that the file has made needless. */
  edits: StudyEdit[];
  problem?: string;
  /** Why the edits give no valid study. `study` is then without them. */
  editProblem?: string;
  /** The maps made under the preset's settings and, if those are not today's, under today's too. */
  tuned?: BatchState;
  today?: BatchState;
  /** Changes with the study's file and the files of its maps. */
  fileKey: string;
  /** Changes with the examples and the skipped maps. */
  examplesKey: string;
}

export interface ShownMap {
  source: number;
  /** The rooms that a generator was asked for. */
  asked: number | undefined;
  caption: string;
  json: string;
  tiles: TileKeys | undefined;
  /** Why a map from a file is unusable, with its place. */
  problem?: string;
}
