import { bucketIndex } from "../level/preset.ts";
import type { PickersBySize } from "./judge.ts";
import { Sieve } from "./sieve.ts";
import type { Table } from "./table.ts";
import { columnOf, weightsInOrder } from "./table.ts";

/** Why each pick came out as it did. It means nothing for a map with no final room. */
export interface Reasons {
  /** A bit for each goal that no candidate meets. */
  absent: Int32Array;
  /** For each step of the rule, the nearest that a room which reaches it comes to meeting it. */
  nearest: Float64Array[];
  /** 1 where several rooms are eligible, and all score alike. */
  alike: Uint8Array;
}

/** Scores this close leave the pick to the order of the rooms, or to very little more. */
const ALIKE = 0.02;

export function explain(table: Table, pickers: PickersBySize): Reasons {
  const maps = table.ids.length;
  const steps = Math.max(...pickers.map(({ rule }) => rule.length));
  const reasons: Reasons = {
    absent: new Int32Array(maps).fill(-1),
    nearest: Array.from({ length: steps }, () => new Float64Array(maps)),
    alike: new Uint8Array(maps),
  };
  const sieves = pickers.map(({ rule }) => new Sieve(table, rule));
  for (let map = 0; map < maps; map++) {
    const size = bucketIndex(pickers, table.rooms[map]);
    const sieve = sieves[size];
    const left = () => Array.from(sieve.rows.subarray(0, sieve.count));
    sieve.begin(map);
    if (sieve.count === 0) continue;
    for (const row of left()) reasons.absent[map] &= table.misses[row];
    pickers[size].rule.forEach(({ fact, op }, step) => {
      const values = left().map((row) => table.values[row * table.columns.length + columnOf(table, fact)]);
      reasons.nearest[step][map] = op[0] === "<" ? Math.min(...values) : Math.max(...values);
      sieve.apply(step);
    });
    const weights = weightsInOrder(table.terms, pickers[size].weights);
    const scores = left().map((row) => sieve.score(row, weights));
    reasons.alike[map] = +(scores.length > 1 && Math.max(...scores) - Math.min(...scores) < ALIKE);
  }
  return reasons;
}
