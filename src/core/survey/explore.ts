import { NO_KEYS, NONE, positionOf } from "../base/dungeon.ts";
import type { Gate } from "../layout/gates.ts";
import { countFor, type Lists, listFor } from "../layout/graph.ts";
import { nodeAt } from "../layout/grid.ts";
import { type Layout, locksFor } from "../layout/layout.ts";
import { type int, wholes } from "../runtime.ts";

/** Someone who walks the graph and picks up keys. */
export interface Explorer {
  findsSecrets: boolean;
  /** Whether the locks that the layout takes for doors need no key. */
  passesDoors: boolean;
  /** Those in hand from the start. */
  keys: string[];
  /** Nodes that cannot be entered. */
  barred: Set<int>;
  /** A room, and the ways that are walled off from it. */
  walledRoom: int;
  walledWays: Set<int>;
  /** By way: one more room that it is walled off from. */
  walledEnds: Map<int, int>;
  /** Beyond the map's own: the key that it takes to enter a node, and the key that lies in a room. */
  needs: Map<int, string>;
  gives: Map<int, string>;
}

const NO_ENDS: Map<int, int> = new Map();

export function plainExplorer(): Explorer {
  return {
    findsSecrets: false,
    passesDoors: false,
    keys: NO_KEYS,
    barred: new Set(),
    walledRoom: NONE,
    walledWays: new Set(),
    walledEnds: NO_ENDS,
    needs: new Map(),
    gives: new Map(),
  };
}

/** Between two nodes that lie side by side. */
export function isWalled(explorer: Explorer, node: int, next: int): boolean {
  const { barred, walledRoom, walledWays, walledEnds } = explorer;
  if (barred.size > 0 && (barred.has(next) || barred.has(node))) return true;
  if (node === walledRoom ? walledWays.has(next) : next === walledRoom && walledWays.has(node)) return true;
  return walledEnds.size > 0 && (walledEnds.get(Math.max(node, next)) ?? NONE) === Math.min(node, next);
}

/** How far an explorer gets who never uses a key up, and can always go back to the start. */
export interface Explored {
  layout: Layout;
  /** 1 or 0 for each node, or BLOCKED. */
  reached: Int32Array;
  keys: Set<string>;
  /** The first `count` are the nodes reached, and so many of those are rooms. */
  queue: Int32Array;
  count: int;
  rooms: int;
  /** By key: a room in which it was found. It is in hand while that room counts as reached. */
  finds: Map<string, int>;
  /** False where there were too many plays to tell how much of that one of them reaches. */
  isSure: boolean;
}

export const BLOCKED = 2;

export function explore(layout: Layout, start: int, explorer: Explorer): Explored {
  return exploreAround(layout, start, explorer, []);
}

/** Without entering the `blocked` nodes. */
export function exploreAround(layout: Layout, start: int, explorer: Explorer, blocked: int[]): Explored {
  const { nodes } = layout.graph;
  const explored: Explored = {
    layout,
    reached: wholes(nodes, 0),
    keys: new Set(),
    queue: wholes(nodes, start),
    count: 1,
    rooms: 0,
    finds: new Map(),
    isSure: true,
  };
  for (const node of blocked) explored.reached[node] = BLOCKED;
  explored.reached[start] = 1;
  for (const held of explorer.keys) takeKey(explored, explorer, held, start);
  exploreFrom(explored, explorer, 0);
  return explored;
}

/** Goes on through a node that was blocked, if the explorer can get there. */
export function unblock(explored: Explored, explorer: Explorer, node: int): void {
  const before = explored.count;
  explored.reached[node] = 0;
  enterIfMet(explored, explorer, node);
  exploreFrom(explored, explorer, before);
}

/** Forgets all but the first so many nodes reached. It does not take `keys` back. */
export function backUpTo(explored: Explored, count: int): void {
  const { queue, reached } = explored;
  for (let at = count; at < explored.count; at++) {
    reached[queue[at]] = 0;
    if (queue[at] < explored.layout.graph.rooms) explored.rooms--;
  }
  explored.count = count;
}

/** From this place in the queue on. */
function exploreFrom(explored: Explored, explorer: Explorer, place: int): void {
  const { layout, reached, queue } = explored;
  const { first, items } = layout.graph.onward;
  const { gives } = explorer;
  let done = place;
  while (done < explored.count) {
    const node = queue[done];
    done++;
    if (node < layout.graph.rooms) {
      explored.rooms++;
      for (const key of layout.dungeon.rooms[node].keys) takeKey(explored, explorer, key, node);
      if (gives.size > 0 && gives.has(node)) takeKey(explored, explorer, gives.get(node) as string, node);
    }
    for (let arc = first[node]; arc < first[node + 1]; arc++)
      if (reached[items[arc]] === 0) enterIfOpen(explored, explorer, node, items[arc]);
  }
}

function enterIfOpen(explored: Explored, explorer: Explorer, from: int, node: int): void {
  const { graph, gateAt } = explored.layout;
  if (isWalled(explorer, from, node)) return;
  let lock = explorer.needs.size > 0 ? (explorer.needs.get(node) ?? "") : "";
  if (node >= graph.rooms && gateAt.has(node)) {
    const gate = gateAt.get(node) as Gate;
    if (gate.secret && !explorer.findsSecrets) return;
    if (lock === "" && (!explorer.passesDoors || graph.shut[node] === 1)) lock = gate.lock;
  }
  if (lock !== "" && findOf(explored, lock) === NONE) return;
  explored.reached[node] = 1;
  explored.queue[explored.count] = node;
  explored.count++;
}

function enterIfMet(explored: Explored, explorer: Explorer, node: int): void {
  const { reached } = explored;
  const { first, items } = explored.layout.graph.back;
  for (let arc = first[node]; arc < first[node + 1]; arc++)
    if (reached[node] === 0 && reached[items[arc]] === 1) enterIfOpen(explored, explorer, items[arc], node);
}

/** NONE unless the key is in hand. */
function findOf(explored: Explored, key: string): int {
  const room = explored.finds.get(key) ?? NONE;
  return room !== NONE && explored.reached[room] === 1 ? room : NONE;
}

function takeKey(explored: Explored, explorer: Explorer, key: string, room: int): void {
  const found = findOf(explored, key);
  if (found !== NONE && found !== room) return;
  explored.finds.set(key, room);
  explored.keys.add(key);
  for (const lock of locksFor(explored.layout, key)) enterIfMet(explored, explorer, lock);
  for (const locked of explorer.needs.keys())
    if ((explorer.needs.get(locked) as string) === key) enterIfMet(explored, explorer, locked);
}

export function reachesExits(layout: Layout, reached: Int32Array): boolean {
  const { grid } = layout;
  for (const exit of layout.dungeon.exits)
    if (reached[nodeAt(grid, positionOf(grid, exit.x, exit.y))] === 0) return false;
  return true;
}

/** The nodes of the locks that were met and not opened, and that shut something off. */
export function locksInTheWay(layout: Layout, reached: Int32Array): int[] {
  const { onward, back } = layout.graph;
  const locks: int[] = [];
  for (const gate of layout.gates) {
    const { node } = gate;
    if (gate.lock === "" || reached[node] === 1) continue;
    if (countReached(back, node, reached) > 0 && countReached(onward, node, reached) < countFor(onward, node))
      locks.push(node);
  }
  return locks;
}

export function countReached(lists: Lists, node: int, reached: Int32Array): int {
  let count = 0;
  for (const side of listFor(lists, node)) if (reached[side] === 1) count++;
  return count;
}
