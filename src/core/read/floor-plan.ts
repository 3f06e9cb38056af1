import type { CellEdge, Dungeon } from "../base/dungeon.ts";
import { edgeAlong } from "../base/dungeon.ts";
import {
  boxAround,
  EAST_OF,
  MAX_CELLS,
  positionOf,
  positionsIn,
  type Rect,
  requireCountable,
  requireWithinLimit,
  SOUTH_OF,
} from "../base/geometry.ts";
import { BLANK_TILE, SOLID_TILE, widthOf } from "../base/tileset.ts";
import { type int, wholes } from "../runtime.ts";

// What a cell of the plan holds, until it is a room's and holds its number from 1.
export const ROCK = 0;
export const UNCLAIMED = -1;
/** A door, a secret door or a lock, which parts rooms and belongs to none. */
export const DIVIDER = -2;
/** Rock that counts as floor while rooms are measured. */
const PILLAR = -3;

/** Bare tiles in which rooms are looked for. Its solid rim to the west also parts each row from the next. */
export interface FloorPlan extends Rect {
  cells: Int32Array;
  /** The positions of the floor, in reading order. */
  floor: int[];
  /** By position, the side of the largest square of floor whose south-east corner is there. */
  squares: Int32Array;
  /** The positions at whose north-west corner a thin wall or a door ends, so that no square spans that corner. */
  posts: Set<int>;
}

export function floorPlanOf(dungeon: Dungeon): FloorPlan {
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
  const plan: FloorPlan = {
    x: origin.x - 1,
    y: origin.y - 1,
    width,
    height,
    cells,
    floor,
    squares: wholes(cells.length, 0),
    posts: new Set(),
  };
  for (const wall of dungeon.walls) addPosts(plan, wall);
  for (const edgeDoor of dungeon.edgeDoors)
    for (let at = 0; at < edgeDoor.width; at++) addPosts(plan, edgeAlong(edgeDoor.x, edgeDoor.y, edgeDoor.side, at));
  for (const gate of dungeon.gates)
    if (isOnPlan(plan, gate.x, gate.y)) cells[positionOf(plan, gate.x, gate.y)] = DIVIDER;
  for (const door of dungeon.doors)
    if (isOnPlan(plan, door.x, door.y)) cells[positionOf(plan, door.x, door.y)] = DIVIDER;
  const pillars = findPillars(plan, measureSquares(plan, floor));
  if (pillars.length > 0) {
    const withPillars: int[] = [];
    for (let here = 0; here < cells.length; here++) if (cells[here] !== ROCK) withPillars.push(here);
    plan.floor = withPillars;
    measureSquares(plan, withPillars);
  }
  return plan;
}

function addPosts(plan: FloorPlan, edge: CellEdge): void {
  const { side } = edge;
  for (let end = 0; end < 2; end++) {
    const { x, y } = edgeAlong(edge.x + Math.max(0, EAST_OF[side]), edge.y + Math.max(0, SOUTH_OF[side]), side, end);
    if (isOnPlan(plan, x, y)) plan.posts.add(positionOf(plan, x, y));
  }
}

export function isOnPlan(plan: FloorPlan, x: int, y: int): boolean {
  return x > plan.x && x < plan.x + plan.width && y > plan.y && y < plan.y + plan.height - 2;
}

/** Fills in the plan's `squares`. Returns the corners of rock that jut out to the south-east, as a pillar's does. */
function measureSquares(plan: FloorPlan, floor: int[]): int[] {
  const { cells, squares } = plan;
  const rowStep = plan.width;
  const corners: int[] = [];
  const hasPosts = plan.posts.size > 0;
  for (const here of floor) {
    if (cells[here] === DIVIDER) continue;
    if (hasPosts && plan.posts.has(here)) {
      squares[here] = 1;
      continue;
    }
    const beside = Math.min(squares[here - 1], squares[here - rowStep]);
    const across = squares[here - rowStep - 1];
    if (across === 0 && beside > 0) corners.push(here - rowStep - 1);
    squares[here] = 1 + Math.min(beside, across);
  }
  return corners;
}

const PILLAR_HALL = 5;

/** Marks the islands of rock, up to 2 by 2, that a square of five covers once such islands count as floor. */
function findPillars(plan: FloorPlan, corners: int[]): int[] {
  const { cells } = plan;
  const islands: int[][] = [];
  for (const corner of corners) {
    const island = islandAt(plan, corner);
    for (const here of island) cells[here] = PILLAR;
    if (island.length > 0) islands.push(island);
  }
  const pillars: int[] = [];
  const others: int[] = [];
  for (const islandCells of islands) {
    const box = boxAround(plan, islandCells);
    const isCovered = liesInHall(plan, box) && standsLikePillar(plan, box);
    for (const cell of islandCells) {
      if (isCovered) pillars.push(cell);
      else others.push(cell);
    }
  }
  for (const other of others) cells[other] = ROCK;
  return pillars;
}

/** The cells of the island of rock at a position. Empty if the rock there is larger than 2 by 2. */
function islandAt(plan: FloorPlan, first: int): int[] {
  const { cells } = plan;
  const rowStep = plan.width;
  if (cells[first] !== ROCK || first < 2 * rowStep) return [];
  // Most corners are those of a wall.
  if (cells[first - 1] === ROCK && cells[first - 2] === ROCK) return [];
  if (cells[first - rowStep] === ROCK && cells[first - 2 * rowStep] === ROCK) return [];
  const island: int[] = [first];
  for (const here of island) {
    if (here < 2 * rowStep || here >= cells.length - 2 * rowStep) return [];
    for (let row = here - rowStep; row <= here + rowStep; row += rowStep) {
      for (let next = row - 1; next <= row + 1; next++)
        if (cells[next] === ROCK && !island.includes(next)) island.push(next);
    }
    if (island.length > 4) return [];
  }
  const box = boxAround(plan, island);
  return box.width <= 2 && box.height <= 2 ? island : [];
}

const FARTHEST_PILLAR = 16;

/** Whether an island has space around it, or is one of four at the corners of a clear rectangle. A post between corridors is neither. */
function standsLikePillar(plan: FloorPlan, island: Rect): boolean {
  const { x, y, width, height } = island;
  for (let south = -1; south <= 1; south += 2) {
    for (let east = -1; east <= 1; east += 2) {
      if (isClear(plan, east < 0 ? x - 2 : x - 1, south < 0 ? y - 2 : y - 1, width + 3, height + 3, width * height))
        return true;
      const across = stepsToPillar(plan, island, east);
      const down = stepsToPillar(plan, island, south * plan.width);
      if (across === 0 || down === 0 || plan.cells[positionOf(plan, x + east * across, y + south * down)] !== PILLAR)
        continue;
      if (
        isClear(
          plan,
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

/** The steps from an island's first cell, over floor, to the next island. 0 if there is none near. */
function stepsToPillar(plan: FloorPlan, island: Rect, step: int): int {
  const { cells } = plan;
  const first = positionOf(plan, island.x, island.y);
  let steps = 1;
  while (cells[first + steps * step] === PILLAR) steps++;
  while (cells[first + steps * step] === UNCLAIMED && steps < FARTHEST_PILLAR) steps++;
  return cells[first + steps * step] === PILLAR ? steps : 0;
}

function liesInHall(plan: FloorPlan, island: Rect): boolean {
  for (let y = island.y + island.height - PILLAR_HALL; y <= island.y; y++) {
    for (let x = island.x + island.width - PILLAR_HALL; x <= island.x; x++)
      if (isClear(plan, x, y, PILLAR_HALL, PILLAR_HALL, MAX_CELLS)) return true;
  }
  return false;
}

/** Whether a rectangle has only floor, and at most so many cells of pillars. */
function isClear(plan: FloorPlan, west: int, north: int, width: int, height: int, pillars: int): boolean {
  if (!isOnPlan(plan, west, north) || !isOnPlan(plan, west + width - 1, north + height - 1)) return false;
  const { cells } = plan;
  let left = pillars;
  for (let y = north; y < north + height; y++) {
    const first = positionOf(plan, west, y);
    for (let here = first; here < first + width; here++) {
      if (cells[here] === PILLAR) left--;
      else if (cells[here] !== UNCLAIMED) return false;
    }
  }
  return left >= 0;
}

/** A room in the making: its whole box, or else the cells that it lists. */
export interface FoundRoom {
  box: Rect;
  cells: int[];
}

export function listCells(plan: FloorPlan, room: FoundRoom, label: int): void {
  for (const here of positionsIn(plan, [room.box])) if (plan.cells[here] === label) room.cells.push(here);
}
