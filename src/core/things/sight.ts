import { areWalledApart, type Grid, SOLID } from "../layout/grid.ts";
import { divide, type int } from "../runtime.ts";
import { WALLED } from "./occupancy.ts";

/** Whether no wall lies on the straight line between two cells. Where the line runs midway between two cells, either may let it pass. */
export function isInSight(grid: Grid, occupancy: Int32Array, from: int, to: int): boolean {
  const { cells, width } = grid;
  const south = divide(to, width) - divide(from, width);
  const east = to - from - south * width;
  // Bresenham's line takes `length` steps ahead, and `drift` of them also go aside.
  let length = Math.abs(east);
  let drift = Math.abs(south);
  let ahead = east < 0 ? -1 : 1;
  let aside = south < 0 ? 0 - width : width;
  if (drift > length) {
    length = drift;
    drift = Math.abs(east);
    ahead = aside;
    aside = east < 0 ? -1 : 1;
  }
  let error = 0;
  let here = from;
  let before = cells[from];
  while (here !== to) {
    here += ahead;
    error += 2 * drift;
    if (error > length) {
      here += aside;
      error -= 2 * length;
    }
    let passed = here;
    if (error === length && isOpaque(grid, occupancy, before, here)) passed += aside;
    if (cells[passed] === before && before > 0) continue;
    if (isOpaque(grid, occupancy, before, passed)) return false;
    before = cells[passed];
  }
  return true;
}

/** `before` is what the grid has in the cell that the line comes from. */
function isOpaque(grid: Grid, occupancy: Int32Array, before: int, here: int): boolean {
  const cell = grid.cells[here];
  return cell === SOLID || occupancy[here] === WALLED || areWalledApart(grid, before, cell);
}
