import { UNSTATED } from "../base/dungeon.ts";
import { positionOf } from "../base/geometry.ts";
import { NONE } from "../base/numbers.ts";
import { partsOf } from "../layout/graph.ts";
import { nodeAt, nodesOfExits, SOLID, wayCell } from "../layout/grid.ts";
import type { Layout } from "../layout/layout.ts";
import { middleCell } from "../layout/shapes.ts";
import { statedStart } from "../layout/stated-start.ts";
import { type int, wholes } from "../runtime.ts";
import { type Digger, digToJoined } from "./digging.ts";

/** Whether some room or exit does not hang together with the first room, even through gates. */
export function hasCutOff(layout: Layout): boolean {
  const partOf = partsOf(layout.graph, []);
  for (let room = 0; room < layout.graph.rooms; room++) if (partOf[room] !== 0) return true;
  for (const exit of nodesOfExits(layout.grid, layout.dungeon)) if (partOf[exit] !== 0) return true;
  return false;
}

/**
 * Digs one way from each part that is cut off to the floor around the start. It begins where that part has most rooms with
 * no gate between them, and one way more makes no way round anything.
 */
export function joinCutOff(digger: Digger): void {
  const { draft } = digger;
  const { layout, zoneOf } = draft;
  const { grid, graph, dungeon } = layout;
  const partOf = partsOf(layout.graph, []);
  const roomsIn = wholes(graph.nodes, 0);
  for (let room = 0; room < graph.rooms; room++) roomsIn[zoneOf[room]]++;
  // By part: its largest zone, which is known by its first room.
  const largest = wholes(graph.nodes, NONE);
  let home = 0;
  for (let zone = 0; zone < graph.rooms; zone++) {
    if (largest[partOf[zone]] === NONE || roomsIn[zone] > roomsIn[largest[partOf[zone]]]) largest[partOf[zone]] = zone;
    if (roomsIn[zone] > roomsIn[home]) home = zone;
  }
  if (layout.gates.length > 0 && dungeon.start !== UNSTATED) home = zoneOf[statedStart(layout)];

  digger.floorCost = 0;
  digger.highestCost = 2_000_000_000;
  digger.mayBeCrooked = true;
  digger.byZone = true;
  digger.job++;
  digger.joinedGroups[home] = digger.job;
  const isJoinedUp = wholes(graph.nodes, 0);
  isJoinedUp[partOf[home]] = 1;
  const firsts: int[] = [];
  for (let part = 0; part < graph.rooms; part++) {
    if (largest[part] === NONE) continue;
    const { x, y } = middleCell(grid, largest[part], layout.boxes[largest[part]]);
    firsts.push(positionOf(grid, x, y));
  }
  for (const exit of dungeon.exits) firsts.push(positionOf(grid, exit.x, exit.y));
  for (const first of firsts) {
    const node = nodeAt(grid, first);
    if (isJoinedUp[partOf[node]] === 1 || draft.cells[first] === SOLID) continue;
    if (digToJoined(digger, first, wayCell(node))) isJoinedUp[partOf[node]] = 1;
  }
}
