import { NONE } from "../base/dungeon.ts";
import type { Gate } from "../layout/gates.ts";
import { listFor } from "../layout/graph.ts";
import { asRoomId, type int, type RoomId, sortedWholes } from "../runtime.ts";
import type { Sealing } from "../survey/sealing.ts";
import type { Survey } from "../survey/survey.ts";

// What lies on a doorway's other side.

/** A passage may join thousands of rooms, and each of its doorways would list them all. */
const MOST_LISTED = 100;

/** The ways that hang together with no room between them. Secret doors and locks do not part them. */
export interface Beyond {
  /** In the map's order. */
  rooms: int[];
  hasExit: boolean;
}

export interface Leads {
  survey: Survey;
  final: int;
  sealing: Sealing;
  /** By way. */
  known: Map<int, Beyond>;
}

/** In the finished level. */
export function beyondOf(leads: Leads, first: int): Beyond {
  const { known, final, sealing } = leads;
  if (known.has(first)) return known.get(first) as Beyond;
  const { graph, junctionOf, exits } = leads.survey.layout;
  const beyond: Beyond = { rooms: [], hasExit: false };
  const rooms: Set<int> = new Set();
  const ways: int[] = [first];
  known.set(first, beyond);
  let done = 0;
  while (done < ways.length) {
    const way = ways[done];
    done++;
    if (exits.has(junctionOf[way])) beyond.hasExit = true;
    for (const next of listFor(graph.onward, way)) {
      if (next < graph.rooms) {
        if (rooms.has(next) || (next === final && sealing.cutOff.has(junctionOf[way]))) continue;
        rooms.add(next);
        beyond.rooms.push(next);
      } else if (!known.has(next) && !sealing.player.barred.has(next)) {
        known.set(next, beyond);
        ways.push(next);
      }
    }
  }
  beyond.rooms = sortedWholes(beyond.rooms);
  return beyond;
}

export function roomsBut(survey: Survey, rooms: int[], own: int): RoomId[] {
  const ids: RoomId[] = [];
  for (const room of rooms) {
    if (ids.length === MOST_LISTED) break;
    if (room !== own) ids.push(asRoomId(survey.dungeon.rooms[room].id));
  }
  return ids;
}

/** A sealed doorway gives the rooms that it would lead to. */
export function leadsTo(leads: Leads, index: int): RoomId[] {
  const { survey, sealing } = leads;
  const { doorways, meetings } = survey.layout;
  const { room, passage, opposite } = doorways[index];
  if (opposite !== NONE && doorways[opposite].room !== room && !sealing.cutOff.has(passage))
    return [asRoomId(survey.dungeon.rooms[doorways[opposite].room].id)];
  if (sealing.abandoned.has(passage) && sealing.isSealed.has(index))
    return roomsBut(survey, sortedWholes(listFor(meetings, passage)), room);
  return roomsBut(survey, beyondOf(leads, passage).rooms, room);
}

/** For a secret door that is sealed. */
export function leadsFromGate(leads: Leads, gate: Gate): RoomId[] {
  const { graph } = leads.survey.layout;
  const rooms: int[] = [];
  for (const side of gate.sides) {
    if (side < graph.rooms) rooms.push(side);
    else for (const room of beyondOf(leads, side).rooms) if (!gate.sides.includes(room)) rooms.push(room);
  }
  return roomsBut(leads.survey, sortedWholes(rooms), leads.final);
}
