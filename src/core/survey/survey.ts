import type { Dungeon } from "../base/dungeon.ts";
import { missingKey } from "../base/lock.ts";
import { NOT_YET } from "../base/numbers.ts";
import { layOut } from "../layout/build-layout.ts";
import { hasOpenGates, type Layout, lockAt } from "../layout/layout.ts";
import { asRoomId, InputError, type int, numbers, type RoomId } from "../runtime.ts";
import { locksInTheWay, plainExplorer, reachesExits } from "../solver/explore.ts";
import { exploreEveryOrder, type SolverCache, solverCacheFor } from "../solver/playthroughs.ts";
import { type Dominators, findDominators } from "./dominators.ts";
import { type Nearest, type Routes, routesFrom } from "./routes.ts";
import { routesByKeys } from "./routes-by-keys.ts";

/** What a map's secret doors and locks come to, from the start. */
export interface Access {
  /** The nodes of the locks that cannot be opened, unless by way of a secret door. */
  lostLocks: Set<int>;
  /** The keys that can be fetched if secret doors are found. */
  secretKeys: Set<string>;
  /** The rooms that only secret doors reach. */
  hidden: int[];
  /** The nodes of the locks that shut something off for good. */
  unsolvable: int[];
  /** Whether every exit can be reached, if secret doors are found. */
  reachesExits: boolean;
  /** The nodes of the marks that can be reached, if secret doors are found. Empty where no gate could make a level lose one. */
  marksInReach: int[];
  /** False where there were too many playthroughs to try. */
  isSure: boolean;
}

export const FREE_ACCESS: Access = {
  lostLocks: new Set(),
  secretKeys: new Set(),
  hidden: [],
  unsolvable: [],
  reachesExits: true,
  marksInReach: [],
  isSure: true,
};

/** One map, seen from its start. What is costly is worked out when it is first asked for. */
export interface Survey {
  dungeon: Dungeon;
  /** The layout with every lock taken for a door, and as it is for a player from this start. */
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
  /** Empty until `entrancesOf`, `leakRisksOf` and `sealingGroupsOf` are called. */
  entrances: Int32Array;
  leakRisks: Int32Array;
  sealingGroups: Int32Array;
  /** Cached columns: by a fact's number, and by the name of one that the map names. Then the hops to each room that was asked about. */
  facts: Float64Array[];
  values: Map<string, Float64Array>;
  distances: Map<int, Nearest>;
  /** The ways into each room that was asked about. */
  waysIn: Map<int, WaysIn>;
  /** By sealing group: whether sealing one of its rooms leaves every room within reach. */
  sealable: Map<int, boolean>;
  solverCache: SolverCache;
}

/** The ways into a room from outside, that is from where the start can get without passing through it. */
export interface WaysIn {
  doorways: int[];
  /** The rooms from which a trusted link leads in. */
  linked: int[];
  /** One of the ways is secret or diagonal, and so cannot be locked. */
  refuseLock: boolean;
}

export function surveyFrom(start: int, open: Layout, special: string[]): Survey {
  const access = findAccess(open, start);
  // A lock that stays shut is a wall to this player, with no doorway. The graph's nodes stay the same.
  let layout = open;
  if (access.lostLocks.size > 0) layout = layOut(open.dungeon, access.lostLocks);
  layout.effort = open.effort;
  const survey = surveyAlong(
    hasOpenGates(layout) ? routesByKeys(layout, start) : routesFrom(layout.graph, [start]),
    layout,
    special,
  );
  survey.open = open;
  survey.access = access;
  return survey;
}

/** The survey from the start that the map gives. It refuses a map that cannot be judged. */
export function statedSurvey(start: int, open: Layout, special: string[]): Survey {
  const survey = surveyFrom(start, open, special);
  if (survey.access.isSure) return survey;
  throw new InputError("the map's spent keys and one-way doors lead to more than the limit of 100,000 situations.");
}

/** The survey from the first room of some routes, with every lock taken for a door. */
export function surveyAlong(routes: Routes, layout: Layout, special: string[]): Survey {
  const start = routes.order[0];
  return {
    dungeon: layout.dungeon,
    open: layout,
    layout,
    start,
    isMakeshift: false,
    special,
    access: FREE_ACCESS,
    routes,
    dominators: findDominators(layout.graph, start),
    entrances: NOT_YET,
    leakRisks: NOT_YET,
    sealingGroups: NOT_YET,
    facts: [],
    values: new Map(),
    distances: new Map(),
    waysIn: new Map(),
    sealable: new Map(),
    solverCache: solverCacheFor(layout, start),
  };
}

function findAccess(layout: Layout, start: int): Access {
  const { graph, gates } = layout;
  if (gates.length === 0 && layout.exits.size === 0) return FREE_ACCESS;
  const explorer = plainExplorer();
  const solverCache = solverCacheFor(layout, start);
  const plain = exploreEveryOrder(solverCache, explorer);
  explorer.findsSecrets = true;
  const { reached, keys, isSure } = layout.shutGates.length > 0 ? exploreEveryOrder(solverCache, explorer) : plain;
  const access: Access = {
    lostLocks: new Set(),
    secretKeys: keys,
    hidden: [],
    unsolvable: locksInTheWay(layout, reached),
    reachesExits: reachesExits(layout, reached),
    marksInReach: [],
    isSure: isSure && plain.isSure,
  };
  if (gates.length > 0)
    for (const marked of layout.markedNodes) if (reached[marked] === 1) access.marksInReach.push(marked);
  for (let room = 0; room < graph.rooms; room++) if (reached[room] > plain.reached[room]) access.hidden.push(room);
  for (const gate of gates)
    if (!gate.secret && missingKey(gate.lock, plain.keys) !== "") access.lostLocks.add(gate.node);
  // A key may be there, and yet no playthrough bring it to its lock.
  for (const node of plain.queue)
    if (plain.reached[node] === 0 && lockAt(layout, node).id !== "") access.lostLocks.add(node);
  return access;
}

/** A column has a value for every room. This one has the same in all. */
export function columnOf(survey: Survey, value: number): Float64Array {
  return numbers(survey.layout.graph.rooms, value);
}

/** The rooms' entries of a list by node, each divided by the `unit`. */
export function byRoom(survey: Survey, byNode: Int32Array, unit: number): Float64Array {
  const column = columnOf(survey, 0);
  for (let room = 0; room < column.length; room++) column[room] = byNode[room] / unit;
  return column;
}

export function countUnreachable(survey: Survey): int {
  return survey.layout.graph.rooms - survey.routes.order.length - survey.access.hidden.length;
}

export function idOf(survey: Survey, room: int): RoomId {
  return asRoomId(survey.dungeon.rooms[room].id);
}

export function idsOf(survey: Survey, rooms: int[]): RoomId[] {
  const ids: RoomId[] = [];
  for (const room of rooms) ids.push(idOf(survey, room));
  return ids;
}
