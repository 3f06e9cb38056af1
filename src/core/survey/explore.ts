import { NO_KEYS, NONE, positionOf } from "../base/dungeon.ts";
import type { Gate } from "../layout/gates.ts";
import { countFor, listFor } from "../layout/graph.ts";
import { nodeAt } from "../layout/grid.ts";
import type { Layout } from "../layout/layout.ts";
import { type int, wholes } from "../runtime.ts";

/** Someone who walks the graph and picks up keys, which are not used up. */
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
  /** By room, beyond the map's own: the key that it takes to enter, and the key that lies in it. */
  needs: Map<int, string>;
  gives: Map<int, string>;
}

export function plainExplorer(): Explorer {
  return {
    findsSecrets: false,
    passesDoors: false,
    keys: NO_KEYS,
    barred: new Set(),
    walledRoom: NONE,
    walledWays: new Set(),
    needs: new Map(),
    gives: new Map(),
  };
}

export interface Explored {
  /** 1 or 0 for each node. */
  reached: Int32Array;
  keys: Set<string>;
  /** The nodes reached, and by key those that have been met and wait for it. */
  queue: int[];
  waiting: Map<string, int[]>;
}

export function explore(layout: Layout, start: int, explorer: Explorer): Explored {
  const { graph, gateAt } = layout;
  const { first, items } = graph.onward;
  const { barred, walledRoom, walledWays, needs, gives } = explorer;
  const reached = wholes(graph.nodes, 0);
  const queue: int[] = [start];
  const explored: Explored = { reached, keys: new Set(), queue, waiting: new Map() };
  reached[start] = 1;
  for (const held of explorer.keys) takeKey(explored, held);
  let done = 0;
  while (done < queue.length) {
    const node = queue[done];
    done++;
    if (node < graph.rooms) {
      for (const key of layout.dungeon.rooms[node].keys) takeKey(explored, key);
      if (gives.has(node)) takeKey(explored, gives.get(node) as string);
    }
    for (let arc = first[node]; arc < first[node + 1]; arc++) {
      const next = items[arc];
      if (reached[next] === 1 || (barred.size > 0 && barred.has(next))) continue;
      if (node === walledRoom ? walledWays.has(next) : next === walledRoom && walledWays.has(node)) continue;
      let lock = "";
      if (next < graph.rooms) lock = needs.get(next) ?? "";
      else if (gateAt.has(next)) {
        const gate = gateAt.get(next) as Gate;
        if (gate.secret && !explorer.findsSecrets) continue;
        if (!explorer.passesDoors || graph.shut[next] === 1) lock = gate.lock;
      }
      if (lock === "" || explored.keys.has(lock)) {
        reached[next] = 1;
        queue.push(next);
      } else if (explored.waiting.has(lock)) (explored.waiting.get(lock) as int[]).push(next);
      else explored.waiting.set(lock, [next]);
    }
  }
  return explored;
}

function takeKey(explored: Explored, key: string): void {
  const { reached, keys, queue, waiting } = explored;
  if (keys.has(key)) return;
  keys.add(key);
  if (!waiting.has(key)) return;
  for (const node of waiting.get(key) as int[]) {
    if (reached[node] === 0) queue.push(node);
    reached[node] = 1;
  }
}

export function reachesExits(layout: Layout, reached: Int32Array): boolean {
  const { grid } = layout;
  for (const exit of layout.dungeon.exits)
    if (reached[nodeAt(grid, positionOf(grid, exit.x, exit.y))] === 0) return false;
  return true;
}

/** The nodes of the locks that were met and not opened, and that shut something off. */
export function locksInTheWay(layout: Layout, reached: Int32Array): int[] {
  const { onward } = layout.graph;
  const locks: int[] = [];
  for (const gate of layout.gates) {
    if (gate.lock === "" || reached[gate.node] === 1) continue;
    let sidesReached = 0;
    for (const side of listFor(onward, gate.node)) sidesReached += reached[side];
    if (sidesReached > 0 && sidesReached < countFor(onward, gate.node)) locks.push(gate.node);
  }
  return locks;
}
