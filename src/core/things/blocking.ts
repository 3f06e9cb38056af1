import { stepsAround } from "../base/geometry.ts";
import { areWalledApart, type Grid, SOLID } from "../layout/grid.ts";
import type { Layout } from "../layout/layout.ts";
import type { int } from "../runtime.ts";
import { BLOCKED, IN_USE } from "./occupancy.ts";

/**
 * Whether a solid thing on this cell would cut nothing off. That is so if all the floor beside it hangs together within the
 * eight cells around it, since every way over the cell then has a way round.
 */
export function canBlock(layout: Layout, occupancy: Int32Array, here: int): boolean {
  const { grid } = layout;
  const steps = stepsAround(grid.width);
  let pieces = 0;
  for (let side = 0; side < 4; side++) {
    const step = steps[side];
    const clockwise = steps[(side + 1) & 3];
    const isCornerOpen = isWayRound(grid, occupancy, here, step + clockwise);
    const isNextOpen = isWayRound(grid, occupancy, here, clockwise);
    if (isWayRound(grid, occupancy, here, step)) {
      if (!isCornerOpen || !isNextOpen) pieces++;
    } else {
      if (mayDependOn(grid, occupancy, here, step)) return false;
      if (layout.dungeon.diagonals && isCornerOpen && !isNextOpen) pieces++;
    }
    if (layout.dungeon.diagonals && !isCornerOpen && mayDependOn(grid, occupancy, here, step + clockwise)) return false;
  }
  return pieces <= 1;
}

/**
 * Whether the cell that lies a `step` from `here` is plain floor of the same room or passage, with no thin wall between. A
 * game may not let its player walk on marks or terrain.
 */
function isWayRound(grid: Grid, occupancy: Int32Array, here: int, step: int): boolean {
  const { cells } = grid;
  const next = here + grid.stride * step;
  return cells[here + step] === cells[here] && cells[next] === cells[here] && occupancy[next] <= IN_USE;
}

/** Whether a neighbour that is no way round may need this cell: it is a mark, terrain or other floor, or a solid thing with no other open side. */
function mayDependOn(grid: Grid, occupancy: Int32Array, here: int, toNeighbour: int): boolean {
  const { cells } = grid;
  if (cells[here + toNeighbour] === SOLID || areWalledApart(grid, cells[here], cells[here + toNeighbour])) return false;
  const neighbour = here + grid.stride * toNeighbour;
  if (occupancy[neighbour] !== BLOCKED) return occupancy[neighbour] < BLOCKED;
  for (const step of stepsAround(grid.width))
    if (step + toNeighbour !== 0 && isWayRound(grid, occupancy, neighbour, step)) return false;
  return true;
}
