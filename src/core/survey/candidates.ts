import { NO_KEYS } from "../base/dungeon.ts";
import { divide, type int, wholes } from "../runtime.ts";
import { BLOCKED, backUpTo, type Explored, type Explorer, exploreAround, plainExplorer, unblock } from "./explore.ts";
import { kindsOfRooms } from "./kinds.ts";
import { exploreByPlays } from "./plays.ts";
import { seal } from "./sealing.ts";
import type { Survey } from "./survey.ts";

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
  if (locksOf.size === 0) return candidates;
  const strands = findStranding(survey, guarding);
  const safe: int[] = [];
  for (const own of candidates) if (strands[own] === 0) safe.push(own);
  return safe;
}

/** A search that is given the doubtful rooms by halves, so that it covers the rest of the map only once. */
interface Sifting {
  survey: Survey;
  rooms: int[];
  explored: Explored;
  explorer: Explorer;
  strands: Int32Array;
}

/** 1 for each room whose sealing puts another out of reach. A way round it may be locked, with the key on the far side. */
function findStranding(survey: Survey, guarding: boolean): Int32Array {
  const { layout, start } = survey;
  const { order } = survey.routes;
  const strands = wholes(layout.graph.rooms, 0);
  if (layout.gates.length === layout.shutGates.length) return strands;
  const kinds = kindsOfRooms(survey);
  const rooms: int[] = [];
  for (const room of order) {
    if (room === start || kinds[room] < layout.graph.nodes || (!guarding && survey.dominators.guards[room] > 0))
      continue;
    const { doorways, links, player } = seal(survey, room, NO_KEYS);
    if (doorways.length + links.length === 0) continue;
    if (!layout.hasHazards) rooms.push(room);
    else if (exploreByPlays(layout, start, player).rooms < order.length) strands[room] = 1;
  }
  if (rooms.length === 0) return strands;
  const explorer = plainExplorer();
  sift({ survey, rooms, explored: exploreAround(layout, start, explorer, rooms), explorer, strands }, 0, rooms.length);
  return strands;
}

/** Of the doubtful rooms, just those from `first` up to `end` are blocked. It leaves the search as it found it. */
function sift(sifting: Sifting, first: int, end: int): void {
  const { survey, rooms, explored } = sifting;
  if (end - first > 1) {
    const middle = divide(first + end, 2);
    siftAllBut(sifting, first, end, first, middle);
    siftAllBut(sifting, first, end, middle, end);
    return;
  }
  const room = rooms[first];
  const { count } = explored;
  unblock(explored, seal(survey, room, NO_KEYS).player, room);
  if (explored.rooms < survey.routes.order.length) sifting.strands[room] = 1;
  backUpTo(explored, count);
  explored.reached[room] = BLOCKED;
}

/** Lets the search through one half of the blocked rooms, from `from` up to `to`, and sifts the other. */
function siftAllBut(sifting: Sifting, first: int, end: int, from: int, to: int): void {
  const { rooms, explored, explorer } = sifting;
  const { count } = explored;
  for (let at = from; at < to; at++) unblock(explored, explorer, rooms[at]);
  if (from === first) sift(sifting, to, end);
  else sift(sifting, first, from);
  backUpTo(explored, count);
  for (let own = from; own < to; own++) explored.reached[rooms[own]] = BLOCKED;
}
