import { InputError } from "../base/errors.ts";
import type { Cell, Dungeon, Room } from "./dungeon.ts";
import { Bounds, MAX_ROOMS } from "./dungeon.ts";
import { requireWithinLimit, widthOf } from "./extent.ts";
import { positionOf, roomAt, SOLID, stepsAround } from "./floor.ts";
import { NO_KEYS } from "./layout.ts";
import { paintFloor } from "./paint.ts";
import { rectanglesOf } from "./shapes.ts";
import { isFloorTile } from "./tile-bits.ts";
import { OWN_MEMORY, ReusedMemory, type Workspace } from "./workspace.ts";

const MEMORY = new ReusedMemory();

/**
 * The rooms in bare tiles. Every square of floor with this side is part of a room, and squares one step apart are part
 * of the same. A cell that two rooms claim goes to the earlier, in the reading order of their first squares.
 */
export function findRooms(tiles: string[], gates: Cell[], side: number): Room[] {
  requireWithinLimit(widthOf(tiles), tiles.length);
  // With a solid rim to the north and west, which also parts each row from the next.
  const width = widthOf(tiles) + 1;
  const squares = measureSquares(tiles, gates, width, MEMORY.clear());
  const claimed = MEMORY.wholes(squares.length).fill(0);
  const rooms: Room[] = [];
  for (let first = 0; first < squares.length; first++) {
    if (squares[first] < side) continue;
    const cells = claimRoom(first, side, width, squares, claimed);
    if (cells.length === 0) continue;
    if (rooms.length === MAX_ROOMS) throw new InputError("the tiles hold more rooms than the limit of 10,000.");
    rooms.push(roomOf(rooms.length, cells, width));
  }
  if (rooms.length > 0) return rooms;
  throw new InputError(
    `the tiles hold no room, which is ${side} by ${side} cells of floor at least. List the "rooms", or lower "minRoomSide".`,
  );
}

/** For each cell, the side of the largest square of floor that ends there. */
function measureSquares(tiles: string[], gates: Cell[], width: number, workspace: Workspace): Int32Array {
  const squares = workspace.wholes(width * (tiles.length + 2)).fill(0);
  for (const { x, y } of gates)
    if (x >= 0 && x < width - 1 && y >= 0 && y < tiles.length) squares[(y + 1) * width + x + 1] = -1;
  for (let y = 0; y < tiles.length; y++) {
    const row = tiles[y];
    for (let x = 0, here = (y + 1) * width + 1; x < row.length; x++, here++) {
      if (!isFloorTile(row.charCodeAt(x)) || squares[here] < 0) continue;
      squares[here] = 1 + Math.max(0, Math.min(squares[here - 1], squares[here - width], squares[here - width - 1]));
    }
  }
  return squares;
}

/** Uses up the squares that hang together with the one that ends at `first`, and returns their cells that no room had. */
function claimRoom(first: number, side: number, width: number, squares: Int32Array, claimed: Int32Array): number[] {
  const cells: number[] = [];
  const corners: number[] = [];
  const claimLine = (end: number, along: number) => {
    for (let here = end; here > end - side * along; here -= along) if (claimed[here]++ === 0) cells.push(here);
  };
  /** A square one step on adds only its leading edge, which ends `edge` before its corner. */
  const stepTo = (corner: number, edge: number, along: number) => {
    if (squares[corner] < side) return;
    squares[corner] = 0;
    corners.push(corner);
    claimLine(corner - edge, along);
  };
  for (let row = 1; row < side; row++) claimLine(first - row * width, 1);
  stepTo(first, 0, 1);
  while (corners.length > 0) {
    const corner = corners.pop() as number;
    stepTo(corner + 1, 0, width);
    stepTo(corner + width, 0, 1);
    stepTo(corner - 1, side - 1, width);
    stepTo(corner - width, (side - 1) * width, 1);
  }
  return cells;
}

function roomOf(id: number, cells: number[], stride: number): Room {
  const bounds = new Bounds((cells[0] % stride) - 1, Math.floor(cells[0] / stride) - 1);
  for (const here of cells) bounds.cover((here % stride) - 1, Math.floor(here / stride) - 1, 1, 1);
  const { x, y, width, height } = bounds.rect;
  const room: Room = { id, x, y, width, height, type: undefined, values: undefined };
  if (cells.length === width * height) return room;
  const inOrder = Array.from(Int32Array.from(cells).sort());
  room.parts = rectanglesOf(inOrder.map((here) => ({ x: (here % stride) - 1, y: Math.floor(here / stride) - 1 })));
  return room;
}

/** The room that holds a cell, or else the nearest by walking: the earliest, of several. */
export function roomNearest({ x, y }: Cell, dungeon: Dungeon): number {
  const floor = paintFloor(dungeon, NO_KEYS, OWN_MEMORY);
  const { cells, gates } = floor;
  const first = positionOf(floor, x, y);
  const within = x > floor.x && y > floor.y && x < floor.x + floor.width - 1 && y < floor.y + floor.height - 1;
  if (!within || (cells[first] === SOLID && !gates.has(first)))
    throw new InputError(`the start, (${x}, ${y}), is not on the floor.`);
  for (const throughGates of [false, true]) {
    const seen = new Set([first]);
    for (let ring = [first]; ring.length > 0; ) {
      const rooms = ring.filter((here) => cells[here] > 0).map((here) => roomAt(cells[here]));
      if (rooms.length > 0) return rooms.reduce((a, b) => Math.min(a, b));
      ring = ring
        .flatMap((here) => stepsAround(floor).map((step) => here + step))
        .filter(
          (next) => (cells[next] !== SOLID || (throughGates && gates.has(next))) && seen.size < seen.add(next).size,
        );
    }
  }
  throw new InputError(`no room can be reached from the start, (${x}, ${y}).`);
}
