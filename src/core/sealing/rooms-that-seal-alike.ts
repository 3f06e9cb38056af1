import { NONE } from "../base/numbers.ts";
import { countFor, graphOf, listFor, NO_NODES, partsOf } from "../layout/graph.ts";
import { nodeAt } from "../layout/grid.ts";
import type { Layout } from "../layout/layout.ts";
import { type int, wholes } from "../runtime.ts";
import { type Dominators, dominates, findDominators } from "../survey/dominators.ts";
import { entrancesOf } from "../survey/entrances.ts";
import type { Survey } from "../survey/survey.ts";
import { leakRisksOf, UNSHUTTABLE_WAY } from "./leak-risks.ts";

/**
 * By room, a number that it shares with the rooms whose sealing would mean just the same for keys and gates, so that one
 * search serves them all. It is less than the graph's nodes where sealing means nothing for those: the room is in no
 * bottleneck between two gates, keys or the start.
 */
export function sealingGroupsOf(survey: Survey): Int32Array {
  if (survey.sealingGroups.length > 0) return survey.sealingGroups;
  const { graph } = survey.layout;
  const { nodes } = graph;
  const holders = keyRoomsIn(survey.layout);
  // Before a one-way door it matters whether a way must pass a key.
  const stops: int[] = graph.isDirected ? holders.slice() : [];
  for (const gate of survey.layout.gates) stops.push(gate.node);
  const sealingGroups = partsOf(graph, stops);
  const ends = endsOfWays(survey, stops);
  for (const holder of holders) ends.push(holder);
  // One more node leads to an end in each part, so that one search finds the dominators in them all.
  const joins: int[] = [];
  const rooted: Set<int> = new Set();
  for (const end of ends) {
    if (rooted.has(sealingGroups[end])) continue;
    rooted.add(sealingGroups[end]);
    joins.push(nodes);
    joins.push(end);
  }
  const { first, items } = graph.beside;
  for (let node = 0; node < nodes; node++) {
    for (let arc = first[node]; arc < first[node + 1]; arc++) {
      if (items[arc] < node || sealingGroups[items[arc]] !== sealingGroups[node]) continue;
      joins.push(node);
      joins.push(items[arc]);
    }
  }
  markBottlenecks(
    survey,
    findDominators(graphOf(0, joins, wholes(nodes + 1, 0), NO_NODES), nodes),
    ends,
    sealingGroups,
  );
  survey.sealingGroups = sealingGroups;
  return sealingGroups;
}

/** Sealing any of a row of rooms that part the same ends parts just those, and leaves the room on its entrance's side. */
function markBottlenecks(survey: Survey, dominators: Dominators, ends: int[], sealingGroups: Int32Array): void {
  const { rooms, nodes } = survey.layout.graph;
  const { found, nearest } = dominators;
  const { grid, doorways } = survey.layout;
  const leakRisks = leakRisksOf(survey);
  // By node: the last of its row, which is an end or a fork. NONE if it dominates no end.
  const rows = wholes(nodes + 1, NONE);
  for (const end of ends) rows[end] = end;
  for (let turn = nearest.length - 1; turn > 0; turn--) {
    const node = found[turn];
    const row = rows[node];
    if (row === NONE) continue;
    const above = found[nearest[turn]];
    rows[above] = rows[above] === NONE ? row : above;
    sealingGroups[node] = nodes + node;
    if (
      node >= rooms ||
      row === node ||
      (leakRisks[node] & UNSHUTTABLE_WAY) !== 0 ||
      survey.dominators.guards[node] > 0
    )
      continue;
    const entrance = entrancesOf(survey)[node];
    const wayIn = entrance === NONE ? survey.routes.parent[node] : nodeAt(grid, doorways[entrance].position);
    if (wayIn !== NONE) sealingGroups[node] = (dominates(dominators, node, wayIn) ? 2 : 3) * nodes + row;
  }
}

/** The start, the `stops`, and the nodes beside those with the rooms whose sealing may wall them off. */
function endsOfWays(survey: Survey, stops: int[]): int[] {
  const { graph, meetings, junctionOf } = survey.layout;
  const ends: int[] = [survey.start];
  for (const stop of stops) {
    ends.push(stop);
    for (const side of listFor(graph.beside, stop)) {
      ends.push(side);
      if (side >= graph.rooms && countFor(meetings, junctionOf[side]) <= 2)
        for (const room of listFor(meetings, junctionOf[side])) ends.push(room);
    }
  }
  return ends;
}

function keyRoomsIn(layout: Layout): int[] {
  const { rooms } = layout.dungeon;
  const holders: int[] = [];
  for (let room = 0; room < rooms.length; room++) {
    let isHolder = false;
    for (const key of rooms[room].keys) if (layout.locksOf.has(key)) isHolder = true;
    if (isHolder) holders.push(room);
  }
  return holders;
}
