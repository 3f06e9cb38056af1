import { amount, wholePercent } from "../base/wording.ts";
import { crowdingReason } from "../core/things/crowding.ts";
import type { ThingsOnLevel } from "../execute/pick-on-batch.ts";
import type { ThingResult } from "../result/result.ts";
import type { Address } from "../sources/batch.ts";
import { sum } from "../stats/averages.ts";
import type { Advice } from "./advice.ts";

/** With a map on which the kind is crowded for that cause. */
export type ThingFigures = ThingResult & { address?: Address };

interface KindCounts {
  levels: number;
  placed: number;
  causes: Map<string, { levels: number; reason: string; address: Address }>;
}

/** Counts the things on the levels that a game would keep or, if there are none, on all. */
export class ThingTally {
  readonly #kept = new Map<string, KindCounts>();
  readonly #discarded = new Map<string, KindCounts>();

  add({ isKept, hasCells, kinds }: ThingsOnLevel, address: Address): void {
    const byKind = isKept ? this.#kept : this.#discarded;
    for (const { kind, placed, cause } of kinds) {
      const counts: KindCounts = byKind.get(kind) ?? { levels: 0, placed: 0, causes: new Map() };
      byKind.set(kind, counts);
      counts.levels++;
      counts.placed += placed;
      if (cause === undefined) continue;
      const blamed = counts.causes.get(cause) ?? { levels: 0, reason: crowdingReason(cause, hasCells), address };
      counts.causes.set(cause, blamed);
      blamed.levels++;
    }
  }

  get figures(): ThingFigures[] {
    return [...(this.#kept.size > 0 ? this.#kept : this.#discarded)].map(([kind, { levels, placed, causes }]) => {
      const [cause, commonest] = [...causes].sort((a, b) => b[1].levels - a[1].levels).at(0) ?? [];
      const crowded = sum([...causes.values()].map((blamed) => blamed.levels)) / levels;
      return {
        kind,
        levels,
        placed: placed / levels,
        crowded,
        cause,
        reason: commonest?.reason,
        address: commonest?.address,
      };
    });
  }
}

/** Rarer crowding is not worth a line in a run's summary. */
export const CROWDED_TO_TELL = 0.05;

export const crowdingAdvice = (kinds: ThingResult[] = []): Advice[] =>
  kinds
    .filter(({ crowded }) => crowded >= CROWDED_TO_TELL)
    .sort((a, b) => b.crowded - a.crowded)
    .map(({ kind, placed, crowded, reason }) => ({
      text: `The count of ${kind} does not fit on ${wholePercent(crowded)} of levels, as ${reason}. A level has ${amount(placed)} on average.`,
    }));
