import { NO_KEYS } from "../base/dungeon.ts";
import type { int } from "../runtime.ts";
import type { Explorer } from "./explore.ts";
import { kindsOfRooms } from "./kinds.ts";
import { exploreByPlays } from "./plays.ts";
import { seal } from "./sealing.ts";
import type { Survey } from "./survey.ts";
import { hasOpenGates } from "./survey.ts";

/**
 * The rooms that could be final, in the map's order: the reachable ones, but for the start, that cut no other room off
 * or, if `guarding`, any. The deepest room guards none, so without locks there is one whenever the start reaches a room.
 */
export function candidatesOf(survey: Survey, guarding: boolean): int[] {
  const { graph, locksOf } = survey.layout;
  const { hops } = survey.routes;
  const { guards } = survey.dominators;
  const candidates: int[] = [];
  for (let room = 0; room < graph.rooms; room++)
    if (hops[room] > 0 && (guarding || guards[room] === 0)) candidates.push(room);
  if (locksOf.size === 0 || !hasOpenGates(survey.layout)) return candidates;
  const kinds = kindsOfRooms(survey);
  const isSafe: Map<int, boolean> = new Map();
  const safe: int[] = [];
  for (const own of candidates) {
    const kind = kinds[own];
    if (!isSafe.has(kind)) isSafe.set(kind, kind < graph.nodes || keepsEveryRoom(survey, own));
    if (isSafe.get(kind) as boolean) safe.push(own);
  }
  return safe;
}

/** A way round the final room may be locked, with the key on the far side. */
function keepsEveryRoom(survey: Survey, final: int): boolean {
  const { doorways, links, player } = seal(survey, final, NO_KEYS);
  return doorways.length + links.length === 0 || reachesAllRooms(survey, player);
}

/** Whether some play gets to each room that one does on the map as it was. */
export function reachesAllRooms(survey: Survey, player: Explorer): boolean {
  const { reached, isSure } = exploreByPlays(survey.layout, survey.start, player);
  for (const room of survey.routes.order) if (reached[room] === 0) return false;
  return isSure;
}
