import type { Condition } from "../level/condition.ts";
import { parseCondition } from "../level/condition.ts";
import type { Preset } from "../level/preset.ts";
import { bucketIndex } from "../level/preset.ts";
import type { Weights } from "../level/score.ts";
import type { Reasons } from "./explain.ts";
import { explain } from "./explain.ts";
import { FULL_LOSS, NO_FINAL_ROOM } from "./goals.ts";
import { Sieve } from "./sieve.ts";
import type { Table } from "./table.ts";
import { columnOf, weightsInOrder } from "./table.ts";

/** A rule and weights: how the final room is chosen on one bucket's maps. */
export interface Picker {
  rule: Condition[];
  weights: Weights;
}

/** Each picker takes the maps from its `minRooms` up to the next one's. */
export type PickersBySize = (Picker & { minRooms: number })[];

export const forAllSizes = (picker: Picker): PickersBySize => [{ ...picker, minRooms: 0 }];

export const pickersOf = ({ buckets }: Preset): PickersBySize =>
  buckets.map(({ minRooms, rule, weights }) => ({ minRooms, rule: rule.map(parseCondition), weights }));

/** What was picked on each of some maps. */
export interface Picks {
  ids: Float64Array;
  rooms: Int32Array;
  keys: Float64Array;
  /** The final room's position among the map's candidates; -1 with no final room. */
  candidate: Int32Array;
  loss: Int32Array;
  /** The loss of the best eligible room. */
  floor: Int32Array;
  /** A bit for each goal that the final room misses, each that every eligible room misses, and each skipped condition. */
  misses: Int32Array;
  unmet: Int32Array;
  skipped: Int32Array;
  /** The final room's value of each fact asked for; NaN with no final room. */
  facts: Record<string, Float64Array>;
  reasons?: Reasons;
}

/** Undefined for a source without maps. */
export type PicksBySource = (Picks | undefined)[];

/** What to note of each pick, beyond its loss. */
export interface Detail {
  facts?: string[];
  reasons?: boolean;
}

export function totalLoss(tables: Table[], picker: Picker): number {
  let total = 0;
  for (const table of tables) {
    const sieve = new Sieve(table, picker.rule);
    const weights = weightsInOrder(table.terms, picker.weights);
    for (let map = 0; map < table.ids.length; map++) {
      sieve.sift(map);
      total += sieve.count > 0 ? table.loss[sieve.winner(weights)] : FULL_LOSS;
    }
  }
  return total;
}

/** Picks on every map of a table. */
export function judge(table: Table, pickers: PickersBySize, { facts = [], reasons }: Detail = {}): Picks {
  const { ids, rooms, keys, first, loss, misses, values } = table;
  const maps = ids.length;
  const picks: Picks = {
    ...{ ids, rooms, keys },
    candidate: new Int32Array(maps).fill(-1),
    loss: new Int32Array(maps).fill(FULL_LOSS),
    floor: new Int32Array(maps).fill(FULL_LOSS),
    misses: new Int32Array(maps).fill(NO_FINAL_ROOM),
    unmet: new Int32Array(maps).fill(NO_FINAL_ROOM),
    skipped: new Int32Array(maps),
    facts: Object.fromEntries(facts.map((fact) => [fact, new Float64Array(maps).fill(Number.NaN)])),
    reasons: reasons ? explain(table, pickers) : undefined,
  };
  const sieves = pickers.map(({ rule }) => new Sieve(table, rule));
  const weights = pickers.map((picker) => weightsInOrder(table.terms, picker.weights));
  const noted = Object.entries(picks.facts).map(([fact, into]) => ({ column: columnOf(table, fact), into }));
  const width = table.columns.length;
  for (let map = 0; map < maps; map++) {
    const size = bucketIndex(pickers, rooms[map]);
    const sieve = sieves[size];
    sieve.sift(map);
    const { rows, count } = sieve;
    if (count === 0) continue;
    const row = sieve.winner(weights[size]);
    picks.candidate[map] = row - first[map];
    picks.loss[map] = loss[row];
    picks.misses[map] = misses[row];
    picks.skipped[map] = sieve.skipped;
    for (const { column, into } of noted) into[map] = values[row * width + column];
    for (let index = 0; index < count; index++) {
      picks.floor[map] = Math.min(picks.floor[map], loss[rows[index]]);
      picks.unmet[map] &= misses[rows[index]];
    }
  }
  return picks;
}
