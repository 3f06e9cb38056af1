import { NONE } from "../base/numbers.ts";
import { NO_DIAGONALS } from "../layout/diagonals.ts";
import { positionsOf } from "../layout/doorway.ts";
import { listFor, reachedWithout } from "../layout/graph.ts";
import { nodeAt } from "../layout/grid.ts";
import { doorwaysOf, isOneWay, type Layout, linksOf } from "../layout/layout.ts";
import { mayStep } from "../layout/one-way.ts";
import { type int, sortedWholes } from "../runtime.ts";
import { dominates } from "../survey/dominators.ts";
import { entrancesOf } from "../survey/entrances.ts";
import { UNREACHED } from "../survey/routes.ts";
import type { Survey, WaysIn } from "../survey/survey.ts";

// Where the locks of a room would go.

/** The ways into a room that is not final. */
function waysFromOutside(survey: Survey, room: int): WaysIn {
  if (survey.waysIn.has(room)) return survey.waysIn.get(room) as WaysIn;
  const { layout } = survey;
  const { graph, grid } = layout;
  const outside = reachedWithout(graph, survey.start, [room]);
  const ways: WaysIn = { doorways: [], linked: [], refuseLock: false };
  for (const index of doorwaysOf(layout, room)) {
    for (const here of positionsOf(layout.doorways[index])) {
      if (outside[nodeAt(grid, here)] === 0) continue;
      ways.doorways.push(index);
      break;
    }
  }
  for (const way of listFor(graph.back, room)) {
    if (outside[way] === 0) continue;
    if (graph.shut[way] === 1) ways.refuseLock = true;
    else if (way >= layout.firstLink) {
      const { one, other } = layout.links[way - layout.firstLink];
      if (survey.routes.hops[one + other - room] === UNREACHED) ways.refuseLock = true;
      if (!ways.linked.includes(one + other - room)) ways.linked.push(one + other - room);
    }
  }
  ways.linked = sortedWholes(ways.linked);
  if (hasDiagonalWayIn(layout, room, outside, ways)) ways.refuseLock = true;
  survey.waysIn.set(room, ways);
  return ways;
}

export function waysInto(survey: Survey, final: int, room: int): WaysIn {
  if (room === final) {
    const entrance = entrancesOf(survey)[room];
    if (entrance === NONE) return { doorways: [], linked: [survey.routes.parent[room]], refuseLock: false };
    return { doorways: [entrance], linked: [], refuseLock: false };
  }
  const ways = waysFromOutside(survey, room);
  if (ways.linked.length === 0 || dominates(survey.dominators, final, room)) return ways;
  const linked: int[] = [];
  // A link out of the final room, or out of what it guards, is sealed or is its entrance, unless it is one-way.
  for (const other of ways.linked)
    if (!dominates(survey.dominators, final, other) || !isLinkedTo(survey.layout, room, other)) linked.push(other);
  return { doorways: ways.doorways, linked, refuseLock: ways.refuseLock };
}

function isLinkedTo(layout: Layout, from: int, to: int): boolean {
  for (const link of linksOf(layout, from))
    if (link.other === to || (link.one === to && !isOneWay(layout, link.node))) return true;
  return false;
}

/** Whether diagonal steps lead into a room past the doors in its `ways`. */
function hasDiagonalWayIn(layout: Layout, room: int, outside: Int32Array, ways: WaysIn): boolean {
  const { grid, graph, diagonals } = layout;
  if (diagonals.size === 0) return false;
  const doors: Set<int> = new Set();
  const queue: int[] = [room];
  const seen: Set<int> = new Set();
  for (const index of ways.doorways) for (const here of positionsOf(layout.doorways[index])) doors.add(here);
  seen.add(room);
  for (const node of queue) {
    const beside: int[] = [];
    for (const next of listFor(graph.back, node)) if (outside[next] === 0) beside.push(next);
    for (const step of diagonals.get(node) ?? NO_DIAGONALS)
      if (!doors.has(step.to) && mayStep(grid, step.to, step.from)) beside.push(nodeAt(grid, step.to));
    for (const near of beside) {
      if (outside[near] === 1) return true;
      if (!seen.has(near)) queue.push(near);
      seen.add(near);
    }
  }
  return false;
}
