import type { Cell, Rect, Room } from "./dungeon.ts";
import { cellAt, type Floor, positionOf, stepsAround } from "./floor.ts";
import { isFloorTile } from "./tile-bits.ts";

// Rooms that are not their whole rectangle. A shape is the positions of its cells on the floor, in reading order.

export function forEachCell(
  rects: Rect[],
  floor: Floor,
  use: (position: number, x: number, y: number) => unknown,
): void {
  for (const { x, y, width, height } of rects) {
    for (let row = y; row < y + height; row++) {
      for (let column = x; column < x + width; column++) use(positionOf(floor, column, row), column, row);
    }
  }
}

/**
 * The floor cells in a room's rectangle or parts, or all of them if none is floor. If they fall apart, the largest
 * piece, and the first on a tie. Undefined if that is the whole rectangle.
 */
export function shapeOf(room: Room, tiles: string[] | undefined, floor: Floor): Int32Array | undefined {
  const gather = (takes: (position: number, x: number, y: number) => boolean) => {
    const cells = new Set<number>();
    forEachCell(room.parts ?? [room], floor, (here, x, y) => takes(here, x, y) && cells.add(here));
    return cells.size > 0 ? cells : undefined;
  };
  const left =
    gather((here, x, y) => !floor.gates.has(here) && (!tiles || isFloorTile(tiles[y].charCodeAt(x)))) ??
    gather((here) => !floor.gates.has(here)) ??
    (gather(() => true) as Set<number>);
  const around = stepsAround(floor);
  let largest: number[] = [];
  for (const first of Int32Array.from(left).sort()) {
    if (!left.delete(first)) continue;
    const piece = [first];
    for (const here of piece) for (const step of around) if (left.delete(here + step)) piece.push(here + step);
    if (piece.length > largest.length) largest = piece;
  }
  return largest.length === room.width * room.height ? undefined : Int32Array.from(largest).sort();
}

export function boxOf(shape: Int32Array, floor: Floor): Rect {
  let [west, east] = [floor.width, 0];
  for (const here of shape) [west, east] = [Math.min(west, here % floor.width), Math.max(east, here % floor.width)];
  const [first, last] = [cellAt(floor, shape[0]), cellAt(floor, shape[shape.length - 1])];
  return { x: floor.x + west, y: first.y, width: east - west + 1, height: last.y - first.y + 1 };
}

/** The largest square that fits in a shape; the first, of several. */
export function largestSquare(shape: Int32Array, floor: Floor): Rect {
  const sides = new Map<number, number>();
  const sideAt = (here: number) => sides.get(here) ?? 0;
  let best = shape[0];
  // The side of the largest square that ends at a cell goes by those that end just before it.
  for (const here of shape) {
    sides.set(here, 1 + Math.min(sideAt(here - 1), sideAt(here - floor.width), sideAt(here - floor.width - 1)));
    if (sideAt(here) > sideAt(best)) best = here;
  }
  const [{ x, y }, side] = [cellAt(floor, best), sideAt(best)];
  return { x: x - side + 1, y: y - side + 1, width: side, height: side };
}

/** The middle cell of a room's box or, if that is not the room's, its nearest own cell; the first, of several. */
export function middleCell(room: number, { x, y, width, height }: Rect, floor: Floor): Cell {
  const middle = { x: x + (width >> 1), y: y + (height >> 1) };
  const shape = floor.shapes.get(room)?.cells;
  if (!shape) return middle;
  const remoteness = (here: number) =>
    (cellAt(floor, here).x - middle.x) ** 2 + (cellAt(floor, here).y - middle.y) ** 2;
  return cellAt(
    floor,
    shape.reduce((best, here) => (remoteness(here) < remoteness(best) ? here : best)),
  );
}

/** Cells in reading order as few rectangles: runs along the rows, joined downward where they are alike. */
export function rectanglesOf(cells: Iterable<Cell>): Rect[] {
  const runs: Rect[] = [];
  for (const { x, y } of cells) {
    const last = runs.at(-1);
    if (last?.y === y && last.x + last.width === x) last.width++;
    else runs.push({ x, y, width: 1, height: 1 });
  }
  const above = new Map<number, Rect>();
  return runs.filter((run) => {
    const own = above.get(run.x);
    const continues = own?.width === run.width && own.y + own.height === run.y;
    if (continues) own.height++;
    else above.set(run.x, run);
    return !continues;
  });
}
