import type { Grid } from "../layout/grid.ts";
import { areWalledApart, nodeIn, SOLID } from "../layout/grid.ts";
import type { Layout } from "../layout/layout.ts";
import { divide, type int, real } from "../runtime.ts";
import { WALLED } from "./occupancy.ts";

/** Whether no wall lies on the straight line between two cells. Where the line runs midway between two cells, either may let it pass. */
export function isInSight(layout: Layout, occupancy: Int32Array, from: int, to: int): boolean {
  const { cells, width, shapes } = layout.grid;
  // Nothing hides one cell of a plain rectangle from another.
  if (cells[to] === cells[from] && !shapes.has(nodeIn(cells[from]))) return true;
  const south = divide(to, width) - divide(from, width);
  const east = to - from - south * width;
  if (layout.grid.stride > 1) return crossesNoWall(layout.grid, occupancy, from, divide(east, 2), divide(south, 2));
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
    if (error === length && isOpaque(layout, occupancy, before, here)) passed += aside;
    if (cells[passed] === before && before > 0) continue;
    if (isOpaque(layout, occupancy, before, passed)) return false;
    before = cells[passed];
  }
  return true;
}

/** `before` is what the grid has in the cell that the line comes from. Tiles show every wall, so none lies between rooms that meet at a corner. */
function isOpaque(layout: Layout, occupancy: Int32Array, before: int, here: int): boolean {
  const cell = layout.grid.cells[here];
  if (cell === SOLID || occupancy[here] === WALLED) return true;
  return layout.dungeon.tiles.length === 0 && areWalledApart(layout.grid, before, cell);
}

/** For thin walls: follows the line from edge to edge, for so many own cells east and south. Through a post it may pass on either side. */
function crossesNoWall(grid: Grid, occupancy: Int32Array, from: int, east: int, south: int): boolean {
  const across = east < 0 ? -1 : 1;
  const down = south < 0 ? 0 - grid.width : grid.width;
  const columns = Math.abs(east);
  const rows = Math.abs(south);
  let here = from;
  let column = 0;
  let row = 0;
  while (column < columns || row < rows) {
    // Below zero the line next meets an edge to the east or west, above it one to the north or south, and at zero a post.
    const lead = real(2 * column + 1) * rows - real(2 * row + 1) * columns;
    const first = lead <= 0 ? across : down;
    const second = lead === 0 ? down : 0;
    if (!isClearTurn(grid, occupancy, here, first, second) && !isClearTurn(grid, occupancy, here, second, first))
      return false;
    here += 2 * (first + second);
    if (lead <= 0) column++;
    if (lead >= 0) row++;
  }
  return true;
}

/** Whether nothing solid lies on the way of one step from an own cell, and then of another. Either step may be 0. */
function isClearTurn(grid: Grid, occupancy: Int32Array, here: int, first: int, second: int): boolean {
  const passed: int[] = [here + first, here + 2 * first, here + 2 * first + second, here + 2 * (first + second)];
  for (const position of passed) if (grid.cells[position] === SOLID || occupancy[position] === WALLED) return false;
  return true;
}
