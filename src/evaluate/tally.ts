import { FULL_LOSS } from "./goals.ts";
import type { Picks } from "./judge.ts";
import type { Example } from "./result.ts";
import { average, differenceOf, type Estimate, rateOf } from "./statistics.ts";

// Every function here takes a list with one entry per source, and weighs the sources equally.

type Losses = Pick<Picks, "loss" | "keys">;

function perMap(count: number, figure: (map: number) => number): Float64Array {
  const values = new Float64Array(count);
  for (let map = 0; map < count; map++) values[map] = figure(map);
  return values;
}

export function lossIn<Column extends string>(
  picks: (Record<Column, Int32Array> & Pick<Picks, "keys">)[],
  column: Column,
): Estimate {
  const strata = picks.map(({ [column]: losses, keys }) => ({
    keys,
    values: perMap(losses.length, (map) => losses[map] / FULL_LOSS),
  }));
  return rateOf(strata);
}

/** How much less `after` loses than `before`, map for map. */
export function gainOf(before: Losses[], after: Losses[]): Estimate {
  return differenceOf(
    before.map(({ loss, keys }, source) => {
      const other = after[source].loss;
      return { keys, values: perMap(loss.length, (map) => (loss[map] - other[map]) / FULL_LOSS) };
    }),
  );
}

/** The share of maps that have any of these bits set. */
export function shareWith(picks: Picks[], column: "misses" | "unmet" | "skipped", bits: number): number {
  const filled = picks.map((own) => own[column]).filter((masks) => masks.length > 0);
  return average(
    filled.map((masks) => {
      let count = 0;
      for (let map = 0; map < masks.length; map++) if (masks[map] & bits) count++;
      return count / masks.length;
    }),
  );
}

/** The first few maps of each source that rank highest, among those that rank above zero, the sources taking turns. */
export function topMaps(picks: Picks[], count: number, rank: (source: number, map: number) => number): Example[] {
  const bySource = picks.map(({ ids, keys }, source) => {
    const top: { map: number; rank: number }[] = [];
    for (let map = 0; map < ids.length; map++) {
      const own = rank(source, map);
      if (own <= (top[count - 1]?.rank ?? 0)) continue;
      top.push({ map, rank: own });
      top.sort((a, b) => b.rank - a.rank).splice(count);
    }
    return top.map(({ map }, place) => ({ place, example: { source, id: ids[map], key: keys[map] } }));
  });
  const all = bySource.flat().sort((a, b) => a.place - b.place);
  return all.slice(0, count).map(({ example }) => example);
}
