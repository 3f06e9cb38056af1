import type { ExampleMap } from "../result/evidence.ts";
import type { Picks } from "../tables/picks.ts";

const MAPS_OF_A_KIND = 2;

/** The higher a map ranks, the better it shows something. At 0 it does not show it. */
type Rank = (before: Picks, after: Picks, map: number) => number;

function goalsMissed({ misses }: Picks, map: number): number {
  let count = 0;
  for (let bits = misses[map]; bits !== 0; bits &= bits - 1) count++;
  return count;
}

const improvement: Rank = (before, after, map) =>
  before.loss[map] > after.loss[map] ? before.loss[map] - after.loss[map] + goalsMissed(before, map) : 0;

const RANKS = {
  // The maps come in no order, so the first are as typical as any.
  typical: () => 1,
  improved: improvement,
  worsened: (before, after, map) => improvement(after, before, map),
  remaining: (_, after, map) => after.loss[map] && after.loss[map] + goalsMissed(after, map),
} satisfies Record<string, Rank>;

type Kind = keyof typeof RANKS;

const countOf = (kind: Kind) => (kind === "typical" ? 2 * MAPS_OF_A_KIND : MAPS_OF_A_KIND);

/** Chooses the maps that a report draws. A map with no final room is left out, since its picture would show no pick. */
export class ExampleMaps {
  /** For each kind, each source's best so far. */
  readonly #best: Record<Kind, { rank: number; example: ExampleMap }[][]> = {
    typical: [],
    improved: [],
    worsened: [],
    remaining: [],
  };

  add(source: number, before: Picks, after: Picks): void {
    for (const kind of Object.keys(RANKS) as Kind[]) {
      this.#best[kind][source] ??= [];
      const best = this.#best[kind][source];
      const count = countOf(kind);
      const rankOf: Rank = RANKS[kind];
      for (let map = 0; map < after.ids.length; map++) {
        const hasPicks = after.row[map] >= 0 && (kind === "typical" || before.row[map] >= 0);
        const rank = hasPicks ? rankOf(before, after, map) : 0;
        if (rank <= (best[count - 1]?.rank ?? 0)) continue;
        best.push({ rank, example: { source, id: after.ids[map], key: after.keys[map] } });
        best.sort((a, b) => b.rank - a.rank).splice(count);
      }
    }
  }

  /** The sources take turns. */
  of(kind: Kind, count = countOf(kind), isWanted = (_source: number) => true): ExampleMap[] {
    return this.#best[kind]
      .filter((_, source) => isWanted(source))
      .flatMap((best) => best.map(({ example }, place) => ({ place, example })))
      .sort((a, b) => a.place - b.place)
      .slice(0, count)
      .map(({ example }) => example);
  }
}
