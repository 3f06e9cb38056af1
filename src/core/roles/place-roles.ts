import { lowerCase } from "../base/letter-case.ts";
import { NONE, NOT_YET } from "../base/numbers.ts";
import { behindRooms, roleFactColumn } from "../facts/relations.ts";
import { twoWayGraph } from "../layout/graph.ts";
import { roomsMeeting } from "../preset/condition.ts";
import type { Role } from "../preset/roles.ts";
import { type int, sortedWholes, whole, wholes } from "../runtime.ts";
import { sealingGroupsOf } from "../sealing/rooms-that-seal-alike.ts";
import { nearestOf, UNREACHED } from "../survey/routes.ts";
import type { Survey } from "../survey/survey.ts";
import { roomsAllowedFor } from "./allowed-rooms.ts";
import { lockedRooms, type Placement, type RoleLock, roleKeysFor } from "./placement.ts";
import { rankRooms, takeBest } from "./ranking.ts";
import { canShut, roomsBefore, staysPlayable } from "./role-locks.ts";

// Why a role stays empty, where none of its own goals is to blame.
export const NO_FREE_ROOM = "no room is free";
export const CANNOT_SHUT = "the room that it opens cannot be shut";
export const KEY_LOCKED_IN = "its key would lie behind a lock";
export const KEY_MAY_BE_LEFT = "its key could be left behind";
export const KEY_IS_SPENT = "the map spends keys of its name";
export const TOO_CLOSE = "its rooms would lie too close together";
export const NAMES_EMPTY_ROLE = "a role that it names is empty";

function placementFor(survey: Survey, roles: Role[], final: int): Placement {
  const { hops } = survey.routes;
  const { rooms } = survey.layout.graph;
  const free: int[] = [];
  for (let room = 0; room < rooms; room++) if (hops[room] > 0 && room !== final) free.push(room);
  return { final, rooms: [[final]], free, keys: roleKeysFor(survey, roles), locks: [], vacant: NONE, reason: "" };
}

/** Gives each role up to its count of rooms. With `isTrial` it stops once `vacant` is known. Without a final room no role gets any. */
export function fillWith(survey: Survey, roles: Role[], final: int, counts: int[], isTrial: boolean): Placement {
  const placement = placementFor(survey, roles, final);
  for (let at = 0; at < roles.length; at++) {
    const role = roles[at];
    const suitable: int[] = final === NONE ? [] : suitableRooms(survey, placement, role);
    const mayFail = (role.opens !== NONE && survey.layout.hasHazards) || role.apart > 1;
    if (isTrial && (placement.vacant !== NONE || (at === roles.length - 1 && !mayFail))) break;
    const hasChoice = suitable.length > (mayFail ? 0 : Math.min(1, counts[at]));
    placeRole(placement, role, hasChoice ? bestRooms(survey, placement, role, suitable, counts[at]) : suitable);
  }
  return placement;
}

/** Up to `count` rooms, the best first. It passes over any that lies too close to a better one, or in which a key could be left behind. */
function bestRooms(survey: Survey, placement: Placement, role: Role, suitable: int[], count: int): int[] {
  const ranking = rankRooms(survey, placement.rooms, role, suitable);
  const isKeyAtRisk = role.opens !== NONE && survey.layout.hasHazards;
  const sealingGroups = isKeyAtRisk ? groupsForKey(survey, placement) : NOT_YET;
  const unsafeGroups: Set<int> = new Set();
  const best: int[] = [];
  let hopsToBest = NOT_YET;
  let reason = KEY_MAY_BE_LEFT;
  while (best.length < count && ranking.left > 0) {
    const room = takeBest(ranking);
    if (hopsToBest.length > 0 && hopsToBest[room] !== UNREACHED && hopsToBest[room] < role.apart) {
      reason = TOO_CLOSE;
      continue;
    }
    if (isKeyAtRisk) {
      const lock: RoleLock = { key: role.name, rooms: placement.rooms[role.opens], keyRooms: [room] };
      if (!unsafeGroups.has(sealingGroups[room]) && !staysPlayable(survey, placement, lock))
        unsafeGroups.add(sealingGroups[room]);
      if (unsafeGroups.has(sealingGroups[room])) continue;
    }
    best.push(room);
    if (role.apart > 1 && best.length < count) hopsToBest = nearestOf(twoWayGraph(survey.layout.graph), best).hops;
  }
  return best.length < role.least ? leaveVacant(placement, role, reason) : best;
}

/** By room, a number that it shares with the rooms in which one more key would be just as safe. */
function groupsForKey(survey: Survey, placement: Placement): Int32Array {
  const isLockedIn = behindRooms(survey, lockedRooms(placement));
  const plain = sealingGroupsOf(survey);
  const sealingGroups = wholes(isLockedIn.length, 0);
  for (let room = 0; room < sealingGroups.length; room++)
    sealingGroups[room] = 2 * plain[room] + whole(isLockedIn[room]);
  return sealingGroups;
}

function placeRole(placement: Placement, role: Role, roleRooms: int[]): void {
  placement.rooms.push(roleRooms);
  if (roleRooms.length === 0) return;
  // The free rooms are in the map's order.
  const taken = roleRooms.length > 1 ? sortedWholes(roleRooms) : roleRooms;
  const free: int[] = [];
  let next = 0;
  for (const room of placement.free) {
    if (next < taken.length && room === taken[next]) next++;
    else free.push(room);
  }
  placement.free = free;
  if (role.opens !== NONE)
    placement.locks.push({ key: role.name, rooms: placement.rooms[role.opens], keyRooms: roleRooms });
}

/** The rooms that the next role could take. None if there are too few. */
function suitableRooms(survey: Survey, placement: Placement, role: Role): int[] {
  const { rooms } = placement;
  const { least, opens } = role;
  if (namesEmptyRole(rooms, role)) return leaveVacant(placement, role, NAMES_EMPTY_ROLE);
  let left = roomsAllowedFor(survey, role, placement.free);
  if (left.length < least) return leaveVacant(placement, role, NO_FREE_ROOM);
  for (const goal of role.goals) {
    left = roomsMeeting(left, roleFactColumn(survey, goal.fact, goal.about, rooms), goal.condition);
    if (left.length < least) return leaveVacant(placement, role, goal.text);
  }
  if (opens === NONE) return left;
  if (survey.dungeon.spent.includes(lowerCase(role.name))) return leaveVacant(placement, role, KEY_IS_SPENT);
  if (!canShut(survey, placement, rooms[opens])) return leaveVacant(placement, role, CANNOT_SHUT);
  left = roomsBefore(survey, placement, { key: role.name, rooms: rooms[opens], keyRooms: [] }, left);
  return left.length < least ? leaveVacant(placement, role, KEY_LOCKED_IN) : left;
}

function namesEmptyRole(rooms: int[][], role: Role): boolean {
  for (const goal of role.goals) if (goal.about !== NONE && rooms[goal.about].length === 0) return true;
  for (const preference of role.prefer)
    if (preference.about !== NONE && rooms[preference.about].length === 0) return true;
  return role.opens !== NONE && rooms[role.opens].length === 0;
}

function leaveVacant(placement: Placement, role: Role, reason: string): int[] {
  if (placement.vacant === NONE && role.least > 0) {
    placement.vacant = placement.rooms.length - 1;
    placement.reason = reason;
  }
  return [];
}
