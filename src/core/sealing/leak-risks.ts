import { NONE } from "../base/numbers.ts";
import { type Diagonal, NO_DIAGONALS } from "../layout/diagonals.ts";
import type { Gate } from "../layout/gates.ts";
import { countFor, listFor } from "../layout/graph.ts";
import { nodeAt } from "../layout/grid.ts";
import { gapsOf, type Layout } from "../layout/layout.ts";
import { type int, wholes } from "../runtime.ts";
import { type Dominators, dominates } from "../survey/dominators.ts";
import type { Survey } from "../survey/survey.ts";
import { canBeWalled, isPassedOver } from "./sealing.ts";

// Which rooms may have another way in than their entrance, once they are sealed. Only those need a closer look.

export const NO_LEAK_RISK = 0;
/** The room has a way in that can hold neither door nor wall. */
export const UNSHUTTABLE_WAY = 1;
/** A diagonal step may lead into the room. */
const DIAGONAL_LEAK = 2;
/** The way in may lead through a room that it guards. */
export const LEAKS_BEHIND = 4;

/** By room, with a bit for each risk. */
export function leakRisksOf(survey: Survey): Int32Array {
  if (survey.leakRisks.length > 0) return survey.leakRisks;
  const { layout } = survey;
  // Behind a secret door may lie a one-way door into any room.
  const leakRisks = wholes(
    layout.graph.rooms,
    layout.graph.isDirected && layout.shutGates.length > 0 ? LEAKS_BEHIND : NO_LEAK_RISK,
  );
  survey.leakRisks = leakRisks;
  for (const doorway of layout.doorways)
    if ((!doorway.sound || doorway.thoroughfare) && !isBlind(layout, doorway.passage))
      markUnshuttable(leakRisks, doorway.room);
  for (const opening of layout.grid.openings) {
    markUnshuttable(leakRisks, opening.one);
    markUnshuttable(leakRisks, opening.other);
  }
  for (const room of layout.gaps.keys())
    for (const way of gapsOf(layout, room))
      if (!isBlind(layout, layout.junctionOf[way])) markUnshuttable(leakRisks, room);
  for (const gate of layout.shutGates) if (!canBeWalled(layout, gate)) markBeside(survey, gate);
  if (layout.diagonals.size > 0) markDiagonalLeaks(survey);
  return leakRisks;
}

function markUnshuttable(leakRisks: Int32Array, room: int): void {
  leakRisks[room] = leakRisks[room] | UNSHUTTABLE_WAY;
}

/** Whether a passage leads to no other room, no exit and no gate, so that nobody comes in by it. */
function isBlind(layout: Layout, passage: int): boolean {
  return countFor(layout.meetings, passage) === 1 && !layout.exits.has(passage) && !layout.besideShutGate.has(passage);
}

/** A secret door that cannot be walled up may lead into a room, into a passage of its own, or into what it guards. */
function markBeside(survey: Survey, gate: Gate): void {
  const { graph, meetings } = survey.layout;
  for (const side of gate.sides) {
    const rooms: int[] = side < graph.rooms ? [side] : listFor(meetings, side);
    let room = rooms.length > 0 ? rooms[0] : NONE;
    while (room !== NONE && room !== survey.start) {
      if (dominatesAll(survey.dominators, room, rooms)) survey.leakRisks[room] = UNSHUTTABLE_WAY | LEAKS_BEHIND;
      room = survey.routes.parent[room];
    }
  }
}

function dominatesAll(dominators: Dominators, room: int, others: int[]): boolean {
  for (const other of others) if (!dominates(dominators, room, other)) return false;
  return true;
}

/** By node: the first and the last position in the dominators' preorder to which diagonal steps lead from it. */
interface Leaks {
  first: Int32Array;
  last: Int32Array;
}

/** Marks the rooms from which, or from behind which, diagonal steps lead to a node that they do not dominate. */
function markDiagonalLeaks(survey: Survey): void {
  const { leakRisks, dominators } = survey;
  const { found, nearest, preorder, span } = dominators;
  const { grid, graph, diagonals } = survey.layout;
  const leaks: Leaks = { first: wholes(graph.nodes, graph.nodes), last: wholes(graph.nodes, NONE) };
  const seen: Set<int> = new Set();
  for (const node of diagonals.keys()) {
    if (!isReached(survey, node)) tieTogether(survey, reachedBeside(survey, node, seen), leaks);
    else
      for (const step of diagonals.get(node) as Diagonal[]) tieTogether(survey, [node, nodeAt(grid, step.to)], leaks);
  }
  const { first, last } = leaks;
  for (let turn = nearest.length - 1; turn > 0; turn--) {
    const dominated = found[turn];
    if (last[dominated] === NONE) continue;
    const above = found[nearest[turn]];
    if (
      dominated < graph.rooms &&
      (first[dominated] < preorder[dominated] || last[dominated] >= preorder[dominated] + span[dominated])
    )
      leakRisks[dominated] = leakRisks[dominated] | DIAGONAL_LEAK;
    if (above < graph.rooms && (first[dominated] < preorder[above] || last[dominated] >= preorder[above] + span[above]))
      leakRisks[above] = leakRisks[above] | LEAKS_BEHIND;
    first[above] = Math.min(first[above], first[dominated]);
    last[above] = Math.max(last[above], last[dominated]);
  }
}

/** The nodes that stand for a node in the dominator tree: itself or, for a simple way, its two rooms. None if it cannot plainly be reached. */
function anchorsOf(survey: Survey, node: int): int[] {
  const { preorder } = survey.dominators;
  const { graph } = survey.layout;
  if (preorder[node] !== NONE) return [node];
  if (!isPassedOver(survey, node)) return [];
  return listFor(graph.beside, node);
}

function isReached(survey: Survey, node: int): boolean {
  return anchorsOf(survey, node).length > 0;
}

/** The nodes that are reached around some that are not, such as a pocket or a hidden room. Each of those is `seen` once. */
function reachedBeside(survey: Survey, first: int, seen: Set<int>): int[] {
  const { grid, graph, diagonals } = survey.layout;
  const around: int[] = [];
  const queue: int[] = [first];
  for (const node of queue) {
    if (isReached(survey, node)) around.push(node);
    else if (!seen.has(node)) {
      seen.add(node);
      for (const next of listFor(graph.beside, node)) queue.push(next);
      for (const step of diagonals.get(node) ?? NO_DIAGONALS) queue.push(nodeAt(grid, step.to));
    }
  }
  return around;
}

function tieTogether(survey: Survey, nodes: int[], leaks: Leaks): void {
  const { dominators } = survey;
  let first = leaks.first.length;
  let last = NONE;
  const holders: int[] = [];
  for (const node of nodes) {
    const anchors = anchorsOf(survey, node);
    for (let at = 0; at < anchors.length; at++) {
      first = Math.min(first, dominators.preorder[anchors[at]]);
      last = Math.max(last, dominators.preorder[anchors[at]]);
      // A way into a room is not behind it.
      if (anchors.length === 1 || !dominates(dominators, anchors[1 - at], anchors[at])) holders.push(anchors[at]);
    }
  }
  for (const holder of holders) {
    leaks.first[holder] = Math.min(leaks.first[holder], first);
    leaks.last[holder] = Math.max(leaks.last[holder], last);
  }
}
