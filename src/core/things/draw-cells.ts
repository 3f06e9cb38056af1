import { NONE } from "../base/numbers.ts";
import type { Layout } from "../layout/layout.ts";
import { holds } from "../preset/condition.ts";
import type { Preference } from "../preset/roles.ts";
import type { ThingKind } from "../preset/things.ts";
import { preferenceScores } from "../roles/ranking.ts";
import { type int, numbers, whole } from "../runtime.ts";
import { type Areas, areaOfCell, isMeasurable } from "./areas.ts";
import { canBlock } from "./blocking.ts";
import { type CellFacts, cellFact, unitOfCellFact } from "./cell-facts.ts";
import { rollDice, type ThingDice } from "./dice.ts";
import { VACANT } from "./occupancy.ts";
import { isTooNear, type Spacing } from "./spacing.ts";

// Cells are drawn by lot, and only those that come up are looked at. So a few things cost little on a large map.

/** One level, while its things are placed. */
export interface ThingSite {
  layout: Layout;
  areas: Areas;
  /** By position, or without cells by room. */
  occupancy: Int32Array;
  facts: CellFacts;
  spacing: Spacing;
  /** The cells of each list of areas that a kind has drawn from, by the text of its `in` and its rooms' conditions. */
  knownCells: Map<string, int[]>;
}

/** One kind's turn. */
export interface Lottery {
  site: ThingSite;
  kind: ThingKind;
  dice: ThingDice;
  /** Whether a vacant cell may still not suit. */
  hasTests: boolean;
  /** By node: the weights on the facts of its room, summed. Empty if there are none. */
  areaScores: Float64Array;
}

/** The cells to draw from. Those past the first `left` have proved unsuitable. */
export interface CellPool {
  cells: int[];
  left: int;
}

export function lotteryFor(site: ThingSite, kind: ThingKind, dice: ThingDice): Lottery {
  const { choice, roomOf } = site.areas;
  const prefer: Preference[] = [];
  for (const preference of kind.roomPreferences) if (isMeasurable(choice, preference.about)) prefer.push(preference);
  let areaScores = numbers(0, 0);
  if (prefer.length > 0) {
    const rooms: int[] = [];
    for (const room of roomOf) rooms.push(room);
    areaScores = preferenceScores(choice.survey, choice.placement.rooms, prefer, rooms);
  }
  return { site, kind, dice, hasTests: kind.cellConditions.length + kind.apart > 0 || kind.isSolid, areaScores };
}

/** The best of a few suitable cells by the kind's `prefer`, and the first on a tie. NONE if no cell suits. */
export function drawPreferred(lottery: Lottery, pool: CellPool): int {
  let best = drawSuitable(lottery, pool);
  if (best === NONE) return NONE;
  let bestScore = scoreOfCell(lottery, best);
  // A fraction is the chance of one more draw.
  const draws = whole(lottery.kind.moreDraws + rollDice(lottery.dice));
  for (let draw = 0; draw < draws; draw++) {
    const rival = drawSuitable(lottery, pool);
    const score = scoreOfCell(lottery, rival);
    if (score <= bestScore) continue;
    best = rival;
    bestScore = score;
  }
  return best;
}

/** Any suitable cell, each with the same chance. NONE if there is none. */
export function drawSuitable(lottery: Lottery, pool: CellPool): int {
  const { cells } = pool;
  while (pool.left > 0) {
    const at = whole(rollDice(lottery.dice) * pool.left);
    const here = cells[at];
    if (lottery.site.occupancy[here] === VACANT && (!lottery.hasTests || passesTests(lottery, here))) return here;
    pool.left--;
    cells[at] = cells[pool.left];
  }
  return NONE;
}

function passesTests(lottery: Lottery, here: int): boolean {
  const { site, kind } = lottery;
  if (kind.apart > 0 && isTooNear(site.spacing, here)) return false;
  for (const test of kind.cellConditions)
    if (!holds(cellFact(site.facts, test.fact, here), test.condition)) return false;
  return !kind.isSolid || !site.areas.isOnCells || canBlock(site.layout, site.occupancy, here);
}

function scoreOfCell(lottery: Lottery, here: int): number {
  const { site, areaScores } = lottery;
  let score: number = areaScores.length > 0 ? areaScores[areaOfCell(site.areas, here)] : 0;
  for (const preference of lottery.kind.cellPreferences) {
    const value = cellFact(site.facts, preference.fact, here);
    score += preference.weight * (value === Infinity ? 1 : value / unitOfCellFact(site.facts, preference.fact));
  }
  return score;
}
