import type { UpperStorey } from "../base/dungeon.ts";
import {
  type Corridor,
  type Dungeon,
  type Edit,
  hasGeometry,
  isFloorTile,
  isGated,
  type Room,
  rectsOf,
} from "../base/dungeon.ts";
import { boxAround, cellAt, positionOf, positionsIn, type Rect, stepsAround } from "../base/geometry.ts";
import { cellText } from "../base/own-cells.ts";
import { quote } from "../base/text.ts";
import { BLANK_TILE, SOLID_TILE } from "../base/tileset.ts";
import { InputError, type int, wholes } from "../runtime.ts";
import { extentOf } from "./extent.ts";
import { addPair, addTouchingRooms, blankGrid, type Grid, LOOSE, nodeIn, roomCell, SOLID } from "./grid.ts";
import { noteOneWays } from "./one-way.ts";
import { shapeOf } from "./shapes.ts";

/** The map as cells: rooms, rock and loose floor. The cells of its gates are noted, and may be either. */
export function paintGrid(dungeon: Dungeon): Grid {
  const { corridors, tiles } = dungeon;
  if (!hasGeometry(dungeon)) return blankGrid({ x: 0, y: 0, width: 0, height: 0 }, 1);
  const grid = blankGrid(extentOf(dungeon), 1);
  for (const gate of dungeon.gates) grid.gated.set(positionOf(grid, gate.x, gate.y), gate);
  for (const door of dungeon.doors) grid.doors.add(positionOf(grid, door.x, door.y));
  paintRooms(grid, dungeon);
  for (const upper of dungeon.upperStoreys) paintStorey(grid, dungeon, upper);
  if (tiles.length === 0 && grid.shapes.size > 0) {
    for (const gate of dungeon.gates) requireWallAround(grid, dungeon, gate.x, gate.y);
    for (const door of dungeon.doors) requireWallAround(grid, dungeon, door.x, door.y);
  }
  const gatedCorridors: Corridor[] = [];
  for (const corridor of corridors) {
    if (isGated(corridor)) gatedCorridors.push(corridor);
    else for (const segment of corridor.segments) paintSegment(grid, segment);
  }
  paintTiles(grid, dungeon);
  for (const exit of dungeon.exits) paintSegment(grid, { x: exit.x, y: exit.y, width: 1, height: 1 });
  for (const door of dungeon.doors) paintSegment(grid, { x: door.x, y: door.y, width: 1, height: 1 });
  // A secret, locked or one-way corridor is so wherever no other floor lies.
  for (const corridor of gatedCorridors) {
    let hasGatedCell = false;
    for (const here of positionsIn(grid, corridor.segments)) {
      if (grid.cells[here] === SOLID && !grid.gated.has(here)) grid.gated.set(here, corridor);
      if (grid.gated.has(here)) hasGatedCell = true;
    }
    if (hasGatedCell || tiles.length === 0 || corridor.segments.length === 0) continue;
    const { x, y } = corridor.segments[0];
    const wayOut = 'Give its "type", "lock" or "oneWay" to one of its cells, under "doors".';
    throw new InputError(
      `the corridor at ${cellText(dungeon, x, y)} cannot be shut, as the tiles have open floor all along it. ${wayOut}`,
    );
  }
  if (grid.gated.size > 0) noteOneWays(grid, dungeon);
  if (tiles.length > 0 && !dungeon.thinWalls) addTouchingRooms(grid, dungeon, grid.openings, grid.opened);
  for (const edit of dungeon.edits) applyEdit(grid, edit);
  return grid;
}

/** A door that is a cell needs a wall of cells to stand in. Where two rooms touch beside it, it would only be a notch in one. */
function requireWallAround(grid: Grid, dungeon: Dungeon, x: int, y: int): void {
  const { cells } = grid;
  const steps = stepsAround(grid.width);
  const here = positionOf(grid, x, y);
  for (let side = 0; side < 4; side++) {
    const room = cells[here - steps[side]];
    for (let turn = 1; turn <= 3; turn += 2) {
      const beside = here + steps[(side + turn) & 3];
      const beyond = cells[beside + steps[side]];
      if (room <= 0 || cells[beside] !== room || beyond <= 0 || beyond === room) continue;
      const both = `${quote(dungeon.rooms[nodeIn(room)].id)}, which stands wall to wall with ${quote(dungeon.rooms[nodeIn(beyond)].id)}`;
      throw new InputError(
        `the door at ${cellText(dungeon, x, y)} lies inside room ${both}. Give it the "side" on which it stands, or add "thinWalls": true.`,
      );
    }
  }
}

export function applyEdit(grid: Grid, edit: Edit): void {
  const here = positionOf(grid, edit.x, edit.y);
  grid.cells[here] = edit.to === "wall" ? SOLID : LOOSE;
  // A wall may part the floor around it.
  grid.seeds.push(here);
  for (const step of stepsAround(grid.width)) grid.seeds.push(here + step);
}

/** 1 for each room whose rectangle holds a door or a gate, which is no part of it. Empty if the map has none. */
function roomsWithDividers(grid: Grid, dungeon: Dungeon): Int32Array {
  const { cells } = grid;
  const { rooms } = dungeon;
  const dividers: int[] = [];
  for (const gate of dungeon.gates) dividers.push(positionOf(grid, gate.x, gate.y));
  for (const door of dungeon.doors) dividers.push(positionOf(grid, door.x, door.y));
  const isDivided = wholes(dividers.length > 0 ? rooms.length : 0, 0);
  for (const marked of dividers) cells[marked] = LOOSE;
  for (let room = 0; room < isDivided.length; room++) {
    const { x, y, width, height, parts } = rooms[room];
    if (parts.length > 0) continue;
    const corner = positionOf(grid, x, y);
    for (let first = corner; first < corner + height * grid.width; first += grid.width) {
      for (let here = first; here < first + width; here++) if (cells[here] === LOOSE) isDivided[room] = 1;
    }
  }
  for (const cleared of dividers) cells[cleared] = SOLID;
  return isDivided;
}

function paintRooms(grid: Grid, dungeon: Dungeon): void {
  const { rooms, tiles } = dungeon;
  const { cells } = grid;
  const divided = roomsWithDividers(grid, dungeon);
  let unvisited = wholes(0, 0);
  for (let room = 0; room < rooms.length; room++) {
    const given = rooms[room];
    const label = roomCell(room);
    if (!isWholeRectangle(given, dungeon) || (divided.length > 0 && divided[room] === 1)) {
      if (unvisited.length === 0) unvisited = wholes(cells.length, 0);
      const shape = shapeOf(given, dungeon, grid, unvisited);
      if (shape.length < given.width * given.height) {
        for (const here of shape) {
          if (cells[here] !== SOLID) throw new InputError(overlapIn(grid, dungeon, room, shape));
          cells[here] = label;
        }
        grid.shapes.set(room, { cells: shape, box: boxAround(grid, shape) });
        continue;
      }
    }
    if (!paintRectangle(grid, given, label))
      throw new InputError(overlapIn(grid, dungeon, room, positionsIn(grid, [given])));
  }
  // A room's stray pieces are passage. Tiles say so by themselves.
  if (tiles.length > 0) return;
  for (const room of grid.shapes.keys()) for (const part of rectsOf(rooms[room])) digOut(grid, part);
}

/** Where tiles have no floor, an upper storey is only the air above the room. */
function paintStorey(grid: Grid, dungeon: Dungeon, upper: UpperStorey): void {
  const { cells } = grid;
  const label = roomCell(upper.room);
  for (const here of positionsIn(grid, upper.rects)) {
    const { x, y } = cellAt(grid, here);
    if (grid.gated.has(here) || grid.doors.has(here) || (dungeon.tiles.length > 0 && !isFloorTile(dungeon, x, y)))
      continue;
    if (cells[here] > 0 && cells[here] !== label) throw new InputError(overlapIn(grid, dungeon, upper.room, [here]));
    cells[here] = label;
  }
}

function isWholeRectangle(room: Room, dungeon: Dungeon): boolean {
  const { tiles, origin } = dungeon;
  if (room.parts.length > 0) return false;
  if (tiles.length === 0) return true;
  const west = room.x - origin.x;
  const north = room.y - origin.y;
  const east = west + room.width;
  for (let y = north; y < north + room.height; y++) {
    const row = tiles[y];
    if (row.length < east) return false;
    for (let x = west; x < east; x++) {
      const tile = row.charCodeAt(x);
      if (tile === SOLID_TILE || tile === BLANK_TILE) return false;
    }
  }
  return true;
}

/** Labels a rectangle's cells, and returns false at one that is taken. Most of a map's cells pass through here, so it does two rows at once. */
export function paintRectangle(grid: Grid, rect: Rect, label: int): boolean {
  const { cells } = grid;
  const { width } = rect;
  const rowStep = grid.width;
  let first = positionOf(grid, rect.x, rect.y);
  let down = (rect.height - 1) * rowStep;
  while (down >= 0) {
    for (let here = first; here < first + width; here++) {
      if ((cells[here] | cells[here + down]) !== SOLID) return false;
      cells[here] = label;
      cells[here + down] = label;
    }
    first += rowStep;
    down -= 2 * rowStep;
  }
  return true;
}

/** The message for a room that overlaps an earlier one. It names the first cell that they share. */
function overlapIn(grid: Grid, dungeon: Dungeon, room: int, positions: int[]): string {
  const { rooms } = dungeon;
  let at = 0;
  while (grid.cells[positions[at]] === SOLID || grid.cells[positions[at]] === roomCell(room)) at++;
  const position = positions[at];
  const { x, y } = cellAt(grid, position);
  const both = `${quote(rooms[nodeIn(grid.cells[position])].id)} and ${quote(rooms[room].id)}`;
  const shapes = 'Give an L or T shape as "parts", and leave the walls out of a rectangle.';
  const storeys = 'Give a room that lies above another its "z".';
  return `rooms ${both} overlap at ${cellText(dungeon, x, y)}, and a cell has one room at most. ${shapes} ${storeys}`;
}

function digOut(grid: Grid, rect: Rect): void {
  for (const here of positionsIn(grid, [rect])) {
    if (grid.cells[here] !== SOLID) continue;
    grid.cells[here] = LOOSE;
    grid.seeds.push(here);
  }
}

function paintSegment(grid: Grid, segment: Rect): void {
  const { cells, seeds } = grid;
  const { width, height } = segment;
  const rowStep = grid.width;
  const corner = positionOf(grid, segment.x, segment.y);
  const step = width === 1 ? rowStep : 1;
  let last = 0;
  for (let first = corner; first < corner + height * rowStep; first += rowStep) {
    for (let here = first; here < first + width; here++) {
      const cell = cells[here];
      if (cell === SOLID) {
        cells[here] = LOOSE;
        if (here !== last + step) seeds.push(here);
        last = here;
      } else if (cell > 0) {
        // A segment that crosses from one room straight into another cuts the wall between them.
        const west = here > first ? cells[here - 1] : SOLID;
        const north = first > corner ? cells[here - rowStep] : SOLID;
        if (west > 0 && west !== cell) addPair(grid.openings, grid.opened, west, cell);
        if (north > 0 && north !== cell) addPair(grid.openings, grid.opened, north, cell);
      }
    }
  }
}

function paintTiles(grid: Grid, dungeon: Dungeon): void {
  const { rooms, tiles, origin } = dungeon;
  const { cells, seeds, shapes } = grid;
  for (let y = 0; y < tiles.length; y++) {
    const row = tiles[y];
    const first = positionOf(grid, origin.x, origin.y + y);
    const length = row.length;
    let x = 0;
    while (x < length) {
      const tile = row.charCodeAt(x);
      x++;
      if (tile === SOLID_TILE || tile === BLANK_TILE) continue;
      const here = first + x - 1;
      const cell = cells[here];
      if (cell === SOLID) {
        cells[here] = LOOSE;
        if (cells[here - 1] !== LOOSE && cells[here - grid.width] !== LOOSE) seeds.push(here);
      } else if (cell > 0 && (shapes.size === 0 || !shapes.has(nodeIn(cell)))) {
        const room = rooms[nodeIn(cell)];
        // The rest of the row in a plain rectangle is done. An upper storey may have another shape.
        if (origin.y + y < room.y + room.height) x = room.x - origin.x + room.width;
      }
    }
  }
}
