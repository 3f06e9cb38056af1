import { positionOf, stepsTaken } from "../base/geometry.ts";
import { NONE } from "../base/numbers.ts";
import type { Choice } from "../final-room/choose.ts";
import { spotPosition } from "../finish/level-rooms.ts";
import { positionsOf } from "../layout/doorway.ts";
import { isOwnCell } from "../layout/grid.ts";
import { findMarks, terrainPositions } from "../layout/marks-and-terrain.ts";
import { type int, wholes } from "../runtime.ts";
import type { Sealing } from "../sealing/sealing.ts";

// What each cell of a finished level holds. A thing can go only on one that is VACANT.
export const VACANT = 0;
/** A thing that does not block, or floor that must stay clear. */
export const IN_USE = 1;
const TERRAIN = 2;
export const MARKED = 3;
/** A solid thing. */
export const BLOCKED = 4;
/** A sealed doorway, or a dead cell. */
export const WALLED = 5;

/** By position, what a level's cells hold before any thing is placed. */
export function occupancyOf(choice: Choice, sealing: Sealing, dead: int[]): Int32Array {
  const { layout } = choice.survey;
  const { grid, dungeon } = layout;
  const occupancy = wholes(grid.cells.length, VACANT);
  for (const doorway of layout.doorways) {
    const { position, along, inward } = doorway;
    for (let at = 0; at < doorway.width; at++) {
      occupancy[position + at * along] = IN_USE;
      occupancy[position + at * along + inward] = IN_USE;
      if (grid.stride > 1) occupancy[position + at * along - inward] = IN_USE;
    }
  }
  // The map's own doors may lie in the middle of a corridor, and a secret one has no doorway.
  const doors: int[] = [];
  for (const door of dungeon.doors) doors.push(positionOf(grid, door.x, door.y));
  for (const gate of layout.gates) for (const inGate of gate.cells) doors.push(inGate);
  const steps = stepsTaken(grid.width, dungeon.diagonals);
  for (const here of doors) {
    occupancy[here] = IN_USE;
    const reach = isOwnCell(grid, here) ? grid.stride : 1;
    for (const step of steps) occupancy[here + reach * step] = IN_USE;
  }
  for (let room = 0; room < dungeon.rooms.length; room++) {
    if (dungeon.rooms[room].keys.length > 0) occupancy[spotPosition(layout, room)] = IN_USE;
  }
  occupancy[spotPosition(layout, choice.survey.start)] = IN_USE;
  for (const roleRooms of choice.placement.rooms)
    for (const holder of roleRooms) if (holder !== NONE) occupancy[spotPosition(layout, holder)] = IN_USE;
  for (const terrain of terrainPositions(grid, dungeon)) occupancy[terrain] = TERRAIN;
  if (layout.marks.size > 0) for (const mark of findMarks(grid, dungeon)) occupancy[mark] = MARKED;
  for (const unreached of dead) occupancy[unreached] = WALLED;
  for (const index of sealing.doorways)
    for (const wall of positionsOf(layout.doorways[index])) occupancy[wall] = WALLED;
  return occupancy;
}
