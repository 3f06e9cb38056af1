import { NO_KEYS } from "../base/dungeon.ts";
import { NONE } from "../base/numbers.ts";
import { ownCell, ownLength, storeyOfRow } from "../base/own-cells.ts";
import type { RoomPair, Shape } from "../layout/grid.ts";
import { gapsOf, type Layout } from "../layout/layout.ts";
import { largestSquare } from "../layout/shapes.ts";
import { type int, numbers, real, wholes } from "../runtime.ts";
import { leakRisksOf, NO_LEAK_RISK, UNSHUTTABLE_WAY } from "../sealing/leak-risks.ts";
import { hasOtherWayIn } from "../sealing/other-way-in.ts";
import { nearestOf, UNREACHED } from "../survey/routes.ts";
import { columnOf, type Survey } from "../survey/survey.ts";

// How the facts that take more than a line are measured.

/** Divides by the largest finite magnitude, which holds every entry within -1 to 1. Infinity becomes 1. */
export function shareOfLargest(column: Float64Array): Float64Array {
  let largest: number = 0;
  for (let room = 0; room < column.length; room++) {
    const size = Math.abs(column[room]);
    if (size > largest && size < Infinity) largest = size;
  }
  const unit = largest > 0 ? largest : 1;
  const shares = numbers(column.length, 0);
  for (let room = 0; room < column.length; room++) shares[room] = column[room] === Infinity ? 1 : column[room] / unit;
  return shares;
}

export function measureLeaves(survey: Survey): Float64Array {
  const { layout } = survey;
  const { rooms, shut } = layout.graph;
  const { first, items } = layout.meetings;
  const waysIn = wholes(rooms, 0);
  for (const doorway of layout.doorways) waysIn[doorway.room]++;
  for (const link of layout.openLinks) countPair(waysIn, link);
  for (const opening of layout.grid.openings) countPair(waysIn, opening);
  for (const gapped of layout.gaps.keys()) waysIn[gapped] += gapsOf(layout, gapped).length;
  const column = columnOf(survey, 1);
  for (let room = 0; room < rooms; room++) {
    if (waysIn[room] <= 1) continue;
    let neighbour = NONE;
    for (let at = first[room]; at < first[room + 1]; at++) {
      const junction = items[at];
      const count = first[junction + 1] - first[junction];
      if (count === 1 || shut[junction] === 1) continue;
      const other = items[first[junction]] + items[first[junction] + 1] - room;
      if (count > 2 || (neighbour !== NONE && other !== neighbour)) {
        column[room] = 0;
        break;
      }
      neighbour = other;
    }
  }
  return column;
}

function countPair(counts: Int32Array, pair: RoomPair): void {
  counts[pair.one]++;
  counts[pair.other]++;
}

/** The rooms' centres, in the map's own cells. */
interface Centres {
  east: Float64Array;
  south: Float64Array;
}

function centresOf(layout: Layout): Centres {
  const { boxes, dungeon } = layout;
  const east = numbers(boxes.length, 0);
  const south = numbers(boxes.length, 0);
  for (let room = 0; room < boxes.length; room++) {
    const box = boxes[room];
    const { x, y } = ownCell(dungeon, box.x, box.y);
    east[room] = x + ownLength(dungeon.stride, box.width) / 2;
    south[room] = y + ownLength(dungeon.stride, box.height) / 2;
  }
  return { east, south };
}

export function countTurns(survey: Survey): Float64Array {
  const { east, south } = centresOf(survey.layout);
  const { parent, order } = survey.routes;
  const turns = columnOf(survey, 0);
  // Clockwise from north.
  const headings = wholes(turns.length, 0);
  for (let at = 1; at < order.length; at++) {
    const room = order[at];
    const from = parent[room];
    const across = east[room] - east[from];
    const down = south[room] - south[from];
    if (Math.abs(across) >= Math.abs(down)) headings[room] = across < 0 ? 3 : 1;
    else headings[room] = down > 0 ? 2 : 0;
    turns[room] = turns[from] + (from !== survey.start && headings[room] !== headings[from] ? 1 : 0);
  }
  return turns;
}

export function turnsPerHop(survey: Survey, turns: Float64Array): Float64Array {
  const hops = pathLengths(survey);
  const column = columnOf(survey, 0);
  for (let room = 0; room < column.length; room++) if (hops[room] > 1) column[room] = turns[room] / (hops[room] - 1);
  return column;
}

/** By room, the hops of its main path, which is its depth but for the ways to keys. */
export function pathLengths(survey: Survey): Int32Array {
  const { hops, parent, order } = survey.routes;
  if (survey.layout.locksOf.size === 0) return hops;
  const lengths = wholes(survey.layout.graph.rooms, UNREACHED);
  for (const room of order) lengths[room] = room === survey.start ? 0 : lengths[parent[room]] + 1;
  return lengths;
}

/** The other rooms, but for the start, that dominate each. */
export function countChokepoints(survey: Survey): Float64Array {
  const { found, nearest } = survey.dominators;
  const { rooms } = survey.layout.graph;
  const column = columnOf(survey, 0);
  const byTurn = wholes(nearest.length, 0);
  for (let turn = 1; turn < nearest.length; turn++) {
    const above = nearest[turn];
    byTurn[turn] = byTurn[above] + (above > 0 && found[above] < rooms ? 1 : 0);
    if (found[turn] < rooms) column[found[turn]] = byTurn[turn];
  }
  return column;
}

export function measureBeelines(survey: Survey): Float64Array {
  const { east, south } = centresOf(survey.layout);
  const { dungeon, start } = survey;
  const { rooms } = dungeon;
  const column = columnOf(survey, 0);
  for (let room = 0; room < column.length; room++) {
    const across = east[room] - east[start];
    const down = south[room] - south[start];
    const up = real(storeyOfRow(dungeon, rooms[room].y) - storeyOfRow(dungeon, rooms[start].y));
    column[room] = Math.sqrt(across * across + down * down + up * up);
  }
  return column;
}

/** 1 for a room of one of these types. */
export function ofType(survey: Survey, types: string[]): Float64Array {
  const { rooms } = survey.dungeon;
  const column = columnOf(survey, 0);
  for (let room = 0; room < column.length; room++) {
    const { type } = rooms[room];
    if (type !== "" && types.includes(type)) column[room] = 1;
  }
  return column;
}

/** The hops from each room to the nearest reachable room that is `marked` with 1. */
export function hopsToNearest(survey: Survey, marked: Float64Array): Float64Array {
  const origins: int[] = [];
  for (const room of survey.routes.order) if (marked[room] === 1) origins.push(room);
  const { hops } = nearestOf(survey.layout.graph, origins);
  const column = columnOf(survey, Infinity);
  for (let room = 0; room < column.length; room++) if (hops[room] !== UNREACHED) column[room] = hops[room];
  return column;
}

/** For each room, 1 within a hop, and 0 from four hops on. */
export function nearness(hops: Float64Array): Float64Array {
  const column = numbers(hops.length, 0);
  for (let room = 0; room < column.length; room++) if (hops[room] < 4) column[room] = Math.min(3, 4 - hops[room]) / 3;
  return column;
}

export function measureClosable(survey: Survey): Float64Array {
  const leakRisks = leakRisksOf(survey);
  const column = columnOf(survey, 1);
  for (let room = 0; room < column.length; room++) {
    if (leakRisks[room] === NO_LEAK_RISK) continue;
    if (
      (leakRisks[room] & UNSHUTTABLE_WAY) !== 0 ||
      (survey.routes.hops[room] > 0 && hasOtherWayIn(survey, room, NO_KEYS))
    )
      column[room] = 0;
  }
  return column;
}

export function measureNarrowSides(survey: Survey): Float64Array {
  const { rooms } = survey.dungeon;
  const { grid } = survey.layout;
  const column = columnOf(survey, 0);
  for (let room = 0; room < column.length; room++)
    column[room] = ownLength(grid.stride, Math.min(rooms[room].width, rooms[room].height));
  for (const shaped of grid.shapes.keys())
    column[shaped] = ownLength(grid.stride, largestSquare(grid, grid.shapes.get(shaped) as Shape).width);
  return column;
}

export function roomValues(survey: Survey, name: string): Float64Array {
  const { rooms } = survey.dungeon;
  const column = columnOf(survey, 0);
  for (let room = 0; room < column.length; room++) column[room] = rooms[room].values.get(name) ?? 0;
  return column;
}

export function meanOfColumn(column: Float64Array): number {
  return sumOfColumn(column) / column.length;
}

/** The standard deviation. */
export function spreadOfColumn(column: Float64Array): number {
  const mean = meanOfColumn(column);
  let squares: number = 0;
  for (let room = 0; room < column.length; room++) squares += (column[room] - mean) * (column[room] - mean);
  return Math.sqrt(squares / column.length);
}

export function sumOfColumn(column: Float64Array): number {
  let total: number = 0;
  for (let room = 0; room < column.length; room++) total += column[room];
  return total;
}

export function sumOverReachable(survey: Survey, column: Float64Array): number {
  let total: number = 0;
  for (const room of survey.routes.order) total += column[room];
  return total;
}

export function greatestDepth(survey: Survey): int {
  const { hops, order } = survey.routes;
  return hops[order[order.length - 1]];
}

/** Independent cycles among the rooms that can be reached. */
export function countLoops(survey: Survey): int {
  const { graph, meetings } = survey.layout;
  const { first, items } = meetings;
  const { hops, order } = survey.routes;
  let joins = 0;
  for (let junction = graph.rooms; junction < graph.nodes; junction++) {
    let count = 0;
    for (let at = first[junction]; at < first[junction + 1]; at++) if (hops[items[at]] !== UNREACHED) count++;
    if (count > 1 && graph.shut[junction] === 0) joins += count - 1;
  }
  return joins - order.length + 1;
}
