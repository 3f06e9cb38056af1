import type { CellEdge, Dungeon } from "../base/dungeon.ts";
import type { Cell, Rect } from "../base/geometry.ts";
import { cellAt, EAST_OF, isWithin, positionOf, SOUTH_OF } from "../base/geometry.ts";
import { NONE } from "../base/numbers.ts";
import { cellText } from "../base/own-cells.ts";
import type { Grid } from "../layout/grid.ts";
import type { int, Json } from "../runtime.ts";
import { divide } from "../runtime.ts";

// The phases know only walls that fill a cell. So a map with thin walls is doubled: its cell (x, y) goes to (2x, 2y), and the
// cells between those stand for edges and for the posts where four edges meet. A wall is then a solid edge, and a door an open one.

/** A map while it is doubled. Positions are those of the doubled `grid`. */
export interface Doubling {
  flat: Dungeon;
  /** The map's own cells, painted without its doors. */
  own: Grid;
  grid: Grid;
  steps: int[];
  /** The cells of the own grid that secret, locked or one-way corridors alone have. */
  ownGates: int[];
  /** The same cells on the doubled grid. */
  corridorGates: Set<int>;
  /** The edges on which the map lists a wall. */
  walls: Set<int>;
  /** For the cells outside rooms that have walls of their own: which of the `pieceIds` they are part of. */
  pieceAt: Map<int, int>;
  pieceIds: Json[];
  /** By edge, for each door: a number that the edges of one wide door share. */
  doorAt: Map<int, int>;
  doorEdges: int[];
  /** The map's own plain doors, and its exits. */
  doors: Cell[];
  exits: Cell[];
}

export function doubledCell(cell: Cell): Cell {
  return { x: 2 * cell.x, y: 2 * cell.y };
}

export function doubledRect(rect: Rect): Rect {
  return { x: 2 * rect.x, y: 2 * rect.y, width: 2 * rect.width - 1, height: 2 * rect.height - 1 };
}

/** From a position in the map's own grid to that of the same cell in the doubled one. */
export function doubledPosition(doubling: Doubling, position: int): int {
  const { width } = doubling.own;
  return 2 * (position + divide(position, width) * (width - 1));
}

/** The position of an edge, or NONE if both of its cells lie outside the map. */
export function positionOfEdge(doubling: Doubling, edge: CellEdge): int {
  const { x, y, side } = edge;
  const beyond: Cell = { x: x + EAST_OF[side], y: y + SOUTH_OF[side] };
  if (!isWithin(doubling.own, edge) && !isWithin(doubling.own, beyond)) return NONE;
  return positionOf(doubling.grid, x + beyond.x, y + beyond.y);
}

/** The cell of the doubled grid at a position, for a message. */
export function doubledText(doubling: Doubling, position: int): string {
  const { x, y } = cellAt(doubling.grid, position);
  return cellText(doubling.flat, divide(x - (x & 1), 2), divide(y - (y & 1), 2));
}
