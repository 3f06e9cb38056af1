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
  /** By room. */
  ids: RoomId[];
  /** By way. */
  known: Map<int, Beyond>;
}

export function leadsOf(survey: Survey, final: int, sealing: Sealing): Leads {
  const ids: RoomId[] = [];
  for (const room of survey.dungeon.rooms) ids.push(asRoomId(room.id));
  return { survey, final, sealing, ids, known: new Map() };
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
    for (const next of listFor(graph.beside, way)) {
      if (next < graph.rooms) {
        if (rooms.has(next) || (next === final && sealing.cutOff.has(junctionOf[way]))) continue;
        rooms.add(next);
        beyond.rooms.push(next);
      } else if (!known.has(next) && !(graph.shut[next] === 1 && sealing.player.barred.has(next))) {
        known.set(next, beyond);
        ways.push(next);
      }
    }
  }
  beyond.rooms = sortedWholes(beyond.rooms);
  return beyond;
}

function roomsBut(leads: Leads, rooms: int[], own: int): RoomId[] {
  const ids: RoomId[] = [];
  for (const room of rooms) {
    if (ids.length === MOST_LISTED) break;
    if (room !== own) ids.push(leads.ids[room]);
  }
  return ids;
}

/** By doorway. A sealed one gives the rooms that it would lead to. */
export function roomsBeyond(leads: Leads): RoomId[][] {
  const { ids } = leads;
  const { cutOff, abandoned, isSealed } = leads.sealing;
  const { doorways, meetings, besideShutGate } = leads.survey.layout;
  const { first, items } = meetings;
  const beyond: RoomId[][] = [];
  for (let index = 0; index < doorways.length; index++) {
    const { room, passage } = doorways[index];
    const at = first[passage];
    // Most passages join just two rooms.
    const isPlain = cutOff.has(passage) ? abandoned.has(passage) && isSealed.has(index) : !besideShutGate.has(passage);
    if (isPlain && first[passage + 1] === at + 2) beyond.push([ids[items[at] + items[at + 1] - room]]);
    else beyond.push(roomsBut(leads, beyondOf(leads, passage).rooms, room));
  }
  return beyond;
}

/** For a secret door that is sealed. */
export function leadsFromGate(leads: Leads, gate: Gate): RoomId[] {
  const { graph } = leads.survey.layout;
  const rooms: int[] = [];
  for (const side of gate.sides) {
    if (side < graph.rooms) rooms.push(side);
    else for (const room of beyondOf(leads, side).rooms) if (!gate.sides.includes(room)) rooms.push(room);
  }
  return roomsBut(leads, sortedWholes(rooms), leads.final);
}
