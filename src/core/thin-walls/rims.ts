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
  const down = (box.height - 1) * grid.width;
  for (let top = first; top < first + box.width; top += 2) {
    rim.push(placeKey(top, 0));
    rim.push(placeKey(top + down, 2));
  }
  for (let row = 0; row < box.height; row += 2) {
    rim.push(placeKey(first + row * grid.width, 3));
    rim.push(placeKey(first + row * grid.width + box.width - 1, 1));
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
