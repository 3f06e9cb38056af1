import { areWalledApart, nodeIn, SOLID } from "../layout/grid.ts";
import type { Layout } from "../layout/layout.ts";
import { divide, type int } from "../runtime.ts";
import { WALLED } from "./occupancy.ts";

/** Whether no wall lies on the straight line between two cells. Where the line runs midway between two cells, either may let it pass. */
export function isInSight(layout: Layout, occupancy: Int32Array, from: int, to: int): boolean {
  const { cells, width, shapes } = layout.grid;
  // Nothing hides one cell of a plain rectangle from another.
  if (cells[to] === cells[from] && !shapes.has(nodeIn(cells[from]))) return true;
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
