import { nearestName } from "../core/base/names.ts";
import { quote } from "../core/base/text.ts";
import { InputError } from "../core/runtime.ts";
import type { Preset } from "../level/preset.ts";
import type { RunResult } from "../result/result.ts";
import type { Run } from "../store/history.ts";
import type { RunRecord } from "../store/stored-record.ts";
import { findPreset, noSuchPreset } from "../study/preset-file.ts";
import { withFixedSettings } from "../study/settings.ts";

export interface FoundPreset {
  preset: Preset;
  run?: Run;
  result?: RunResult;
}

/** SQLite is loaded only when a run is named, so that a command on files starts quickly. */
const loadHistory = () => import("../store/history.ts");

export async function recordOf(run: Run, db: string): Promise<RunRecord> {
  const { withHistory } = await loadHistory();
  return withHistory(db, (history) => history.record(run));
}

/** The preset that an argument names: a built-in one, a file, or a run's, in that order unless `runFirst`. */
export async function namedPreset(name: string, db: string, runFirst = false): Promise<FoundPreset> {
  const given = runFirst ? undefined : findPreset(name, process.cwd());
  if (given) return { preset: given };
  const { withHistory } = await loadHistory();
  return withHistory(db, (history) => {
    const run = history.lookUp(name);
    const result = run && history.proven(run);
    // Before format 3, only the run's study has the settings that it fixed.
    if (run && result && result.preset.version < 3)
      result.preset.buckets = withFixedSettings(history.record(run).study, result.preset.buckets);
    const preset = result?.preset ?? findPreset(name, process.cwd());
    if (preset) return { preset, run, result };
    const studies = history.runs().map(({ study }) => study);
    const meant = nearestName(name, studies);
    throw new InputError(
      `${noSuchPreset(name)} Nor is it a run in ${db}.${meant === "" ? "" : ` Did you mean ${quote(meant)}?`}`,
    );
  });
}
