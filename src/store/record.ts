import type { Study } from "../study/study.ts";

/** What history keeps of a run's input. Add fields, but change none. */
export interface RunRecord {
  study: Study;
  /** By source: its files, and its fingerprint. */
  files: string[][];
  fingerprints: string[];
  versions: { dungeonTuner: string; node: string };
}
