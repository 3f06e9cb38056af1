import { isDeepStrictEqual } from "node:util";
import { onBalance } from "../aims/ranking.ts";
import type { Candidate } from "../measure/candidate.ts";
import { type Comparison, compareMeasured } from "../measure/contrast.ts";
import { excessOf } from "../measure/limits.ts";
import type { Measured } from "../measure/measure.ts";
import type { ProgramFailure } from "../programs/runner.ts";
import { REJECTED_SINCE } from "../report/stored-sentences.ts";
import { atAllSizes, settingsAt } from "../study/settings.ts";
import type { Study } from "../study/study.ts";
import { decide, untunedOf } from "./decide.ts";
import { pulledWithin, type Winner } from "./winner.ts";

// When the test maps make a winner give way to another, which is then tested in its place.

/** What one bucket shipped in the run's last result. */
export interface EarlierWinner extends Pick<Winner, "insight"> {
  shipped: Candidate;
}

const excessOfSettings = (measured: Measured, study: Study, candidate: Candidate) =>
  candidate.settings && excessOf(measured, study, candidate, untunedOf(study, candidate.bucket));

/** How what would ship now compares with the earlier winner. Undefined without one, and if its settings now fail or pass a limit. */
export function advanceOver(
  measured: Measured,
  study: Study,
  winner: Winner,
  earlier?: EarlierWinner,
): Comparison | undefined {
  if (
    !earlier ||
    measured.of(earlier.shipped).failure !== undefined ||
    excessOfSettings(measured, study, earlier.shipped)
  )
    return undefined;
  return compareMeasured(measured, decide(measured, study, winner).shipped, earlier.shipped);
}

/** The winner with today's settings, since a program has failed under its own. Undefined if it has today's already. */
function afterFailure(winner: Winner, error: string): Winner | undefined {
  const { settings } = winner.proposal;
  return settings && { ...winner, proposal: winner.underToday, failures: [{ settings, error }, ...winner.failures] };
}

/**
 * The winners after a failure of the whole preset. Those with the settings that it names fall back on today's, and all do if
 * it names none. A failure under today's settings stops the run.
 */
export function withoutFailed(study: Study, winners: Winner[], failure: ProgramFailure): Winner[] {
  const isToBlame = ({ proposal: { bucket, settings } }: Winner) =>
    settings !== undefined &&
    study.sources.some((source) => {
      const sent = settingsAt(study, source, study.buckets[bucket].minRooms, atAllSizes(settings));
      return isDeepStrictEqual(sent, failure.settings ?? sent);
    });
  if (!winners.some(isToBlame)) throw failure;
  return winners.map((winner) => (isToBlame(winner) && afterFailure(winner, failure.reason)) || winner);
}

/** The winner to test instead, if this one's settings fail or pass a limit, or if it ranks below the earlier one. */
export function fallbackFor(
  measured: Measured,
  study: Study,
  winner: Winner,
  earlier?: EarlierWinner,
): Winner | undefined {
  const { proposal, underToday } = winner;
  const { settings } = proposal;
  const losing = (why: string) => [...(settings ? [{ settings, why }] : []), ...winner.lost];
  const { failure } = measured.of(proposal);
  if (settings && failure !== undefined) return afterFailure(winner, failure);
  const excess = excessOfSettings(measured, study, proposal);
  if (excess) {
    const pulled = pulledWithin(study, proposal, excess, winner.model);
    return { ...winner, proposal: pulled ?? underToday, lost: losing(REJECTED_SINCE.pastLimit(study, excess, "test")) };
  }
  // In a cross-validation the earlier winner has seen the test maps, and so proves nothing.
  if (!earlier || proposal.folds || isDeepStrictEqual(proposal, earlier.shipped)) return undefined;
  const advance = advanceOver(measured, study, winner, earlier);
  if (!advance || onBalance(advance.lead) >= 0) return undefined;
  const { shipped, insight } = earlier;
  return {
    ...winner,
    proposal: shipped,
    underToday: shipped.settings ? underToday : shipped,
    insight,
    lost: losing(REJECTED_SINCE.behindEarlier),
  };
}
