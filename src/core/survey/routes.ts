import { NONE } from "../base/numbers.ts";
import type { Graph } from "../layout/graph.ts";
import { type int, wholes } from "../runtime.ts";

export const UNREACHED = -1;

/** The shortest routes from some origins, by node. A way that is not simple has the hops of the nearest room that leads to it, and that room for its parent. */
export interface Routes {
  /** From the nearest origin, or UNREACHED. */
  hops: Int32Array;
  /** The earliest room in the map among the neighbours one hop nearer. NONE for an origin. */
  parent: Int32Array;
  /** The rooms reached, nearest first. */
  order: int[];
}

/** A breadth-first search that passes no shut gate. */
export function routesFrom(graph: Graph, origins: int[]): Routes {
  const { rooms, nodes, shut } = graph;
  const { first, items } = graph.directOnward;
  const hops = wholes(nodes, UNREACHED);
  const parent = wholes(nodes, NONE);
  const order = origins.slice();
  for (const origin of origins) hops[origin] = 0;
  const ways: int[] = [];
  let left = 0;
  let crossed = 0;
  while (left < order.length) {
    // All rooms of one depth are left before their ways are crossed, so that each way knows its earliest room.
    const depth = hops[order[left]];
    const end = order.length;
    for (let at = left; at < end; at++) {
      const room = order[at];
      const endOfArcs = first[room + 1];
      for (let arc = first[room]; arc < endOfArcs; arc++) {
        const next = items[arc];
        const further = next < rooms ? depth + 1 : depth;
        if (hops[next] === UNREACHED && shut[next] === 0) {
          hops[next] = further;
          parent[next] = room;
          if (next < rooms) order.push(next);
          else ways.push(next);
        } else if (hops[next] === further && room < parent[next]) parent[next] = room;
      }
    }
    left = end;
    while (crossed < ways.length) {
      const way = ways[crossed];
      const from = parent[way];
      crossed++;
      const endOfArcs = first[way + 1];
      for (let arc = first[way]; arc < endOfArcs; arc++) {
        const next = items[arc];
        const further = next < rooms ? depth + 1 : depth;
        const known = hops[next];
        if (known === UNREACHED ? shut[next] === 1 : known !== further || parent[next] <= from) continue;
        if (next >= rooms) ways.push(next);
        else if (known === UNREACHED) order.push(next);
        hops[next] = further;
        parent[next] = from;
      }
    }
  }
  return { hops, parent, order };
}

/** By node: the hops to the nearest of some rooms, or UNREACHED, and which room that is. On a tie it is the first. */
export interface Nearest {
  hops: Int32Array;
  room: Int32Array;
}

/** Searches backwards from the `goals`. Every lock that is not shut counts as a door. */
export function nearestOf(graph: Graph, goals: int[]): Nearest {
  const { rooms, nodes, shut } = graph;
  const { first, items } = graph.directBack;
  const hops = wholes(nodes, UNREACHED);
  const room = wholes(nodes, NONE);
  const order = goals.slice();
  for (const goal of goals) {
    hops[goal] = 0;
    room[goal] = goal;
  }
  const ways: int[] = [];
  let left = 0;
  let crossed = 0;
  while (left < order.length || crossed < ways.length) {
    const node = crossed < ways.length ? ways[crossed] : order[left];
    if (node < rooms) left++;
    else crossed++;
    const end = first[node + 1];
    for (let arc = first[node]; arc < end; arc++) {
      const next = items[arc];
      if (hops[next] !== UNREACHED || shut[next] === 1) continue;
      hops[next] = next < rooms ? hops[node] + 1 : hops[node];
      room[next] = room[node];
      if (next < rooms) order.push(next);
      else ways.push(next);
    }
  }
  return { hops, room };
}
