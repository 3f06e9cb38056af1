import { stepsTaken } from "../base/geometry.ts";
import type { Diagonal } from "../layout/diagonals.ts";
import { SOLID } from "../layout/grid.ts";
import type { Layout } from "../layout/layout.ts";
import { type int, sortedWholes, wholes } from "../runtime.ts";
import { type Digger, digToJoined, markJoined } from "./digging.ts";
import {
  AT_CORNER,
  axisOf,
  changeCell,
  contactOf,
  type DraftGrid,
  MOST_ROUNDS,
  NO_ROOM,
  undoAfter,
} from "./draft-grid.ts";

// A stretch is corridor that runs along a room, takes its corner or touches it diagonally. It is walled up, and all that
// it joined is joined again by ways that enter straight.

/** What one such way may cost: about a dozen cells to dig. */
const DEAREST_WAY = 48;
const LARGEST_POCKET = 3;

/** The cells at which a stretch may lie. */
export function suspectCells(layout: Layout): int[] {
  const { grid, graph, diagonals } = layout;
  const suspects: int[] = [];
  for (const doorway of layout.doorways) {
    const { position, width, along } = doorway;
    if (doorway.sound && width === 1) continue;
    for (let at = -1; at <= width; at++) suspects.push(position + at * along);
  }
  for (const node of diagonals.keys()) {
    if (node < graph.rooms)
      for (const step of diagonals.get(node) as Diagonal[]) if (grid.cells[step.to] < 0) suspects.push(step.to);
  }
  return suspects;
}

export function mendDoorways(digger: Digger, first: int[]): void {
  const { draft } = digger;
  digger.floorCost = 1;
  digger.highestCost = DEAREST_WAY;
  digger.mayBeCrooked = false;
  digger.byZone = false;
  // By position: the last round in which it was part of a stretch.
  const tried = wholes(draft.cells.length, 0);
  let suspects = first;
  for (let round = 1; round <= MOST_ROUNDS; round++) {
    const before = draft.changes.length;
    const again: int[] = [];
    for (const here of sortedWholes(suspects)) {
      if (tried[here] === round || !isMisplaced(draft, here)) continue;
      const stretch = stretchAt(draft, here, tried, round);
      if (!replaceStretch(digger, stretch)) for (const misplaced of stretch) again.push(misplaced);
    }
    if (draft.changes.length === before) return;
    addSuspects(draft, before, again);
    suspects = again;
  }
}

/** Adds the floor at and beside the changes, but for the first `before` entries of those. */
export function addSuspects(draft: DraftGrid, before: int, suspects: int[]): void {
  const { cells, changes, steps } = draft;
  const end = changes.length;
  for (let at = before; at < end; at += 2) {
    if (cells[changes[at]] < 0) suspects.push(changes[at]);
    for (const step of steps) if (cells[changes[at] + step] < 0) suspects.push(changes[at] + step);
  }
}

/** Corridor beside a room is in its place only as a doorway: between two jambs, or as wide as the floor behind it. */
function isMisplaced(draft: DraftGrid, here: int): boolean {
  const { cells } = draft;
  if (cells[here] >= 0 || draft.fixed[here] === 1) return false;
  const contact = contactOf(draft, here);
  if (contact === NO_ROOM || contact === AT_CORNER) return contact === AT_CORNER;
  const axis = axisOf(draft, contact);
  const across = draft.rowStep + 1 - axis;
  const inward = cells[here + axis] > 0 ? axis : 0 - axis;
  const behind = here - inward;
  if (cells[here - across] === SOLID && cells[here + across] === SOLID)
    return cells[behind] === SOLID && (cells[behind - across] > 0 || cells[behind + across] > 0);
  if (
    cells[behind] === SOLID ||
    (cells[behind] < 0 && contactOf(draft, behind) !== NO_ROOM && contactOf(draft, behind) !== contact)
  )
    return true;
  for (let beside = here - across; beside <= here + across; beside += 2 * across) {
    if (cells[beside] === SOLID || (contactOf(draft, beside) === AT_CORNER && draft.fixed[beside] === 0)) continue;
    if (
      cells[beside + inward] !== cells[here + inward] ||
      (cells[behind] > 0 && cells[beside - inward] !== cells[behind])
    )
      return true;
  }
  return false;
}

function stretchAt(draft: DraftGrid, first: int, tried: Int32Array, round: int): int[] {
  const stretch: int[] = [first];
  tried[first] = round;
  for (const here of stretch) {
    for (const step of draft.steps) {
      const next = here + step;
      if (tried[next] === round || !isMisplaced(draft, next)) continue;
      tried[next] = round;
      stretch.push(next);
    }
  }
  return stretch;
}

/** Walls a few cells of corridor that lead to no other corridor. The new ways keep what they need of it, so no doorway leads nowhere. */
function wallPocket(digger: Digger, first: int, walled: int[]): void {
  const { draft } = digger;
  const { cells } = draft;
  if (cells[first] >= 0) return;
  const pocket: int[] = [first];
  for (const here of pocket) {
    if (draft.fixed[here] === 1 || pocket.length > LARGEST_POCKET) return;
    for (const step of draft.steps)
      if (cells[here + step] < 0 && !pocket.includes(here + step)) pocket.push(here + step);
  }
  for (const position of pocket) turnToRock(digger, position, walled);
}

function turnToRock(digger: Digger, here: int, walled: int[]): void {
  changeCell(digger.draft, here, SOLID);
  digger.joined[here] = 0 - digger.job;
  walled.push(here);
}

/** Walls a stretch and digs its ways anew. It changes nothing unless every room and corridor beside it can be joined again. */
function replaceStretch(digger: Digger, stretch: int[]): boolean {
  const { draft } = digger;
  const { cells, steps } = draft;
  const before = draft.changes.length;
  const label = cells[stretch[0]];
  digger.job++;
  const walled: int[] = [];
  for (const misplaced of stretch) turnToRock(digger, misplaced, walled);
  for (const beside of stretch) for (const way of steps) wallPocket(digger, beside + way, walled);
  const ends: int[] = [];
  const inRooms: int[] = [];
  const taken = stepsTaken(draft.rowStep, draft.layout.dungeon.diagonals);
  for (const here of walled) {
    for (const step of taken) {
      if (cells[here + step] > 0) inRooms.push(here + step);
      else if (cells[here + step] < 0) ends.push(here + step);
    }
  }
  for (const inRoom of inRooms) ends.push(inRoom);
  if (ends.length === 0) return true;
  markJoined(digger, inRooms.length > 0 ? inRooms[0] : ends[0]);
  for (const end of ends) {
    if (digToJoined(digger, end, label)) continue;
    undoAfter(draft, before);
    return false;
  }
  return true;
}
