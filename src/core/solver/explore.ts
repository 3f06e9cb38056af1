import { NO_KEYS } from "../base/dungeon.ts";
import { type Lock, missingKey, NO_LOCK } from "../base/lock.ts";
import { NONE } from "../base/numbers.ts";
import type { Gate } from "../layout/gates.ts";
import { type Adjacency, countFor, listFor } from "../layout/graph.ts";
import { nodesOfExits } from "../layout/grid.ts";
import { type Layout, lockAt } from "../layout/layout.ts";
import { type int, wholes } from "../runtime.ts";

/** Someone who walks the graph and picks up keys. */
export interface Explorer {
  findsSecrets: boolean;
  /** Whether the locks that the layout takes for doors need no key. */
  passesDoors: boolean;
  /** The keys in hand from the start. */
  keys: string[];
  /** A key that is never picked up, or "". */
  lacks: string;
  /** Nodes that cannot be entered. */
  barred: Set<int>;
  /** A room, and the ways that are walled off from it. */
  walledRoom: int;
  walledWays: Set<int>;
  /** By way: one more room that it is walled off from. */
  walledEnds: Map<int, int>;
  /** Beyond the map's own: the lock that keeps a node shut, and the key that lies in a room. */
  needs: Map<int, Lock>;
  gives: Map<int, string>;
}

const NO_ENDS: Map<int, int> = new Map();

export function plainExplorer(): Explorer {
  return {
    findsSecrets: false,
    passesDoors: false,
    keys: NO_KEYS,
    lacks: "",
    barred: new Set(),
    walledRoom: NONE,
    walledWays: new Set(),
    walledEnds: NO_ENDS,
    needs: new Map(),
    gives: new Map(),
  };
}

/** A cache key: it is the same for two explorers who meet the same walls and locks, and find the same keys. */
export function explorerText(explorer: Explorer, nodes: int): string {
  const { walledEnds, needs, gives } = explorer;
  let text = `${explorer.findsSecrets ? 1 : 0} ${explorer.walledRoom}`;
  for (let node = 0; node < nodes; node++) {
    if (explorer.barred.has(node)) text += ` b${node}`;
    if (explorer.walledWays.has(node)) text += ` w${node}`;
  }
  for (const end of walledEnds.keys()) text += ` e${end}:${walledEnds.get(end) as int}`;
  for (const locked of needs.keys()) text += ` n${locked}:${(needs.get(locked) as Lock).id}`;
  for (const holder of gives.keys()) text += ` g${holder}:${gives.get(holder) as string}`;
  return text;
}

/** Whether a wall parts two nodes that lie side by side, for this explorer. */
export function isWalled(explorer: Explorer, node: int, next: int): boolean {
  const { barred, walledRoom, walledWays, walledEnds } = explorer;
  if (barred.size > 0 && (barred.has(next) || barred.has(node))) return true;
  if (node === walledRoom ? walledWays.has(next) : next === walledRoom && walledWays.has(node)) return true;
  return walledEnds.size > 0 && (walledEnds.get(Math.max(node, next)) ?? NONE) === Math.min(node, next);
}

/** How far an explorer gets who never uses a key up, and can always go back to the start. */
export interface Explored {
  /** 1 or 0 for each node. */
  reached: Int32Array;
  keys: Set<string>;
  /** The nodes reached, and by key those that have been met and wait for it. */
  queue: int[];
  waiting: Map<string, int[]>;
  /** False where there were too many playthroughs to tell how much of that one of them reaches. */
  isSure: boolean;
}

export function explore(layout: Layout, start: int, explorer: Explorer): Explored {
  const { graph, gateAt } = layout;
  const { first, items } = graph.onward;
  const { needs, gives } = explorer;
  const reached = wholes(graph.nodes, 0);
  const queue: int[] = [start];
  const explored: Explored = { reached, keys: new Set(), queue, waiting: new Map(), isSure: true };
  reached[start] = 1;
  for (const held of explorer.keys) takeKey(layout, explorer, explored, held);
  for (const node of queue) {
    if (node < graph.rooms) {
      for (const key of layout.dungeon.rooms[node].keys) takeKey(layout, explorer, explored, key);
      if (gives.has(node)) takeKey(layout, explorer, explored, gives.get(node) as string);
    }
    const end = first[node + 1];
    for (let arc = first[node]; arc < end; arc++) {
      const next = items[arc];
      if (reached[next] === 1 || isWalled(explorer, node, next)) continue;
      const isGate = next >= graph.rooms && gateAt.has(next);
      if (isGate && (gateAt.get(next) as Gate).secret && !explorer.findsSecrets) continue;
      if (isGate || needs.has(next)) tryLock(layout, explorer, explored, next);
      else {
        reached[next] = 1;
        queue.push(next);
      }
    }
  }
  return explored;
}

/** The lock that an explorer meets at a node: a role's, or else the map's own. */
export function lockMet(layout: Layout, explorer: Explorer, node: int): Lock {
  return explorer.needs.get(node) ?? lockAt(layout, node);
}

/** Enters a node, or has it wait for the first key that is missing. */
function tryLock(layout: Layout, explorer: Explorer, explored: Explored, node: int): void {
  const { waiting } = explored;
  const isDoor = explorer.passesDoors && layout.graph.shut[node] === 0 && !explorer.needs.has(node);
  const missing = missingKey(isDoor ? NO_LOCK : lockMet(layout, explorer, node), explored.keys);
  if (missing === "") {
    explored.reached[node] = 1;
    explored.queue.push(node);
  } else if (waiting.has(missing)) (waiting.get(missing) as int[]).push(node);
  else waiting.set(missing, [node]);
}

function takeKey(layout: Layout, explorer: Explorer, explored: Explored, key: string): void {
  const { reached, keys, waiting } = explored;
  if (keys.has(key) || key === explorer.lacks) return;
  keys.add(key);
  if (!waiting.has(key)) return;
  for (const node of waiting.get(key) as int[]) if (reached[node] === 0) tryLock(layout, explorer, explored, node);
}

export function reachesExits(layout: Layout, reached: Int32Array): boolean {
  for (const exit of nodesOfExits(layout.grid, layout.dungeon)) if (reached[exit] === 0) return false;
  return true;
}

/** The nodes of the locks that were met and not opened, and that shut something off. */
export function locksInTheWay(layout: Layout, reached: Int32Array): int[] {
  const { onward, back } = layout.graph;
  const locks: int[] = [];
  for (const gate of layout.gates) {
    const { node } = gate;
    if (gate.lock.id === "" || reached[node] === 1) continue;
    if (countReached(back, node, reached) > 0 && countReached(onward, node, reached) < countFor(onward, node))
      locks.push(node);
  }
  return locks;
}

export function countReached(adjacency: Adjacency, node: int, reached: Int32Array): int {
  let count = 0;
  for (const side of listFor(adjacency, node)) count += reached[side];
  return count;
}
