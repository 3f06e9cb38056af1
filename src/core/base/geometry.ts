import { divide, InputError, type int, largestCount, numberText, real } from "../runtime.ts";
import { NONE } from "./numbers.ts";

// Cells, rectangles and directions. A position counts the cells of a rectangle, the frame, in reading order.

export const MAX_CELLS = 16_000_000;

/** x grows east and y south. */
export interface Cell {
  x: int;
  y: int;
}

/** A rectangle of whole cells. */
export interface Rect {
  x: int;
  y: int;
  width: int;
  height: int;
}

export function requireWithinLimit(width: number, height: number): void {
  if (width * height > MAX_CELLS) {
    const span = `${numberText(width)} by ${numberText(height)}`;
    throw new InputError(`the map spans ${span} cells; the limit is 16 million cells.`);
  }
}

/** Refuses a frame whose cells this engine cannot count. Only Godot 3 has such a limit. */
export function requireCountable(frame: Rect): void {
  const { x, y, width, height } = frame;
  const across = Math.max(Math.abs(real(x)), Math.abs(real(x) + width));
  const down = Math.max(Math.abs(real(y)), Math.abs(real(y) + height));
  if (Math.max(across, down) >= largestCount())
    throw new InputError("the map lies more than 16 million cells from (0, 0), which is the limit in this engine.");
  if (real(width) * height >= largestCount())
    throw new InputError(
      "with its outer wall the map has more than 16 million cells, which is the limit in this engine.",
    );
}

/** A box that grows. */
export interface Bounds {
  west: int;
  north: int;
  east: int;
  south: int;
}

export function boundsAt(x: int, y: int): Bounds {
  return { west: x, north: y, east: x, south: y };
}

export function cover(bounds: Bounds, x: int, y: int, width: int, height: int): void {
  if (x < bounds.west) bounds.west = x;
  if (y < bounds.north) bounds.north = y;
  if (x + width > bounds.east) bounds.east = x + width;
  if (y + height > bounds.south) bounds.south = y + height;
}

/** The bounds as a rectangle. Refuses one with more than MAX_CELLS. */
export function rectWithin(bounds: Bounds): Rect {
  const { west, north, east, south } = bounds;
  requireWithinLimit(real(east) - west, real(south) - north);
  return { x: west, y: north, width: east - west, height: south - north };
}

/** The box around at least one rectangle. Refuses one with more than MAX_CELLS. */
export function boxAroundRects(rects: Rect[]): Rect {
  const bounds = boundsAt(rects[0].x, rects[0].y);
  for (const rect of rects) cover(bounds, rect.x, rect.y, rect.width, rect.height);
  return rectWithin(bounds);
}

export function holdsCell(rects: Rect[], x: int, y: int): boolean {
  for (const rect of rects)
    if (x >= rect.x && y >= rect.y && x < rect.x + rect.width && y < rect.y + rect.height) return true;
  return false;
}

export function shiftedRect(rect: Rect, east: int, south: int): Rect {
  return { x: rect.x + east, y: rect.y + south, width: rect.width, height: rect.height };
}

export function positionOf(frame: Rect, x: int, y: int): int {
  return (y - frame.y) * frame.width + (x - frame.x);
}

export function cellAt(frame: Rect, position: int): Cell {
  const row = divide(position, frame.width);
  return { x: frame.x + position - row * frame.width, y: frame.y + row };
}

/** Whether a cell lies inside a frame's rim, which is its outermost cells. */
export function isWithin(frame: Rect, cell: Cell): boolean {
  const { x, y } = cell;
  return x > frame.x && y > frame.y && x < frame.x + frame.width - 1 && y < frame.y + frame.height - 1;
}

/** The positions of the cells of some rectangles. A cell that two of them share comes twice. */
export function positionsIn(frame: Rect, rects: Rect[]): int[] {
  return positionsOver(frame, rects, 1);
}

/** The same for the cells that lie a whole number of strides from their rectangle's corner. */
export function positionsOver(frame: Rect, rects: Rect[], stride: int): int[] {
  const positions: int[] = [];
  for (const rect of rects) {
    for (let row = 0; row < rect.height; row += stride) {
      const first = positionOf(frame, rect.x, rect.y + row);
      for (let here = first; here < first + rect.width; here += stride) positions.push(here);
    }
  }
  return positions;
}

/** The box around at least one position. */
export function boxAround(frame: Rect, positions: int[]): Rect {
  const rowStep = frame.width;
  let west = rowStep;
  let east = 0;
  let north = frame.height;
  let south = 0;
  for (const here of positions) {
    const row = divide(here, rowStep);
    const column = here - row * rowStep;
    if (column < west) west = column;
    if (column > east) east = column;
    if (row < north) north = row;
    if (row > south) south = row;
  }
  return { x: frame.x + west, y: frame.y + north, width: east - west + 1, height: south - north + 1 };
}

/** Positions in reading order as few rectangles: runs along the rows, joined downward where they are alike. */
export function rectanglesOf(frame: Rect, positions: int[]): Rect[] {
  return rectanglesOver(frame, positions, 1);
}

/** The same for positions that lie a `stride` apart. The rectangles cover what is between them too. */
export function rectanglesOver(frame: Rect, positions: int[], stride: int): Rect[] {
  const rects: Rect[] = [];
  const lastInColumn: Map<int, int> = new Map();
  let at = 0;
  while (at < positions.length) {
    const { x, y } = cellAt(frame, positions[at]);
    const most = Math.min(positions.length - at, frame.x + frame.width - x);
    let run = 1;
    while (run < most && positions[at + run] === positions[at] + run * stride) run++;
    at += run;
    const width = 1 + (run - 1) * stride;
    const above = lastInColumn.get(x) ?? NONE;
    if (above !== NONE && rects[above].width === width && rects[above].y + rects[above].height - 1 + stride === y) {
      rects[above].height += stride;
    } else {
      lastInColumn.set(x, rects.length);
      rects.push({ x, y, width, height: 1 });
    }
  }
  return rects;
}

export type Facing = "north" | "east" | "south" | "west";

/** The sides, clockwise from north. Elsewhere a side is its position in this list. */
export const FACINGS: Facing[] = ["north", "east", "south", "west"];
export const EAST_OF: int[] = [0, 1, 0, -1];
export const SOUTH_OF: int[] = [-1, 0, 1, 0];

/** How a position changes with a step to each side, in a frame of this width. */
export function stepsAround(rowStep: int): int[] {
  return [0 - rowStep, 1, rowStep, -1];
}

/** The steps to each side, and then the diagonal ones if those count. */
export function stepsTaken(rowStep: int, diagonals: boolean): int[] {
  if (!diagonals) return stepsAround(rowStep);
  return [0 - rowStep, 1, rowStep, -1, -1 - rowStep, 1 - rowStep, rowStep - 1, rowStep + 1];
}

/** Of some positions, the cell that is nearest to the `target`; the first, of several. With none, the target itself. */
export function nearestCell(frame: Rect, positions: int[], target: Cell): Cell {
  let nearest = target;
  let least = Infinity;
  for (const here of positions) {
    const cell = cellAt(frame, here);
    const east = real(cell.x - target.x);
    const south = real(cell.y - target.y);
    if (east * east + south * south >= least) continue;
    least = east * east + south * south;
    nearest = cell;
  }
  return nearest;
}

/** A flood fill: gives the `label` to the `origin`, and to the cells with the label that it had to which `steps` lead. Returns their positions, nearest first. */
export function floodCells(labels: Int32Array, steps: int[], origin: int, label: int): int[] {
  const replaced = labels[origin];
  const flooded: int[] = [origin];
  labels[origin] = label;
  for (const here of flooded) {
    for (const step of steps) {
      if (labels[here + step] !== replaced) continue;
      labels[here + step] = label;
      flooded.push(here + step);
    }
  }
  return flooded;
}
