import type { Dungeon } from "../base/dungeon.ts";
import type { Cell } from "../base/geometry.ts";
import { positionOf, stepsAround, stepsTaken } from "../base/geometry.ts";
import type { int } from "../runtime.ts";
import { DIVIDER, type FloorPlan, type FoundRoom, isOnPlan, listCells, ROCK, UNCLAIMED } from "./floor-plan.ts";

const ALCOVE_DEPTH = 4;

/** Floor that touches one room only, lies within four steps of it (diagonal ones too), and has no exit and no door, is part of that room. */
export function addAlcoves(plan: FloorPlan, dungeon: Dungeon, stairs: Cell[], found: FoundRoom[]): void {
  const { cells, squares } = plan;
  const steps = stepsTaken(plan.width, dungeon.diagonals);
  const exits: Set<int> = new Set();
  for (const exit of dungeon.exits) if (isOnPlan(plan, exit.x, exit.y)) exits.add(positionOf(plan, exit.x, exit.y));
  // Stairs are a way out too, if they leave a cell for a door between them and the room.
  for (const stair of stairs) {
    if (!isOnPlan(plan, stair.x, stair.y)) continue;
    const foot = positionOf(plan, stair.x, stair.y);
    let isBesideRoom = false;
    for (const toSide of stepsAround(plan.width)) if (plan.cells[foot + toSide] > 0) isBesideRoom = true;
    if (!isBesideRoom) exits.add(foot);
  }
  for (const first of plan.floor) {
    // The squares have served, and now mark the floor that has been looked at.
    if (cells[first] !== UNCLAIMED || squares[first] === 0) continue;
    squares[first] = 0;
    const piece: int[] = [first];
    let label = 0;
    let isAlcove = true;
    for (const here of piece) {
      for (const step of steps) {
        const cell = cells[here + step];
        if (cell === ROCK) continue;
        if (cell > 0 && label === 0) label = cell;
        if (cell === DIVIDER || (cell > 0 && cell !== label)) isAlcove = false;
        else if (cell === UNCLAIMED && squares[here + step] > 0) {
          squares[here + step] = 0;
          piece.push(here + step);
        }
      }
    }
    for (const position of piece) if (isAlcove && exits.has(position)) isAlcove = false;
    if (isAlcove && label > 0) addIfShallow(plan, piece, found[label - 1], label);
  }
}

function addIfShallow(plan: FloorPlan, piece: int[], room: FoundRoom, label: int): void {
  const { cells } = plan;
  const rowStep = plan.width;
  if (room.cells.length === 0) listCells(plan, room, label);
  let left = piece;
  for (let depth = 1; depth <= ALCOVE_DEPTH; depth++) {
    const touching: int[] = [];
    const further: int[] = [];
    for (const here of left) {
      let isNear = false;
      for (let row = here - rowStep; row <= here + rowStep; row += rowStep)
        if (cells[row - 1] === label || cells[row] === label || cells[row + 1] === label) isNear = true;
      if (isNear) touching.push(here);
      else further.push(here);
    }
    for (const near of touching) cells[near] = label;
    left = further;
  }
  for (const position of piece) {
    if (left.length > 0) cells[position] = UNCLAIMED;
    else room.cells.push(position);
  }
}
