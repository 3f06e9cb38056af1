import { InputError } from "../base/errors.ts";
import type { Preset } from "../level/preset.ts";
import type { Run } from "../store/history.ts";
import { findPreset, noSuchPreset } from "../study/preset-file.ts";

/** The preset that an argument names: a built-in one, a file, or a run's. */
export async function namedPreset(name: string, db: string): Promise<{ preset: Preset; run?: Run }> {
  const preset = findPreset(name, process.cwd());
  if (preset) return { preset };
  const { withHistory } = await import("../store/history.ts");
  return withHistory(db, (history) => {
    const run = history.lookUp(name);
    if (!run) throw new InputError(`${noSuchPreset(name)} Nor is it a run in ${db}.`);
    return { preset: history.proven(run).preset, run };
  });
}
