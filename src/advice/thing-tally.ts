import { crowdingReason } from "../core/things/crowding.ts";
import type { ThingsOnLevel } from "../execute/pick-on-batch.ts";
import type { Address } from "../sources/batch.ts";
import { sum } from "../stats/averages.ts";

/** How one kind of thing fares on some levels, as `check` gives it. */
export interface ThingFigures {
  kind: string;
  levels: number;
  /** The mean number on a level, and the share of levels on which it is crowded. */
  placed: number;
  crowded: number;
  /** What is most often to blame for that, in a word or a condition and as a reason, with a map that shows it. */
  cause?: string;
  reason?: string;
  address?: Address;
}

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
