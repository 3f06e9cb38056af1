import { formatDuration } from "../base/units.ts";
import { amount, amountWithin, count, plural } from "../base/wording.ts";
import type { BotTrial } from "../inspect/try-bot.ts";
import type { ObjectiveResult, RunResult } from "../result/result.ts";
import { shortTime } from "./ladder.ts";

// The objective and the bot, worded once for the terminal and the report.

export const objectiveHeadline = ({ direction, want, baseline, tuned }: ObjectiveResult): string =>
  `${direction === "maximize" ? "Maximize" : "Minimize"} ${want}: ${amount(baseline)} → ${amount(tuned)}`;

export const objectiveGainText = ({ gain, levels }: ObjectiveResult): string =>
  `A gain of ${amountWithin(gain)}, on ${plural(levels, "level")} that it was not tuned on.`;

export function botCostText({ levels, secondsPerPlay, run }: BotTrial): string {
  if (levels.length === 0) return "The bot was not tried, since no map gave a level that a game would keep.";
  const cost = run && ` A run plays about ${count(run.plays)} levels, in ${formatDuration(run.seconds)}.`;
  return `A play takes ${shortTime(secondsPerPlay)}.${cost ?? ""}`;
}

export const unplayedText = ({ count, examples }: NonNullable<RunResult["unplayed"]>): string =>
  `The bot could not play ${plural(count, "level")}, which no figure counts.${examples.length > 0 && count > examples.length ? ` The first ${examples.length}:` : ""}`;

/** Why a run ended when it did, where it had a budget. */
export const endingText = ({ stoppedBy, why }: RunResult): string | undefined =>
  stoppedBy === "budget"
    ? `${why ?? "The budget ended the search."} A larger --budget goes on from where it stopped.`
    : why;
