import {
  BLANK_TILE,
  boxAround,
  type Dungeon,
  MAX_CELLS,
  positionOf,
  type Rect,
  requireCountable,
  requireWithinLimit,
  SOLID_TILE,
  widthOf,
} from "../base/dungeon.ts";
import { positionsIn } from "../layout/grid.ts";
import { type int, wholes } from "../runtime.ts";

// What a cell of the ground holds, until it is a room's and holds its number from 1.
export const ROCK = 0;
export const UNCLAIMED = -1;
/** A door, a secret door or a lock, which parts rooms and belongs to none. */
export const DIVIDER = -2;
/** Rock that counts as floor while rooms are measured. */
export const PILLAR = -3;

/** Bare tiles in which rooms are looked for. Its solid rim to the west also parts each row from the next. */
export interface Ground extends Rect {
  cells: Int32Array;
  /** The positions of the floor, in reading order. */
  floor: int[];
  /** By position, the side of the largest square of floor whose south-east corner is there. */
  squares: Int32Array;
}

export function groundOfTiles(dungeon: Dungeon): Ground {
  const { tiles, origin } = dungeon;
  requireWithinLimit(widthOf(tiles), tiles.length);
  const width = widthOf(tiles) + 1;
  const height = tiles.length + 3;
  requireCountable({ x: origin.x - 1, y: origin.y - 1, width, height });
  const cells = wholes(width * height, ROCK);
  const floor: int[] = [];
  for (let y = 0; y < tiles.length; y++) {
    const row = tiles[y];
    const first = (y + 1) * width + 1;
    for (let x = 0; x < row.length; x++) {
      const tile = row.charCodeAt(x);
      if (tile === SOLID_TILE || tile === BLANK_TILE) continue;
      cells[first + x] = UNCLAIMED;
      floor.push(first + x);
    }
  }
  const ground: Ground = {
    x: origin.x - 1,
    y: origin.y - 1,
    width,
    height,
    cells,
    floor,
    squares: wholes(cells.length, 0),
  };
  for (const gate of dungeon.gates)
    if (isOnGround(ground, gate.x, gate.y)) cells[positionOf(ground, gate.x, gate.y)] = DIVIDER;
  for (const door of dungeon.doors)
    if (isOnGround(ground, door.x, door.y)) cells[positionOf(ground, door.x, door.y)] = DIVIDER;
  const pillars = findPillars(ground, measureSquares(ground, floor));
  if (pillars.length > 0) {
    const withPillars: int[] = [];
    for (let here = 0; here < cells.length; here++) if (cells[here] !== ROCK) withPillars.push(here);
    ground.floor = withPillars;
    measureSquares(ground, withPillars);
  }
  return ground;
}

export function isOnGround(ground: Ground, x: int, y: int): boolean {
  return x > ground.x && x < ground.x + ground.width && y > ground.y && y < ground.y + ground.height - 2;
}

/** Returns the corners of rock that jut out to the south-east, as a pillar's does. */
function measureSquares(ground: Ground, floor: int[]): int[] {
  const { cells, squares } = ground;
  const stride = ground.width;
  const corners: int[] = [];
  for (const here of floor) {
    if (cells[here] === DIVIDER) continue;
    const beside = Math.min(squares[here - 1], squares[here - stride]);
    const across = squares[here - stride - 1];
    if (across === 0 && beside > 0) corners.push(here - stride - 1);
    squares[here] = 1 + Math.min(beside, across);
  }
  return corners;
}

const PILLAR_HALL = 5;

/** Marks the islands of rock, up to 2 by 2, that a square of five covers once such islands count as floor. */
function findPillars(ground: Ground, corners: int[]): int[] {
  const { cells } = ground;
  const islands: int[][] = [];
  for (const corner of corners) {
    const island = islandAt(ground, corner);
    for (const here of island) cells[here] = PILLAR;
    if (island.length > 0) islands.push(island);
  }
  const pillars: int[] = [];
  const others: int[] = [];
  for (const own of islands) {
    const box = boxAround(ground, own);
    const isCovered = liesInHall(ground, box) && standsLikePillar(ground, box);
    for (const cell of own) {
      if (isCovered) pillars.push(cell);
      else others.push(cell);
    }
  }
  for (const other of others) cells[other] = ROCK;
  return pillars;
}

/** Empty if the rock there reaches further. */
function islandAt(ground: Ground, first: int): int[] {
  const { cells } = ground;
  const stride = ground.width;
  if (cells[first] !== ROCK || first < 2 * stride) return [];
  // Most corners are those of a wall.
  if (cells[first - 1] === ROCK && cells[first - 2] === ROCK) return [];
  if (cells[first - stride] === ROCK && cells[first - 2 * stride] === ROCK) return [];
  const island: int[] = [first];
  let done = 0;
  while (done < island.length) {
    const here = island[done];
    done++;
    if (here < 2 * stride || here >= cells.length - 2 * stride) return [];
    for (let row = here - stride; row <= here + stride; row += stride) {
      for (let next = row - 1; next <= row + 1; next++)
        if (cells[next] === ROCK && !island.includes(next)) island.push(next);
    }
    if (island.length > 4) return [];
  }
  const box = boxAround(ground, island);
  return box.width <= 2 && box.height <= 2 ? island : [];
}

const FARTHEST_PILLAR = 16;

/** It has space around it, or is one of four at the corners of a clear rectangle. A post between corridors is neither. */
function standsLikePillar(ground: Ground, island: Rect): boolean {
  const { x, y, width, height } = island;
  for (let south = -1; south <= 1; south += 2) {
    for (let east = -1; east <= 1; east += 2) {
      if (isClear(ground, east < 0 ? x - 2 : x - 1, south < 0 ? y - 2 : y - 1, width + 3, height + 3, width * height))
        return true;
      const across = stepsToPillar(ground, island, east);
      const down = stepsToPillar(ground, island, south * ground.width);
      if (
        across === 0 ||
        down === 0 ||
        ground.cells[positionOf(ground, x + east * across, y + south * down)] !== PILLAR
      )
        continue;
      if (
        isClear(
          ground,
          Math.min(x, x + east * across) - 1,
          Math.min(y, y + south * down) - 1,
          across + 3,
          down + 3,
          MAX_CELLS,
        )
      )
        return true;
    }
  }
  return false;
}

/** From an island's first cell, over floor, to the next. 0 if there is none near. */
function stepsToPillar(ground: Ground, island: Rect, step: int): int {
  const { cells } = ground;
  const first = positionOf(ground, island.x, island.y);
  let steps = 1;
  while (cells[first + steps * step] === PILLAR) steps++;
  while (cells[first + steps * step] === UNCLAIMED && steps < FARTHEST_PILLAR) steps++;
  return cells[first + steps * step] === PILLAR ? steps : 0;
}

function liesInHall(ground: Ground, island: Rect): boolean {
  for (let y = island.y + island.height - PILLAR_HALL; y <= island.y; y++) {
    for (let x = island.x + island.width - PILLAR_HALL; x <= island.x; x++)
      if (isClear(ground, x, y, PILLAR_HALL, PILLAR_HALL, MAX_CELLS)) return true;
  }
  return false;
}

/** Whether a rectangle has only floor, and at most so many cells of pillars. */
function isClear(ground: Ground, west: int, north: int, width: int, height: int, pillars: int): boolean {
  if (!isOnGround(ground, west, north) || !isOnGround(ground, west + width - 1, north + height - 1)) return false;
  const { cells } = ground;
  let left = pillars;
  for (let y = north; y < north + height; y++) {
    const first = positionOf(ground, west, y);
    for (let here = first; here < first + width; here++) {
      if (cells[here] === PILLAR) left--;
      else if (cells[here] !== UNCLAIMED) return false;
    }
  }
  return left >= 0;
}

/** A room in the making: its whole box, or else the cells that it lists. */
export interface Found {
  box: Rect;
  cells: int[];
}

export function listCells(ground: Ground, room: Found, label: int): void {
  for (const here of positionsIn(ground, [room.box])) if (ground.cells[here] === label) room.cells.push(here);
}
