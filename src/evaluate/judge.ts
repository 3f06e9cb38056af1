import type { Condition } from "../level/condition.ts";
import { FULL_LOSS, NO_FINAL_ROOM } from "./goals.ts";
import { Sieve } from "./sieve.ts";
import { columnOf, mapsIn, type Table } from "./table.ts";

/** A rule, and a weight for each of the tables' terms. */
export interface Picker {
  rule: Condition[];
  weights: number[];
}

/** What a picker made of each map. */
export interface Picks {
  ids: Float64Array;
  keys: Float64Array;
  loss: Int32Array;
  /** The loss of the best eligible room. */
  floor: Int32Array;
  /** A bit for each goal that the final room misses, each that every eligible room misses, and each skipped condition. */
  misses: Int32Array;
  unmet: Int32Array;
  skipped: Int32Array;
  /** The final room's value of each fact asked for; NaN with no final room. */
  facts: Float64Array[];
}

/** The winning row of the map that was last sifted, or -1. */
function winner({ rows, count, table: { values, columns } }: Sieve, weights: number[]): number {
  if (count === 1) return rows[0];
  let best = -1;
  let top = -Infinity;
  for (let index = 0; index < count; index++) {
    const at = rows[index] * columns.length;
    let score = 0;
    for (let term = 0; term < weights.length; term++) score += values[at + term] * weights[term];
    if (score > top) {
      top = score;
      best = rows[index];
    }
  }
  return best;
}

export function totalLoss(tables: Table[], { rule, weights }: Picker): number {
  let total = 0;
  for (const table of tables) {
    const sieve = new Sieve(table, rule);
    for (let map = 0; map < table.ids.length; map++) {
      sieve.sift(map);
      total += sieve.count > 0 ? table.loss[winner(sieve, weights)] : FULL_LOSS;
    }
  }
  return total;
}

/** Each group of tables is picked by its own picker, as the folds of a cross-validation are. */
export function judge(groups: { tables: Table[]; picker: Picker }[], facts: string[]): Picks {
  const all = groups.flatMap(({ tables }) => tables);
  const maps = mapsIn(all);
  const picks: Picks = {
    ids: new Float64Array(maps),
    keys: new Float64Array(all.some((table) => table.keys.length > 0) ? maps : 0),
    loss: new Int32Array(maps).fill(FULL_LOSS),
    floor: new Int32Array(maps).fill(FULL_LOSS),
    misses: new Int32Array(maps).fill(NO_FINAL_ROOM),
    unmet: new Int32Array(maps).fill(NO_FINAL_ROOM),
    skipped: new Int32Array(maps),
    facts: facts.map(() => new Float64Array(maps).fill(Number.NaN)),
  };
  let at = 0;
  for (const { tables, picker } of groups) {
    for (const table of tables) {
      picks.ids.set(table.ids, at);
      if (table.keys.length > 0) picks.keys.set(table.keys, at);
      judgeTable(table, picker, facts, picks, at);
      at += table.ids.length;
    }
  }
  return picks;
}

function judgeTable(table: Table, { rule, weights }: Picker, facts: string[], picks: Picks, offset: number): void {
  const sieve = new Sieve(table, rule);
  const columns = new Int32Array(facts.map((fact) => columnOf(table, fact)));
  const { ids, loss, misses, values } = table;
  const width = table.columns.length;
  for (let map = 0, at = offset; map < ids.length; map++, at++) {
    sieve.sift(map);
    const { rows, count } = sieve;
    if (count === 0) continue;
    const row = winner(sieve, weights);
    picks.loss[at] = loss[row];
    picks.misses[at] = misses[row];
    picks.skipped[at] = sieve.skipped;
    for (let fact = 0; fact < columns.length; fact++) picks.facts[fact][at] = values[row * width + columns[fact]];
    for (let index = 0; index < count; index++) {
      picks.floor[at] = Math.min(picks.floor[at], loss[rows[index]]);
      picks.unmet[at] &= misses[rows[index]];
    }
  }
}
