import type { Tally } from "../measure/tally.ts";
import type { WhatIfLosses } from "../result/evidence.ts";
import { average } from "../stats/averages.ts";
import type { WhatIf } from "../tables/advice-columns.ts";
import { isWorthSaying } from "./advice.ts";

// What a study would gain by choosing the start, or by letting the final room guard closets and exits.

/** The loss that a what-if would leave, from a tally of each source. It is undefined if the gain is too small to mention. */
function lossWith(whatIf: WhatIf, tallies: Tally[]): number | undefined {
  const tried = tallies.filter(({ maps }) => maps > 0);
  const shareSaved = ({ whatIfs }: Tally) => whatIfs[whatIf].saved / whatIfs[whatIf].lost || 0;
  const left = average(tried.map((tally) => tally.loss.mean * (1 - shareSaved(tally))));
  const now = average(tried.map(({ loss }) => loss.mean));
  return isWorthSaying(now - left, now) ? left : undefined;
}

export const whatIfLossesIn = (tallies: Tally[]): WhatIfLosses => ({
  withAnyStart: lossWith("anyStart", tallies),
  withGuarding: lossWith("guarding", tallies),
});

/** Whether letting the final room guard others would save most of the loss, so that no goal need give way. */
export const guardingCures = ({ withGuarding = Infinity }: WhatIfLosses, loss: number): boolean =>
  withGuarding <= loss / 2;
