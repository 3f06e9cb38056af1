import type { Gate } from "../layout/gates.ts";
import { listFor } from "../layout/graph.ts";
import { asRoomId, type int, type RoomId, sortedWholes } from "../runtime.ts";
import type { Sealing } from "../sealing/sealing.ts";
import type { Survey } from "../survey/survey.ts";

// What lies on a doorway's other side.

/** A passage may join thousands of rooms, and each of its doorways would list them all. */
const MOST_LISTED = 100;

/** What lies along the ways that hang together with no room between them. Secret doors and locks do not part them. */
export interface FarSide {
  /** The rooms that they lead to, in the map's order. */
  rooms: int[];
  hasExit: boolean;
}

/** The far sides of one finished level, as far as they have been asked for. */
export interface FarSides {
  survey: Survey;
  final: int;
  sealing: Sealing;
  /** Each room's id. */
  ids: RoomId[];
  /** By the node of a way. */
  known: Map<int, FarSide>;
}

export function farSidesOf(survey: Survey, final: int, sealing: Sealing): FarSides {
  const ids: RoomId[] = [];
  for (const room of survey.dungeon.rooms) ids.push(asRoomId(room.id));
  return { survey, final, sealing, ids, known: new Map() };
}

/** What lies along a way, and those that hang together with it, in the finished level. */
export function farSideOf(farSides: FarSides, first: int): FarSide {
  const { known, final, sealing } = farSides;
  if (known.has(first)) return known.get(first) as FarSide;
  const { graph, junctionOf, exits } = farSides.survey.layout;
  const beyond: FarSide = { rooms: [], hasExit: false };
  const rooms: Set<int> = new Set();
  const ways: int[] = [first];
  known.set(first, beyond);
  for (const way of ways) {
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

function roomsBut(farSides: FarSides, rooms: int[], leftOut: int): RoomId[] {
  const ids: RoomId[] = [];
  for (const room of rooms) {
    if (ids.length === MOST_LISTED) break;
    if (room !== leftOut) ids.push(farSides.ids[room]);
  }
  return ids;
}

/** By doorway, the rooms that it leads to. A sealed one gives those that it would lead to. */
export function roomsBeyond(farSides: FarSides): RoomId[][] {
  const { ids } = farSides;
  const { cutOff, abandoned, isSealed } = farSides.sealing;
  const { doorways, meetings, besideShutGate } = farSides.survey.layout;
  const { first, items } = meetings;
  const beyond: RoomId[][] = [];
  for (let index = 0; index < doorways.length; index++) {
    const { room, passage } = doorways[index];
    const at = first[passage];
    // Most passages join just two rooms.
    const isPlain = cutOff.has(passage) ? abandoned.has(passage) && isSealed.has(index) : !besideShutGate.has(passage);
    if (isPlain && first[passage + 1] === at + 2) beyond.push([ids[items[at] + items[at + 1] - room]]);
    else beyond.push(roomsBut(farSides, farSideOf(farSides, passage).rooms, room));
  }
  return beyond;
}

/** The rooms that a sealed secret door would lead to. */
export function roomsBeyondGate(farSides: FarSides, gate: Gate): RoomId[] {
  const { graph } = farSides.survey.layout;
  const rooms: int[] = [];
  for (const side of gate.sides) {
    if (side < graph.rooms) rooms.push(side);
    else for (const room of farSideOf(farSides, side).rooms) if (!gate.sides.includes(room)) rooms.push(room);
  }
  return roomsBut(farSides, sortedWholes(rooms), farSides.final);
}
