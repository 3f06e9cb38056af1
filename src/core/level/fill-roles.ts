import { MAX_ROOMS, NONE } from "../base/dungeon.ts";
import { meeting } from "../preset/condition.ts";
import type { Role, RoleFact } from "../preset/roles.ts";
import { type int, numbers, wholes } from "../runtime.ts";
import { factOf, scaledFact } from "../survey/facts.ts";
import { columnOf, shareOfLargest } from "../survey/measures.ts";
import { behindRooms, distancesFrom, type Survey } from "../survey/survey.ts";
import { canShut, placesBefore } from "./locks.ts";
import { type Placement, roleKeysFor } from "./placement.ts";

// Why a role stays empty, where none of its own goals is to blame.
export const NO_FREE_ROOM = "no room is free";
export const CANNOT_SHUT = "the room that it opens cannot be shut";
export const KEY_LOCKED_IN = "its key would lie behind a lock";
export const NAMES_EMPTY_ROLE = "a role that it names is empty";

function placementFor(survey: Survey, roles: Role[], final: int): Placement {
  const { hops } = survey.routes;
  const special = factOf(survey, "special");
  const free: int[] = [];
  for (let room = 0; room < special.length; room++)
    if (hops[room] > 0 && special[room] === 0 && room !== final) free.push(room);
  return { final, rooms: [[final]], free, keys: roleKeysFor(survey, roles), locks: [], vacant: NONE, reason: "" };
}

/** Fills every role that can be, in order. Without a final room, none can. */
export function fillRoles(survey: Survey, roles: Role[], final: int): Placement {
  const placement = placementFor(survey, roles, final);
  for (const role of roles) {
    if (final === NONE) placement.rooms.push([]);
    else placeRole(survey, placement, role, suitableRooms(survey, placement, role));
  }
  return placement;
}

/** Goes only as far as it must to tell the placement's `vacant` and `reason`. */
export function tryRoles(survey: Survey, roles: Role[], final: int): Placement {
  const placement = placementFor(survey, roles, final);
  for (let at = 0; at < roles.length; at++) {
    const suitable = suitableRooms(survey, placement, roles[at]);
    if (placement.vacant !== NONE || at === roles.length - 1) break;
    placeRole(survey, placement, roles[at], suitable);
  }
  return placement;
}

function placeRole(survey: Survey, placement: Placement, role: Role, suitable: int[]): void {
  const own = suitable.length > 1 ? preferredRooms(survey, placement.rooms, role, suitable, role.count) : suitable;
  placement.rooms.push(own);
  if (own.length === 0) return;
  const free: int[] = [];
  for (const room of placement.free) if (!own.includes(room)) free.push(room);
  placement.free = free;
  if (role.opens !== NONE) placement.locks.push({ key: role.name, rooms: placement.rooms[role.opens], keyRooms: own });
}

/** The rooms that the next role could take. None if there are too few. */
function suitableRooms(survey: Survey, placement: Placement, role: Role): int[] {
  const { rooms } = placement;
  const { count, opens } = role;
  if (namesEmptyRole(rooms, role)) return leaveVacant(placement, NAMES_EMPTY_ROLE);
  let left = placement.free;
  if (left.length < count) return leaveVacant(placement, NO_FREE_ROOM);
  for (const goal of role.goals) {
    left = meeting(left, roleColumn(survey, rooms, goal), goal.condition);
    if (left.length < count) return leaveVacant(placement, goal.text);
  }
  if (opens === NONE) return left;
  if (!canShut(survey, placement, rooms[opens])) return leaveVacant(placement, CANNOT_SHUT);
  left = placesBefore(survey, placement, { key: role.name, rooms: rooms[opens], keyRooms: [] }, left);
  return left.length < count ? leaveVacant(placement, KEY_LOCKED_IN) : left;
}

function namesEmptyRole(rooms: int[][], role: Role): boolean {
  for (const goal of role.goals) if (goal.about !== NONE && rooms[goal.about].length === 0) return true;
  for (const liking of role.prefer) if (liking.about !== NONE && rooms[liking.about].length === 0) return true;
  return role.opens !== NONE && rooms[role.opens].length === 0;
}

function leaveVacant(placement: Placement, reason: string): int[] {
  if (placement.vacant === NONE) {
    placement.vacant = placement.rooms.length - 1;
    placement.reason = reason;
  }
  return [];
}

/** The best `count` by `prefer`, and the earliest on a tie. `placed` are the rooms of the roles before it. */
export function preferredRooms(survey: Survey, placed: int[][], role: Role, suitable: int[], count: int): int[] {
  const scores = numbers(suitable.length, 0);
  for (const liking of role.prefer) {
    const { fact, about, weight } = liking;
    let column = about === NONE ? scaledFact(survey, fact) : roleColumn(survey, placed, liking);
    if (about !== NONE && fact !== "behind") column = shareOfLargest(column);
    for (let at = 0; at < suitable.length; at++) scores[at] += column[suitable[at]] * weight;
  }
  const best: int[] = [];
  while (best.length < count) {
    let top = 0;
    for (let at = 1; at < suitable.length; at++) if (scores[at] > scores[top]) top = at;
    best.push(suitable[top]);
    scores[top] = -Infinity;
  }
  return best;
}

/** Relations are 0 for a room that cannot be reached. */
function roleColumn(survey: Survey, rooms: int[][], wanted: RoleFact): Float64Array {
  const { fact, about } = wanted;
  if (about === NONE) return factOf(survey, fact);
  const others = rooms[about];
  if (fact === "behind") return behindRooms(survey, others);
  const { hops, order } = survey.routes;
  const isDetour = fact === "detour";
  const column = columnOf(survey, 0);
  const nearest = wholes(column.length, MAX_ROOMS);
  for (const other of others) {
    const distances = distancesFrom(survey, other);
    for (const room of order) {
      if (distances[room] >= nearest[room]) continue;
      nearest[room] = distances[room];
      column[room] = isDetour ? distances[room] + hops[room] - hops[other] : distances[room];
    }
  }
  return column;
}
