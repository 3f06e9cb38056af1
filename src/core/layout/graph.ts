import { type int, wholes } from "../runtime.ts";

/** A list for each node: that of node n is `items[first[n]]` up to `items[first[n + 1]]`. */
export interface Lists {
  first: Int32Array;
  items: Int32Array;
}

/**
 * Where a player can go. The first nodes are the rooms. The rest are ways: gates, the passages between them, openings
 * and trusted links. Rooms meet only through ways, which keeps a passage with thousands of rooms linear.
 */
export interface Graph {
  rooms: int;
  nodes: int;
  /** The nodes that each leads to, and those that lead to it. */
  onward: Lists;
  back: Lists;
  /** 1 for a secret door, and for a lock that is taken for a wall. */
  shut: Int32Array;
}

/** `joins` holds pairs of nodes, and each of a pair is listed for the other. */
export function listsBothWays(nodes: int, joins: int[]): Lists {
  const first = wholes(nodes + 1, 0);
  for (const node of joins) first[node]++;
  // Now where each list ends. They are filled backwards, which leaves this at their beginnings.
  for (let node = 1; node <= nodes; node++) first[node] += first[node - 1];
  const items = wholes(joins.length, 0);
  for (let at = joins.length - 1; at >= 0; at--) {
    const owner = joins[at];
    first[owner]--;
    items[first[owner]] = joins[at ^ 1];
  }
  return { first, items };
}

export function countFor(lists: Lists, node: int): int {
  return lists.first[node + 1] - lists.first[node];
}

export function listFor(lists: Lists, node: int): int[] {
  const { first, items } = lists;
  const own: int[] = [];
  for (let at = first[node]; at < first[node + 1]; at++) own.push(items[at]);
  return own;
}

/** The nodes that can be reached from `origin` without entering one that is `barred`, which is 1 or 0 for each node. */
export function floodFrom(graph: Graph, origin: int, barred: Int32Array): Int32Array {
  const { first, items } = graph.onward;
  const reached = wholes(graph.nodes, 0);
  reached[origin] = 1;
  const queue: int[] = [origin];
  let done = 0;
  while (done < queue.length) {
    const node = queue[done];
    done++;
    for (let arc = first[node]; arc < first[node + 1]; arc++) {
      const next = items[arc];
      if (reached[next] === 1 || barred[next] === 1) continue;
      reached[next] = 1;
      queue.push(next);
    }
  }
  return reached;
}
