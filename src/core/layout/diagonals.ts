import type { Dungeon } from "../base/dungeon.ts";
import { positionOf } from "../base/geometry.ts";
import { NONE } from "../base/numbers.ts";
import type { int } from "../runtime.ts";
import { allowSteps, type GraphBuilder, joinNodes } from "./graph-builder.ts";
import { addPair, type Grid, nodeAt, type Shape, SOLID } from "./grid.ts";

/** A step between two cells that touch only at a corner, from one room or way to another. */
export interface Diagonal {
  from: int;
  to: int;
}

/** The diagonal steps, by the node that they leave. `bends` are the passages' cells that may have an outer corner. */
export function findDiagonals(grid: Grid, dungeon: Dungeon, bends: int[]): Map<int, Diagonal[]> {
  const { cells, shapes } = grid;
  const rowStep = grid.width;
  const diagonals: Map<int, Diagonal[]> = new Map();
  addCorners(diagonals, grid, bends);
  // Without tiles, rooms that merely touch have a wall between them.
  if (dungeon.tiles.length > 0) {
    const corners: int[] = [];
    for (const room of dungeon.rooms) {
      const southWest = positionOf(grid, room.x, room.y + room.height - 1);
      if (cells[southWest] > 0) corners.push(southWest);
      if (cells[southWest + room.width - 1] > 0) corners.push(southWest + room.width - 1);
    }
    addCorners(diagonals, grid, corners);
    for (const shaped of shapes.keys()) addCorners(diagonals, grid, (shapes.get(shaped) as Shape).cells);
  }
  for (const here of grid.gateNodes.keys()) {
    for (let north = -1; north <= 1; north += 2) {
      addDiagonal(diagonals, grid, here, here + north * rowStep - 1);
      addDiagonal(diagonals, grid, here, here + north * rowStep + 1);
      // Past its corner.
      if (grid.forbidden.size === 0 || nodeAt(grid, here + north * rowStep) === NONE) continue;
      addDiagonal(diagonals, grid, here + north * rowStep, here - 1);
      addDiagonal(diagonals, grid, here + north * rowStep, here + 1);
    }
  }
  return diagonals;
}

/** Adds the steps from these cells that squeeze between two solid ones. */
function addCorners(diagonals: Map<int, Diagonal[]>, grid: Grid, positions: int[]): void {
  const { cells } = grid;
  const rowStep = grid.width;
  for (const here of positions) {
    for (let beyond = here - rowStep; beyond <= here + rowStep; beyond += 2 * rowStep) {
      if (cells[beyond] !== SOLID) continue;
      if (cells[beyond - 1] !== SOLID && cells[here - 1] === SOLID) addDiagonal(diagonals, grid, here, beyond - 1);
      if (cells[beyond + 1] !== SOLID && cells[here + 1] === SOLID) addDiagonal(diagonals, grid, here, beyond + 1);
    }
  }
}

export function addDiagonal(diagonals: Map<int, Diagonal[]>, grid: Grid, here: int, there: int): void {
  const one = nodeAt(grid, here);
  const other = nodeAt(grid, there);
  if (other === NONE || other === one) return;
  if (!diagonals.has(one)) diagonals.set(one, []);
  if (!diagonals.has(other)) diagonals.set(other, []);
  (diagonals.get(one) as Diagonal[]).push({ from: here, to: there });
  (diagonals.get(other) as Diagonal[]).push({ from: there, to: here });
}

export const NO_DIAGONALS: Diagonal[] = [];

/** For a map whose player takes diagonal steps: joins the nodes that only those connect, and returns the steps. */
export function joinDiagonally(grid: Grid, dungeon: Dungeon, builder: GraphBuilder): Diagonal[] {
  const { cells } = grid;
  const rowStep = grid.width;
  const hasGates = grid.gateNodes.size > 0;
  const steps: Diagonal[] = [];
  for (let here = rowStep; here < cells.length - rowStep; here++) {
    if (cells[here] === SOLID && !(hasGates && grid.gateNodes.has(here))) continue;
    const one = nodeAt(grid, here);
    for (let east = -1; east <= 1; east += 2) {
      const there = here + rowStep + east;
      if (cells[there] === SOLID ? !hasGates : cells[there] === cells[here]) continue;
      const other = nodeAt(grid, there);
      const beside = nodeAt(grid, here + east);
      const below = nodeAt(grid, here + rowStep);
      if (other === NONE || other === one || beside === one || beside === other || below === one || below === other)
        continue;
      if (cells[here] > 0 && cells[there] > 0) {
        if (dungeon.tiles.length > 0) addPair(grid.openings, grid.opened, cells[here], cells[there]);
        continue;
      }
      joinNodes(builder, one, other);
      allowSteps(builder, grid, here, there);
      steps.push({ from: here, to: there });
    }
  }
  return steps;
}
