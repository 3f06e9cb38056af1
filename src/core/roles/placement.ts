import { NO_KEYS } from "../base/dungeon.ts";
import { lowerCase } from "../base/letter-case.ts";
import { type Lock, lockOf, NO_LOCK, withKey } from "../base/lock.ts";
import { NONE } from "../base/numbers.ts";
import { linksOf, waysWithin } from "../layout/layout.ts";
import type { Role } from "../preset/roles.ts";
import type { int } from "../runtime.ts";
import { noSealing, type Sealing, seal } from "../sealing/sealing.ts";
import type { Explored, Explorer } from "../solver/explore.ts";
import { exploreEveryOrder, findSoftlocks, type Playthroughs } from "../solver/playthroughs.ts";
import type { Survey } from "../survey/survey.ts";
import { waysInto } from "./ways-in.ts";

/** The rooms that one role locks, and those in which its key lies. */
export interface RoleLock {
  key: string;
  rooms: int[];
  keyRooms: int[];
}

/** Where the roles go, for one final room. */
export interface Placement {
  final: int;
  /** The final room, and then the rooms of each role that has had its turn. A role that could not be filled has none. */
  rooms: int[][];
  /** The reachable rooms that are not the start, and without a role. */
  free: int[];
  /** The roles' keys that also open a shut lock of the map's own. */
  keys: string[];
  locks: RoleLock[];
  /** The first role that stays empty, or NONE, and the goal or other reason that left it too few rooms. */
  vacant: int;
  reason: string;
}

/** The roles' keys that also open a shut lock of the map. A role's key and the map's are the same if they have the same name. */
export function roleKeysFor(survey: Survey, roles: Role[]): string[] {
  const { shutGates } = survey.layout;
  if (shutGates.length === 0) return NO_KEYS;
  const keys: string[] = [];
  for (const role of roles) {
    const key = lowerCase(role.name);
    if (role.opens === NONE || survey.dungeon.spent.includes(key)) continue;
    for (const gate of shutGates) if (gate.lock.keys.includes(key) && !keys.includes(key)) keys.push(key);
  }
  return keys;
}

export function addLock(survey: Survey, final: int, player: Explorer, lock: RoleLock): void {
  for (const room of lock.keyRooms) player.gives.set(room, lowerCase(lock.key));
  for (const room of lock.rooms) {
    const allKeys = withKey(player.needs.get(room) ?? NO_LOCK, lock.key);
    player.needs.set(room, allKeys);
    // Nobody is stuck in a one-way door that the lock keeps them out of.
    if (survey.layout.graph.isDirected)
      for (const way of waysLocked(survey, final, room)) player.needs.set(way, allKeys);
  }
}

/** The rooms that roles lock, each once. */
export function lockedRooms(placement: Placement): int[] {
  const rooms: int[] = [];
  for (const lock of placement.locks) for (const room of lock.rooms) if (!rooms.includes(room)) rooms.push(room);
  return rooms;
}

/** The lock that takes the key of every role that opens a room. */
export function lockOnRoom(placement: Placement, room: int): Lock {
  const names: string[] = [];
  for (const lock of placement.locks) if (lock.rooms.includes(room)) names.push(lock.key);
  return lockOf(names);
}

/** The links that take a room's lock, and the ways that lie wholly in its doors. */
function waysLocked(survey: Survey, final: int, room: int): int[] {
  const { layout } = survey;
  const { doorways, linked } = waysInto(survey, final, room);
  const ways = waysWithin(layout, doorways);
  for (const link of linksOf(layout, room)) if (linked.includes(link.one + link.other - room)) ways.push(link.node);
  return ways;
}

/** The sealing of a placement's final room, which may be NONE, with a player who also meets the roles' locks and keys. */
export function sealingOf(survey: Survey, placement: Placement): Sealing {
  const sealing = placement.final === NONE ? noSealing() : seal(survey, placement.final, placement.keys);
  for (const lock of placement.locks) addLock(survey, placement.final, sealing.player, lock);
  return sealing;
}

/** Where a player gets in the finished level who finds every secret door. */
export function exploreFinished(survey: Survey, sealing: Sealing): Explored {
  sealing.player.findsSecrets = true;
  return exploreEveryOrder(survey.solverCache, sealing.player);
}

/** The search that found a softlock in a finished level, or gave up. Empty if the level has none. */
export function softlocksWith(survey: Survey, placement: Placement): Playthroughs[] {
  if (!survey.layout.hasHazards || placement.final === NONE) return [];
  return findSoftlocks(survey.solverCache, sealingOf(survey, placement).player, placement.final);
}
