import { type Gated, NONE, pairKey } from "../base/dungeon.ts";
import { NO_DIAGONALS } from "../layout/diagonals.ts";
import { floodFrom, listFor } from "../layout/graph.ts";
import { nodeAt } from "../layout/grid.ts";
import { doorwaysOf, isOneWay, type Layout, linksOf, lockAt } from "../layout/layout.ts";
import { mayStep } from "../layout/one-way.ts";
import { positionsOf } from "../layout/passages.ts";
import type { Doorway } from "../layout/wiring.ts";
import { type int, sortedWholes, wholes } from "../runtime.ts";
import { dominates } from "../survey/dominators.ts";
import { hasOtherWayIn } from "../survey/enclosure.ts";
import { entrancesOf } from "../survey/entrances.ts";
import { explore } from "../survey/explore.ts";
import { factOf } from "../survey/facts.ts";
import { exploreByPlays, losingPlays } from "../survey/plays.ts";
import type { Survey, WaysIn } from "../survey/survey.ts";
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

/** For a room that is not final. */
function waysFromOutside(survey: Survey, room: int): WaysIn {
  if (survey.waysIn.has(room)) return survey.waysIn.get(room) as WaysIn;
  const { layout } = survey;
  const { graph, grid } = layout;
  const barred = wholes(graph.nodes, 0);
  barred[room] = 1;
  const outside = floodFrom(graph, survey.start, barred);
  const ways: WaysIn = { doorways: [], linked: [], refuseLock: false };
  for (const index of doorwaysOf(layout, room)) {
    for (const here of positionsOf(layout.doorways[index])) {
      if (outside[nodeAt(grid, here)] === 0) continue;
      ways.doorways.push(index);
      break;
    }
  }
  for (const way of listFor(graph.back, room)) {
    if (outside[way] === 0) continue;
    if (graph.shut[way] === 1) ways.refuseLock = true;
    else if (way >= layout.firstLink) {
      const { one, other } = layout.links[way - layout.firstLink];
      if (!ways.linked.includes(one + other - room)) ways.linked.push(one + other - room);
    }
  }
  ways.linked = sortedWholes(ways.linked);
  if (hasDiagonalWayIn(layout, room, outside, ways)) ways.refuseLock = true;
  survey.waysIn.set(room, ways);
  return ways;
}

export function waysInto(survey: Survey, final: int, room: int): WaysIn {
  if (room === final) {
    const entrance = entrancesOf(survey)[room];
    if (entrance === NONE) return { doorways: [], linked: [survey.routes.parent[room]], refuseLock: false };
    return { doorways: [entrance], linked: [], refuseLock: false };
  }
  const ways = waysFromOutside(survey, room);
  if (ways.linked.length === 0 || dominates(survey.dominators, final, room)) return ways;
  const linked: int[] = [];
  // A link out of the final room, or out of what it guards, is sealed or is its entrance, unless it is one-way.
  for (const other of ways.linked)
    if (!dominates(survey.dominators, final, other) || !isLinkedTo(survey.layout, room, other)) linked.push(other);
  return { doorways: ways.doorways, linked, refuseLock: ways.refuseLock };
}

function isLinkedTo(layout: Layout, from: int, to: int): boolean {
  for (const link of linksOf(layout, from))
    if (link.other === to || (link.one === to && !isOneWay(layout, link.node))) return true;
  return false;
}

/** Whether every way into these rooms can take a lock: none is secret, unsound, diagonal, or another lock's already. */
export function canShut(survey: Survey, placement: Placement, rooms: int[]): boolean {
  const { layout } = survey;
  const { final, locks } = placement;
  const closable = factOf(survey, "closable");
  const takenCells: Set<int> = new Set();
  const takenLinks: Set<int> = new Set();
  for (const lock of locks) {
    for (const room of lock.rooms) {
      const locked = waysInto(survey, final, room);
      for (const index of locked.doorways) takenCells.add(layout.doorways[index].position);
      for (const other of locked.linked) takenLinks.add(pairKey(room, other));
    }
  }
  for (const room of rooms) {
    if (closable[room] === 0 || (room === final && hasOtherWayIn(survey, final, placement.keys))) return false;
    const ways = waysInto(survey, final, room);
    if (ways.refuseLock || (layout.locksOf.size > 0 && hasOwnLock(layout, room, ways))) return false;
    for (const other of ways.linked) if (takenLinks.has(pairKey(room, other))) return false;
    for (const index of ways.doorways) if (takenCells.has(layout.doorways[index].position)) return false;
  }
  return true;
}

function hasOwnLock(layout: Layout, room: int, ways: WaysIn): boolean {
  for (const link of linksOf(layout, room))
    if (lockAt(layout, link.node) !== "" && ways.linked.includes(link.one + link.other - room)) return true;
  for (const index of ways.doorways)
    for (const here of positionsOf(layout.doorways[index]))
      if (lockAt(layout, nodeAt(layout.grid, here)) !== "") return true;
  return false;
}

/** Whether diagonal steps lead into a room past the doors in its `ways`. */
function hasDiagonalWayIn(layout: Layout, room: int, outside: Int32Array, ways: WaysIn): boolean {
  const { grid, graph, diagonals } = layout;
  if (diagonals.size === 0) return false;
  const doors: Set<int> = new Set();
  const queue: int[] = [room];
  const seen: Set<int> = new Set();
  for (const index of ways.doorways) for (const here of positionsOf(layout.doorways[index])) doors.add(here);
  seen.add(room);
  let done = 0;
  while (done < queue.length) {
    const node = queue[done];
    done++;
    const beside: int[] = [];
    for (const next of listFor(graph.back, node)) if (outside[next] === 0) beside.push(next);
    for (const step of diagonals.get(node) ?? NO_DIAGONALS)
      if (!doors.has(step.to) && mayStep(grid, step.to, step.from)) beside.push(nodeAt(grid, step.to));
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

/** Whether one more lock leaves every room to some play and, unless one `couldBeLost` already, lets no play fail. */
export function staysPlayable(survey: Survey, placement: Placement, added: RoleLock, couldBeLost: boolean): boolean {
  const { layout, start } = survey;
  const { player } = sealingOf(survey, placement);
  addLock(player, added);
  const { reached, isSure } = exploreByPlays(layout, start, player);
  for (const room of survey.routes.order) if (reached[room] === 0) return false;
  return isSure && (couldBeLost || losingPlays(layout, start, player, placement.final).length === 0);
}
