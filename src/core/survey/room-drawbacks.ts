import { hasFoundRooms } from "../base/dungeon.ts";
import { positionOf } from "../base/geometry.ts";
import { cellsOfRoom, isPlainFloor, type Layout, roomAreas } from "../layout/layout.ts";
import { type int, real, wholes } from "../runtime.ts";

// What makes a room a poor place to put the player, the boss or a key. A room's drawbacks are one number, with a bit for each.

/** A found room that is tiny beside the map's others. */
export const CLOSET = 1;
/** Terrain and marks cover it. */
export const NO_PLAIN_FLOOR = 2;
/** Marks alone cover it, so it has no spot. */
export const NO_FREE_CELL = 4;
/** It has no plain floor, where most of the map's rooms do: a lake, and not a room with a carpet. */
export const FLOODED = 8;

const LARGEST_CLOSET = 12;
const CLOSETS_TO_A_ROOM = 4;

/** The drawbacks of each room. */
export function drawbacksOf(layout: Layout): Int32Array {
  if (layout.drawbacks.length > 0) return layout.drawbacks;
  const { dungeon, graph } = layout;
  const drawbacks = wholes(graph.rooms, 0);
  layout.drawbacks = drawbacks;
  if (hasFoundRooms(dungeon)) for (const tiny of tinyRooms(layout)) drawbacks[tiny] = CLOSET;
  // Without tiles a cell may be a whole screen.
  if (dungeon.tiles.length === 0) return drawbacks;
  const hasTerrain = layout.terrain.length > 0;
  if (!hasTerrain && layout.markedNodes.length === 0) return drawbacks;
  for (let room = 0; room < graph.rooms; room++)
    if (hasTerrain || layout.marked.has(room)) drawbacks[room] = drawbacks[room] | coverOf(layout, room);
  const covered: int[] = [];
  for (let room = 0; room < graph.rooms; room++) if ((drawbacks[room] & NO_PLAIN_FLOOR) !== 0) covered.push(room);
  if (2 * covered.length < graph.rooms) for (const lake of covered) drawbacks[lake] = drawbacks[lake] | FLOODED;
  return drawbacks;
}

/** The rooms that are tiny beside the one in which an average cell lies. Many closets do not pull that one's area down. */
export function tinyRooms(layout: Layout): int[] {
  const areas = roomAreas(layout);
  let cells: number = 0;
  let squares: number = 0;
  for (const area of areas) {
    cells += area;
    squares += area * area;
  }
  const tiny: int[] = [];
  for (let room = 0; room < areas.length; room++)
    if (areas[room] <= LARGEST_CLOSET && real(CLOSETS_TO_A_ROOM) * areas[room] * cells <= squares) tiny.push(room);
  return tiny;
}

function coverOf(layout: Layout, room: int): int {
  const { x, y } = layout.boxes[room];
  if (!layout.grid.shapes.has(room) && isPlainFloor(layout, positionOf(layout.grid, x, y))) return 0;
  let drawbacks = NO_PLAIN_FLOOR | NO_FREE_CELL;
  for (const here of cellsOfRoom(layout, room)) {
    if (isPlainFloor(layout, here)) return 0;
    if (!layout.marks.has(here)) drawbacks = NO_PLAIN_FLOOR;
  }
  return drawbacks;
}
