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
function trialsNamed(history: History, run: Run, { buckets }: Study, typed: string): (StoredTrial | undefined)[] {
  const searched = buckets.map(({ name }) => name).filter((name) => history.trialCount(run, name) > 0);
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
  const { run, record, result, trials } = await withHistory(db, (history) => {
    const found = history.find(name);
    const stored = history.record(found);
    const named = at("--trial", () => trialsNamed(history, found, stored.study, typed));
    return { run: found, record: stored, result: history.result(found), trials: named };
  });
  const { study } = record;
  const usual = result?.preset ?? untunedPreset(study);
  const preset = presetWithTrials(study, usual, trials);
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
