import { pairKey } from "../base/dungeon.ts";
import { NONE } from "../base/numbers.ts";
import { type int, wholes } from "../runtime.ts";
import { addDiagonal, type Diagonal } from "./diagonals.ts";
import { positionsOf } from "./doorway.ts";
import { countFor, floodNodes, listFor, listsBothWays } from "./graph.ts";
import { isShutGate, nodeAt } from "./grid.ts";
import type { Layout } from "./layout.ts";

// What a designer would call one passage, and what meets there.

export function mergeJunctions(layout: Layout): void {
  const { graph, junctionOf, firstOpening } = layout;
  for (let way = graph.rooms; way < firstOpening; way++) if (graph.shut[way] === 0) junctionOf[way] = NONE;
  for (let way = graph.rooms; way < firstOpening; way++)
    if (junctionOf[way] === NONE) floodNodes(graph.beside, junctionOf, way, way);
  for (const doorway of layout.doorways) doorway.passage = junctionOf[doorway.passage];

  const firstOfPair: Map<int, int> = new Map();
  layout.openLinks = [];
  for (const link of layout.links) {
    if (graph.shut[link.node] === 1) continue;
    const key = pairKey(link.one, link.other);
    junctionOf[link.node] = firstOfPair.get(key) ?? link.node;
    firstOfPair.set(key, junctionOf[link.node]);
    if (junctionOf[link.node] === link.node) layout.openLinks.push(link);
  }
}

export function noteMeetings(layout: Layout): void {
  const { graph, junctionOf } = layout;
  const joins: int[] = [];
  const lastMet = wholes(graph.nodes, NONE);
  for (let room = 0; room < graph.rooms; room++) {
    for (const way of listFor(graph.beside, room)) {
      if (lastMet[junctionOf[way]] === room) continue;
      lastMet[junctionOf[way]] = room;
      joins.push(room);
      joins.push(junctionOf[way]);
    }
  }
  layout.meetings = listsBothWays(graph.nodes, joins);
  for (const gate of layout.gates) {
    for (const next of listFor(graph.beside, gate.node)) {
      const side = junctionOf[next];
      if (lastMet[side] === gate.node) continue;
      lastMet[side] = gate.node;
      gate.sides.push(side);
      if (graph.shut[gate.node] === 1) layout.besideShutGate.add(side);
    }
  }
}

/** Marks the doorways in which a wall would cut off a mark or a secret door. A door of the map's own may have a mark, and stays a door. */
export function markThoroughfares(layout: Layout): void {
  const { grid, marks, doorways } = layout;
  layout.markedDoorways = new Set();
  for (let index = 0; index < doorways.length; index++) {
    const doorway = doorways[index];
    const { width, position, along, inward } = doorway;
    let besideGate = isShutGate(grid, position - along) || isShutGate(grid, position + width * along);
    let leadsOn = countFor(layout.meetings, doorway.passage) > 1;
    let hasMark = false;
    for (const here of positionsOf(doorway)) {
      if (width > 1 && isShutGate(grid, here - inward)) besideGate = true;
      if (nodeAt(grid, here - inward) !== NONE) leadsOn = true;
      if (!marks.has(here)) continue;
      hasMark = true;
      if (!grid.doors.has(here) && !grid.gateNodes.has(here)) layout.markedDoorways.add(index);
    }
    if (besideGate || (leadsOn && hasMark)) doorway.thoroughfare = true;
  }
}

/** Notes the ways that meet rooms without a doorway, and the doorways through which those or diagonal `steps` lead. */
export function noteGaps(layout: Layout, steps: Diagonal[]): void {
  const { grid } = layout;
  layout.gaps = new Map();
  layout.unwallable = new Set();
  // By position: how many more ways meet there.
  const ways: Map<int, int> = new Map();
  for (const step of steps) {
    const one = nodeAt(grid, step.from);
    const other = nodeAt(grid, step.to);
    addDiagonal(layout.diagonals, grid, step.from, step.to);
    addGap(layout, Math.min(one, other), Math.max(one, other));
    ways.set(step.from, (ways.get(step.from) ?? 0) + (other < layout.graph.rooms ? 2 : 1));
    ways.set(step.to, (ways.get(step.to) ?? 0) + (one < layout.graph.rooms ? 2 : 1));
  }
  for (const link of layout.passageLinks) {
    addGap(layout, Math.min(link.one, link.other), link.node);
    layout.unwallable.add(layout.junctionOf[link.one]);
    layout.unwallable.add(layout.junctionOf[link.other]);
    for (const end of link.cells) ways.set(end, 2);
  }
  for (const doorway of layout.doorways) {
    let more = 0;
    let behind = 0;
    for (const here of positionsOf(doorway)) {
      more += ways.get(here) ?? 0;
      if (nodeAt(grid, here - doorway.inward) !== NONE) behind = 1;
    }
    if (more + behind > 1) doorway.thoroughfare = true;
  }
}

/** Notes a gap between a room and a way. It does nothing if the first node is no room. */
function addGap(layout: Layout, room: int, way: int): void {
  const { gaps } = layout;
  if (room >= layout.graph.rooms) return;
  if (!gaps.has(room)) gaps.set(room, []);
  (gaps.get(room) as int[]).push(way);
  layout.unwallable.add(layout.junctionOf[way]);
}
