import { MAX_ROOMS, UNSTATED } from "../base/dungeon.ts";
import { isWithin, positionOf, stepsTaken } from "../base/geometry.ts";
import { NONE } from "../base/numbers.ts";
import { cellText } from "../base/own-cells.ts";
import { InputError, type int } from "../runtime.ts";
import { nodeAt, nodeIn, SOLID } from "./grid.ts";
import type { Layout } from "./layout.ts";
import { mayStep } from "./one-way.ts";

/** The room where the map says that play begins. For a cell it is the room that holds it, or else the nearest by walking. */
export function statedStart(layout: Layout): int {
  const { dungeon, grid } = layout;
  if (dungeon.start === UNSTATED) {
    let other = layout.geometry ? "" : " (in DOT, give its node type=start)";
    if (dungeon.tiles.length > 0) other = ', or its cell as { "x": 1, "y": 1 }, or put "@" in the tiles';
    const chosen = 'To have one chosen, add "start: any" to the study.';
    throw new InputError(`the map has no "start". Give the id of the room where play begins${other}. ${chosen}`);
  }
  if (dungeon.start !== NONE) return dungeon.start;
  const { x, y } = dungeon.startCell;
  if (!isWithin(grid, dungeon.startCell) || nodeAt(grid, positionOf(grid, x, y)) === NONE)
    throw new InputError(`the start, ${cellText(dungeon, x, y)}, is not on the floor.`);
  let room = nearestRoom(layout, positionOf(grid, x, y), false);
  if (room === NONE) room = nearestRoom(layout, positionOf(grid, x, y), true);
  if (room === NONE) throw new InputError(`no room can be reached from the start, ${cellText(dungeon, x, y)}.`);
  return room;
}

/** The room that is fewest steps from a position, and the earliest in the map on a tie. */
function nearestRoom(layout: Layout, first: int, throughGates: boolean): int {
  const { grid, dungeon } = layout;
  const steps = stepsTaken(grid.width, dungeon.diagonals);
  const seen: Set<int> = new Set();
  seen.add(first);
  let ring: int[] = [first];
  while (ring.length > 0) {
    let room = MAX_ROOMS;
    for (const here of ring) if (grid.cells[here] > 0) room = Math.min(room, nodeIn(grid.cells[here]));
    if (room < MAX_ROOMS) return room;
    const wider: int[] = [];
    for (const here of ring) {
      for (const step of steps) {
        const next = here + step;
        if (seen.has(next) || (grid.gateNodes.has(next) ? !throughGates : grid.cells[next] === SOLID)) continue;
        if (!mayStep(grid, here, next)) continue;
        seen.add(next);
        wider.push(next);
      }
    }
    ring = wider;
  }
  return NONE;
}
