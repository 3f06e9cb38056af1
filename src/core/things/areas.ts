import { positionOf } from "../base/geometry.ts";
import { NONE } from "../base/numbers.ts";
import { roleFactColumn } from "../facts/relations.ts";
import type { Choice } from "../final-room/choose.ts";
import { nodesOfGates } from "../layout/gates.ts";
import { listFor, reachedWithout } from "../layout/graph.ts";
import type { Grid } from "../layout/grid.ts";
import { nodeIn } from "../layout/grid.ts";
import { cellsOfRoom, hasCells } from "../layout/layout.ts";
import { holds } from "../preset/condition.ts";
import { FINAL_ROLE, type RoleGoal, START_ROLE } from "../preset/roles.ts";
import { anyInCorridors, CORRIDORS, ORDINARY_ROOMS, type ThingKind } from "../preset/things.ts";
import { type int, sortedWholes, wholes } from "../runtime.ts";
import type { Sealing } from "../sealing/sealing.ts";

/** The rooms and passages of one level, by their nodes, as places for things. On a map without cells, a room is its own one cell. */
export interface Areas {
  choice: Choice;
  isOnCells: boolean;
  /** By node: the room whose facts it has. For a passage that is the one nearest the start, of those on it. */
  roomOf: Int32Array;
  /** The passages that are not hidden, in reading order, and the cells of each. Empty unless a kind goes there. */
  passages: int[];
  passageCells: Map<int, int[]>;
}

export function areasOf(choice: Choice, sealing: Sealing): Areas {
  const { layout } = choice.survey;
  const roomOf = wholes(layout.graph.nodes, choice.survey.start);
  for (let room = 0; room < layout.graph.rooms; room++) roomOf[room] = room;
  const areas: Areas = { choice, isOnCells: hasCells(layout), roomOf, passages: [], passageCells: new Map() };
  if (areas.isOnCells && anyInCorridors(choice.rules.things)) addPassages(areas, sealing);
  return areas;
}

function addPassages(areas: Areas, sealing: Sealing): void {
  const { layout, routes } = areas.choice.survey;
  const { cells } = layout.grid;
  const { passages, passageCells } = areas;
  const reached = reachedOnceSealed(areas.choice, sealing);
  for (const here of cellsOutsideRooms(layout.grid)) {
    const way = nodeIn(cells[here]);
    if (reached[way] === 0) continue;
    if (!passageCells.has(way)) {
      passages.push(way);
      passageCells.set(way, []);
    }
    (passageCells.get(way) as int[]).push(here);
  }
  const { hops } = routes;
  for (const passage of passages) {
    let nearest = NONE;
    for (const room of listFor(layout.meetings, layout.junctionOf[passage])) {
      if (hops[room] < 0) continue;
      if (nearest === NONE || hops[room] < hops[nearest] || (hops[room] === hops[nearest] && room < nearest))
        nearest = room;
    }
    if (nearest !== NONE) areas.roomOf[passage] = nearest;
  }
}

/** The positions of the open floor outside all rooms, in reading order. */
function cellsOutsideRooms(grid: Grid): int[] {
  const { cells } = grid;
  const positions: int[] = [];
  if (grid.stride === 1) for (let here = 0; here < cells.length; here++) if (cells[here] < 0) positions.push(here);
  for (const own of sortedWholes(grid.passageCells)) if (cells[own] < 0) positions.push(own);
  return positions;
}

/** By node: 1 where a player gets to without a secret door. A passage that is sealed off from the final room must have another way in. */
function reachedOnceSealed(choice: Choice, sealing: Sealing): Int32Array {
  const { layout, start } = choice.survey;
  const { graph } = layout;
  const barred = nodesOfGates(layout.shutGates);
  const reached = reachedWithout(graph, start, barred);
  if (sealing.cutOff.size === 0) return reached;
  barred.push(choice.final);
  const outside = reachedWithout(graph, start, barred);
  for (let way = graph.rooms; way < graph.nodes; way++)
    if (sealing.cutOff.has(layout.junctionOf[way])) reached[way] = outside[way];
  return reached;
}

/** The areas that a kind's `in` names: rooms in the map's order, and then passages. */
export function areasNamedBy(areas: Areas, kind: ThingKind): int[] {
  const { survey, rules, final, placement } = areas.choice;
  const { within } = kind;
  const { hops } = survey.routes;
  const isNamed = wholes(survey.layout.graph.rooms, within.includes(ORDINARY_ROOMS) ? 1 : 0);
  isNamed[survey.start] = within.includes(START_ROLE) ? 1 : 0;
  if (final !== NONE) isNamed[final] = within.includes(FINAL_ROLE) ? 1 : 0;
  for (let at = 0; at < rules.roles.length; at++)
    if (within.includes(rules.roles[at].name)) for (const holder of placement.rooms[1 + at]) isNamed[holder] = 1;
  const named: int[] = [];
  for (let room = 0; room < isNamed.length; room++) if (isNamed[room] === 1 && hops[room] >= 0) named.push(room);
  if (within.includes(CORRIDORS)) for (const passage of areas.passages) named.push(passage);
  return named;
}

/** Whether a fact can be measured. A relation to a role that stayed empty cannot. */
export function isMeasurable(choice: Choice, about: int): boolean {
  return about === NONE || (choice.final !== NONE && choice.placement.rooms[about].length > 0);
}

/** Those of some areas that meet a condition on a room's fact. */
export function areasMeeting(areas: Areas, some: int[], goal: RoleGoal): int[] {
  const { choice, roomOf } = areas;
  const left: int[] = [];
  if (!isMeasurable(choice, goal.about)) return left;
  const column = roleFactColumn(choice.survey, goal.fact, goal.about, choice.placement.rooms);
  for (const area of some) if (holds(column[roomOf[area]], goal.condition)) left.push(area);
  return left;
}

/** The positions of the cells of some areas, as a new list. */
export function cellsOfAreas(areas: Areas, some: int[]): int[] {
  if (!areas.isOnCells) return some.slice();
  const { layout } = areas.choice.survey;
  const { grid, boxes } = layout;
  const rowStep = grid.width;
  const cells: int[] = [];
  for (const area of some) {
    if (area >= boxes.length) for (const inPassage of areas.passageCells.get(area) as int[]) cells.push(inPassage);
    else if (grid.shapes.has(area) || grid.stride > 1)
      for (const inShape of cellsOfRoom(layout, area)) cells.push(inShape);
    else {
      const { x, y, width, height } = boxes[area];
      const corner = positionOf(grid, x, y);
      for (let first = corner; first < corner + height * rowStep; first += rowStep)
        for (let here = first; here < first + width; here++) cells.push(here);
    }
  }
  return cells;
}

export function areaOfCell(areas: Areas, here: int): int {
  return areas.isOnCells ? nodeIn(areas.choice.survey.layout.grid.cells[here]) : here;
}
