import {
  type Corridor,
  type Dungeon,
  EAST_OF,
  FORWARD,
  type GateCell,
  type Gated,
  MAX_CELLS,
  NONE,
  positionOf,
  SOUTH_OF,
  stepsAround,
  stepsTaken,
} from "../base/dungeon.ts";
import type { int } from "../runtime.ts";
import { type Grid, positionsIn, roomCell } from "./grid.ts";

// Which steps one-way doors and corridors forbid.

/** -1, 0 or 1. */
function southward(step: int): int {
  return step > 1 ? 1 : step < -1 ? -1 : 0;
}

function stepKey(grid: Grid, here: int, there: int): int {
  const south = southward(there - here);
  return 9 * here + 3 * south + (there - here - south * grid.width);
}

/** Between two cells that touch, as far as their directions go. */
export function mayStep(grid: Grid, here: int, there: int): boolean {
  return grid.forbidden.size === 0 || !grid.forbidden.has(stepKey(grid, here, there));
}

export function noteOneWays(grid: Grid, dungeon: Dungeon): void {
  grid.forbidden = new Set();
  for (const door of dungeon.gates) if (door.oneWay !== NONE) forbidAgainstDoor(grid, door);
  for (const corridor of dungeon.corridors)
    if (corridor.oneWay !== NONE && corridor.segments.length > 0) forbidAgainstCorridor(grid, corridor);
}

/** No step onto it or off it may go against its direction. */
function forbidAgainstDoor(grid: Grid, door: GateCell): void {
  const here = positionOf(grid, door.x, door.y);
  for (const step of stepsTaken(grid.width, true)) {
    const south = southward(step);
    if ((step - south * grid.width) * EAST_OF[door.oneWay] + south * SOUTH_OF[door.oneWay] >= 0) continue;
    grid.forbidden.add(stepKey(grid, here, here + step));
    grid.forbidden.add(stepKey(grid, here - step, here));
  }
}

/** No step onto the floor that it alone has, or off that, may lead back along it. */
function forbidAgainstCorridor(grid: Grid, corridor: Corridor): void {
  const { cells } = grid;
  const along = stepsAlong(grid, corridor);
  const around = stepsTaken(grid.width, true);
  for (const here of positionsIn(grid, corridor.segments)) {
    if (!grid.gated.has(here) || (grid.gated.get(here) as Gated).oneWay !== FORWARD) continue;
    const own = along.get(here) ?? MAX_CELLS;
    for (const step of around) {
      const next = here + step;
      const other = along.get(next) ?? own;
      if (cells[next] === roomCell(corridor.to)) grid.forbidden.add(stepKey(grid, next, here));
      else if (cells[next] === roomCell(corridor.from) || other < own) grid.forbidden.add(stepKey(grid, here, next));
      else if (other > own) grid.forbidden.add(stepKey(grid, next, here));
    }
  }
}

/** By position, over a corridor's own cells from the room where it begins. */
function stepsAlong(grid: Grid, corridor: Corridor): Map<int, int> {
  const steps = stepsAround(grid.width);
  const along: Map<int, int> = new Map();
  const own: Set<int> = new Set();
  const queue: int[] = [];
  for (const cell of positionsIn(grid, corridor.segments)) {
    own.add(cell);
    for (const step of steps) {
      if (grid.cells[cell + step] !== roomCell(corridor.from) || along.has(cell)) continue;
      along.set(cell, 0);
      queue.push(cell);
    }
  }
  let done = 0;
  while (done < queue.length) {
    const here = queue[done];
    done++;
    for (const step of steps) {
      if (!own.has(here + step) || along.has(here + step)) continue;
      along.set(here + step, (along.get(here) as int) + 1);
      queue.push(here + step);
    }
  }
  return along;
}
