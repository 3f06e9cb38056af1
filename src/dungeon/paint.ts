import { InputError, quote } from "../base/errors.ts";
import type { Dungeon, Gate, Rect, Room } from "./dungeon.ts";
import { MAX_ROOMS } from "./dungeon.ts";
import { extentOf } from "./extent.ts";
import { cellAt, Floor, LOOSE, positionOf, roomAt, roomCell, SOLID } from "./floor.ts";
import { boxOf, forEachCell, shapeOf } from "./shapes.ts";

const HASH = "#".charCodeAt(0);
const SPACE = " ".charCodeAt(0);

/** For a character's code, or NaN beyond the end of a row. */
export const isFloorTile = (tile: number): boolean => tile !== HASH && tile !== SPACE && tile >= 0;

export const isShut = ({ secret, lock }: Gate, keys: ReadonlySet<string>): boolean =>
  secret || !keys.has(lock as string);

/**
 * The map as cells, with the locks that `keys` open as floor. `repaint` must give the floor again, with whatever the
 * caller goes on to write in its cells.
 */
export function paintFloor(dungeon: Dungeon, keys: ReadonlySet<string>, repaint: () => Floor): Floor {
  const { rooms, corridors, tiles, gates, exits } = dungeon;
  const floor = new Floor(extentOf(dungeon), repaint);
  for (const gate of gates ?? []) floor.gates.set(positionOf(floor, gate.x, gate.y), gate);
  for (let room = 0; room < rooms.length; room++) {
    const cells = isPlain(rooms[room], tiles, floor) ? undefined : shapeOf(rooms[room], tiles, floor);
    if (cells) paintShape(floor, rooms, room, cells);
    else paintRectangle(floor, rooms, room);
  }
  // A room's stray pieces are passage. Tiles say so by themselves.
  if (!tiles && floor.shapes.size > 0) for (const room of floor.shapes.keys()) paintStrays(floor, rooms[room]);
  for (const { segments, gate } of corridors) if (!gate) for (const segment of segments) paintSegment(floor, segment);
  if (tiles) paintTiles(floor, tiles);
  for (const { x, y } of exits ?? []) paintSegment(floor, { x, y, width: 1, height: 1 });
  paintGates(floor, dungeon, keys);
  if (tiles) floor.openings = floor.openings.concat(touchingRooms(floor, rooms));
  if (floor.openings.length > 1) floor.openings = withoutRepeats(floor.openings);
  return floor;
}

/** Each pair once, whichever way round it came. */
export const withoutRepeats = (pairs: [number, number][]): [number, number][] => [
  ...new Map(pairs.map((pair) => [Math.min(pair[0], pair[1]) * MAX_ROOMS + Math.max(pair[0], pair[1]), pair])).values(),
];

/** Whether a room is its whole rectangle. */
function isPlain({ x, y, width, height, parts }: Room, tiles: string[] | undefined, floor: Floor): boolean {
  if (parts) return false;
  for (let row = y; tiles && row < y + height; row++) {
    const text = tiles[row];
    for (let column = x; column < x + width; column++) if (!isFloorTile(text.charCodeAt(column))) return false;
  }
  for (let row = y; floor.gates.size > 0 && row < y + height; row++) {
    for (let column = x; column < x + width; column++)
      if (floor.gates.has(positionOf(floor, column, row))) return false;
  }
  return true;
}

function paintRectangle(floor: Floor, rooms: Room[], room: number): void {
  const { cells, width: stride } = floor;
  const { x, y, width, height } = rooms[room];
  const label = roomCell(room);
  for (let row = 0, first = positionOf(floor, x, y); row < height; row++, first += stride) {
    for (let here = first, end = first + width; here < end; here++) {
      if (cells[here] !== SOLID) throw overlap(floor, rooms, room, here);
      cells[here] = label;
    }
  }
}

function paintShape(floor: Floor, rooms: Room[], room: number, own: Int32Array): void {
  const { cells } = floor;
  for (const here of own) {
    if (cells[here] !== SOLID) throw overlap(floor, rooms, room, here);
    cells[here] = roomCell(room);
  }
  floor.shapes.set(room, { cells: own, box: boxOf(own, floor) });
}

function overlap(floor: Floor, rooms: Room[], room: number, position: number): InputError {
  const { x, y } = cellAt(floor, position);
  return new InputError(
    `rooms ${quote(rooms[roomAt(floor.cells[position])].id)} and ${quote(rooms[room].id)} overlap at (${x}, ${y}), and a cell has ` +
      'one room at most. Give an L or T shape as "parts", and leave the walls out of a rectangle. Put stacked floors side by ' +
      "side, with a link between them.",
  );
}

function paintStrays(floor: Floor, room: Room): void {
  forEachCell(room.parts ?? [room], floor, (here) => {
    if (floor.cells[here] !== SOLID) return;
    floor.cells[here] = LOOSE;
    floor.loose.push(here);
  });
}

function paintSegment(floor: Floor, { x, y, width, height }: Rect): void {
  const { cells, loose, width: stride } = floor;
  for (let row = 0, first = positionOf(floor, x, y); row < height; row++, first += stride) {
    for (let here = first; here < first + width; here++) {
      if (cells[here] === SOLID) {
        cells[here] = LOOSE;
        loose.push(here);
      } else if (cells[here] > 0) {
        // A segment that crosses from one room straight into another cuts the wall between them.
        if (here > first) join(cells, floor.openings, here - 1, here);
        if (row > 0) join(cells, floor.openings, here - stride, here);
      }
    }
  }
}

function paintTiles(floor: Floor, tiles: string[]): void {
  const { cells, loose } = floor;
  for (let y = 0; y < tiles.length; y++) {
    const row = tiles[y];
    const first = positionOf(floor, 0, y);
    for (let x = 0; x < row.length; x++) {
      const tile = row.charCodeAt(x);
      if (tile !== HASH && tile !== SPACE && cells[first + x] === SOLID) {
        cells[first + x] = LOOSE;
        loose.push(first + x);
      }
    }
  }
}

/** A secret or locked corridor is so wherever no other floor lies. A lock that has been opened is plain floor. */
function paintGates(floor: Floor, { corridors }: Dungeon, keys: ReadonlySet<string>): void {
  const { cells, gates } = floor;
  for (const { segments, gate } of corridors) {
    if (gate)
      forEachCell(segments, floor, (here) => cells[here] === SOLID && !gates.has(here) && gates.set(here, gate));
  }
  for (const [here, gate] of gates) {
    if (cells[here] <= 0) cells[here] = isShut(gate, keys) ? SOLID : LOOSE;
    if (cells[here] === SOLID) continue;
    gates.delete(here);
    floor.loose.push(here);
  }
}

/** The pairs of rooms that share an edge. */
export function touchingRooms(floor: Floor, rooms: Room[]): [number, number][] {
  const { cells, shapes, width: stride } = floor;
  const pairs: [number, number][] = [];
  for (let room = 0; room < rooms.length; room++) {
    const shape = shapes.size > 0 && shapes.get(room);
    if (shape) {
      for (const here of shape.cells)
        for (const outside of [here - stride, here - 1]) join(cells, pairs, outside, here);
      continue;
    }
    const { x, y, width, height } = rooms[room];
    const corner = positionOf(floor, x, y);
    for (let here = corner; here < corner + width; here++) join(cells, pairs, here - stride, here);
    for (let here = corner; here < corner + height * stride; here += stride) join(cells, pairs, here - 1, here);
  }
  return pairs;
}

function join(cells: Int32Array, pairs: [number, number][], outside: number, inside: number): void {
  if (cells[outside] <= 0 || cells[outside] === cells[inside]) return;
  const last = pairs.at(-1);
  const [a, b] = [roomAt(cells[outside]), roomAt(cells[inside])];
  if (last?.[0] !== a || last[1] !== b) pairs.push([a, b]);
}
