import { aimsFor, needsPlays } from "../aims/aims.ts";
import { decidingStep, type Lead } from "../aims/ranking.ts";
import { statisticText } from "../aims/statistic.ts";
import { formatDuration } from "../base/units.ts";
import { amount, amountWithin, count, percent, plural, points, span, wholePercent } from "../base/wording.ts";
import { quote } from "../core/base/text.ts";
import type { Comparison } from "../measure/contrast.ts";
import type { Figures } from "../measure/figures.ts";
import type { Excess } from "../measure/limits.ts";
import type { Obstacle } from "../search/settings/setting-effects.ts";
import type { Task } from "../search/trial-log.ts";
import { pickerName } from "../study/pickers.ts";
import { FEWEST_TO_TUNE, type Study } from "../study/study.ts";

// The sentences that a run stores in its result: its notes, why it ended, and why settings were rejected.

export const PLAN_NOTES = {
  tooFewToTune(found: number, areDistinct: boolean, size: string): string {
    if (found === 0) return `No usable map has ${size}, so there is nothing to tune.`;
    const what = `${areDistinct ? "different usable" : "usable training"} ${found === 1 ? "map has" : "maps have"}`;
    return `Only ${found} ${what} ${size}, and tuning needs ${FEWEST_TO_TUNE}.`;
  },
  sourceLeftOut: (source: string, maps: number) =>
    `${quote(source)} has too few maps of this size (${maps}), and is left out here.`,
  sourceFallsShort: (source: string, made: number, wanted: number) =>
    `${quote(source)} seldom makes maps of this size: ${made} of the ${wanted} training maps asked for.`,
  crossValidated: (folds: number) =>
    `Too few maps to set some aside, so each was tested with weights tuned on the others (${folds} folds).`,
  onlyUnderNewSettings: ({ maps, loss }: Figures) =>
    `Under the tuned settings ${plural(maps, "test map")} came out at this size, ${percent(loss.mean)} of them bad.`,
};

const MORE_MIGHT_HELP = "A round on twice the maps might refine the result";

export const ENDINGS = {
  floorsSettled: "More time would not change the answer on any floor.",
  mostLevels: "The run has had as many levels as a floor can have.",
  cutShort(task?: Task): string {
    if (task === "front")
      return "The budget ended the search at other drifts, and shortened the check of the settings.";
    return `The budget ended the search${task === "settings" ? " of settings" : ""}.`;
  },
  outOfMemory: "The run has had as many maps as this machine can hold.",
  noTimeForRound: (seconds: number) =>
    `${MORE_MIGHT_HELP}, but would take about ${formatDuration(seconds)}, which is more than is left.`,
  roundUnfinished: `${MORE_MIGHT_HELP}, but the budget ended during it.`,
  converged: (reasons: string[]) =>
    `More time would not change the answer: ${reasons.join(", and ") || "there are too few maps to tune on"}.`,
};

/** Each is a reason for `ENDINGS.converged`. */
export const CONVERGED_SINCE = {
  noMoreMaps: "the files hold no more maps",
  weightsCannotHelp: "with every goal enforced, no weights give fewer bad maps",
  littleLeft: (loss: number) =>
    `there is less than ${loss === 0.005 ? "half a point" : `${amount(100 * loss)} points`} left to gain`,
  littleGained: (study: Study) =>
    `going from ${count(study.maps.train / 2)} training ${needsPlays(study) ? "maps and plays" : "maps"} to ${count(study.maps.train)} gained next to nothing`,
};

const BEHIND_IN = {
  targets: "other settings come nearer to the targets",
  objective: "other settings do better on the objective",
  loss: "other settings leave fewer bad maps",
};

/** Each follows the words "Not taken, since". */
export const REJECTED_SINCE = {
  /** `lead` is that of the settings that were chosen. */
  behind(lead: Lead): string {
    const step = decidingStep(lead);
    return `on the validation maps ${step ? BEHIND_IN[step] : "settings that are nearer to today's do as well"}`;
  },
  pastLimit: ({ drift }: Study, excess: Excess, split: "validation" | "test") =>
    excess.limit === "drift"
      ? `${excess.drifted[0].fact} moves ${percent(excess.drifted[0].drift)} on the ${split} maps, past the drift of ${wholePercent(drift ?? 0)}`
      : `a level takes ${amount(excess.attempts)} attempts on the ${split} maps, which is past maxAttempts`,
  behindEarlier: "on the test maps they rank below the run's earlier answer",
  unproven({ lead, inTargets, inObjective, inLoss }: Comparison): string {
    if (lead.targets < 0) return "on the test maps they take a target further off";
    const gain = inObjective
      ? amountWithin(inObjective)
      : `${points(inLoss.mean)} points of bad maps (95% confidence interval ${span(inLoss)})`;
    return `on the test maps they ${inTargets.length > 0 ? "bring no target clearly nearer, and " : ""}gain ${gain}`;
  },
};

/** It ends the sentence "If it is put back, …". */
export function ifPutBackText({ play }: Study, obstacle: Obstacle): string {
  if (obstacle.kind === "constraint") return `others must go back too, for ${obstacle.text}`;
  if (obstacle.kind === "drift") return `${obstacle.fact} passes the drift`;
  return play ? "the generator or the bot may fail" : "the generator may fail";
}

export const boundsText = (bounds: string[]): string =>
  bounds.map((bound) => (bound === "drift" || bound === "examples" ? `the ${bound}` : bound)).join(" and ");

/** A sentence on what is clearly worse than under the baseline, if anything is. */
export function setbackNotes(
  study: Study,
  bucket: number,
  { lead, inTargets }: Comparison,
  before: Figures,
  after: Figures,
): string[] {
  const { objective } = aimsFor(study, bucket);
  const loss = `the loss ${lead.loss > 0 ? "falls" : "rises"} from ${percent(before.loss.mean)} to ${percent(after.loss.mean)}`;
  const targetsMoved = (sign: number) =>
    after.targets.flatMap(({ want, figure }, at) =>
      Math.sign(inTargets[at]) === sign
        ? `${want} ${sign > 0 ? "comes nearer" : "gets further off"}, from ${amount(before.targets[at].figure?.mean)} to ${amount(figure?.mean)}`
        : [],
    );
  const reached =
    objective &&
    `${statisticText(objective)} goes from ${amount(before.objective?.figure.mean)} to ${amount(after.objective?.figure.mean)}`;
  const [gains, losses] = [1, -1].map((sign) =>
    [...targetsMoved(sign), lead.objective === sign && reached, lead.loss === sign && loss]
      .filter(Boolean)
      .join(", and "),
  );
  return losses ? [`Against ${pickerName(study)}, ${gains && `${gains}, but `}${losses}.`] : [];
}
