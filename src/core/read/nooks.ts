import { type Dungeon, positionOf, stepsTaken } from "../base/dungeon.ts";
import type { int } from "../runtime.ts";
import { DIVIDER, type Found, type Ground, isOnGround, listCells, ROCK, UNCLAIMED } from "./ground.ts";

const NOOK_DEPTH = 4;

/** Floor that touches one room only, lies within four steps of it (diagonal ones too), and has no exit and no door, is part of that room. */
export function addNooks(ground: Ground, dungeon: Dungeon, found: Found[]): void {
  const { cells, squares } = ground;
  const steps = stepsTaken(ground.width, dungeon.diagonals);
  const exits: Set<int> = new Set();
  for (const exit of dungeon.exits)
    if (isOnGround(ground, exit.x, exit.y)) exits.add(positionOf(ground, exit.x, exit.y));
  for (const first of ground.floor) {
    // The squares have served, and now mark the floor that has been looked at.
    if (cells[first] !== UNCLAIMED || squares[first] === 0) continue;
    squares[first] = 0;
    const piece: int[] = [first];
    let label = 0;
    let isNook = true;
    let done = 0;
    while (done < piece.length) {
      const here = piece[done];
      done++;
      for (const step of steps) {
        const cell = cells[here + step];
        if (cell === ROCK) continue;
        if (cell > 0 && label === 0) label = cell;
        if (cell === DIVIDER || (cell > 0 && cell !== label)) isNook = false;
        else if (cell === UNCLAIMED && squares[here + step] > 0) {
          squares[here + step] = 0;
          piece.push(here + step);
        }
      }
    }
    for (const own of piece) if (isNook && exits.has(own)) isNook = false;
    if (isNook && label > 0) addIfShallow(ground, piece, found[label - 1], label);
  }
}

function addIfShallow(ground: Ground, piece: int[], room: Found, label: int): void {
  const { cells } = ground;
  const stride = ground.width;
  if (room.cells.length === 0) listCells(ground, room, label);
  let left = piece;
  for (let depth = 1; depth <= NOOK_DEPTH; depth++) {
    const touching: int[] = [];
    const further: int[] = [];
    for (const here of left) {
      let isNear = false;
      for (let row = here - stride; row <= here + stride; row += stride)
        if (cells[row - 1] === label || cells[row] === label || cells[row + 1] === label) isNear = true;
      if (isNear) touching.push(here);
      else further.push(here);
    }
    for (const near of touching) cells[near] = label;
    left = further;
  }
  for (const own of piece) {
    if (left.length > 0) cells[own] = UNCLAIMED;
    else room.cells.push(own);
  }
}
