import { type Corridor, type Dungeon, FORWARD, type GateCell, type Gated } from "../base/dungeon.ts";
import { EAST_OF, MAX_CELLS, positionOf, positionsIn, SOUTH_OF, stepsAround, stepsTaken } from "../base/geometry.ts";
import { NONE } from "../base/numbers.ts";
import type { int } from "../runtime.ts";
import { type Grid, roomCell } from "./grid.ts";

// Which steps one-way doors and corridors forbid.

/** The rows that a step goes south: -1, 0 or 1. */
function southward(step: int): int {
  return step > 1 ? 1 : step < -1 ? -1 : 0;
}

function stepKey(grid: Grid, here: int, there: int): int {
  const south = southward(there - here);
  return 9 * here + 3 * south + (there - here - south * grid.width);
}

/** Whether one-way doors and corridors allow the step between two cells that touch. */
export function mayStep(grid: Grid, here: int, there: int): boolean {
  return grid.forbidden.size === 0 || !grid.forbidden.has(stepKey(grid, here, there));
}

export function forbidStep(grid: Grid, here: int, there: int): void {
  grid.forbidden.add(stepKey(grid, here, there));
}

export function noteOneWays(grid: Grid, dungeon: Dungeon): void {
  grid.forbidden = new Set();
  for (const door of dungeon.gates) if (door.oneWay !== NONE) forbidAgainstDoor(grid, door);
  for (const corridor of dungeon.corridors)
    if (corridor.oneWay !== NONE && corridor.segments.length > 0) forbidAgainstCorridor(grid, corridor);
}

/** No step onto a one-way door, or off it, may go against its direction. */
function forbidAgainstDoor(grid: Grid, door: GateCell): void {
  const here = positionOf(grid, door.x, door.y);
  for (const step of stepsTaken(grid.width, true)) {
    const south = southward(step);
    if ((step - south * grid.width) * EAST_OF[door.oneWay] + south * SOUTH_OF[door.oneWay] >= 0) continue;
    forbidStep(grid, here, here + step);
    forbidStep(grid, here - step, here);
  }
}

/** No step may lead back along a one-way corridor, onto the floor that it alone has or off that. */
function forbidAgainstCorridor(grid: Grid, corridor: Corridor): void {
  const { cells } = grid;
  const along = stepsAlong(grid, corridor);
  const around = stepsTaken(grid.width, true);
  for (const here of positionsIn(grid, corridor.segments)) {
    if (!grid.gated.has(here) || (grid.gated.get(here) as Gated).oneWay !== FORWARD) continue;
    const stepsToHere = along.get(here) ?? MAX_CELLS;
    for (const step of around) {
      const next = here + step;
      const other = along.get(next) ?? stepsToHere;
      if (cells[next] === roomCell(corridor.to)) forbidStep(grid, next, here);
      else if (cells[next] === roomCell(corridor.from) || other < stepsToHere) forbidStep(grid, here, next);
      else if (other > stepsToHere) forbidStep(grid, next, here);
    }
  }
}

/** By position: the steps along a corridor from the room where it begins. */
function stepsAlong(grid: Grid, corridor: Corridor): Map<int, int> {
  const steps = stepsAround(grid.width);
  const along: Map<int, int> = new Map();
  const corridorCells: Set<int> = new Set();
  const queue: int[] = [];
  for (const cell of positionsIn(grid, corridor.segments)) {
    corridorCells.add(cell);
    for (const step of steps) {
      if (grid.cells[cell + step] !== roomCell(corridor.from) || along.has(cell)) continue;
      along.set(cell, 0);
      queue.push(cell);
    }
  }
  for (const here of queue) {
    for (const step of steps) {
      if (!corridorCells.has(here + step) || along.has(here + step)) continue;
      along.set(here + step, (along.get(here) as int) + 1);
      queue.push(here + step);
    }
  }
  return along;
}
