import { positionOf, stepsAround } from "../base/geometry.ts";
import { NONE } from "../base/numbers.ts";
import { countFor } from "../layout/graph.ts";
import { nodeAt, nodesOfExits, roomCell } from "../layout/grid.ts";
import type { Layout } from "../layout/layout.ts";
import type { int } from "../runtime.ts";
import { isOnlyThrough } from "../sealing/sealing.ts";
import { explore, plainExplorer } from "../solver/explore.ts";
import { columnOf, type Survey } from "../survey/survey.ts";

/** A room of this type is an exit too, which is how a map without cells can have one. */
const EXIT_TYPE = "exit";

export function holdsExit(layout: Layout, room: int): boolean {
  return layout.exits.has(room) || layout.dungeon.rooms[room].type === EXIT_TYPE;
}

/** The rooms and junctions that are or hold an exit. */
export function junctionsOfExits(layout: Layout): int[] {
  const { rooms } = layout.dungeon;
  const places: int[] = [];
  for (let room = 0; room < rooms.length; room++) if (rooms[room].type === EXIT_TYPE) places.push(room);
  const seen: Set<int> = new Set();
  for (const typed of places) seen.add(typed);
  for (const exit of nodesOfExits(layout.grid, layout.dungeon)) {
    const place = layout.junctionOf[exit];
    if (!seen.has(place)) places.push(place);
    seen.add(place);
  }
  return places;
}

/** 1 for a room without which the player can get to an exit outside the start room. */
export function measureSkippable(survey: Survey): Float64Array {
  const exits = exitsBeyondStart(survey);
  const column = columnOf(survey, 0);
  if (exits.length === 0) return column;
  for (const room of survey.routes.order) {
    for (const exit of exits) {
      if (isOnlyThrough(survey, room, exit)) continue;
      column[room] = 1;
      break;
    }
  }
  if (survey.layout.locksOf.size === 0) return column;
  // The dominators take every lock for a door.
  for (const needed of roomsOnWayToKeys(survey, exits))
    if (column[needed] === 1 && !reachesExitWithout(survey, needed, exits)) column[needed] = 0;
  return column;
}

/** The nodes of the exits that can be reached. A way out in the start room's own wall is the way in, and does not count. */
function exitsBeyondStart(survey: Survey): int[] {
  const { grid, meetings, junctionOf } = survey.layout;
  const { start } = survey;
  const nodes: int[] = [];
  for (const room of survey.routes.order)
    if (room !== start && survey.dungeon.rooms[room].type === EXIT_TYPE) nodes.push(room);
  for (const exit of survey.dungeon.exits) {
    const here = positionOf(grid, exit.x, exit.y);
    const node = nodeAt(grid, here);
    let isAtStart = node === start;
    for (const step of stepsAround(grid.width))
      if (
        grid.cells[here] < 0 &&
        grid.cells[here + step] === roomCell(start) &&
        countFor(meetings, junctionOf[node]) === 1
      )
        isAtStart = true;
    if (!isAtStart && isOnlyThrough(survey, start, node)) nodes.push(node);
  }
  return nodes;
}

/** The rooms on the main paths to the keys and to the `exits`. A player can do without any other. */
function roomsOnWayToKeys(survey: Survey, exits: int[]): int[] {
  const { parent, order } = survey.routes;
  const { rooms } = survey.dungeon;
  const ends = exits.slice();
  for (const holder of order) if (rooms[holder].keys.length > 0) ends.push(holder);
  const seen: Set<int> = new Set();
  const onWay: int[] = [];
  for (const end of ends) {
    let node = end;
    while (node !== NONE && !seen.has(node)) {
      seen.add(node);
      if (node < rooms.length) onWay.push(node);
      node = parent[node];
    }
  }
  return onWay;
}

function reachesExitWithout(survey: Survey, room: int, exits: int[]): boolean {
  const explorer = plainExplorer();
  explorer.barred.add(room);
  const { reached } = explore(survey.layout, survey.start, explorer);
  for (const exit of exits) if (reached[exit] === 1) return true;
  return false;
}
