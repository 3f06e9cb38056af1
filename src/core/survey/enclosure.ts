import { NONE, stepsAround } from "../base/dungeon.ts";
import { missingKey } from "../base/lock.ts";
import { NO_DIAGONALS } from "../layout/diagonals.ts";
import type { Gate } from "../layout/gates.ts";
import { listFor } from "../layout/graph.ts";
import { nodeAt } from "../layout/grid.ts";
import { canHoldDoor, type Layout, lockAt, opensOnto } from "../layout/layout.ts";
import { mayStep } from "../layout/one-way.ts";
import { positionsOf } from "../layout/passages.ts";
import type { int } from "../runtime.ts";
import { dominates } from "./dominators.ts";
import { doubtsOf, LEAKS_BEHIND, NO_DOUBT } from "./doubts.ts";
import { entrancesOf } from "./entrances.ts";
import { UNREACHED } from "./routes.ts";
import { type Sealing, seal } from "./sealing.ts";
import type { Survey } from "./survey.ts";

// Whether a room, once it is sealed, can be entered only by its entrance.

/** A walk backwards out of the final room, with its entrance shut. */
interface Escape {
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
  const doubts = doubtsOf(survey)[final];
  if (doubts === NO_DOUBT) return false;
  const entrance = entrancesOf(survey)[final];
  if (entrance !== NONE && !canHoldDoor(layout, entrance)) return true;

  const sealing = seal(survey, final, roleKeys);
  const way: Escape = { sealing, walls: sealing.walls, seen: new Set(), queue: [final] };
  const { walls, queue } = way;
  way.seen.add(final);
  leaveFinal(survey, final, way);
  // A diagonal step may lead on from the entrance, so that its door shuts off rooms that the final one does not guard.
  const isShared = layout.dungeon.diagonals && entrance !== NONE && layout.doorways[entrance].thoroughfare;
  let done = 0;
  while (done < queue.length) {
    const node = queue[done];
    done++;
    if (node === survey.start) return true;
    if (!isShared && node < graph.rooms && node !== final && survey.routes.hops[node] !== UNREACHED) {
      if (!dominates(dominators, final, node)) return true;
      if ((doubts & LEAKS_BEHIND) === 0) continue;
    }
    for (const step of diagonals.get(node) ?? NO_DIAGONALS)
      if (!walls.has(step.from) && !walls.has(step.to) && mayStep(grid, step.to, step.from))
        stepTo(layout, way, nodeAt(grid, step.to));
    if (node === final) continue;
    for (const next of nodesBeside(layout, node, walls)) {
      if (next < graph.rooms && sealing.abandoned.has(junctionOf[node]) && !opensOnto(layout, next, node, walls))
        continue;
      if (node < graph.rooms && sealing.abandoned.has(junctionOf[next]) && !opensOnto(layout, node, next, walls))
        continue;
      stepTo(layout, way, next);
    }
  }
  return false;
}

/** Shuts the entrance, and takes every other way that is left. */
function leaveFinal(survey: Survey, final: int, way: Escape): void {
  const { layout } = survey;
  const { graph } = layout;
  const entrance = entrancesOf(survey)[final];
  if (entrance !== NONE) for (const here of positionsOf(layout.doorways[entrance])) way.walls.add(here);
  for (const next of listFor(graph.back, final)) {
    if (next >= layout.firstLink) {
      if (entrance === NONE && listFor(graph.beside, next).includes(survey.routes.parent[final])) continue;
    } else if (next < layout.firstPassageLink && graph.shut[next] === 0 && !opensOnto(layout, final, next, way.walls))
      continue;
    stepTo(layout, way, next);
  }
}

/** Those that lead to a node, other than diagonally. A gate may lie beside the entrance, and then leads no further that way. */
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

function stepTo(layout: Layout, way: Escape, node: int): void {
  if (way.seen.has(node) || way.sealing.player.barred.has(node)) return;
  if (node >= layout.firstPassageLink && node < layout.firstOpening)
    for (const end of layout.passageLinks[node - layout.firstPassageLink].cells) if (way.walls.has(end)) return;
  if (layout.graph.shut[node] === 1 && missingKey(lockAt(layout, node), way.sealing.keys) !== "") return;
  way.seen.add(node);
  way.queue.push(node);
}
