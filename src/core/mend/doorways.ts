import { stepsTaken } from "../base/dungeon.ts";
import type { Diagonal } from "../layout/diagonals.ts";
import { SOLID } from "../layout/grid.ts";
import type { Layout } from "../layout/layout.ts";
import { type int, sortedWholes, wholes } from "../runtime.ts";
import { type Digger, digToJoined, markJoined } from "./digging.ts";
import { AWKWARD, axisOf, CLEAR, change, lieOf, MOST_ROUNDS, undoAfter, type Works } from "./works.ts";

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
  const { works } = digger;
  digger.walking = 1;
  digger.most = DEAREST_WAY;
  digger.mayBeCrooked = false;
  digger.byZone = false;
  // By position: the last round in which it was part of a stretch.
  const tried = wholes(works.cells.length, 0);
  let suspects = first;
  for (let round = 1; round <= MOST_ROUNDS; round++) {
    const before = works.changes.length;
    const again: int[] = [];
    for (const here of sortedWholes(suspects)) {
      if (tried[here] === round || !isMisplaced(works, here)) continue;
      const stretch = stretchAt(works, here, tried, round);
      if (!replace(digger, stretch)) for (const own of stretch) again.push(own);
    }
    if (works.changes.length === before) return;
    addSuspects(works, before, again);
    suspects = again;
  }
}

/** The floor at and beside the changes after the first so many entries. */
export function addSuspects(works: Works, before: int, suspects: int[]): void {
  const { cells, changes, steps } = works;
  const end = changes.length;
  for (let at = before; at < end; at += 2) {
    if (cells[changes[at]] < 0) suspects.push(changes[at]);
    for (const step of steps) if (cells[changes[at] + step] < 0) suspects.push(changes[at] + step);
  }
}

/** Corridor beside a room is in its place only as a doorway: between two jambs, or as wide as the floor behind it. */
function isMisplaced(works: Works, here: int): boolean {
  const { cells } = works;
  if (cells[here] >= 0 || works.fixed[here] === 1) return false;
  const lie = lieOf(works, here);
  if (lie === CLEAR || lie === AWKWARD) return lie === AWKWARD;
  const axis = axisOf(works, lie);
  const across = works.stride + 1 - axis;
  const inward = cells[here + axis] > 0 ? axis : 0 - axis;
  const behind = here - inward;
  if (cells[here - across] === SOLID && cells[here + across] === SOLID)
    return cells[behind] === SOLID && (cells[behind - across] > 0 || cells[behind + across] > 0);
  if (cells[behind] === SOLID || (cells[behind] < 0 && lieOf(works, behind) !== CLEAR && lieOf(works, behind) !== lie))
    return true;
  for (let beside = here - across; beside <= here + across; beside += 2 * across) {
    if (cells[beside] === SOLID || (lieOf(works, beside) === AWKWARD && works.fixed[beside] === 0)) continue;
    if (
      cells[beside + inward] !== cells[here + inward] ||
      (cells[behind] > 0 && cells[beside - inward] !== cells[behind])
    )
      return true;
  }
  return false;
}

function stretchAt(works: Works, first: int, tried: Int32Array, round: int): int[] {
  const stretch: int[] = [first];
  tried[first] = round;
  let done = 0;
  while (done < stretch.length) {
    for (const step of works.steps) {
      const next = stretch[done] + step;
      if (tried[next] === round || !isMisplaced(works, next)) continue;
      tried[next] = round;
      stretch.push(next);
    }
    done++;
  }
  return stretch;
}

/** Walls a few cells of corridor that lead to no other corridor. The new ways keep what they need of it, so no doorway leads nowhere. */
function wallPocket(digger: Digger, first: int, walled: int[]): void {
  const { works } = digger;
  const { cells } = works;
  if (cells[first] >= 0) return;
  const pocket: int[] = [first];
  let done = 0;
  while (done < pocket.length) {
    const here = pocket[done];
    if (works.fixed[here] === 1 || pocket.length > LARGEST_POCKET) return;
    for (const step of works.steps)
      if (cells[here + step] < 0 && !pocket.includes(here + step)) pocket.push(here + step);
    done++;
  }
  for (const own of pocket) turnToRock(digger, own, walled);
}

function turnToRock(digger: Digger, here: int, walled: int[]): void {
  change(digger.works, here, SOLID);
  digger.joined[here] = 0 - digger.job;
  walled.push(here);
}

/** It changes nothing unless every room and corridor beside the stretch can be joined again. */
function replace(digger: Digger, stretch: int[]): boolean {
  const { works } = digger;
  const { cells, steps } = works;
  const before = works.changes.length;
  const label = cells[stretch[0]];
  digger.job++;
  const walled: int[] = [];
  for (const misplaced of stretch) turnToRock(digger, misplaced, walled);
  for (const beside of stretch) for (const way of steps) wallPocket(digger, beside + way, walled);
  const ends: int[] = [];
  const inRooms: int[] = [];
  const taken = stepsTaken(works.stride, works.layout.dungeon.diagonals);
  for (const here of walled) {
    for (const step of taken) {
      if (cells[here + step] > 0) inRooms.push(here + step);
      else if (cells[here + step] < 0) ends.push(here + step);
    }
  }
  for (const own of inRooms) ends.push(own);
  if (ends.length === 0) return true;
  markJoined(digger, inRooms.length > 0 ? inRooms[0] : ends[0]);
  for (const end of ends) {
    if (digToJoined(digger, end, label)) continue;
    undoAfter(works, before);
    return false;
  }
  return true;
}
