import { ownLength } from "../base/own-cells.ts";
import { areWalledApart, type Grid, SOLID } from "../layout/grid.ts";
import { type int, wholes } from "../runtime.ts";
import { MARKED, WALLED } from "./occupancy.ts";

/** By position: the side of the largest square of floor that holds the cell. Marks are in the way, and things are not. */
export function measureClearances(grid: Grid, occupancy: Int32Array): Int32Array {
  const { cells, stride } = grid;
  const down = stride * grid.width;
  // At first each cell has the side of the largest square whose south-east corner it is.
  const sides = wholes(cells.length, 0);
  const floor: int[] = [];
  const rows = ownLength(stride, grid.height);
  const columns = ownLength(stride, grid.width);
  for (let row = 1; row < rows; row++) {
    for (let column = 1; column < columns; column++) {
      const here = row * down + column * stride;
      if (cells[here] === SOLID || occupancy[here] === MARKED || occupancy[here] === WALLED) continue;
      floor.push(here);
      const smaller = Math.min(sides[here - down - stride], Math.min(sides[here - stride], sides[here - down]));
      sides[here] = smaller > 0 && hasInnerWall(grid, occupancy, here) ? 1 : smaller + 1;
    }
  }
  const directions: int[] = [stride, down];
  for (const step of directions) for (const last of floor) if (sides[last + step] === 0) spreadBack(sides, last, step);
  return sides;
}

/** Whether a wall runs between any of the four cells whose south-east one this is. */
function hasInnerWall(grid: Grid, occupancy: Int32Array, here: int): boolean {
  const { cells, width } = grid;
  if (grid.stride > 1) return cells[here - width - 1] === SOLID || occupancy[here - width - 1] === WALLED;
  const cell = cells[here];
  const west = cells[here - 1];
  const north = cells[here - width];
  const corner = cells[here - width - 1];
  if (west === cell && north === cell && corner === cell) return false;
  if (areWalledApart(grid, cell, west) || areWalledApart(grid, cell, north)) return true;
  return areWalledApart(grid, corner, west) || areWalledApart(grid, corner, north);
}

/** Goes back along a run of floor from its `last` cell, and gives each cell the largest side that reaches it: a sliding window's maximum. */
function spreadBack(sides: Int32Array, last: int, step: int): void {
  // A queue of squares, the largest first: the side of each, and the first position that it no longer reaches.
  const queued: int[] = [];
  const limits: int[] = [];
  let first = 0;
  let end = 0;
  let here = last;
  while (sides[here] > 0) {
    const side = sides[here];
    while (end > first && queued[end - 1] <= side) end--;
    if (end === queued.length) {
      queued.push(0);
      limits.push(0);
    }
    queued[end] = side;
    limits[end] = here - side * step;
    end++;
    while (limits[first] >= here) first++;
    sides[here] = queued[first];
    here -= step;
  }
}
