import { type Dungeon, NONE, type Rect } from "../base/dungeon.ts";
import { floodFrom } from "../layout/graph.ts";
import { type Layout, layOut, placeKey } from "../layout/layout.ts";
import type { Doorway } from "../layout/passages.ts";
import { type int, numbers, wholes } from "../runtime.ts";
import { type Dominators, findDominators } from "./dominators.ts";
import { explore, locksInTheWay, plainExplorer, reachesExits } from "./explore.ts";
import { type Routes, routesFrom } from "./routes.ts";

/** What a map's secret doors and locks come to, from the start. */
export interface Access {
  /** The keys that some lock needs and that cannot be fetched, unless by way of a secret door. */
  lostKeys: Set<string>;
  /** The keys that can be fetched if secret doors are found. */
  secretKeys: Set<string>;
  /** The rooms that only secret doors reach. */
  hidden: int[];
  /** The nodes of the locks that shut something off for good. */
  unsolvable: int[];
  /** Whether every exit can be reached, if secret doors are found. */
  reachesExits: boolean;
}

export const FREE_ACCESS: Access = {
  lostKeys: new Set(),
  secretKeys: new Set(),
  hidden: [],
  unsolvable: [],
  reachesExits: true,
};

const NOT_YET: Int32Array = wholes(0, NONE);

/** One map, seen from its start. What is costly is worked out when it is first asked for. */
export interface Survey {
  dungeon: Dungeon;
  /** With every lock taken for a door, and as it is for a player from this start. */
  open: Layout;
  layout: Layout;
  start: int;
  /** The start was to be chosen, and no room met its goals. */
  isMakeshift: boolean;
  /** The room types that count as special, in lower case. */
  special: string[];
  access: Access;
  routes: Routes;
  dominators: Dominators;
  /** Empty until `entrancesOf` and `doubtsOf` are called. */
  entrances: Int32Array;
  doubts: Int32Array;
  /** By the fact's number, by the name of one that is a room's own value, and by the room that hops are counted from. */
  facts: Float64Array[];
  values: Map<string, Float64Array>;
  distances: Map<int, Int32Array>;
}

/** With every lock taken for a door. */
export function openLayout(dungeon: Dungeon): Layout {
  return layOut(dungeon, FREE_ACCESS.lostKeys);
}

export function surveyFrom(start: int, open: Layout, special: string[]): Survey {
  return surveyWith(findAccess(open, start), start, open, special);
}

export function surveyWith(access: Access, start: int, open: Layout, special: string[]): Survey {
  // A lock that stays shut is a wall to this player, with no doorway. The graph's nodes stay the same.
  let layout = open;
  if (access.lostKeys.size > 0) layout = layOut(open.dungeon, access.lostKeys);
  return {
    dungeon: layout.dungeon,
    open,
    layout,
    start,
    isMakeshift: false,
    special,
    access,
    routes: routesFrom(layout.graph, [start]),
    dominators: findDominators(layout.graph, start),
    entrances: NOT_YET,
    doubts: NOT_YET,
    facts: [],
    values: new Map(),
    distances: new Map(),
  };
}

function findAccess(layout: Layout, start: int): Access {
  const { graph, gates } = layout;
  if (gates.length === 0 && layout.exits.size === 0) return FREE_ACCESS;
  const explorer = plainExplorer();
  const plain = explore(layout, start, explorer);
  explorer.findsSecrets = true;
  const { reached, keys } = explore(layout, start, explorer);
  const access: Access = {
    lostKeys: new Set(),
    secretKeys: keys,
    hidden: [],
    unsolvable: locksInTheWay(layout, reached),
    reachesExits: reachesExits(layout, reached),
  };
  for (let room = 0; room < graph.rooms; room++) if (reached[room] > plain.reached[room]) access.hidden.push(room);
  for (const gate of gates)
    if (gate.lock !== "" && !gate.secret && !plain.keys.has(gate.lock)) access.lostKeys.add(gate.lock);
  return access;
}

/** For each room, the doorway that it would keep as the final room. NONE where no passage leads to its parent. */
export function entrancesOf(survey: Survey): Int32Array {
  if (survey.entrances.length > 0) return survey.entrances;
  const { doorways, boxes } = survey.layout;
  const { first, items } = survey.layout.meetings;
  const { parent } = survey.routes;
  const entrances = wholes(boxes.length, NONE);
  for (let index = 0; index < doorways.length; index++) {
    const doorway = doorways[index];
    const { room, passage } = doorway;
    const from = parent[room];
    if (from === NONE) continue;
    const at = first[passage];
    if ((first[passage + 1] === at + 2 ? items[at] + items[at + 1] - room : parent[passage]) !== from) continue;
    const rival = entrances[room];
    if (rival === NONE || isBetterEntrance(doorway, doorways[rival], boxes[from])) entrances[room] = index;
  }
  survey.entrances = entrances;
  return entrances;
}

/** A sound doorway first, then the one nearest the parent's centre, then the northern, then the western. */
function isBetterEntrance(doorway: Doorway, rival: Doorway, parent: Rect): boolean {
  if (doorway.sound !== rival.sound) return doorway.sound;
  const lead = remoteness(rival, parent) - remoteness(doorway, parent);
  return lead === 0 ? placeKey(doorway.position, doorway.side) < placeKey(rival.position, rival.side) : lead > 0;
}

/** From centre to centre, squared. */
function remoteness(doorway: Doorway, room: Rect): number {
  const isEastward = doorway.along === 1;
  const east = doorway.x - room.x + ((isEastward ? doorway.width : 1) - room.width) / 2;
  const south = doorway.y - room.y + ((isEastward ? 1 : doorway.width) - room.height) / 2;
  return east * east + south * south;
}

/** For each node, its hops from one room. */
export function distancesFrom(survey: Survey, room: int): Int32Array {
  if (!survey.distances.has(room)) survey.distances.set(room, routesFrom(survey.layout.graph, [room]).hops);
  return survey.distances.get(room) as Int32Array;
}

/** For each room, 1 if every way to it from the start passes one of these, or it is one. */
export function behindRooms(survey: Survey, rooms: int[]): Float64Array {
  const { graph } = survey.layout;
  const column = numbers(graph.rooms, 0);
  if (rooms.length === 1) {
    const { place, span } = survey.dominators;
    const first = place[rooms[0]];
    const end = first + span[rooms[0]];
    for (const room of survey.routes.order) if (place[room] >= first && place[room] < end) column[room] = 1;
    return column;
  }
  const barred = wholes(graph.nodes, 0);
  for (const gate of survey.layout.gates) barred[gate.node] = graph.shut[gate.node];
  for (const room of rooms) barred[room] = 1;
  const reached = floodFrom(graph, survey.start, barred);
  for (const room of survey.routes.order) column[room] = 1 - reached[room];
  return column;
}
