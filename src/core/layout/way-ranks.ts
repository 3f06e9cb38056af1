import { stepsTaken } from "../base/geometry.ts";
import type { int } from "../runtime.ts";
import { positionsOf } from "./doorway.ts";
import { nodeIn, SOLID } from "./grid.ts";
import { canHoldDoor, doorwaysOf, isPlainFloor, type Layout } from "./layout.ts";

// Which of several ways between two rooms a designer would keep.

const WIDEST = 1000;
const IS_CLEAR_WAY = 1024;
const HOLDS_DOOR = 2048;

export interface WayRanks {
  layout: Layout;
  /** By position: the rooms to which plain corridor leads from there. It is filled in as it is asked for. */
  roomsFrom: Map<int, Set<int>>;
}

export function wayRanksOn(layout: Layout): WayRanks {
  return { layout, roomsFrom: new Map() };
}

/** How good the way from a doorway to the `other` room is. Highest is one that can hold a door, then one without marks or terrain, then the widest. */
export function rankOfWay(ranks: WayRanks, index: int, other: int): int {
  const { layout } = ranks;
  const clear = isClearWay(ranks, index, other) ? IS_CLEAR_WAY : 0;
  return (canHoldDoor(layout, index) ? HOLDS_DOOR : 0) + clear + widthOfWay(layout, index, other);
}

/** The width of the way from a doorway to the `other` room, at its narrower end. */
function widthOfWay(layout: Layout, index: int, other: int): int {
  const { width, passage } = layout.doorways[index];
  if (width === 1) return 1;
  let widest = 1;
  for (const far of doorwaysOf(layout, other))
    if (layout.doorways[far].passage === passage) widest = Math.max(widest, layout.doorways[far].width);
  return Math.min(WIDEST, Math.min(width, widest));
}

function isClearWay(ranks: WayRanks, index: int, other: int): boolean {
  const { layout, roomsFrom } = ranks;
  const doorway = layout.doorways[index];
  if (!layout.marked.has(doorway.passage) && layout.terrain.length === 0) return true;
  for (const here of positionsOf(doorway)) {
    if (!isPlainFloor(layout, here)) continue;
    if (!roomsFrom.has(here)) floodPlainCorridor(ranks, here);
    if ((roomsFrom.get(here) as Set<int>).has(other)) return true;
  }
  return false;
}

function floodPlainCorridor(ranks: WayRanks, first: int): void {
  const { layout, roomsFrom } = ranks;
  const { cells, width } = layout.grid;
  const steps = stepsTaken(width, layout.dungeon.diagonals);
  const rooms: Set<int> = new Set();
  const queue: int[] = [first];
  roomsFrom.set(first, rooms);
  for (const here of queue) {
    for (const step of steps) {
      const next = here + step;
      if (cells[next] > 0) rooms.add(nodeIn(cells[next]));
      else if (cells[next] !== SOLID && !roomsFrom.has(next) && isPlainFloor(layout, next)) {
        roomsFrom.set(next, rooms);
        queue.push(next);
      }
    }
  }
}
