import { groupBy } from "../base/collections.ts";
import { digest } from "../base/digest.ts";
import type { SettingsBySource } from "../level/preset.ts";
import type { Candidate } from "../measure/candidate.ts";
import type { Excess } from "../measure/limits.ts";
import type { Insight, RejectedSettings } from "../result/result.ts";
import type { Finalists } from "../search/search-bucket.ts";
import type { SettingsModel } from "../search/settings/settings-model.ts";
import type { Trial } from "../search/trial-log.ts";
import type { Study } from "../study/study.ts";

/** Settings that pass the drift are aimed at this share of it. */
const WITHIN_DRIFT = 0.95;

/** A trial, and the candidate that stands for it on the validation maps. That one's settings may have been pulled in. */
export interface Finalist {
  trial: Trial & { settings?: SettingsBySource };
  candidate: Candidate;
}

/** What one bucket takes to the test maps, and what was learnt on the way. */
export interface Winner extends Pick<Finalists, "conflicts" | "heldBack" | "failures" | "model"> {
  proposal: Candidate;
  /** The best under today's settings. It is the proposal where that keeps them. */
  underToday: Candidate;
  /** The best of the search's first stage, by which the gain is split between weights and rule. */
  firstStage: Candidate;
  /** The best at other drifts. */
  front: Candidate[];
  lost: RejectedSettings[];
  /** Where other settings were validated: what the baseline lost on the same seeds. */
  baselineLoss?: number;
  insight?: Insight;
}

/** A winner that had no rivals. */
export const winnerOf = (candidate: Candidate): Winner => ({
  proposal: candidate,
  underToday: candidate,
  firstStage: candidate,
  front: [],
  heldBack: [],
  lost: [],
  failures: [],
});

/**
 * A candidate that passes the drift, with the settings of each source that does so taken as much nearer to today's as
 * should mend that. Undefined if nothing is then left of them.
 */
export function pulledWithin(
  study: Study,
  candidate: Candidate,
  excess: Excess,
  model?: SettingsModel,
): Candidate | undefined {
  if (excess.limit !== "drift" || !model || !candidate.settings) return undefined;
  const { grid } = model;
  const pulled = groupBy(excess.drifted, ({ source }) => source).reduce(
    (indices, [{ source, drift }]) => grid.pulledIn(indices, source, (WITHIN_DRIFT * (study.drift ?? 0)) / drift),
    grid.indicesOf(candidate.settings),
  );
  const settings = grid.settingsAt(pulled);
  const isNew = grid.movedIn(pulled).length > 0 && digest(settings) !== digest(candidate.settings);
  return isNew ? { ...candidate, settings } : undefined;
}
