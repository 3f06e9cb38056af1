import { NONE } from "../base/numbers.ts";
import type { Graph } from "../layout/graph.ts";
import { type int, wholes } from "../runtime.ts";

/**
 * One node dominates another if every way from the start to the other passes it.
 * The arrays are by node. They say nothing of a passage that only joins two rooms, which `directOnward` skips.
 */
export interface Dominators {
  /** How many other rooms it dominates. */
  guards: Int32Array;
  /** Each node's position in a preorder of the dominator tree. Those that it dominates are the `span` from there on. */
  preorder: Int32Array;
  span: Int32Array;
  /** By turn, in an order that has each after its dominators: the node, and the turn of its nearest dominator. */
  found: Int32Array;
  nearest: Int32Array;
}

/** Every node that can be reached dominates itself. */
export function dominates(dominators: Dominators, node: int, other: int): boolean {
  const after = dominators.preorder[other] - dominators.preorder[node];
  return after >= 0 && after < dominators.span[node];
}

/** The nodes in the order in which a depth-first search finds them. */
interface DepthFirst {
  count: int;
  /** By node: its turn, or NONE. */
  turnOf: Int32Array;
  /** By turn: the node, and the turn of the one that it was found from. */
  found: Int32Array;
  above: Int32Array;
}

function searchDepthFirst(graph: Graph, start: int): DepthFirst {
  const { nodes, shut } = graph;
  const { first, items } = graph.directOnward;
  const turnOf = wholes(nodes, NONE);
  const found = wholes(nodes, start);
  const above = wholes(nodes, NONE);
  // A node may be on the stack several times, and then counts as found from the last that put it there.
  const stack = wholes(items.length + 1, start);
  const putBy = wholes(nodes, NONE);
  let waiting = 1;
  let count = 0;
  while (waiting > 0) {
    waiting--;
    const node = stack[waiting];
    if (turnOf[node] !== NONE || shut[node] === 1) continue;
    turnOf[node] = count;
    found[count] = node;
    above[count] = putBy[node];
    for (let arc = first[node]; arc < first[node + 1]; arc++) {
      const next = items[arc];
      if (turnOf[next] !== NONE) continue;
      putBy[next] = count;
      stack[waiting] = next;
      waiting++;
    }
    count++;
  }
  return { count, turnOf, found, above };
}

/** By turn, that of the nearest dominator. It is the semi-NCA method of Georgiadis and Tarjan. */
function nearestDominators(graph: Graph, search: DepthFirst): Int32Array {
  const { count, turnOf, found, above } = search;
  const { first, items } = graph.directBack;
  // The earliest turn from which a path leads to this one over later turns alone.
  const semi = wholes(count, 0);
  // Of the turns dealt with: a short cut up the search's tree, and the least `semi` that it skips.
  const shortCut = wholes(count, NONE);
  const least = wholes(count, 0);
  for (let turn = count - 1; turn > 0; turn--) {
    const node = found[turn];
    let earliest = above[turn];
    for (let arc = first[node]; arc < first[node + 1]; arc++) {
      let from = turnOf[items[arc]];
      if (from < earliest && from !== NONE) earliest = from;
      while (from > turn) {
        const up = shortCut[from];
        if (up > turn) {
          if (least[up] < least[from]) least[from] = least[up];
          shortCut[from] = shortCut[up];
        }
        if (least[from] < earliest) earliest = least[from];
        from = shortCut[from];
      }
    }
    semi[turn] = earliest;
    least[turn] = earliest;
    shortCut[turn] = above[turn];
  }
  // Each entry is read once, and then replaced.
  const nearest = semi;
  for (let turn = 1; turn < count; turn++) {
    let dominator = above[turn];
    while (dominator > semi[turn]) dominator = nearest[dominator];
    nearest[turn] = dominator;
  }
  return nearest;
}

export function findDominators(graph: Graph, start: int): Dominators {
  const { rooms, nodes } = graph;
  const search = searchDepthFirst(graph, start);
  const { count, found } = search;
  const nearest = nearestDominators(graph, search);
  const guards = wholes(nodes, 0);
  const span = wholes(nodes, 0);
  // At first a position counts from that of the nearest dominator.
  const preorder = wholes(nodes, NONE);
  for (let turn = count - 1; turn > 0; turn--) {
    const node = found[turn];
    const dominator = found[nearest[turn]];
    span[node]++;
    preorder[node] = 1 + span[dominator];
    span[dominator] += span[node];
    guards[dominator] += node < rooms ? guards[node] + 1 : guards[node];
  }
  span[start]++;
  preorder[start] = 0;
  for (let turn = 1; turn < count; turn++) preorder[found[turn]] += preorder[found[nearest[turn]]];
  return { guards, preorder, span, found, nearest };
}
