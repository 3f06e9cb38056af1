import { VERSION } from "../base/version.ts";
import { GOALS } from "../core/preset/goals.ts";
import type { Preset } from "../level/preset.ts";
import { withCountsInPlace } from "../level/thing-counts.ts";
import type { StoredFigures } from "../result/stored-figures.ts";
import type { StoredTrial } from "../store/history.ts";
import { atAllSizes, TODAY, unfixedSettings, withFixedSettings } from "../study/settings.ts";
import type { Study } from "../study/study.ts";
import { goalText } from "../tables/loss.ts";
import type { Compared } from "./compare.ts";

/**
 * A run's preset, with a trial's weights, rule and settings in each bucket for which there is one. `lenders` names, for a
 * bucket whose sizes come out in another, the bucket whose settings it takes.
 */
export function presetWithTrials(
  study: Study,
  preset: Preset,
  trials: (StoredTrial | undefined)[],
  lenders: (string | undefined)[],
): Preset {
  const buckets = preset.buckets.map((bucket, at) => {
    const trial = trials[at] ?? trials.find((other) => other && other.bucket === lenders[at]);
    if (!trial) return bucket;
    const settings = unfixedSettings(study, at, trial.settings ? atAllSizes(trial.settings) : TODAY);
    if (trial !== trials[at]) return { ...bucket, settings };
    // The first stage scores weights with nothing enforced, but a game still needs its goals.
    const rule = bucket.rule.includes(GOALS) && !trial.rule.includes(GOALS) ? bucket.rule : trial.rule;
    return { ...bucket, rule, weights: trial.weights, settings };
  });
  return withCountsInPlace({ ...preset, buckets: withFixedSettings(study, buckets) });
}

/** The provenance of such a preset. `compared` has it as the second, on fresh maps. */
export function trialProvenance(study: Study, run: string, trials: (StoredTrial | undefined)[], compared: Compared[]) {
  const test = compared.map(({ name, maps, second }, at) => ({
    bucket: name,
    trial: trials[at]?.number,
    maps,
    tuned: second?.mean ?? null,
  }));
  const buckets = compared.flatMap(({ name, maps, second, targets, objective, dungeon, asked }): StoredFigures[] => {
    if (!second) return [];
    const aims = targets.map(({ want, second: { figure } }) => [want, figure?.mean ?? null]);
    if (objective) aims.push([objective.want, objective.second]);
    const means = dungeon.map((row) => [row.fact, row.second]);
    const ofSources = dungeon.flatMap(({ fact, sources }) =>
      sources ? [[fact, Object.fromEntries(sources.map((means) => [means.source, means.second]))]] : [],
    );
    const bySource = ofSources.length > 0 ? Object.fromEntries(ofSources) : undefined;
    const figures = { targets: Object.fromEntries(aims), dungeon: Object.fromEntries(means), bySource };
    return [{ bucket: name, maps, bad: second.mean, asked, ...figures }];
  });
  return { run, dungeonTuner: VERSION, test, figures: { goals: study.goals.map(goalText), buckets } };
}
