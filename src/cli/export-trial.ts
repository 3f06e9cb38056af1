import { at } from "../base/errors.ts";
import { matchName } from "../core/base/names.ts";
import { quote } from "../core/base/text.ts";
import { InputError } from "../core/runtime.ts";
import { compare } from "../inspect/compare.ts";
import { presetWithTrials, trialProvenance } from "../inspect/trial-preset.ts";
import { withMaps } from "../maps/study-maps.ts";
import { describeComparison } from "../report/compare.ts";
import { renderText } from "../report/text/render.ts";
import { cacheBeside } from "../store/answer-cache.ts";
import { type History, type Run, type StoredTrial, withHistory } from "../store/history.ts";
import { untunedPreset } from "../study/pickers.ts";
import type { Study } from "../study/study.ts";
import { say } from "./output.ts";
import type { FoundPreset } from "./presets.ts";

/** The trial that each bucket is to take. `typed` is a number or, with several buckets, a list like "small-12,large-40". */
function trialsNamed(
  history: History,
  run: Run,
  { buckets }: Study,
  searched: string[],
  typed: string,
): (StoredTrial | undefined)[] {
  const trials = typed.split(",").map((text) => {
    const [, name, number] = /^\s*(?:(.+)-)?(\d+)\s*$/.exec(text) ?? [];
    if (!number) throw new InputError(`${quote(text)} is not a trial's number. "trials ${run.name}" lists them.`);
    if (searched.length === 0) throw new InputError(`${run.name} has no trials.`);
    if (!name && searched.length > 1)
      throw new InputError(
        `each bucket has its own trials. Write ${searched.map((bucket) => `${bucket}-${number}`).join(" or ")}.`,
      );
    const bucket = name ? matchName("bucket", name, searched) : searched[0];
    const trial = history.trial(run, bucket, Number(number));
    if (trial) return trial;
    throw new InputError(
      `${run.name} has trials 1 to ${history.trialCount(run, bucket)} for ${bucket} maps, and no ${number}.`,
    );
  });
  return buckets.map(({ name }) => {
    const [trial, other] = trials.filter(({ bucket }) => bucket === name);
    if (other) throw new InputError(`${trial.number} and ${other.number} are both for ${name} maps. Name one.`);
    return trial;
  });
}

/** Tests some of a run's trials against its preset on fresh maps, says how they did, and gives them as a preset. */
export async function testedTrial(
  name: string,
  typed: string,
  { db, workers }: { db: string; workers?: number },
): Promise<FoundPreset> {
  const { run, study, result, searched, trials } = await withHistory(db, (history) => {
    const run = history.find(name);
    const { study } = history.record(run);
    if (study.floors)
      throw new InputError(`--trial: a trial of ${run.name} is of one floor, so it cannot stand for the game.`);
    const searched = study.buckets.map((bucket) => bucket.name).filter((bucket) => history.trialCount(run, bucket) > 0);
    const trials = at("--trial", () => trialsNamed(history, run, study, searched, typed));
    return { run, study, searched, trials, result: history.result(run) };
  });
  // Without a result, all that is known is that every map came out in the only bucket that has trials.
  const lenders = study.buckets.map((_, bucket) =>
    result ? result.buckets[bucket].settingsFrom : searched.length === 1 ? searched[0] : undefined,
  );
  const usual = result?.preset ?? untunedPreset(study);
  const preset = presetWithTrials(study, usual, trials, lenders);
  say(`Testing trial ${typed} of ${run.name} on fresh maps.`);
  const buckets = await withMaps(study, { workers, cache: cacheBeside(db), onNotice: say }, (maps) =>
    compare(
      maps,
      [usual, preset],
      undefined,
      result?.buckets.map(({ method }) => method),
    ),
  );
  const names = { first: result ? run.name : "untuned", second: `trial ${typed}` };
  say(`${renderText(describeComparison({ ...names, study, goalsFrom: run.name, changed: [], buckets }))}\n`);
  return { run, preset: { ...preset, provenance: trialProvenance(study, run.name, trials, buckets) } };
}
