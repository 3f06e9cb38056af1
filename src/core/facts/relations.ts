import { NONE } from "../base/numbers.ts";
import { nodesOfGates } from "../layout/gates.ts";
import { reachedWithout } from "../layout/graph.ts";
import { type int, numbers } from "../runtime.ts";
import { type Nearest, nearestOf, routesFrom, UNREACHED } from "../survey/routes.ts";
import { columnOf, type Survey } from "../survey/survey.ts";
import { factOf } from "./facts.ts";

// The facts that roles have of other roles' rooms.

/** A relation of each room to the `others`, which come best first. It is 0 for a room that cannot be reached. */
export function relationTo(survey: Survey, relation: string, others: int[]): Float64Array {
  if (relation === "behind") return behindRooms(survey, others);
  if (relation === "progress") return progressTo(survey, others[0]);
  const { hops, room } = nearestAmong(survey, others);

  const isDetour = relation === "detour";
  const fromStart = isDetour ? hopsFromStart(survey) : hops;
  const column = columnOf(survey, 0);
  for (const reached of survey.routes.order) {
    if (hops[reached] === UNREACHED) column[reached] = Infinity;
    else column[reached] = isDetour ? hops[reached] + fromStart[reached] - fromStart[room[reached]] : hops[reached];
  }
  return column;
}

/** A plain fact, or a relation to the rooms that are `placed`: the final one, and then each role's. */
export function roleFactColumn(survey: Survey, fact: string, about: int, placed: int[][]): Float64Array {
  return about === NONE ? factOf(survey, fact) : relationTo(survey, fact, placed[about]);
}

function nearestAmong(survey: Survey, rooms: int[]): Nearest {
  const { distances, layout } = survey;
  if (rooms.length > 1) return nearestOf(layout.graph, rooms);
  if (!distances.has(rooms[0])) distances.set(rooms[0], nearestOf(layout.graph, rooms));
  return distances.get(rooms[0]) as Nearest;
}

/** The hops to each room if there were no key to fetch. */
function hopsFromStart(survey: Survey): Int32Array {
  if (survey.layout.locksOf.size === 0) return survey.routes.hops;
  return routesFrom(survey.layout.graph, [survey.start]).hops;
}

/** The rooms on the main path from the start to a room. */
export function mainPathTo(survey: Survey, last: int): int[] {
  const path: int[] = [];
  let room = last;
  while (room !== NONE) {
    path.push(room);
    room = survey.routes.parent[room];
  }
  path.reverse();
  return path;
}

/** For each room, the share of the main path to the `goal` that its own main path has too. */
function progressTo(survey: Survey, goal: int): Float64Array {
  const { parent, order } = survey.routes;
  const path = mainPathTo(survey, goal);
  const column = columnOf(survey, 0);
  for (let at = 1; at < path.length; at++) column[path[at]] = at / (path.length - 1);
  for (const room of order) if (column[room] === 0 && room !== survey.start) column[room] = column[parent[room]];
  return column;
}

/** For each room, 1 if every way to it from the start passes one of these, or it is one. */
export function behindRooms(survey: Survey, rooms: int[]): Float64Array {
  const { graph } = survey.layout;
  const column = numbers(graph.rooms, 0);
  if (rooms.length === 1) {
    const { preorder, span } = survey.dominators;
    const first = preorder[rooms[0]];
    const end = first + span[rooms[0]];
    for (const room of survey.routes.order) if (preorder[room] >= first && preorder[room] < end) column[room] = 1;
    return column;
  }
  const barred = nodesOfGates(survey.layout.shutGates);
  for (const room of rooms) barred.push(room);
  const reached = reachedWithout(graph, survey.start, barred);
  for (const room of survey.routes.order) column[room] = 1 - reached[room];
  return column;
}
