import { type Gated, NONE, pairKey } from "../base/dungeon.ts";
import { NO_DIAGONALS } from "../layout/diagonals.ts";
import type { Gate } from "../layout/gates.ts";
import { floodFrom, listFor } from "../layout/graph.ts";
import { nodeAt } from "../layout/grid.ts";
import { doorwaysOf, type Layout } from "../layout/layout.ts";
import { type Doorway, positionsOf } from "../layout/passages.ts";
import { type int, sortedWholes, wholes } from "../runtime.ts";
import { dominates } from "../survey/dominators.ts";
import { hasOtherWayIn } from "../survey/enclosure.ts";
import { explore } from "../survey/explore.ts";
import { factOf } from "../survey/facts.ts";
import { entrancesOf, type Survey } from "../survey/survey.ts";
import { addLock, type Placement, type RoleLock, sealingOf } from "./placement.ts";

/** The key that a doorway needs by the map's own locks, or "". A lock on only some of its cells can be walked round. */
export function ownLockOf(layout: Layout, doorway: Doorway): string {
  const { grid } = layout;
  if (!grid.gateNodes.has(doorway.position)) return "";
  const { lock } = grid.gated.get(doorway.position) as Gated;
  for (const here of positionsOf(doorway))
    if (!grid.gateNodes.has(here) || (grid.gated.get(here) as Gated).lock !== lock) return "";
  return lock;
}

/** The ways into a room from outside, that is from where the start can get without passing through it. */
export interface WaysIn {
  doorways: int[];
  /** The rooms from which a trusted link leads in. */
  linked: int[];
  secret: boolean;
}

function outsideOf(survey: Survey, room: int): Int32Array {
  const { graph } = survey.layout;
  const barred = wholes(graph.nodes, 0);
  barred[room] = 1;
  return floodFrom(graph, survey.start, barred);
}

export function waysInto(survey: Survey, final: int, room: int): WaysIn {
  const { layout } = survey;
  const { graph } = layout;
  const ways: WaysIn = { doorways: [], linked: [], secret: false };
  if (room === final) {
    const entrance = entrancesOf(survey)[room];
    if (entrance === NONE) ways.linked.push(survey.routes.parent[room]);
    else ways.doorways.push(entrance);
    return ways;
  }
  const outside = outsideOf(survey, room);
  for (const index of doorwaysOf(layout, room))
    if (outside[layout.doorways[index].passage] === 1) ways.doorways.push(index);
  for (const link of layout.openLinks) {
    const other = link.one + link.other - room;
    if ((link.one !== room && link.other !== room) || outside[other] === 0) continue;
    // A link out of the final room, or out of what it guards, is sealed or is its entrance.
    if (dominates(survey.dominators, final, room) || !dominates(survey.dominators, final, other))
      ways.linked.push(other);
  }
  ways.linked = sortedWholes(ways.linked);
  for (const way of listFor(graph.back, room)) if (graph.shut[way] === 1 && outside[way] === 1) ways.secret = true;
  return ways;
}

/** Whether every way into these rooms can take a lock: none is secret, unsound, diagonal, or another lock's already. */
export function canShut(survey: Survey, placement: Placement, rooms: int[]): boolean {
  const { layout } = survey;
  const { final, locks } = placement;
  const closable = factOf(survey, "closable");
  for (const room of rooms) {
    if (closable[room] === 0) return false;
    if (room === final ? hasOtherWayIn(survey, final, placement.keys) : hasDiagonalWayIn(survey, room)) return false;
  }
  if (layout.gates.length === 0 && locks.length === 0) return true;
  const takenCells: Set<int> = new Set();
  const takenLinks: Set<int> = new Set();
  for (const link of layout.links) {
    if (layout.gateAt.has(link.node) && (layout.gateAt.get(link.node) as Gate).lock !== "")
      takenLinks.add(pairKey(link.one, link.other));
  }
  for (const lock of locks) {
    for (const room of lock.rooms) {
      const locked = waysInto(survey, final, room);
      for (const index of locked.doorways) takenCells.add(layout.doorways[index].position);
      for (const other of locked.linked) takenLinks.add(pairKey(room, other));
    }
  }
  for (const room of rooms) {
    const ways = waysInto(survey, final, room);
    if (ways.secret) return false;
    for (const other of ways.linked) if (takenLinks.has(pairKey(room, other))) return false;
    for (const index of ways.doorways) {
      const doorway = layout.doorways[index];
      if (takenCells.has(doorway.position)) return false;
      for (const here of positionsOf(doorway)) if (layout.grid.gateNodes.has(here)) return false;
    }
  }
  return true;
}

/** Whether diagonal steps lead into a room past the doors that `waysInto` gives. */
function hasDiagonalWayIn(survey: Survey, room: int): boolean {
  const { layout } = survey;
  const { grid, graph, diagonals } = layout;
  if (diagonals.size === 0) return false;
  const outside = outsideOf(survey, room);
  const doors: Set<int> = new Set();
  const queue: int[] = [room];
  const seen: Set<int> = new Set();
  for (const index of doorwaysOf(layout, room)) {
    const doorway = layout.doorways[index];
    if (outside[doorway.passage] === 1) for (const here of positionsOf(doorway)) doors.add(here);
  }
  seen.add(room);
  let done = 0;
  while (done < queue.length) {
    const node = queue[done];
    done++;
    const beside: int[] = [];
    for (const next of listFor(graph.back, node)) if (outside[next] === 0) beside.push(next);
    for (const step of diagonals.get(node) ?? NO_DIAGONALS) if (!doors.has(step.to)) beside.push(nodeAt(grid, step.to));
    for (const near of beside) {
      if (outside[near] === 1) return true;
      if (!seen.has(near)) queue.push(near);
      seen.add(near);
    }
  }
  return false;
}

/** Those of some `places` that can be reached over the sealed floor while the key of one more lock lies nowhere. */
export function placesBefore(survey: Survey, placement: Placement, added: RoleLock, places: int[]): int[] {
  const { final } = placement;
  const before: int[] = [];
  if (survey.layout.gates.length === 0 && placement.locks.length === 0 && added.rooms[0] === final) {
    for (const room of places) if (!dominates(survey.dominators, final, room)) before.push(room);
    return before;
  }
  const { player } = sealingOf(survey, placement);
  addLock(player, added);
  const { reached } = explore(survey.layout, survey.start, player);
  for (const room of places) if (reached[room] === 1) before.push(room);
  return before;
}
