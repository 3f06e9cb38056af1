import { MAX_ROOMS } from "./dungeon.ts";
import { type Floor, positionOf, roomAt } from "./floor.ts";

// Rooms that meet with no passage between them.

/** Each pair once, whichever way round it came. */
export const withoutRepeats = (pairs: [number, number][]): [number, number][] => [
  ...new Map(pairs.map((pair) => [Math.min(pair[0], pair[1]) * MAX_ROOMS + Math.max(pair[0], pair[1]), pair])).values(),
];

/** The pairs of rooms that share an edge. */
export function touchingRooms(floor: Floor): [number, number][] {
  const { outlines: cells, rooms, shapes, width: stride } = floor;
  const pairs: [number, number][] = [];
  for (let room = 0; room < rooms.length; room++) {
    const shape = shapes.size > 0 && shapes.get(room);
    if (shape) {
      for (const here of shape.cells)
        for (const outside of [here - stride, here - 1]) joinRooms(cells, pairs, outside, here);
      continue;
    }
    const { x, y, width, height } = rooms[room];
    const corner = positionOf(floor, x, y);
    for (let here = corner; here < corner + width; here++)
      if (cells[here - stride] > 0) joinRooms(cells, pairs, here - stride, here);
    for (let here = corner; here < corner + height * stride; here += stride)
      if (cells[here - 1] > 0) joinRooms(cells, pairs, here - 1, here);
  }
  return pairs;
}

/** Adds the pair if `outside` is in another room than `inside` is. */
export function joinRooms(cells: Int32Array, pairs: [number, number][], outside: number, inside: number): void {
  if (cells[outside] <= 0 || cells[outside] === cells[inside]) return;
  const last = pairs.at(-1);
  const [a, b] = [roomAt(cells[outside]), roomAt(cells[inside])];
  if (last?.[0] !== a || last[1] !== b) pairs.push([a, b]);
}
