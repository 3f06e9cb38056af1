import { boundsAt, cellAt, cover, type Edit, NONE, positionOf, stepsAround } from "../base/dungeon.ts";
import { partsOf } from "../layout/graph.ts";
import { type Grid, SOLID } from "../layout/grid.ts";
import type { Layout } from "../layout/layout.ts";
import { findMarks } from "../layout/marks.ts";
import { type int, sortedWholes, wholes } from "../runtime.ts";
import { fixBarriers } from "./barriers.ts";

// How a cell outside the rooms lies to them. Only a cell with rooms on one axis alone can be a sound doorway.
export const CLEAR = 1;
const EAST_WEST = 2;
const NORTH_SOUTH = 3;
/** At a room's corner, or in a notch of it. */
export const AWKWARD = 4;

/** One new way may make room for another, so what failed is tried again. */
export const MOST_ROUNDS = 8;

/** A copy of a layout's cells, to dig in and to wall up. Its gates are rock. */
export interface Works {
  layout: Layout;
  cells: Int32Array;
  stride: int;
  steps: int[];
  /** By position: how it lies, or 0 until that is asked for; and 1 where it must stay as it is. */
  lies: Int32Array;
  fixed: Int32Array;
  /** By node: the first of the nodes that it hangs together with, passing no gate. */
  zoneOf: Int32Array;
  /** Each change in turn, as a position and what it held. */
  changes: int[];
}

export function worksOn(layout: Layout): Works {
  const { grid, dungeon } = layout;
  const stride = grid.width;
  const given = grid.cells;
  const cells = wholes(given.length, SOLID);
  const fixed = wholes(given.length, 0);
  const bounds = boundsAt(layout.boxes[0].x, layout.boxes[0].y);
  for (let y = 0; y < grid.height; y++) {
    let west = NONE;
    let east = NONE;
    for (let here = y * stride; here < (y + 1) * stride; here++) {
      if (given[here] === SOLID) continue;
      cells[here] = given[here];
      if (west === NONE) west = here;
      east = here;
    }
    if (west !== NONE) cover(bounds, grid.x + west - y * stride, grid.y + y, east - west + 1, 1);
  }
  // No search gets past this fence around the floor.
  for (let x = bounds.west - 1; x <= bounds.east; x++) {
    fixed[positionOf(grid, x, bounds.north - 1)] = 1;
    fixed[positionOf(grid, x, bounds.south)] = 1;
  }
  for (let row = bounds.north; row < bounds.south; row++) {
    fixed[positionOf(grid, bounds.west - 1, row)] = 1;
    fixed[positionOf(grid, bounds.east, row)] = 1;
  }
  for (const door of dungeon.doors) fixed[positionOf(grid, door.x, door.y)] = 1;
  for (const mark of findMarks(grid, dungeon)) fixed[mark] = 1;
  const { terrain } = layout;
  for (let wet = 0; wet < terrain.length; wet++) if (terrain[wet] === 1) fixed[wet] = 1;
  fixBarriers(layout, fixed);
  for (const gate of grid.gateNodes.keys()) {
    cells[gate] = SOLID;
    for (let line = gate - stride; line <= gate + stride; line += stride)
      for (let near = line - 1; near <= line + 1; near++) fixed[near] = 1;
  }
  const zoneOf = partsOf(layout.graph, layout.gateSet);
  return {
    layout,
    cells,
    stride,
    steps: stepsAround(stride),
    lies: wholes(given.length, 0),
    fixed,
    zoneOf,
    changes: [],
  };
}

export function lieOf(works: Works, here: int): int {
  if (works.lies[here] !== 0) return works.lies[here];
  const { cells, stride } = works;
  let lie = CLEAR;
  if (cells[here - 1] > 0 || cells[here + 1] > 0) lie = EAST_WEST;
  if (cells[here - stride] > 0 || cells[here + stride] > 0) lie = lie === CLEAR ? NORTH_SOUTH : AWKWARD;
  else if (
    lie === CLEAR &&
    (cells[here - stride - 1] > 0 ||
      cells[here - stride + 1] > 0 ||
      cells[here + stride - 1] > 0 ||
      cells[here + stride + 1] > 0)
  )
    lie = AWKWARD;
  works.lies[here] = lie;
  return lie;
}

/** The step toward or away from the room, for a cell that has rooms on one axis. */
export function axisOf(works: Works, lie: int): int {
  return lie === EAST_WEST ? 1 : works.stride;
}

export function change(works: Works, here: int, cell: int): void {
  works.changes.push(here);
  works.changes.push(works.cells[here]);
  works.cells[here] = cell;
}

/** Takes back the changes after the first so many entries. */
export function undoAfter(works: Works, kept: int): void {
  const { cells, changes } = works;
  for (let at = changes.length - 2; at >= kept; at--) if (((at - kept) & 1) === 0) cells[changes[at]] = changes[at + 1];
  works.changes = changes.slice(0, kept);
}

/** How the cells now differ from those of the `grid` before any mending, in reading order. */
export function editsOf(works: Works, grid: Grid): Edit[] {
  const { cells, changes } = works;
  const changed: int[] = [];
  for (const edit of works.layout.dungeon.edits) changed.push(positionOf(grid, edit.x, edit.y));
  for (let at = 0; at < changes.length; at += 2) changed.push(changes[at]);
  const edits: Edit[] = [];
  let last = NONE;
  for (const here of sortedWholes(changed)) {
    if (here === last || (cells[here] === SOLID) === (grid.cells[here] === SOLID)) continue;
    last = here;
    const { x, y } = cellAt(grid, here);
    edits.push({ x, y, to: cells[here] === SOLID ? "wall" : "floor" });
  }
  return edits;
}
