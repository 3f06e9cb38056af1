import { aimsFor, needsPlays } from "../aims/aims.ts";
import { statisticText } from "../aims/statistic.ts";
import { standing } from "../aims/target.ts";
import { formatDuration } from "../base/units.ts";
import { amount, amountWithin, count, percent, plural, points, span, wholePercent } from "../base/wording.ts";
import { quote } from "../core/base/text.ts";
import type { Comparison, Contrast } from "../measure/contrast.ts";
import type { Figures } from "../measure/figures.ts";
import type { Score } from "../result/score.ts";
import { byAttempts, byObjective, missesTarget, targetsMissed } from "../search/ranking.ts";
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

const MORE_MIGHT_HELP = "A round on twice the maps might change the answer";

export const ENDINGS = {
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

/** Each ends the sentence "They are not in the preset, since …". */
export const REJECTED_SINCE = {
  behind(score: Score, ahead: Score, split: "training" | "validation"): string {
    if (byAttempts(score, ahead) > 0)
      return `a level takes ${amount(score.attempts)} of the ${split} maps, which is past maxAttempts`;
    const missed = Object.keys(score.targets ?? {}).filter(
      (_, at) => missesTarget(score, at) && !missesTarget(ahead, at),
    );
    if (targetsMissed(score) > targetsMissed(ahead))
      return `they do not clearly meet ${missed.join(" or ")} on the ${split} maps`;
    return byObjective(score, ahead) > 0
      ? `they reach ${amount(score.objective)} on the ${split} maps, and the best ${amount(ahead.objective)}`
      : `they leave ${percent(score.loss)} of the ${split} maps bad, and the best ${percent(ahead.loss)}`;
  },
  mayDrift: (drift: number, limit: number) =>
    `they drift ${wholePercent(drift)} on the training maps, and may well pass the limit of ${wholePercent(limit)}`,
  drifted: (fact: string, drift: number, limit: number) =>
    `${fact} moves ${percent(drift)} on the validation maps, past the drift of ${wholePercent(limit)}`,
  noEffect: "putting each back to today's value did not clearly lose",
  behindLastRound: "on the test maps they lose to the answer of the round before",
  unproven({ inLoss, inObjective, contrast }: Comparison): string {
    const gain = inObjective
      ? amountWithin(inObjective)
      : `${points(inLoss.mean)} points (95% interval ${span(inLoss)})`;
    const but = contrast.inTargets < 0 ? "but take a target further off" : "which is not enough to be sure of";
    return `on the test maps they gain ${gain}, ${but}`;
  },
};

/** Each ends the sentence "If it is put back, …". */
export const IF_PUT_BACK = {
  breaksConstraint: (constraint: string) => `others must go back too, for ${constraint}`,
  needsRoomInDrift: "others must move less to keep the drift",
  fails: ({ play }: Study) => (play ? "the generator or the bot fails" : "the generator fails"),
  harmsTarget: (target: string) => `${target} suffers`,
  drifts: (fact: string) => `${fact} passes the drift`,
};

export const boundsText = (bounds: string[]): string =>
  bounds.map((bound) => (bound === "drift" || bound === "examples" ? `the ${bound}` : bound)).join(" and ");

/** A sentence on what is clearly worse than under the baseline, if anything is. */
export function setbackNotes(
  study: Study,
  bucket: number,
  contrast: Contrast,
  before: Figures,
  after: Figures,
): string[] {
  const { inLoss, inTargets, inObjective = 0 } = contrast;
  const { targets, objective } = aimsFor(study, bucket);
  const loss = `the loss ${inLoss > 0 ? "falls" : "rises"} from ${percent(before.loss.mean)} to ${percent(after.loss.mean)}`;
  const moved = targets.flatMap((target, at) => {
    const was = before.targets[at];
    const now = after.targets[at];
    if (inTargets === 0 || standing([target], [now], [was]) !== inTargets) return [];
    return `${now.want} ${inTargets > 0 ? "comes nearer" : "gets further off"}, from ${amount(was.figure?.mean)} to ${amount(now.figure?.mean)}`;
  });
  const reached =
    objective &&
    `${statisticText(objective)} goes from ${amount(before.objective?.figure.mean)} to ${amount(after.objective?.figure.mean)}`;
  const [gains, losses] = [1, -1].map((sign) =>
    [inLoss === sign && loss, inObjective === sign && reached, ...(inTargets === sign ? moved : [])]
      .filter(Boolean)
      .join(", and "),
  );
  return losses ? [`Against ${pickerName(study)}, ${gains && `${gains}, but `}${losses}.`] : [];
}
