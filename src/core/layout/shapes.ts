import {
  BLANK_TILE,
  type Cell,
  cellAt,
  type Dungeon,
  type Rect,
  type Room,
  SOLID_TILE,
  stepsAround,
} from "../base/dungeon.ts";
import { divide, type int, real, sortedWholes } from "../runtime.ts";
import { type Grid, positionsIn, rectsOf, type Shape } from "./grid.ts";

// Rooms that are not their whole rectangle.

/**
 * The floor cells in a room's rectangle or parts, or all of them if none is floor. If they fall apart, the largest
 * piece, and the first on a tie. `marks` is a zero for each position, and is left so.
 */
export function shapeOf(room: Room, dungeon: Dungeon, grid: Grid, marks: Int32Array): int[] {
  const all = positionsIn(grid, rectsOf(room));
  const hasDividers = grid.gated.size + grid.doors.size > 0;
  const ungated: int[] = [];
  const onFloor: int[] = [];
  for (const here of all) {
    if (hasDividers && (grid.gated.has(here) || grid.doors.has(here))) continue;
    ungated.push(here);
    if (dungeon.tiles.length > 0 && isFloorAt(dungeon, grid, here)) onFloor.push(here);
  }
  let own = all;
  if (onFloor.length > 0) own = onFloor;
  else if (ungated.length > 0) own = ungated;

  for (const here of own) marks[here] = 1;
  const steps = stepsAround(grid.width);
  let largest: int[] = [];
  for (const first of sortedWholes(own)) {
    if (marks[first] === 0) continue;
    marks[first] = 0;
    const piece: int[] = [first];
    let done = 0;
    while (done < piece.length) {
      for (const step of steps) {
        const next = piece[done] + step;
        if (marks[next] === 1) piece.push(next);
        marks[next] = 0;
      }
      done++;
    }
    if (piece.length > largest.length) largest = piece;
  }
  return sortedWholes(largest);
}

function isFloorAt(dungeon: Dungeon, grid: Grid, position: int): boolean {
  const down = divide(position, grid.width);
  return isFloorTile(dungeon, grid.x + position - down * grid.width, grid.y + down);
}

export function isFloorTile(dungeon: Dungeon, x: int, y: int): boolean {
  const row = dungeon.tiles[y - dungeon.origin.y];
  const at = x - dungeon.origin.x;
  return at < row.length && row.charCodeAt(at) !== SOLID_TILE && row.charCodeAt(at) !== BLANK_TILE;
}

/** The largest square that fits in a shape; the first, of several. */
export function largestSquare(grid: Grid, shape: Shape): Rect {
  const sides: Map<int, int> = new Map();
  let side = 0;
  let corner = 0;
  // The side of the largest square that ends at a cell goes by those that end just before it.
  for (const here of shape.cells) {
    const above = Math.min(sides.get(here - grid.width) ?? 0, sides.get(here - grid.width - 1) ?? 0);
    const own = 1 + Math.min(sides.get(here - 1) ?? 0, above);
    sides.set(here, own);
    if (own <= side) continue;
    side = own;
    corner = here;
  }
  const { x, y } = cellAt(grid, corner);
  return { x: x - side + 1, y: y - side + 1, width: side, height: side };
}

/** The middle cell of a room's box or, if that is not the room's, its nearest own cell; the first, of several. */
export function middleCell(grid: Grid, room: int, box: Rect): Cell {
  const middle: Cell = { x: box.x + divide(box.width, 2), y: box.y + divide(box.height, 2) };
  if (!grid.shapes.has(room)) return middle;
  let nearest = middle;
  let least = Infinity;
  for (const here of (grid.shapes.get(room) as Shape).cells) {
    const cell = cellAt(grid, here);
    const east = real(cell.x - middle.x);
    const south = real(cell.y - middle.y);
    if (east * east + south * south >= least) continue;
    least = east * east + south * south;
    nearest = cell;
  }
  return nearest;
}
