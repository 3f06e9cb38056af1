import { InputError, quote } from "../base/errors.ts";
import { Bitmap, lowestBit } from "./bitmap.ts";
import type { Dungeon, Gate, Rect, Room } from "./dungeon.ts";
import { extentOf } from "./extent.ts";
import { cellAt, Floor, LOOSE, positionOf, roomAt, roomCell, SOLID, stepToward } from "./floor.ts";
import { joinRooms, touchingRooms, withoutRepeats } from "./openings.ts";
import { boxOf, forEachCell, shapeOf } from "./shapes.ts";
import { floorTiles } from "./tile-bits.ts";
import { scratchBuffer, type Workspace } from "./workspace.ts";

export const isShut = ({ secret, lock }: Gate, keys: ReadonlySet<string>): boolean =>
  secret || !keys.has(lock as string);

/** The map as cells, with the locks that `keys` open as floor. */
export function paintFloor(dungeon: Dungeon, keys: ReadonlySet<string>, workspace: Workspace): Floor {
  const { rooms, corridors, tiles, gates, exits } = dungeon;
  const floor = new Floor(extentOf(dungeon), rooms, workspace);
  if (gates) floor.gates = new Map(gates.map((gate) => [positionOf(floor, gate.x, gate.y), gate]));
  const painter = new Painter(dungeon, floor, workspace);
  painter.paintRooms();
  let gated = gates !== undefined;
  for (const { segments, gate } of corridors) {
    if (gate) gated = true;
    else for (const segment of segments) painter.paintSegment(segment);
  }
  painter.paintTiles();
  if (exits) for (const { x, y } of exits) painter.paintSegment({ x, y, width: 1, height: 1 });
  if (gated) painter.paintGates(keys);
  floor.loose = painter.looseCells(workspace);
  if (tiles) floor.openings = floor.openings.concat(touchingRooms(floor));
  if (floor.openings.length > 1) floor.openings = withoutRepeats(floor.openings);
  return floor;
}

const looseBuffer = scratchBuffer();

class Painter {
  /** The cells of the rooms so far, and those that the tiles call floor. Both count from the floor's corner. */
  readonly #inRooms: Bitmap;
  readonly #tiled: Bitmap | undefined;
  readonly #loose: Int32Array;
  #looseCount = 0;

  constructor(
    readonly dungeon: Dungeon,
    readonly floor: Floor,
    workspace: Workspace,
  ) {
    this.#inRooms = new Bitmap(floor.width, floor.height, workspace);
    this.#tiled = dungeon.tiles && floorTiles(dungeon.tiles, floor, workspace);
    this.#loose = looseBuffer(floor.outlines.length);
  }

  paintRooms(): void {
    const { dungeon, floor } = this;
    const { rooms, tiles } = dungeon;
    let shapes: Map<number, { cells: Int32Array; box: Rect }> | undefined;
    for (let room = 0; room < rooms.length; room++) {
      const cells = this.#isPlain(rooms[room]) ? undefined : shapeOf(rooms[room], tiles, floor);
      if (cells) {
        this.#paintShape(room, cells);
        floor.shapes = shapes = (shapes ?? new Map()).set(room, { cells, box: boxOf(cells, floor) });
      } else this.#paintOutline(room);
    }
    // A room's stray pieces are passage. Tiles say so by themselves.
    if (tiles || !shapes) return;
    for (const room of shapes.keys())
      forEachCell(rooms[room].parts ?? [rooms[room]], floor, (here) => floor.cells[here] === SOLID && this.#dig(here));
  }

  paintSegment(segment: Rect): void {
    if (this.#digLine(segment)) return;
    const { floor } = this;
    const { outlines: cells, width: stride } = floor;
    const { x, y, width, height } = segment;
    for (let row = 0, first = positionOf(floor, x, y); row < height; row++, first += stride) {
      for (let column = 0, here = first; column < width; column++, here++) {
        if (cells[here] === SOLID) {
          if (!this.#inRooms.has(x + column - floor.x, y + row - floor.y)) this.#dig(here);
        } else if (cells[here] > 0) {
          // A segment that crosses from one room straight into another cuts the wall between them.
          if (column > 0) joinRooms(cells, floor.openings, here - 1, here);
          if (row > 0) joinRooms(cells, floor.openings, here - stride, here);
        }
      }
    }
  }

  /** Most segments are one cell wide and outside all rooms. It gives up on any other. */
  #digLine({ x, y, width, height }: Rect): boolean {
    const { floor } = this;
    const { outlines: cells } = floor;
    if (width * height !== width + height - 1 || this.#inRooms.has(x - floor.x, y - floor.y)) return false;
    const step = stepToward(1 + +(width === 1), floor.width);
    const first = positionOf(floor, x, y);
    for (let here = first, end = first + width * height * step; here < end; here += step) {
      if (cells[here] === SOLID) this.#dig(here);
      else if (cells[here] > 0) return false;
    }
    return true;
  }

  paintTiles(): void {
    if (!this.#tiled) return;
    const { words, wordsPerRow } = this.#tiled;
    const { outlines: cells, width, height } = this.floor;
    const inRooms = this.#inRooms.words;
    for (let y = 0, at = 0; y < height; y++) {
      for (let word = 0; word < wordsPerRow; word++, at++) {
        for (let bits = words[at] & ~inRooms[at]; bits !== 0; bits &= bits - 1) {
          const here = y * width + 32 * word + lowestBit(bits);
          if (cells[here] === SOLID) this.#dig(here);
        }
      }
    }
  }

  /** A secret or locked corridor is so wherever no other floor lies. A lock that has been opened is plain floor. */
  paintGates(keys: ReadonlySet<string>): void {
    const { floor } = this;
    const { cells } = floor;
    const gates = new Map(floor.gates);
    for (const { segments, gate } of this.dungeon.corridors) {
      if (gate)
        forEachCell(segments, floor, (here) => cells[here] === SOLID && !gates.has(here) && gates.set(here, gate));
    }
    for (const [here, gate] of gates) {
      if (cells[here] <= 0 && isShut(gate, keys)) cells[here] = SOLID;
      else {
        if (cells[here] === SOLID) this.#dig(here);
        gates.delete(here);
      }
    }
    floor.gates = gates;
  }

  looseCells(workspace: Workspace): Int32Array {
    const cells = workspace.wholes(this.#looseCount);
    cells.set(this.#loose.subarray(0, cells.length));
    return cells;
  }

  #dig(here: number): void {
    this.floor.outlines[here] = LOOSE;
    this.#loose[this.#looseCount++] = here;
  }

  /** Whether a room is its whole rectangle. */
  #isPlain(room: Room): boolean {
    const { floor } = this;
    if (room.parts || this.#tiled?.hasAll(room.x - floor.x, room.y - floor.y, room.width, room.height) === false)
      return false;
    return floor.gates.size === 0 || !holdsGate(room, floor);
  }

  #paintOutline(room: number): void {
    const { floor } = this;
    const { outlines: cells, width: stride } = floor;
    const { x, y, width, height } = floor.rooms[room];
    if (!this.#inRooms.add(x - floor.x, y - floor.y, width, height)) throw this.#overlap(room, undefined);
    const label = roomCell(room);
    const corner = positionOf(floor, x, y);
    const down = (height - 1) * stride;
    for (let here = corner; here < corner + width; here++) cells[here] = cells[here + down] = label;
    for (let here = corner; here < corner + down; here += stride) cells[here] = cells[here + width - 1] = label;
  }

  #paintShape(room: number, own: Int32Array): void {
    const { outlines: cells, width } = this.floor;
    if (!own.every((here) => this.#inRooms.add(here % width, Math.floor(here / width), 1, 1)))
      throw this.#overlap(room, own);
    for (const here of own) cells[here] = roomCell(room);
  }

  /** It names the first of a room's cells that an earlier room has. */
  #overlap(room: number, shape: Int32Array | undefined): InputError {
    const { floor } = this;
    const { rooms } = this.dungeon;
    for (let earlier = 0; earlier < room; earlier++) floor.fillIn(earlier);
    let taken = shape?.find((here) => floor.outlines[here] > 0) ?? 0;
    forEachCell([rooms[room]], floor, (here) => (taken ||= floor.outlines[here] > 0 ? here : 0));
    const { x, y } = cellAt(floor, taken);
    return new InputError(
      `rooms ${quote(rooms[roomAt(floor.outlines[taken])].id)} and ${quote(rooms[room].id)} overlap at (${x}, ${y}), and a cell has ` +
        'one room at most. Give an L or T shape as "parts", and leave the walls out of a rectangle. Put stacked floors side by ' +
        "side, with a link between them.",
    );
  }
}

function holdsGate(room: Rect, floor: Floor): boolean {
  let holds = false;
  forEachCell([room], floor, (here) => (holds ||= floor.gates.has(here)));
  return holds;
}
