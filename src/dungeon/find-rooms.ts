import { InputError } from "../base/errors.ts";
import type { Cell, Dungeon, Room } from "./dungeon.ts";
import { boundingBox, MAX_ROOMS } from "./dungeon.ts";
import { requireWithinLimit, widthOf } from "./extent.ts";
import { positionOf, roomAt, SOLID, stepsAround } from "./floor.ts";
import { NO_KEYS } from "./layout.ts";
import { paintFloor } from "./paint.ts";
import { rectanglesOf } from "./shapes.ts";
import { isFloorTile } from "./tile-bits.ts";
import { OWN_MEMORY } from "./workspace.ts";

/**
 * The rooms in bare tiles. Every square of floor with this side is part of a room, and squares one step apart are part
 * of the same. A cell that two rooms claim goes to the earlier, in the reading order of their first squares.
 */
export function findRooms(tiles: string[], gates: Cell[], side: number): Room[] {
  requireWithinLimit(widthOf(tiles), tiles.length);
  // With a solid rim to the north and west, which also parts each row from the next.
  const width = widthOf(tiles) + 1;
  const squares = new Int32Array(width * (tiles.length + 2));
  for (const { x, y } of gates)
    if (x >= 0 && x < width - 1 && y >= 0 && y < tiles.length) squares[(y + 1) * width + x + 1] = -1;
  tiles.forEach((row, y) => {
    for (let x = 0, here = (y + 1) * width + 1; x < row.length; x++, here++) {
      const isFloor = squares[here] === 0 && isFloorTile(row.charCodeAt(x));
      // The side of the largest square of floor that ends here.
      squares[here] = isFloor
        ? 1 + Math.max(0, Math.min(squares[here - 1], squares[here - width], squares[here - width - 1]))
        : 0;
    }
  });

  const owners = new Int32Array(squares.length);
  const rooms: Room[] = [];
  for (let first = 0; first < squares.length; first++) {
    if (squares[first] < side) continue;
    const cells: number[] = [];
    const claim = (here: number) => {
      if (owners[here] === 0) cells.push(here);
      owners[here] = 1;
    };
    squares[first] = 0;
    for (let cell = 0; cell < side * side; cell++) claim(first - Math.floor(cell / side) * width - (cell % side));
    for (const corners = [first]; corners.length > 0; ) {
      const corner = corners.pop() as number;
      // A square one step on adds only its leading edge.
      for (const [step, edge, along] of [
        [1, 0, width],
        [width, 0, 1],
        [-1, side - 1, width],
        [-width, (side - 1) * width, 1],
      ]) {
        if (squares[corner + step] < side) continue;
        squares[corner + step] = 0;
        corners.push(corner + step);
        for (let cell = 0; cell < side; cell++) claim(corner + step - edge - cell * along);
      }
    }
    if (cells.length === 0) continue;
    if (rooms.length === MAX_ROOMS) throw new InputError("the tiles hold more rooms than the limit of 10,000.");
    const parts = rectanglesOf(
      Array.from(Int32Array.from(cells).sort(), (here) => ({ x: (here % width) - 1, y: Math.floor(here / width) - 1 })),
    );
    rooms.push({
      id: rooms.length,
      ...boundingBox(parts),
      type: undefined,
      values: undefined,
      ...(parts.length > 1 && { parts }),
    });
  }
  if (rooms.length > 0) return rooms;
  throw new InputError(
    `the tiles hold no room, which is ${side} by ${side} cells of floor at least. List the "rooms", or lower "minRoomSide".`,
  );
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
