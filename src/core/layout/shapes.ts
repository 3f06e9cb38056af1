import type { Dungeon, Room } from "../base/dungeon.ts";
import { rectsOf } from "../base/dungeon.ts";
import {
  type Cell,
  cellAt,
  floodCells,
  nearestCell,
  positionOf,
  positionsIn,
  type Rect,
  stepsAround,
} from "../base/geometry.ts";
import { NONE } from "../base/numbers.ts";
import { ownLength } from "../base/own-cells.ts";
import { BLANK_TILE, SOLID_TILE } from "../base/tileset.ts";
import { divide, type int, sortedWholes, wholes } from "../runtime.ts";
import type { Grid, Shape } from "./grid.ts";

// Rooms that are not their whole rectangle.

/**
 * The floor cells in a room's rectangle or parts, or all of them if none is floor. If they fall apart, the largest
 * piece, and the first on a tie. `unvisited` is a zero for each position, and is left so.
 */
export function shapeOf(room: Room, dungeon: Dungeon, grid: Grid, unvisited: Int32Array): int[] {
  let cells = withoutDividers(grid, floorUnder(room, dungeon, grid));
  if (cells.length === 0) cells = withoutDividers(grid, positionsIn(grid, rectsOf(room)));
  if (cells.length === 0) cells = positionsIn(grid, rectsOf(room));
  const ordered = room.parts.length > 0 ? sortedWholes(cells) : cells;
  for (const here of ordered) unvisited[here] = 1;
  const steps = stepsAround(grid.width);
  let largest: int[] = [];
  for (const first of ordered) {
    if (unvisited[first] === 0) continue;
    const piece = floodCells(unvisited, steps, first, 0);
    if (piece.length === ordered.length) return ordered;
    if (piece.length > largest.length) largest = piece;
  }
  return sortedWholes(largest);
}

/** The positions in a room's rectangles that the tiles have as floor. */
function floorUnder(room: Room, dungeon: Dungeon, grid: Grid): int[] {
  const { tiles, origin } = dungeon;
  const floor: int[] = [];
  if (tiles.length === 0) return floor;
  for (const rect of rectsOf(room)) {
    const west = rect.x - origin.x;
    for (let y = rect.y; y < rect.y + rect.height; y++) {
      const row = tiles[y - origin.y];
      const first = positionOf(grid, origin.x, y);
      const east = Math.min(row.length, west + rect.width);
      for (let x = west; x < east; x++) {
        const tile = row.charCodeAt(x);
        if (tile !== SOLID_TILE && tile !== BLANK_TILE) floor.push(first + x);
      }
    }
  }
  return floor;
}

function withoutDividers(grid: Grid, positions: int[]): int[] {
  const { gated, doors } = grid;
  if (gated.size + doors.size === 0) return positions;
  const undivided: int[] = [];
  for (const here of positions) if (!gated.has(here) && !doors.has(here)) undivided.push(here);
  return undivided;
}

/** The largest square that fits in a shape; the first, of several. */
export function largestSquare(grid: Grid, shape: Shape): Rect {
  const { cells, stride } = grid;
  const rowStep = grid.width;
  const west = shape.box.x - grid.x;
  // By column of the box: the last cell met there, and the side of the largest square that ends at it.
  const lastCells = wholes(shape.box.width, NONE);
  const sides = wholes(shape.box.width, 0);
  let side = 0;
  let corner = 0;
  // For the cell before: its position, and the least of its side and the one above it.
  let before = NONE;
  let beside = 0;
  for (const here of shape.cells) {
    const column = here - divide(here, rowStep) * rowStep - west;
    const above = lastCells[column] === here - stride * rowStep ? sides[column] : 0;
    const isAtPost = stride > 1 && cells[here - rowStep - 1] !== cells[here];
    const sideHere = before === here - stride && !isAtPost ? 1 + Math.min(beside, above) : 1;
    lastCells[column] = here;
    sides[column] = sideHere;
    before = here;
    beside = Math.min(sideHere, above);
    if (sideHere <= side) continue;
    side = sideHere;
    corner = here;
  }
  const { x, y } = cellAt(grid, corner);
  const length = 1 + (side - 1) * stride;
  return { x: x - length + 1, y: y - length + 1, width: length, height: length };
}

/** The middle one of a rectangle's own cells. */
export function middleOfRect(grid: Grid, rect: Rect): Cell {
  const { stride } = grid;
  return {
    x: rect.x + stride * divide(ownLength(stride, rect.width), 2),
    y: rect.y + stride * divide(ownLength(stride, rect.height), 2),
  };
}

/** The middle cell of a room's box or, if that is not the room's, its nearest own cell; the first, of several. */
export function middleCell(grid: Grid, room: int, box: Rect): Cell {
  const middle = middleOfRect(grid, box);
  return grid.shapes.has(room) ? nearestCell(grid, (grid.shapes.get(room) as Shape).cells, middle) : middle;
}
