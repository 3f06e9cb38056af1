import { objectiveGain } from "./aims.ts";
import type { Contrast } from "./contrast.ts";
import { contrastOf, onBalance } from "./contrast.ts";
import { levelsIn } from "./figures.ts";
import type { Estimate } from "./statistics.ts";
import { gainIn, type Tally } from "./tally.ts";

// How much of a proposal reaches the preset. It follows from the test maps' tallies alone.

/** Two ways to pick on the same maps, a tally for each source. The gain in `own` is over the rival. */
export interface Duel {
  own: Tally[];
  rival: Tally[];
}

/** The proposed weights against the baseline's, under the preset's rule and with nothing enforced. */
interface WeightDuels {
  underRule: Duel;
  alone: Duel;
}

export interface Duels {
  /** The proposal against the preset that needs no evidence. */
  whole: Duel;
  /** Absent where that preset is simply the baseline: the proposal then stands or falls as a whole. */
  parts?: {
    /** Where other settings than today's are proposed. */
    settings?: Duel;
    underToday: WeightDuels;
    underNew: WeightDuels;
    /** Whether a gain with nothing enforced is reason enough for weights. */
    aloneCounts: boolean;
  };
}

export function contrastIn({ own, rival }: Duel): Contrast {
  return contrastOf(gainIn(own), own[0].aims, levelsIn(own), levelsIn(rival));
}

export function gainsIn({ own, rival }: Duel): { inLoss: Estimate; inObjective?: Estimate; spread?: number } {
  const [first, second] = [own, rival].map((tallies) => levelsIn(tallies).objective);
  return {
    inLoss: gainIn(own),
    inObjective: objectiveGain(own[0].aims.objective, first, second),
    spread: first?.spread,
  };
}

/** Goals and a written rule need no evidence. Weights, thresholds and settings must gain clearly over going without. */
export function whatShips({ whole, parts }: Duels): { weights: boolean; settings: boolean } {
  const balance = (duel: Duel) => onBalance(contrastIn(duel));
  const wins = balance(whole) > 0;
  if (!parts) return { weights: wins, settings: wins };
  const settings = wins && parts.settings !== undefined && balance(parts.settings) > 0;
  const { underRule, alone } = settings ? parts.underNew : parts.underToday;
  const holdsUp = gainIn(underRule.own).mean >= 0 && balance(underRule) >= 0;
  const weights = balance(underRule) > 0 || (holdsUp && parts.aloneCounts && gainIn(alone.own).low > 0);
  // Two gains that are each too small to show may show together.
  return wins && !settings && !weights ? { weights: true, settings: true } : { weights, settings };
}
