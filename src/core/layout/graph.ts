import { NONE } from "../base/dungeon.ts";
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
  /** The nodes that each leads to, those that lead to it, and those that lie beside it whichever way they lead. */
  onward: Lists;
  back: Lists;
  beside: Lists;
  isDirected: boolean;
  /**
   * The same, but a room lists the room beyond each simple way: one that is no gate and joins just two rooms. Those are half
   * of the nodes, and hops and dominators pass them over.
   */
  directOnward: Lists;
  directBack: Lists;
  /** 1 for a secret door, and for a lock that is taken for a wall. */
  shut: Int32Array;
}

/** `joins` holds pairs of nodes, each of which leads to the other. The `gates` are nodes. */
export function graphOf(rooms: int, joins: int[], shut: Int32Array, gates: Set<int>): Graph {
  const lists = listsBothWays(shut.length, joins);
  const direct = pastSimpleWays(rooms, lists, gates);
  return {
    rooms,
    nodes: shut.length,
    onward: lists,
    back: lists,
    beside: lists,
    isDirected: false,
    directOnward: direct,
    directBack: direct,
    shut,
  };
}

/** Leaves a graph only these `moves`: pairs of nodes, of which the first leads to the second. */
export function keepToMoves(graph: Graph, moves: int[], gates: Set<int>): void {
  const { rooms, nodes } = graph;
  graph.isDirected = true;
  graph.onward = listsOneWay(nodes, moves, 0);
  graph.back = listsOneWay(nodes, moves, 1);
  // A way beside a one-way gate may list just two rooms, and still be no simple one.
  const crossings: Set<int> = new Set();
  for (let way = rooms; way < nodes; way++) if (gates.has(way) || countFor(graph.beside, way) !== 2) crossings.add(way);
  graph.directOnward = pastSimpleWays(rooms, graph.onward, crossings);
  graph.directBack = pastSimpleWays(rooms, graph.back, crossings);
}

function pastSimpleWays(rooms: int, lists: Lists, kept: Set<int>): Lists {
  const { first, items } = lists;
  const beyond = wholes(items.length, 0);
  const keepsAny = kept.size > 0;
  for (let room = 0; room < rooms; room++) {
    const end = first[room + 1];
    for (let arc = first[room]; arc < end; arc++) {
      const way = items[arc];
      const at = first[way];
      const isSimple =
        first[way + 1] === at + 2 && items[at] < rooms && items[at + 1] < rooms && !(keepsAny && kept.has(way));
      beyond[arc] = isSimple ? items[at] + items[at + 1] - room : way;
    }
  }
  for (let arc = first[rooms]; arc < items.length; arc++) beyond[arc] = items[arc];
  return { first, items: beyond };
}

/** The same graph, as if nothing were one-way. */
export function twoWayGraph(graph: Graph): Graph {
  if (!graph.isDirected) return graph;
  const { rooms, nodes, beside, shut } = graph;
  return {
    rooms,
    nodes,
    onward: beside,
    back: beside,
    beside,
    isDirected: false,
    directOnward: beside,
    directBack: beside,
    shut,
  };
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

/** Of each pair, the node at the place `owner`, 0 or 1, lists the other. */
export function listsOneWay(nodes: int, pairs: int[], owner: int): Lists {
  const first = wholes(nodes + 1, 0);
  for (let at = owner; at < pairs.length; at += 2) first[pairs[at]]++;
  for (let node = 1; node <= nodes; node++) first[node] += first[node - 1];
  const items = wholes(first[nodes], 0);
  for (let at = owner; at < pairs.length; at += 2) {
    first[pairs[at]]--;
    items[first[pairs[at]]] = pairs[at ^ 1];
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

/** By node: the first of the nodes that it hangs together with, whichever way they lead. One that is kept `apart` is alone. */
export function partsOf(graph: Graph, apart: Set<int>): Int32Array {
  const { first, items } = graph.beside;
  const partOf = wholes(graph.nodes, NONE);
  const queue: int[] = [];
  let done = 0;
  for (let part = 0; part < partOf.length; part++) {
    if (partOf[part] !== NONE) continue;
    partOf[part] = part;
    if (!apart.has(part)) queue.push(part);
    while (done < queue.length) {
      const node = queue[done];
      done++;
      for (let arc = first[node]; arc < first[node + 1]; arc++) {
        const next = items[arc];
        if (partOf[next] !== NONE || (apart.size > 0 && apart.has(next))) continue;
        partOf[next] = part;
        queue.push(next);
      }
    }
  }
  return partOf;
}

export const NO_NODES: Set<int> = new Set();
