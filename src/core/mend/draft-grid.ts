import type { Edit } from "../base/dungeon.ts";
import { boundsAt, cellAt, cover, positionOf, stepsAround } from "../base/geometry.ts";
import { NONE } from "../base/numbers.ts";
import { nodesOfGates } from "../layout/gates.ts";
import { partsOf } from "../layout/graph.ts";
import { edgesOfUnusedSocket, type Grid, SOLID } from "../layout/grid.ts";
import type { Layout } from "../layout/layout.ts";
import { findMarks } from "../layout/marks-and-terrain.ts";
import { type int, sortedWholes, wholes } from "../runtime.ts";
import { fixBarriers, fixPosts, fixStoreys } from "./barriers.ts";

// How a cell outside the rooms touches them. Only a cell with rooms on one axis alone can be a sound doorway.
export const NO_ROOM = 1;
const EAST_WEST = 2;
const NORTH_SOUTH = 3;
/** At a room's corner, or in a notch of it. */
export const AT_CORNER = 4;

/** One new way may make room for another, so what failed is tried again. */
export const MOST_ROUNDS = 8;

/** A copy of a layout's cells, to dig in and to wall up. Its gates are rock. */
export interface DraftGrid {
  layout: Layout;
  cells: Int32Array;
  rowStep: int;
  steps: int[];
  /** By position: how it touches rooms, or 0 until that is asked for; and 1 where it must stay as it is. */
  contacts: Int32Array;
  fixed: Int32Array;
  /** The edges of unused sockets, which cost nothing to open. */
  sockets: Set<int>;
  /** By node: the first of the nodes that it hangs together with, passing no gate. */
  zoneOf: Int32Array;
  /** Each change in turn, as a position and what it held. */
  changes: int[];
}

export function draftGridOf(layout: Layout): DraftGrid {
  const { grid, dungeon } = layout;
  const rowStep = grid.width;
  const given = grid.cells;
  const cells = wholes(given.length, SOLID);
  const fixed = wholes(given.length, 0);
  const bounds = boundsAt(layout.boxes[0].x, layout.boxes[0].y);
  for (let y = 0; y < grid.height; y++) {
    let west = NONE;
    let east = NONE;
    for (let here = y * rowStep; here < (y + 1) * rowStep; here++) {
      if (given[here] === SOLID) continue;
      cells[here] = given[here];
      if (west === NONE) west = here;
      east = here;
    }
    if (west !== NONE) cover(bounds, grid.x + west - y * rowStep, grid.y + y, east - west + 1, 1);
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
  fixStoreys(layout, fixed);
  if (grid.stride > 1) fixPosts(layout, fixed);
  const sockets: Set<int> = new Set();
  for (const socket of grid.unusedSockets) for (const edge of edgesOfUnusedSocket(grid, socket)) sockets.add(edge);
  for (const gate of grid.gateNodes.keys()) {
    cells[gate] = SOLID;
    for (let line = gate - rowStep; line <= gate + rowStep; line += rowStep)
      for (let near = line - 1; near <= line + 1; near++) fixed[near] = 1;
  }
  const zoneOf = partsOf(layout.graph, nodesOfGates(layout.gates));
  return {
    layout,
    cells,
    rowStep,
    steps: stepsAround(rowStep),
    contacts: wholes(given.length, 0),
    fixed,
    sockets,
    zoneOf,
    changes: [],
  };
}

export function contactOf(draft: DraftGrid, here: int): int {
  if (draft.contacts[here] !== 0) return draft.contacts[here];
  const { cells, rowStep } = draft;
  let contact = NO_ROOM;
  if (cells[here - 1] > 0 || cells[here + 1] > 0) contact = EAST_WEST;
  if (cells[here - rowStep] > 0 || cells[here + rowStep] > 0) contact = contact === NO_ROOM ? NORTH_SOUTH : AT_CORNER;
  else if (
    contact === NO_ROOM &&
    (cells[here - rowStep - 1] > 0 ||
      cells[here - rowStep + 1] > 0 ||
      cells[here + rowStep - 1] > 0 ||
      cells[here + rowStep + 1] > 0)
  )
    contact = AT_CORNER;
  draft.contacts[here] = contact;
  return contact;
}

/** The step toward or away from the room, for a cell that has rooms on one axis. */
export function axisOf(draft: DraftGrid, contact: int): int {
  return contact === EAST_WEST ? 1 : draft.rowStep;
}

export function changeCell(draft: DraftGrid, here: int, cell: int): void {
  draft.changes.push(here);
  draft.changes.push(draft.cells[here]);
  draft.cells[here] = cell;
}

/** Takes back the changes after the first so many entries. */
export function undoAfter(draft: DraftGrid, kept: int): void {
  const { cells, changes } = draft;
  for (let at = changes.length - 2; at >= kept; at--) if (((at - kept) & 1) === 0) cells[changes[at]] = changes[at + 1];
  draft.changes = changes.slice(0, kept);
}

/** How the cells now differ from those of the `grid` before any mending, in reading order. */
export function editsOf(draft: DraftGrid, grid: Grid): Edit[] {
  const { cells, changes } = draft;
  const changed: int[] = [];
  for (const edit of draft.layout.dungeon.edits) changed.push(positionOf(grid, edit.x, edit.y));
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
