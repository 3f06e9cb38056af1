import { FULL_LOSS, type Goal } from "../core/preset/goals.ts";
import { bucketIndex } from "../core/preset/rules.ts";
import { brokenWords, countedUnder, NO_FINAL_ROOM } from "../core/preset/soundness.ts";
import { wantOf } from "../level/goals.ts";
import { joinColumns } from "./columns.ts";
import type { Reasons } from "./explain.ts";
import { explain } from "./explain.ts";
import { MISSES_ALL } from "./loss.ts";
import type { Moments } from "./moments.ts";
import { addMoments, noMoments } from "./moments.ts";
import type { GoalsStep, Picker, PickersBySize } from "./picker.ts";
import { isGoalsStep, withoutGoals } from "./picker.ts";
import { joinShapes, type Shapes } from "./shapes.ts";
import { Sieve } from "./sieve.ts";
import type { Table } from "./table.ts";
import { columnOf, mapsIn, weightsInOrder } from "./table.ts";

/** What was picked on each of some maps. */
export interface Picks {
  ids: Float64Array;
  rooms: Int32Array;
  keys: Float64Array;
  shapes: Shapes;
  whatIfs: Table["whatIfs"];
  /** The final room's position among the map's rows; -1 with no final room. */
  candidate: Int32Array;
  loss: Int32Array;
  /** The least loss among the rooms that reach the step "goals" or, without one, among the eligible rooms. */
  floor: Int32Array;
  /** A bit for each goal that the final room misses, each that all those rooms miss, and each skipped condition. */
  misses: Int32Array;
  unmet: Int32Array;
  skipped: Int32Array;
  /** What is broken, of all that the loss counts. */
  broken: Uint8Array;
  /** 1 where a game would make another map: something is broken, or the final room misses a goal that is enforced. */
  rejected: Uint8Array;
  letdowns: Uint8Array;
  /** The final room's value of each fact asked for; NaN with no final room. */
  facts: Record<string, Float64Array>;
  reasons?: Reasons;
}

/** What to note of each pick, beyond its loss. */
export interface Detail {
  facts?: string[];
  enforced?: GoalsStep;
  /** The table's goals, to have the picks explained by them. */
  explain?: Goal[];
}

/** One way to pick on a table. */
export interface Way {
  pickers: PickersBySize;
  detail?: Detail;
}

/** What a picker comes to on one source's maps: the summed loss, and the statistics' sums. */
export interface Totals {
  maps: number;
  total: number;
  moments: Moments;
}

export function totalsOf(tables: Table[], picker: Picker, isMeasured = false): Totals {
  const moments = noMoments((isMeasured && tables[0]?.edges) || []);
  let total = 0;
  for (const table of tables) {
    const sieve = new Sieve(table, picker.rule);
    const weights = weightsInOrder(table.terms, picker.weights);
    for (let map = 0; map < table.ids.length; map++) {
      sieve.sift(map);
      const row = sieve.winner(weights);
      total += row < 0 ? FULL_LOSS : table.loss[row];
      if (row >= 0) addMoments(moments, table.measured, row);
    }
  }
  return { maps: mapsIn(tables), total, moments };
}

/** Picks on every map of a table. */
export function judge(
  table: Table,
  pickers: PickersBySize,
  { facts = [], enforced, explain: goals }: Detail = {},
): Picks {
  const { ids, rooms, keys, shapes, whatIfs, first, loss, misses, values } = table;
  const maps = ids.length;
  const picks: Picks = {
    ...{ ids, rooms, keys, shapes, whatIfs },
    candidate: new Int32Array(maps).fill(-1),
    loss: new Int32Array(maps).fill(FULL_LOSS),
    floor: new Int32Array(maps).fill(FULL_LOSS),
    misses: new Int32Array(maps).fill(MISSES_ALL),
    unmet: new Int32Array(maps).fill(MISSES_ALL),
    skipped: new Int32Array(maps),
    broken: new Uint8Array(maps).fill(NO_FINAL_ROOM),
    rejected: new Uint8Array(maps).fill(1),
    letdowns: new Uint8Array(maps),
    facts: Object.fromEntries(facts.map((fact) => [fact, new Float64Array(maps).fill(Number.NaN)])),
    reasons: goals && explain(table, pickers, goals),
  };
  const sieves = pickers.map(({ rule }) => new Sieve(table, rule));
  const weights = pickers.map((picker) => weightsInOrder(table.terms, picker.weights));
  const noted = Object.entries(picks.facts).map(([fact, into]) => ({ column: columnOf(table, fact), into }));
  const goalsAt = pickers.map(({ rule }) => (rule.some(isGoalsStep) ? rule.findIndex(isGoalsStep) : rule.length));
  const cost = enforced && columnOf(table, enforced.fact);
  const counted = pickers.map(({ rule }) => countedUnder(withoutGoals(rule), enforced?.counted ?? 0));
  const width = table.columns.length;
  for (let map = 0; map < maps; map++) {
    const size = bucketIndex(pickers, rooms[map]);
    const sieve = sieves[size];
    sieve.begin(map);
    if (sieve.count === 0) continue;
    for (let step = 0; step < goalsAt[size]; step++) sieve.apply(step);
    picks.floor[map] = sieve.leastLoss();
    for (let index = 0; index < sieve.count; index++) picks.unmet[map] &= misses[sieve.rows[index]];
    sieve.finish(goalsAt[size]);
    const row = sieve.winner(weights[size]);
    picks.candidate[map] = row - first[map];
    picks.loss[map] = loss[row];
    picks.misses[map] = misses[row];
    picks.skipped[map] = sieve.skipped;
    for (const { column, into } of noted) into[map] = values[row * width + column];
    if (table.letdowns.length > 0) picks.letdowns[map] = table.letdowns[row];
    picks.broken[map] = table.charged[row];
    picks.rejected[map] = +(cost === undefined
      ? table.charged[row] !== 0
      : values[row * width + cost] > 0 || (table.broken[row] & counted[size]) !== 0);
  }
  return picks;
}

export const joinPicks = (parts: Picks[]): Picks => ({
  ...joinColumns(parts.map((own) => ({ ...own, shapes: {} }))),
  shapes: joinShapes(parts.map(({ shapes }) => shapes)),
});

/** What is broken in one map's level, and which of the table's goals it misses. */
export const missedBy = ({ broken, misses }: Picks, map: number, goals: Goal[]): string[] => [
  ...brokenWords(broken[map]),
  ...goals.filter((_, goal) => misses[map] & (1 << goal)).map(wantOf),
];
