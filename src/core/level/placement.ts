import { NO_KEYS, NONE } from "../base/dungeon.ts";
import type { Role } from "../preset/roles.ts";
import type { int } from "../runtime.ts";
import type { Explored, Explorer } from "../survey/explore.ts";
import { exploreByPlays, losingPlays, type Plays } from "../survey/plays.ts";
import { noSealing, type Sealing, seal } from "../survey/sealing.ts";
import type { Survey } from "../survey/survey.ts";

/** The rooms that one role locks, and those in which its key lies. */
export interface RoleLock {
  key: string;
  rooms: int[];
  keyRooms: int[];
}

/** Where the roles go, for one final room. */
export interface Placement {
  final: int;
  /** The final room's, and then each role's that has had its turn. One that could not be filled has none. */
  rooms: int[][];
  /** The reachable rooms that are not the start, not special and without a role. */
  free: int[];
  /** The roles' keys that also open a shut lock of the map's own. */
  keys: string[];
  locks: RoleLock[];
  /** The first role that stays empty, or NONE, and the goal or other reason that left it too few rooms. */
  vacant: int;
  reason: string;
}

/** A role's key and one of the map's own are the same if they have the same name. */
export function roleKeysFor(survey: Survey, roles: Role[]): string[] {
  const { shutGates } = survey.layout;
  if (shutGates.length === 0) return NO_KEYS;
  const keys: string[] = [];
  for (const role of roles) {
    const key = role.name.toLowerCase();
    if (role.opens === NONE || survey.dungeon.spent.includes(key)) continue;
    for (const gate of shutGates) if (gate.lock === key && !keys.includes(key)) keys.push(key);
  }
  return keys;
}

export function addLock(player: Explorer, lock: RoleLock): void {
  const key = lock.key.toLowerCase();
  for (const room of lock.rooms) player.needs.set(room, key);
  for (const room of lock.keyRooms) player.gives.set(room, key);
}

/** The final room may be NONE. */
export function sealingOf(survey: Survey, placement: Placement): Sealing {
  const sealing = placement.final === NONE ? noSealing() : seal(survey, placement.final, placement.keys);
  for (const lock of placement.locks) addLock(sealing.player, lock);
  return sealing;
}

/** Where a player gets in the finished level who finds every secret door. */
export function exploreFinished(survey: Survey, sealing: Sealing): Explored {
  sealing.player.findsSecrets = true;
  return exploreByPlays(survey.layout, survey.start, sealing.player);
}

/** The plays of a finished level, if one of them fails. */
export function lossesWith(survey: Survey, placement: Placement): Plays[] {
  if (!survey.layout.hasHazards || placement.final === NONE) return [];
  return losingPlays(survey.layout, survey.start, sealingOf(survey, placement).player, placement.final);
}
