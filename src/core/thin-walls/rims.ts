import type { Dungeon } from "../base/dungeon.ts";
import type { Rect } from "../base/geometry.ts";
import { positionOf, stepsAround } from "../base/geometry.ts";
import type { Grid, Shape } from "../layout/grid.ts";
import { cellsOfStorey, SOLID } from "../layout/grid.ts";
import { placeKey } from "../layout/layout.ts";
import type { int } from "../runtime.ts";

// A room's rim is the sides of its cells at which it ends. Each is a `placeKey`: the cell's position, and the side.

/** Adds the rim of a room's lowest storey on a doubled grid, where it has this `box`. */
function addRimOfRoom(grid: Grid, room: int, box: Rect, rim: int[]): void {
  if (grid.shapes.has(room)) {
    addRimOfCells(grid, (grid.shapes.get(room) as Shape).cells, rim);
    return;
  }
  const first = positionOf(grid, box.x, box.y);
  // How a key changes from one own cell to the next, and from one side of the room to the other.
  const east = placeKey(2, 0);
  const south = placeKey(2 * grid.width, 0);
  const toSouthSide = placeKey((box.height - 1) * grid.width, 2);
  const toEastSide = placeKey(box.width - 1, 1) - 3;
  const endOfTop = placeKey(first + box.width, 0);
  const endOfLeft = placeKey(first + box.height * grid.width, 0);
  for (let top = placeKey(first, 0); top < endOfTop; top += east) {
    rim.push(top);
    rim.push(top + toSouthSide);
  }
  for (let left = placeKey(first, 3); left < endOfLeft; left += south) {
    rim.push(left);
    rim.push(left + toEastSide);
  }
}

/** Adds the sides of some cells whose edges are not part of the same room or way. */
export function addRimOfCells(grid: Grid, positions: int[], rim: int[]): void {
  const { cells } = grid;
  const steps = stepsAround(grid.width);
  for (const here of positions)
    for (let side = 0; side < 4; side++)
      if (cells[here + steps[side]] !== cells[here] || cells[here] === SOLID) rim.push(placeKey(here, side));
}

/** The rims of all rooms of a doubled map, on all their storeys. */
export function rimsOfRooms(grid: Grid, doubled: Dungeon): int[] {
  const rim: int[] = [];
  for (let room = 0; room < doubled.rooms.length; room++) addRimOfRoom(grid, room, doubled.rooms[room], rim);
  for (const upper of doubled.upperStoreys) addRimOfCells(grid, cellsOfStorey(grid, upper), rim);
  return rim;
}
