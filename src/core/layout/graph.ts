import { NONE } from "../base/numbers.ts";
import { type int, wholes } from "../runtime.ts";

/** A list of neighbours for each node: that of node n is `items[first[n]]` up to `items[first[n + 1]]`. */
export interface Adjacency {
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
  onward: Adjacency;
  back: Adjacency;
  beside: Adjacency;
  isDirected: boolean;
  /**
   * The same, but a room lists the room beyond each simple way: one that is no gate and joins just two rooms. Those are half
   * of the nodes, and hops and dominators pass them over.
   */
  directOnward: Adjacency;
  directBack: Adjacency;
  /** 1 for a secret door, and for a lock that is taken for a wall. */
  shut: Int32Array;
}

/** `joins` holds pairs of nodes, each of which leads to the other. The `gates` are nodes. */
export function graphOf(rooms: int, joins: int[], shut: Int32Array, gates: Set<int>): Graph {
  const adjacency = listsBothWays(shut.length, joins);
  const direct = pastSimpleWays(rooms, adjacency, gates);
  return {
    rooms,
    nodes: shut.length,
    onward: adjacency,
    back: adjacency,
    beside: adjacency,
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

function pastSimpleWays(rooms: int, adjacency: Adjacency, kept: Set<int>): Adjacency {
  const { first, items } = adjacency;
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
  const { beside } = graph;
  const isDirected = false;
  return { ...graph, onward: beside, back: beside, isDirected, directOnward: beside, directBack: beside };
}

/** `joins` holds pairs of nodes, and each of a pair is listed for the other. */
export function listsBothWays(nodes: int, joins: int[]): Adjacency {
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

/** The adjacency of some pairs of nodes. In each pair, the node at the position `owner`, 0 or 1, lists the other. */
export function listsOneWay(nodes: int, pairs: int[], owner: int): Adjacency {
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

export function countFor(adjacency: Adjacency, node: int): int {
  return adjacency.first[node + 1] - adjacency.first[node];
}

export function listFor(adjacency: Adjacency, node: int): int[] {
  const { first, items } = adjacency;
  const listed: int[] = [];
  for (let at = first[node]; at < first[node + 1]; at++) listed.push(items[at]);
  return listed;
}

/** A flood fill: gives the `label` to the `origin`, and to all that it leads to over nodes with the label that it had. Returns them, nearest first. */
export function floodNodes(adjacency: Adjacency, labels: Int32Array, origin: int, label: int): int[] {
  const { first, items } = adjacency;
  const replaced = labels[origin];
  const flooded: int[] = [origin];
  labels[origin] = label;
  for (const node of flooded) {
    const end = first[node + 1];
    for (let arc = first[node]; arc < end; arc++) {
      const next = items[arc];
      if (labels[next] !== replaced) continue;
      labels[next] = label;
      flooded.push(next);
    }
  }
  return flooded;
}

/** By node, 1 if it can be reached from the `origin` without entering one of the `barred` nodes. */
export function reachedWithout(graph: Graph, origin: int, barred: int[]): Int32Array {
  const reached = wholes(graph.nodes, 0);
  for (const node of barred) reached[node] = NONE;
  reached[origin] = 0;
  floodNodes(graph.onward, reached, origin, 1);
  for (const node of barred) if (node !== origin) reached[node] = 0;
  return reached;
}

/** By node: the first node of its connected part, whichever way the ways lead. Each of the nodes that are kept `apart` is a part by itself. */
export function partsOf(graph: Graph, apart: int[]): Int32Array {
  const partOf = wholes(graph.nodes, NONE);
  for (const node of apart) partOf[node] = node;
  for (let part = 0; part < graph.nodes; part++)
    if (partOf[part] === NONE) floodNodes(graph.beside, partOf, part, part);
  return partOf;
}

export const NO_NODES: Set<int> = new Set();
