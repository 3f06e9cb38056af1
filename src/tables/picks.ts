import { brokenWords, countedUnder, NO_FINAL_ROOM } from "../core/preset/broken.ts";
import { FULL_LOSS, type Goal } from "../core/preset/goals.ts";
import { bucketIndex } from "../core/preset/parsed-preset.ts";
import { wantOf } from "../level/goal-words.ts";
import { average } from "../stats/averages.ts";
import { addMoments, type Moments, noMoments } from "../stats/moments.ts";
import { explain, type Reasons } from "./explain-picks.ts";
import { joinWithShapes } from "./map-shapes.ts";
import { type GoalsStep, type Picker, type PickersBySize, withoutGoals } from "./picker.ts";
import { RuleFilter } from "./rule-filter.ts";
import { columnOf, mapsIn, type Table, weightsInOrder } from "./table.ts";
import { joinColumns } from "./typed-arrays.ts";

/** A map with no final room misses every goal. */
const MISSES_ALL = -1;

/** The loss of the room that was picked on each of some maps. The other columns are the table's. */
export interface MapLosses extends Pick<Table, "ids" | "rooms" | "keys"> {
  loss: Int32Array;
}

/** What was picked on each of some maps. Each column has an entry for each map. */
export type Picks = ReturnType<typeof blankPicks> & { reasons?: Reasons };

/** The picks on a table's maps as if none of them had a final room. */
function blankPicks({ ids, rooms, keys, shapes, whatIfs }: Table, facts: string[]) {
  const maps = ids.length;
  return {
    ids,
    rooms,
    keys,
    shapes,
    whatIfs,
    /** The final room's position among the map's rows. */
    row: new Int32Array(maps).fill(-1),
    loss: new Int32Array(maps).fill(FULL_LOSS),
    /** The least loss among the rooms that reach the step "goals" or, without one, among the eligible rooms. */
    floor: new Int32Array(maps).fill(FULL_LOSS),
    /** A bit for each goal that the final room misses. */
    misses: new Int32Array(maps).fill(MISSES_ALL),
    /** A bit for each goal that none of the rooms behind `floor` meets. */
    unmet: new Int32Array(maps).fill(MISSES_ALL),
    /** A bit for each step of the rule that no room passed. */
    skipped: new Int32Array(maps),
    /** A bit for each way in which the level is broken, among those that the loss counts. */
    broken: new Uint8Array(maps).fill(NO_FINAL_ROOM),
    /** 1 where a game would make another map: something is broken, or the final room misses a goal that is enforced. */
    rejected: new Uint8Array(maps).fill(1),
    letdowns: new Uint8Array(maps),
    /** The final room's value of each fact asked for. */
    facts: Object.fromEntries(facts.map((fact) => [fact, new Float64Array(maps).fill(Number.NaN)])),
  };
}

/** What to note of each pick, beyond its loss. */
export interface Detail {
  facts?: string[];
  enforced?: GoalsStep;
  /** The table's goals, to have the picks explained by them. */
  explain?: Goal[];
}

/** How to pick on a table. Without `detail`, only the losses are noted. */
export interface Picking {
  pickers: PickersBySize;
  detail?: Detail;
}

/** What a picker comes to on one source's maps: the summed loss, and the statistics' sums. */
export interface Totals {
  maps: number;
  total: number;
  moments: Moments;
}

/** The loss from 0 to 1, with each source that has maps weighted equally. */
export function meanLoss(sources: Pick<Totals, "total" | "maps">[]): number {
  return average(sources.filter(({ maps }) => maps > 0).map(({ total, maps }) => total / maps)) / FULL_LOSS;
}

export function totalsOf(tables: Table[], picker: Picker, withAims = false): Totals {
  const moments = noMoments((withAims && tables[0]?.edges) || []);
  let total = 0;
  for (const table of tables) {
    const filter = new RuleFilter(table, picker.rule);
    const weights = weightsInOrder(table.terms, picker.weights);
    for (let map = 0; map < table.ids.length; map++) {
      const row = filter.pick(map, weights);
      total += row < 0 ? FULL_LOSS : table.loss[row];
      if (row >= 0) addMoments(moments, table.aimValues, row);
    }
  }
  return { maps: mapsIn(tables), total, moments };
}

export const isDetailed = (picks: MapLosses): picks is Picks => "row" in picks;

/** Picks on every map of some tables, which have the same columns. */
export function pickOnTables(tables: Table[], { pickers, detail }: Picking): MapLosses {
  if (!detail) return joinColumns(tables.map((table) => lossesOn(table, pickers)));
  return joinWithShapes(tables.map((table) => pickOnTable(table, pickers, detail)));
}

function lossesOn(table: Table, pickers: PickersBySize): MapLosses {
  const { ids, rooms, keys } = table;
  const filters = pickers.map(({ rule }) => new RuleFilter(table, rule));
  const weights = pickers.map((picker) => weightsInOrder(table.terms, picker.weights));
  const loss = rooms.map((roomCount, map) => {
    const bucket = bucketIndex(pickers, roomCount);
    const row = filters[bucket].pick(map, weights[bucket]);
    return row < 0 ? FULL_LOSS : table.loss[row];
  });
  return { ids, rooms, keys, loss };
}

export function pickOnTable(
  table: Table,
  pickers: PickersBySize,
  { facts = [], enforced, explain: goals }: Detail = {},
): Picks {
  const { rooms, first, loss, misses, values } = table;
  const picks: Picks = blankPicks(table, facts);
  picks.reasons = goals && explain(table, pickers, goals);
  const filters = pickers.map(({ rule }) => new RuleFilter(table, rule));
  const weights = pickers.map((picker) => weightsInOrder(table.terms, picker.weights));
  const noted = Object.entries(picks.facts).map(([fact, into]) => ({ column: columnOf(table, fact), into }));
  const cost = enforced && columnOf(table, enforced.fact);
  const counted = pickers.map(({ rule }) => countedUnder(withoutGoals(rule), enforced?.counted ?? 0));
  const width = table.columns.length;
  for (let map = 0; map < rooms.length; map++) {
    const bucket = bucketIndex(pickers, rooms[map]);
    const filter = filters[bucket];
    filter.begin(map);
    if (filter.count === 0) continue;
    filter.applySteps(0, filter.goalsAt);
    picks.floor[map] = filter.leastLoss();
    for (let index = 0; index < filter.count; index++) picks.unmet[map] &= misses[filter.rows[index]];
    filter.applySteps(filter.goalsAt);
    const row = filter.winner(weights[bucket]);
    picks.row[map] = row - first[map];
    picks.loss[map] = loss[row];
    picks.misses[map] = misses[row];
    picks.skipped[map] = filter.skipped;
    for (const { column, into } of noted) into[map] = values[row * width + column];
    if (table.letdowns.length > 0) picks.letdowns[map] = table.letdowns[row];
    picks.broken[map] = table.charged[row];
    picks.rejected[map] = +(cost === undefined
      ? table.charged[row] !== 0
      : values[row * width + cost] > 0 || (table.broken[row] & counted[bucket]) !== 0);
  }
  return picks;
}

/** What is broken in one map's level, and which of the table's goals it misses. */
export const missedBy = ({ broken, misses }: Picks, map: number, goals: Goal[]): string[] => [
  ...brokenWords(broken[map]),
  ...goals.filter((_, goal) => misses[map] & (1 << goal)).map(wantOf),
];
