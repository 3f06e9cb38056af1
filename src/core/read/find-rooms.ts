import {
  BLANK_TILE,
  boxAround,
  type Dungeon,
  type GateCell,
  MAX_ROOMS,
  plainRoom,
  positionOf,
  type Rect,
  type Room,
  rectanglesOf,
  requireWithinLimit,
  SOLID_TILE,
  stepsAround,
  widthOf,
} from "../base/dungeon.ts";
import { InputError, type int, sortedWholes, wholes } from "../runtime.ts";

/**
 * The rooms in bare tiles. Every square of floor with this side is part of a room, and squares one step apart are part
 * of the same. A cell that two rooms claim goes to the earlier, in the reading order of their first squares.
 */
export function findRooms(dungeon: Dungeon, side: int): Room[] {
  const { tiles, origin, gates } = dungeon;
  requireWithinLimit(widthOf(tiles), tiles.length);
  // With a solid rim to the north and west, which also parts each row from the next.
  const frame: Rect = { x: origin.x - 1, y: origin.y - 1, width: widthOf(tiles) + 1, height: tiles.length + 2 };
  const squares = measureSquares(tiles, gates, frame);
  const claimed = wholes(squares.length, 0);
  const rooms: Room[] = [];
  for (let first = 0; first < squares.length; first++) {
    if (squares[first] < side) continue;
    const cells = claimRoom(first, side, frame.width, squares, claimed);
    if (cells.length === 0) continue;
    if (rooms.length === MAX_ROOMS) throw new InputError("the tiles hold more rooms than the limit of 10,000.");
    const { x, y, width, height } = boxAround(frame, cells);
    const room = plainRoom(rooms.length, x, y, width, height);
    if (cells.length < width * height) room.parts = rectanglesOf(frame, sortedWholes(cells));
    rooms.push(room);
  }
  if (rooms.length > 0) return rooms;
  throw new InputError(
    `the tiles hold no room, which is ${side} by ${side} cells of floor at least. List the "rooms", or lower "minRoomSide".`,
  );
}

/** For each cell, the side of the largest square of floor that ends there. */
function measureSquares(tiles: string[], gates: GateCell[], frame: Rect): Int32Array {
  const stride = frame.width;
  const squares = wholes(stride * frame.height, 0);
  for (const gate of gates) {
    if (gate.x > frame.x && gate.x < frame.x + stride && gate.y > frame.y && gate.y <= frame.y + tiles.length)
      squares[positionOf(frame, gate.x, gate.y)] = -1;
  }
  for (let y = 0; y < tiles.length; y++) {
    const row = tiles[y];
    const first = (y + 1) * stride + 1;
    for (let x = 0; x < row.length; x++) {
      const tile = row.charCodeAt(x);
      if (tile === SOLID_TILE || tile === BLANK_TILE) continue;
      const here = first + x;
      if (squares[here] < 0) continue;
      const above = Math.min(squares[here - stride], squares[here - stride - 1]);
      squares[here] = 1 + Math.max(0, Math.min(squares[here - 1], above));
    }
  }
  return squares;
}

/** Uses up the squares that hang together with the one that ends at `first`, and returns their cells that no room had. */
function claimRoom(first: int, side: int, stride: int, squares: Int32Array, claimed: Int32Array): int[] {
  const cells: int[] = [];
  for (let row = 0; row < side; row++) claimLine(first - row * stride, 1, side, claimed, cells);
  squares[first] = 0;
  const corners: int[] = [first];
  const steps = stepsAround(stride);
  let done = 0;
  while (done < corners.length) {
    const from = corners[done];
    done++;
    for (const step of steps) {
      const corner = from + step;
      if (squares[corner] < side) continue;
      squares[corner] = 0;
      corners.push(corner);
      // A square one step on adds only its leading edge.
      const end = step > 0 ? corner : corner + (side - 1) * step;
      claimLine(end, step === 1 || step === -1 ? stride : 1, side, claimed, cells);
    }
  }
  return cells;
}

function claimLine(end: int, along: int, length: int, claimed: Int32Array, cells: int[]): void {
  for (let back = 0; back < length; back++) {
    const here = end - back * along;
    if (claimed[here] === 0) cells.push(here);
    claimed[here] = 1;
  }
}
