import { countFor, graphOf, listFor, NO_NODES, partsOf } from "../layout/graph.ts";
import { type int, wholes } from "../runtime.ts";
import { findDominators } from "./dominators.ts";
import type { Survey } from "./survey.ts";

/**
 * By room, a number that it shares with the rooms whose sealing means just as little for keys and gates. Those hang together
 * between gates, and no way from one gate, key or the start to another must pass them. Any other room's number is its
 * own, and no less than the graph's nodes.
 */
export function kindsOfRooms(survey: Survey): Int32Array {
  if (survey.kinds.length > 0) return survey.kinds;
  const { graph, gateSet } = survey.layout;
  const { nodes } = graph;
  const kinds = partsOf(graph, gateSet);
  const ends = endsOfWays(survey);
  // One more node leads to an end in each part, so that one search finds the dominators in them all.
  const joins: int[] = [];
  const rooted: Set<int> = new Set();
  for (const end of ends) {
    if (rooted.has(kinds[end])) continue;
    rooted.add(kinds[end]);
    joins.push(nodes);
    joins.push(end);
  }
  const { first, items } = graph.beside;
  for (let node = 0; node < nodes; node++) {
    for (let arc = first[node]; arc < first[node + 1]; arc++) {
      if (items[arc] < node || kinds[items[arc]] !== kinds[node]) continue;
      joins.push(node);
      joins.push(items[arc]);
    }
  }
  const { found, nearest } = findDominators(graphOf(0, joins, wholes(nodes + 1, 0), NO_NODES), nodes);
  for (const own of ends) kinds[own] = nodes + own;
  for (let turn = nearest.length - 1; turn > 0; turn--) {
    const above = found[nearest[turn]];
    if (kinds[found[turn]] >= nodes && above < nodes) kinds[above] = nodes + above;
  }
  survey.kinds = kinds;
  return kinds;
}

/** The start, the rooms with keys, and the nodes beside gates with the rooms whose sealing may wall those off. */
function endsOfWays(survey: Survey): int[] {
  const { dungeon, graph, gates, gateSet, meetings, junctionOf, locksOf } = survey.layout;
  const ends: int[] = [survey.start];
  for (let room = 0; room < graph.rooms; room++)
    for (const key of dungeon.rooms[room].keys) if (locksOf.has(key)) ends.push(room);
  for (const gate of gates) {
    for (const side of listFor(graph.beside, gate.node)) {
      if (!gateSet.has(side)) ends.push(side);
      if (side >= graph.rooms && countFor(meetings, junctionOf[side]) <= 2)
        for (const own of listFor(meetings, junctionOf[side])) ends.push(own);
    }
  }
  return ends;
}
