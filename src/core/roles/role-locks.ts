import { type Gated, pairKey } from "../base/dungeon.ts";
import { type Lock, NO_LOCK } from "../base/lock.ts";
import { factOf } from "../facts/facts.ts";
import { type Doorway, positionsOf } from "../layout/doorway.ts";
import { nodeAt } from "../layout/grid.ts";
import { type Layout, linksOf, lockAt } from "../layout/layout.ts";
import type { int } from "../runtime.ts";
import { reachesAllRooms } from "../sealing/candidate-rooms.ts";
import { hasOtherWayIn } from "../sealing/other-way-in.ts";
import { explore } from "../solver/explore.ts";
import { findSoftlocks } from "../solver/playthroughs.ts";
import { dominates } from "../survey/dominators.ts";
import type { Survey, WaysIn } from "../survey/survey.ts";
import { addLock, type Placement, type RoleLock, sealingOf, softlocksWith } from "./placement.ts";
import { waysInto } from "./ways-in.ts";

/** The lock that the map itself has on a doorway. A lock on only some of its cells can be walked round, and does not count. */
export function mapLockOf(layout: Layout, doorway: Doorway): Lock {
  const { grid } = layout;
  if (!grid.gateNodes.has(doorway.position)) return NO_LOCK;
  const { lock } = grid.gated.get(doorway.position) as Gated;
  for (const here of positionsOf(doorway))
    if (!grid.gateNodes.has(here) || (grid.gated.get(here) as Gated).lock.id !== lock.id) return NO_LOCK;
  return lock;
}

/** Whether every way into these rooms can take a lock: none is secret, unsound, diagonal, or another room's lock already. */
export function canShut(survey: Survey, placement: Placement, rooms: int[]): boolean {
  const { layout } = survey;
  const { final, locks } = placement;
  const closable = factOf(survey, "closable");
  const takenCells: Set<int> = new Set();
  const takenLinks: Set<int> = new Set();
  for (const lock of locks) {
    // One more key for the same rooms goes into the same lock.
    if (lock.rooms[0] === rooms[0]) continue;
    for (const room of lock.rooms) {
      const locked = waysInto(survey, final, room);
      for (const index of locked.doorways) takenCells.add(layout.doorways[index].position);
      for (const other of locked.linked) takenLinks.add(pairKey(room, other));
    }
  }
  for (const room of rooms) {
    if (closable[room] === 0 || (room === final && hasOtherWayIn(survey, final, placement.keys))) return false;
    const ways = waysInto(survey, final, room);
    if (ways.refuseLock || (layout.locksOf.size > 0 && hasMapLock(layout, room, ways))) return false;
    for (const other of ways.linked) if (takenLinks.has(pairKey(room, other))) return false;
    for (const index of ways.doorways) if (takenCells.has(layout.doorways[index].position)) return false;
  }
  return true;
}

function hasMapLock(layout: Layout, room: int, ways: WaysIn): boolean {
  for (const link of linksOf(layout, room))
    if (lockAt(layout, link.node).id !== "" && ways.linked.includes(link.one + link.other - room)) return true;
  for (const index of ways.doorways)
    for (const here of positionsOf(layout.doorways[index]))
      if (lockAt(layout, nodeAt(layout.grid, here)).id !== "") return true;
  return false;
}

/** Those of some `rooms` that can be reached over the sealed floor while the key of one more lock lies nowhere. */
export function roomsBefore(survey: Survey, placement: Placement, added: RoleLock, rooms: int[]): int[] {
  const { final } = placement;
  const before: int[] = [];
  if (survey.layout.gates.length === 0 && placement.locks.length === 0 && added.rooms[0] === final) {
    for (const room of rooms) if (!dominates(survey.dominators, final, room)) before.push(room);
    return before;
  }
  const { player } = sealingOf(survey, placement);
  addLock(survey, placement.final, player, added);
  const { reached } = explore(survey.layout, survey.start, player);
  for (const room of rooms) if (reached[room] === 1) before.push(room);
  return before;
}

/** Whether one more lock leaves every room to some playthrough, and adds no softlock to a level that had none. */
export function staysPlayable(survey: Survey, placement: Placement, added: RoleLock): boolean {
  const { final } = placement;
  const { player } = sealingOf(survey, placement);
  addLock(survey, final, player, added);
  if (findSoftlocks(survey.solverCache, player, final).length > 0)
    return softlocksWith(survey, placement).length > 0 && reachesAllRooms(survey, player);
  // Then the final room can be opened, and here nothing else hangs on that.
  const isDeadEnd = survey.dominators.guards[final] === 0 && survey.dungeon.rooms[final].keys.length === 0;
  return (added.rooms[0] === final && isDeadEnd) || reachesAllRooms(survey, player);
}
