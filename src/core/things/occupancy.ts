import { positionOf, stepsAround, stepsTaken } from "../base/geometry.ts";
import { NONE } from "../base/numbers.ts";
import type { LevelCell } from "../base/output.ts";
import type { Choice } from "../final-room/choose.ts";
import { spotPosition } from "../finish/level-rooms.ts";
import { positionsOf } from "../layout/doorway.ts";
import { type Grid, SOLID } from "../layout/grid.ts";
import { findMarks, terrainPositions } from "../layout/marks-and-terrain.ts";
import { type int, wholes } from "../runtime.ts";
import type { Sealing } from "../sealing/sealing.ts";

// What each cell of a finished level holds. A thing can go only on one that is VACANT, and a player passes only those below BLOCKED.
export const VACANT = 0;
/** A thing that does not block, or floor that must stay clear. */
export const IN_USE = 1;
export const TERRAIN = 2;
export const MARKED = 3;
export const BLOCKED = 4;
/** A sealed doorway, or a dead cell. */
export const WALLED = 5;

/** By position, what a level's cells hold before any thing is placed. */
export function occupancyOf(choice: Choice, sealing: Sealing, deadCells: LevelCell[]): Int32Array {
  const { layout } = choice.survey;
  const { grid, dungeon } = layout;
  const occupancy = wholes(grid.cells.length, VACANT);
  for (const doorway of layout.doorways) {
    const { position, along, inward } = doorway;
    for (let at = 0; at < doorway.width; at++) {
      occupancy[position + at * along] = IN_USE;
      occupancy[position + at * along + inward] = IN_USE;
    }
  }
  // The map's own doors may lie in the middle of a corridor, and a secret one has no doorway.
  const doors: int[] = [];
  for (const door of dungeon.doors) doors.push(positionOf(grid, door.x, door.y));
  for (const gate of layout.gates) for (const inGate of gate.cells) doors.push(inGate);
  const steps = stepsTaken(grid.width, dungeon.diagonals);
  for (const here of doors) {
    occupancy[here] = IN_USE;
    for (const step of steps) occupancy[here + step] = IN_USE;
  }
  for (let room = 0; room < dungeon.rooms.length; room++) {
    if (dungeon.rooms[room].keys.length > 0) occupancy[spotPosition(layout, room)] = IN_USE;
  }
  occupancy[spotPosition(layout, choice.survey.start)] = IN_USE;
  for (const roleRooms of choice.placement.rooms)
    for (const holder of roleRooms) if (holder !== NONE) occupancy[spotPosition(layout, holder)] = IN_USE;
  for (const terrain of terrainPositions(grid, dungeon)) occupancy[terrain] = TERRAIN;
  if (layout.marks.size > 0) for (const mark of findMarks(grid, dungeon)) occupancy[mark] = MARKED;
  for (const dead of deadCells) occupancy[positionOf(grid, dead.x, dead.y)] = WALLED;
  for (const index of sealing.doorways)
    for (const wall of positionsOf(layout.doorways[index])) occupancy[wall] = WALLED;
  return occupancy;
}

/** The steps to the eight cells around one, in their order round it. */
export function ringOf(grid: Grid): int[] {
  const { width } = grid;
  return [0 - width, 1 - width, 1, width + 1, width, width - 1, -1, -1 - width];
}

/**
 * Whether a solid thing on this cell would cut nothing off. That is so if the floor around it is one unbroken arc of the
 * same room or passage, since every way over the cell then has a way round. Marks and terrain may not be walkable in the
 * game, so it keeps away from those.
 */
export function canBlock(grid: Grid, occupancy: Int32Array, ring: int[], here: int): boolean {
  const { cells } = grid;
  const label = cells[here];
  let arcs = 0;
  let wasOpen = isOpenFloor(cells, occupancy, here + ring[7]);
  for (const step of ring) {
    const held = occupancy[here + step];
    const isOpen = held < BLOCKED && cells[here + step] !== SOLID;
    if (isOpen && (held > IN_USE || cells[here + step] !== label)) return false;
    if (held === BLOCKED && !hasOtherSide(grid, occupancy, here + step, here)) return false;
    if (isOpen && !wasOpen) arcs++;
    wasOpen = isOpen;
  }
  return arcs <= 1;
}

function isOpenFloor(cells: Int32Array, occupancy: Int32Array, here: int): boolean {
  return cells[here] !== SOLID && occupancy[here] < BLOCKED;
}

/** Whether a player could still stand beside a solid thing, to open or smash it, once another cell is `blocked`. */
function hasOtherSide(grid: Grid, occupancy: Int32Array, thing: int, blocked: int): boolean {
  for (const step of stepsAround(grid.width))
    if (thing + step !== blocked && isOpenFloor(grid.cells, occupancy, thing + step)) return true;
  return false;
}
