import { NO_KEYS } from "../base/dungeon.ts";
import { hasOpenGates } from "../layout/layout.ts";
import type { int } from "../runtime.ts";
import type { Explorer } from "../solver/explore.ts";
import { exploreEveryOrder } from "../solver/playthroughs.ts";
import { drawbacksOf, FLOODED, NO_FREE_CELL } from "../survey/room-drawbacks.ts";
import type { Survey } from "../survey/survey.ts";
import { sealingGroupsOf } from "./rooms-that-seal-alike.ts";
import { seal } from "./sealing.ts";

/**
 * The rooms that could be final, in the map's order: the reachable ones, but for the start, that cut no other room off
 * or, if `guarding`, any. The deepest room guards none, so without locks there is one whenever the start reaches a room
 * with a free cell.
 */
export function candidateRoomsOf(survey: Survey, guarding: boolean): int[] {
  const likely = likelyCandidateRooms(survey, guarding);
  if (survey.layout.locksOf.size === 0) return likely;
  const candidates: int[] = [];
  for (const room of likely) if (canBeSealed(survey, room)) candidates.push(room);
  return candidates;
}

/** The rooms that could be final, before `canBeSealed` is asked, which may take a search for each. */
export function likelyCandidateRooms(survey: Survey, guarding: boolean): int[] {
  const { hops } = survey.routes;
  const { guards } = survey.dominators;
  const drawbacks = drawbacksOf(survey.layout);
  // A lake is taken only where the other choice is no final room.
  let barring = NO_FREE_CELL;
  for (let dry = 0; dry < drawbacks.length; dry++) {
    if (hops[dry] <= 0 || guards[dry] > 0 || (drawbacks[dry] & (FLOODED | NO_FREE_CELL)) !== 0) continue;
    barring = FLOODED | NO_FREE_CELL;
    break;
  }
  const likely: int[] = [];
  for (let room = 0; room < drawbacks.length; room++)
    if (hops[room] > 0 && (guarding || guards[room] === 0) && (drawbacks[room] & barring) === 0) likely.push(room);
  return likely;
}

/** Whether sealing a room leaves every room within reach. */
export function canBeSealed(survey: Survey, room: int): boolean {
  const { layout, sealable } = survey;
  if (layout.locksOf.size === 0 || !hasOpenGates(layout)) return true;
  const group = sealingGroupsOf(survey)[room];
  if (group < layout.graph.nodes) return true;
  if (!sealable.has(group)) {
    const keepsAll = keepsEveryRoom(survey, room);
    sealable.set(group, keepsAll);
  }
  return sealable.get(group) as boolean;
}

/** Tries the sealing. A way round the final room may be locked, with the key on the far side. */
function keepsEveryRoom(survey: Survey, final: int): boolean {
  const { doorways, links, player } = seal(survey, final, NO_KEYS);
  return doorways.length + links.length === 0 || reachesAllRooms(survey, player);
}

/** Whether some playthrough gets to each room that one does on the map as it was. */
export function reachesAllRooms(survey: Survey, player: Explorer): boolean {
  const { reached, isSure } = exploreEveryOrder(survey.solverCache, player);
  for (const room of survey.routes.order) if (reached[room] === 0) return false;
  return isSure;
}
