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
  /**
   * The same, but a room lists the room beyond each simple way: one that is open and joins just two rooms. Those are half
   * of the nodes, and hops and dominators pass them over.
   */
  directOnward: Lists;
  directBack: Lists;
  /** 1 for a secret door, and for a lock that is taken for a wall. */
  shut: Int32Array;
}

/** `joins` holds pairs of nodes, each of which leads to the other. */
export function graphOf(rooms: int, joins: int[], shut: Int32Array): Graph {
  const onward = listsBothWays(shut.length, joins);
  const { first, items } = onward;
  const beyond = wholes(items.length, 0);
  for (let room = 0; room < rooms; room++) {
    for (let arc = first[room]; arc < first[room + 1]; arc++) {
      const way = items[arc];
      const at = first[way];
      const isSimple = first[way + 1] === at + 2 && items[at] < rooms && items[at + 1] < rooms && shut[way] === 0;
      beyond[arc] = isSimple ? items[at] + items[at + 1] - room : way;
    }
  }
  for (let arc = first[rooms]; arc < items.length; arc++) beyond[arc] = items[arc];
  const direct: Lists = { first, items: beyond };
  return { rooms, nodes: shut.length, onward, back: onward, directOnward: direct, directBack: direct, shut };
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
