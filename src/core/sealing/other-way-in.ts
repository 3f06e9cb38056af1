import { stepsAround } from "../base/geometry.ts";
import { missingKey } from "../base/lock.ts";
import { NONE } from "../base/numbers.ts";
import { NO_DIAGONALS } from "../layout/diagonals.ts";
import { positionsOf } from "../layout/doorway.ts";
import type { Gate } from "../layout/gates.ts";
import { listFor } from "../layout/graph.ts";
import { nodeAt } from "../layout/grid.ts";
import { canHoldDoor, type Layout, lockAt, opensOnto } from "../layout/layout.ts";
import { mayStep } from "../layout/one-way.ts";
import type { int } from "../runtime.ts";
import { dominates } from "../survey/dominators.ts";
import { entrancesOf } from "../survey/entrances.ts";
import { UNREACHED } from "../survey/routes.ts";
import type { Survey } from "../survey/survey.ts";
import { LEAKS_BEHIND, leakRisksOf, NO_LEAK_RISK } from "./leak-risks.ts";
import { type Sealing, seal } from "./sealing.ts";

// Whether a room, once it is sealed, can be entered only by its entrance.

/** A walk backwards out of the final room, with its entrance shut. */
interface EscapeSearch {
  sealing: Sealing;
  /** The cells of the entrance and of the sealed doorways. */
  walls: Set<int>;
  seen: Set<int>;
  queue: int[];
}

/**
 * Whether a room, sealed as the final one, can be entered other than through a door in its entrance. Secret doors and
 * diagonal steps count.
 */
export function hasOtherWayIn(survey: Survey, final: int, roleKeys: string[]): boolean {
  const { layout, dominators } = survey;
  const { grid, graph, junctionOf, diagonals } = layout;
  const leakRisks = leakRisksOf(survey)[final];
  if (leakRisks === NO_LEAK_RISK) return false;
  const entrance = entrancesOf(survey)[final];
  if (entrance !== NONE && !canHoldDoor(layout, entrance)) return true;

  const sealing = seal(survey, final, roleKeys);
  const search: EscapeSearch = { sealing, walls: sealing.walls, seen: new Set(), queue: [final] };
  const { walls, queue } = search;
  search.seen.add(final);
  leaveFinal(survey, final, search);
  // A diagonal step may lead on from the entrance, so that its door shuts off rooms that the final one does not guard.
  const isShared = layout.dungeon.diagonals && entrance !== NONE && layout.doorways[entrance].thoroughfare;
  for (const node of queue) {
    if (node === survey.start) return true;
    if (!isShared && node < graph.rooms && node !== final && survey.routes.hops[node] !== UNREACHED) {
      if (!dominates(dominators, final, node)) return true;
      if ((leakRisks & LEAKS_BEHIND) === 0) continue;
    }
    for (const step of diagonals.get(node) ?? NO_DIAGONALS)
      if (!walls.has(step.from) && !walls.has(step.to) && mayStep(grid, step.to, step.from))
        stepTo(layout, search, nodeAt(grid, step.to));
    if (node === final) continue;
    for (const next of nodesBeside(layout, node, walls)) {
      if (next < graph.rooms && sealing.abandoned.has(junctionOf[node]) && !opensOnto(layout, next, node, walls))
        continue;
      if (node < graph.rooms && sealing.abandoned.has(junctionOf[next]) && !opensOnto(layout, node, next, walls))
        continue;
      stepTo(layout, search, next);
    }
  }
  return false;
}

/** Shuts the entrance, and takes every other way that is left. */
function leaveFinal(survey: Survey, final: int, search: EscapeSearch): void {
  const { layout } = survey;
  const { graph } = layout;
  const entrance = entrancesOf(survey)[final];
  if (entrance !== NONE) for (const here of positionsOf(layout.doorways[entrance])) search.walls.add(here);
  for (const next of listFor(graph.back, final)) {
    if (next >= layout.firstLink) {
      if (entrance === NONE && listFor(graph.beside, next).includes(survey.routes.parent[final])) continue;
    } else if (
      next < layout.firstPassageLink &&
      graph.shut[next] === 0 &&
      !opensOnto(layout, final, next, search.walls)
    )
      continue;
    stepTo(layout, search, next);
  }
}

/** The nodes that lead to a node, other than diagonally. A gate may lie beside the entrance, and then leads no further that way. */
function nodesBeside(layout: Layout, node: int, walls: Set<int>): int[] {
  const { graph, gateAt, firstPassageLink } = layout;
  const isOnGrid = node >= graph.rooms && node < firstPassageLink;
  if (!isOnGrid || (!gateAt.has(node) && !layout.dungeon.diagonals)) return listFor(graph.back, node);
  if (gateAt.has(node)) return sidesOfGate(layout, node, walls, true);
  const beside: int[] = [];
  for (const next of listFor(graph.back, node)) {
    let isStraight = next >= firstPassageLink;
    if (next < graph.rooms) isStraight = opensOnto(layout, next, node, walls);
    else if (!isStraight && gateAt.has(next)) isStraight = sidesOfGate(layout, next, walls, false).includes(node);
    if (isStraight) beside.push(next);
  }
  return beside;
}

/** The nodes from which a straight step leads `inward` onto a gate's cells, or else to which one leads off them. */
function sidesOfGate(layout: Layout, gate: int, walls: Set<int>, inward: boolean): int[] {
  const { grid } = layout;
  const sides: int[] = [];
  for (const here of (layout.gateAt.get(gate) as Gate).cells) {
    for (const step of stepsAround(grid.width)) {
      const next = here + step;
      if (walls.has(here) || walls.has(next) || nodeAt(grid, next) === NONE) continue;
      if (inward ? mayStep(grid, next, here) : mayStep(grid, here, next)) sides.push(nodeAt(grid, next));
    }
  }
  return sides;
}

function stepTo(layout: Layout, search: EscapeSearch, node: int): void {
  if (search.seen.has(node) || search.sealing.player.barred.has(node)) return;
  if (node >= layout.firstPassageLink && node < layout.firstOpening)
    for (const end of layout.passageLinks[node - layout.firstPassageLink].cells) if (search.walls.has(end)) return;
  if (layout.graph.shut[node] === 1 && missingKey(lockAt(layout, node), search.sealing.keys) !== "") return;
  search.seen.add(node);
  search.queue.push(node);
}
