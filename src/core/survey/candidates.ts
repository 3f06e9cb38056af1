import { NO_KEYS } from "../base/dungeon.ts";
import type { int } from "../runtime.ts";
import { drawbacksOf, FLOODED, NO_FREE_CELL } from "./drawbacks.ts";
import type { Explorer } from "./explore.ts";
import { kindsOfRooms } from "./kinds.ts";
import { exploreByPlays } from "./plays.ts";
import { seal } from "./sealing.ts";
import { hasOpenGates, type Survey } from "./survey.ts";

/**
 * The rooms that could be final, in the map's order: the reachable ones, but for the start, that cut no other room off
 * or, if `guarding`, any. The deepest room guards none, so without locks there is one whenever the start reaches a room
 * with a free cell.
 */
export function candidatesOf(survey: Survey, guarding: boolean): int[] {
  const likely = likelyCandidates(survey, guarding);
  if (survey.layout.locksOf.size === 0) return likely;
  const candidates: int[] = [];
  for (const room of likely) if (canBeSealed(survey, room)) candidates.push(room);
  return candidates;
}

/** The same, before `canBeSealed` is asked, which may take a search for each. */
export function likelyCandidates(survey: Survey, guarding: boolean): int[] {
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

/** Whether every room is left within reach. */
export function canBeSealed(survey: Survey, room: int): boolean {
  const { layout, sealable } = survey;
  if (layout.locksOf.size === 0 || !hasOpenGates(layout)) return true;
  const kind = kindsOfRooms(survey)[room];
  if (kind < layout.graph.nodes) return true;
  if (!sealable.has(kind)) {
    const keepsAll = keepsEveryRoom(survey, room);
    sealable.set(kind, keepsAll);
  }
  return sealable.get(kind) as boolean;
}

/** A way round the final room may be locked, with the key on the far side. */
function keepsEveryRoom(survey: Survey, final: int): boolean {
  const { doorways, links, player } = seal(survey, final, NO_KEYS);
  return doorways.length + links.length === 0 || reachesAllRooms(survey, player);
}

/** Whether some play gets to each room that one does on the map as it was. */
export function reachesAllRooms(survey: Survey, player: Explorer): boolean {
  const { reached, isSure } = exploreByPlays(survey.searches, player);
  for (const room of survey.routes.order) if (reached[room] === 0) return false;
  return isSure;
}
