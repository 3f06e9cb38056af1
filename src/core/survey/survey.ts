import { type Dungeon, NOT_YET } from "../base/dungeon.ts";
import { missingKey } from "../base/lock.ts";
import { layOut } from "../layout/lay-out.ts";
import { type Layout, lockAt } from "../layout/layout.ts";
import { InputError, type int } from "../runtime.ts";
import { routesByKeys } from "./depths.ts";
import { type Dominators, findDominators } from "./dominators.ts";
import { locksInTheWay, plainExplorer, reachesExits } from "./explore.ts";
import { exploreByPlays, type Searches, searchesFrom } from "./plays.ts";
import { type Nearest, type Routes, routesFrom } from "./routes.ts";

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
  /** False where there were too many plays to try. */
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
  /** Empty until `entrancesOf`, `doubtsOf` and `kindsOfRooms` are called. */
  entrances: Int32Array;
  doubts: Int32Array;
  kinds: Int32Array;
  /** By the fact's number, by the name of one that is a room's own value, and by the room that hops are counted to. */
  facts: Float64Array[];
  values: Map<string, Float64Array>;
  distances: Map<int, Nearest>;
  /** By room. */
  waysIn: Map<int, WaysIn>;
  /** By kind of room. */
  sealable: Map<int, boolean>;
  searches: Searches;
}

/** The ways into a room from outside, that is from where the start can get without passing through it. */
export interface WaysIn {
  doorways: int[];
  /** The rooms from which a trusted link leads in. */
  linked: int[];
  /** One of them is secret or diagonal, and so cannot be locked. */
  refuseLock: boolean;
}

/** With every lock taken for a door. */
export function openLayout(dungeon: Dungeon): Layout {
  return layOut(dungeon, FREE_ACCESS.lostLocks);
}

export function surveyFrom(start: int, open: Layout, special: string[]): Survey {
  const access = findAccess(open, start);
  // A lock that stays shut is a wall to this player, with no doorway. The graph's nodes stay the same.
  let layout = open;
  if (access.lostLocks.size > 0) layout = layOut(open.dungeon, access.lostLocks);
  layout.work = open.work;
  const survey = surveyAlong(
    hasOpenGates(layout) ? routesByKeys(layout, start) : routesFrom(layout.graph, [start]),
    layout,
    special,
  );
  survey.open = open;
  survey.access = access;
  return survey;
}

/** From the start that the map gives. It refuses a map that cannot be judged. */
export function statedSurvey(start: int, open: Layout, special: string[]): Survey {
  const survey = surveyFrom(start, open, special);
  if (survey.access.isSure) return survey;
  throw new InputError("the map's spent keys and one-way doors lead to more than the limit of 100,000 situations.");
}

export function hasOpenGates(layout: Layout): boolean {
  return layout.gates.length > layout.shutGates.length;
}

/** From the first room of some routes, with every lock taken for a door. */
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
    doubts: NOT_YET,
    kinds: NOT_YET,
    facts: [],
    values: new Map(),
    distances: new Map(),
    waysIn: new Map(),
    sealable: new Map(),
    searches: searchesFrom(layout, start),
  };
}

function findAccess(layout: Layout, start: int): Access {
  const { graph, gates } = layout;
  if (gates.length === 0 && layout.exits.size === 0) return FREE_ACCESS;
  const explorer = plainExplorer();
  const searches = searchesFrom(layout, start);
  const plain = exploreByPlays(searches, explorer);
  explorer.findsSecrets = true;
  const { reached, keys, isSure } = layout.shutGates.length > 0 ? exploreByPlays(searches, explorer) : plain;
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
  // A key may be there, and yet no play bring it to its lock.
  for (const node of plain.queue)
    if (plain.reached[node] === 0 && lockAt(layout, node).id !== "") access.lostLocks.add(node);
  return access;
}
