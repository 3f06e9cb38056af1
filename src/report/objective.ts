import { amount, amountWithin, plural } from "../base/wording.ts";
import { senseOf } from "../evaluate/aims.ts";
import type { ObjectiveResult, RunResult } from "../evaluate/result.ts";

// The objective and the bot, worded once for the terminal and the report.

export const objectiveHeadline = ({ direction, want, baseline, tuned }: ObjectiveResult): string =>
  `${direction === "maximize" ? "Maximize" : "Minimize"} ${want}: ${amount(baseline)} → ${amount(tuned)}`;

export function objectiveSentences(objective: ObjectiveResult): string[] {
  const { gain, levels, tuned, heldBack = [] } = objective;
  return [
    `A gain of ${amountWithin(gain)}, on ${plural(levels, "level")} that it was not tuned on.`,
    ...heldBack.map(
      ({ by, more }) =>
        `It is held back by ${by}. Without that it would reach about ${amount(tuned + senseOf(objective) * more)}.`,
    ),
  ];
}

export const unplayedText = ({ count, examples }: NonNullable<RunResult["unplayed"]>): string =>
  `The bot could not play ${plural(count, "level")}, which no figure counts.${count > examples.length ? ` The first ${examples.length}:` : ""}`;

/** Why a run ended when it did, where it had a budget. */
export const endingText = ({ stoppedBy, why }: RunResult): string | undefined =>
  stoppedBy === "budget"
    ? `${why ?? "The budget ended the search."} A larger --budget goes on from where it stopped.`
    : why;
