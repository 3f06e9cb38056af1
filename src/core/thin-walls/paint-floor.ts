import { rectsOf } from "../base/dungeon.ts";
import type { Rect } from "../base/geometry.ts";
import { boxAround, floodCells, isWithin, positionOf, positionsIn, stepsAround } from "../base/geometry.ts";
import { NONE } from "../base/numbers.ts";
import { quote } from "../base/text.ts";
import type { Shape } from "../layout/grid.ts";
import { cellsOfStorey, isOwnCell, LOOSE, nodeIn, roomCell, wayCell } from "../layout/grid.ts";
import { paintRectangle } from "../layout/paint.ts";
import type { int, Json } from "../runtime.ts";
import { InputError } from "../runtime.ts";
import type { Doubling } from "./doubling.ts";
import { doubledPosition, doubledRect, positionOfEdge } from "./doubling.ts";

/** Paints the rooms and the passages on the doubled grid, with a wall on every edge between a room and anything else. */
export function paintFloor(doubling: Doubling): void {
  const { flat, own, grid } = doubling;
  const { rooms } = flat;
  const partitioned = noteListedWalls(doubling);
  if (flat.edgeDoors.length > 0)
    for (const piece of flat.passagePieces) wallInPiece(doubling, piece.id, rectsOf(piece));
  for (let room = 0; room < rooms.length; room++) {
    if (own.shapes.has(room) || partitioned.has(room)) paintShape(doubling, room, partitioned.has(room));
    else paintRectangle(grid, doubledRect(rooms[room]), roomCell(room));
  }
  for (const upper of flat.upperStoreys)
    paintCells(doubling, doubledPositions(doubling, cellsOfStorey(own, upper)), roomCell(upper.room));
  for (const here of doubledPositions(doubling, ownPassageCells(doubling))) grid.passageCells.push(here);
  paintCells(doubling, grid.passageCells, LOOSE);
  for (const seed of grid.passageCells) grid.seeds.push(seed);
}

/** Returns the rooms that have a wall within them. */
function noteListedWalls(doubling: Doubling): Set<int> {
  const { own } = doubling;
  const ownSteps = stepsAround(own.width);
  const partitioned: Set<int> = new Set();
  for (const wall of doubling.flat.walls) {
    const edge = positionOfEdge(doubling, wall);
    if (edge === NONE) continue;
    doubling.walls.add(edge);
    const here = positionOf(own, wall.x, wall.y);
    if (own.cells[here] > 0 && own.cells[here] === own.cells[here + ownSteps[wall.side]])
      partitioned.add(nodeIn(own.cells[here]));
  }
  return partitioned;
}

/** Gives walls of their own to those cells of some rectangles that are in no room. */
function wallInPiece(doubling: Doubling, id: Json, rects: Rect[]): void {
  const { own } = doubling;
  for (const rect of rects) {
    const { x, y, width, height } = rect;
    if (!isWithin(own, { x, y }) || !isWithin(own, { x: x + width - 1, y: y + height - 1 }))
      throw new InputError(`room ${quote(id)} lies outside the tiles.`);
    for (const here of positionsIn(own, [rect]))
      if (own.cells[here] === LOOSE) doubling.pieceAt.set(doubledPosition(doubling, here), doubling.pieceIds.length);
  }
  doubling.pieceIds.push(id);
}

function doubledPositions(doubling: Doubling, ownPositions: int[]): int[] {
  const positions: int[] = [];
  for (const here of ownPositions) positions.push(doubledPosition(doubling, here));
  return positions;
}

/** The own grid's floor outside all rooms. */
function ownPassageCells(doubling: Doubling): int[] {
  const { own } = doubling;
  const positions = doubling.ownGates.slice();
  const steps = stepsAround(own.width);
  for (const seed of own.seeds)
    if (own.cells[seed] === LOOSE)
      for (const here of floodCells(own.cells, steps, seed, wayCell(0))) positions.push(here);
  return positions;
}

/** Labels some cells, the edges between them that have no wall, and the posts that no wall touches. */
function paintCells(doubling: Doubling, positions: int[], label: int): void {
  const { cells, width } = doubling.grid;
  const hasWalls = doubling.walls.size + doubling.pieceAt.size > 0;
  for (const cell of positions) cells[cell] = label;
  for (const here of positions) {
    if (cells[here + 2] === label && !(hasWalls && hasWallBetween(doubling, here, 1))) cells[here + 1] = label;
    if (cells[here + 2 * width] === label && !(hasWalls && hasWallBetween(doubling, here, width)))
      cells[here + width] = label;
  }
  for (const corner of positions) {
    const post = corner + width + 1;
    if (
      cells[post - 1] === label &&
      cells[post - width] === label &&
      cells[post + 1] === label &&
      cells[post + width] === label
    )
      cells[post] = label;
  }
}

function hasWallBetween(doubling: Doubling, here: int, step: int): boolean {
  const { walls, pieceAt } = doubling;
  return walls.has(here + step) || (pieceAt.get(here) ?? NONE) !== (pieceAt.get(here + 2 * step) ?? NONE);
}

function paintShape(doubling: Doubling, room: int, isPartitioned: boolean): void {
  const { flat, own, grid } = doubling;
  const given = flat.rooms[room];
  const ownCells = own.shapes.has(room) ? (own.shapes.get(room) as Shape).cells : positionsIn(own, [given]);
  let cells = doubledPositions(doubling, ownCells);
  paintCells(doubling, cells, roomCell(room));
  if (isPartitioned) cells = keepLargestPart(doubling, room, cells);
  grid.shapes.set(room, { cells, box: boxAround(grid, cells) });
  // Its stray parts are passage, within its walls.
  if (flat.edgeDoors.length > 0 && flat.tiles.length === 0) wallInPiece(doubling, given.id, given.parts);
}

/** Walls may cut a room in parts. The largest stays the room, and the first on a tie. The others are passage. */
function keepLargestPart(doubling: Doubling, room: int, positions: int[]): int[] {
  const { grid, steps, pieceAt, pieceIds } = doubling;
  const { cells } = grid;
  const label = roomCell(room);
  let largest: int[] = [];
  let most = 0;
  for (const first of positions) {
    if (cells[first] !== label) continue;
    const part = floodCells(cells, steps, first, LOOSE);
    let size = 0;
    for (const member of part) if (isOwnCell(grid, member)) size++;
    if (size <= most) continue;
    largest = part;
    most = size;
  }
  for (const inLargest of largest) cells[inLargest] = label;
  const kept: int[] = [];
  for (const here of positions) {
    if (cells[here] === label) kept.push(here);
    else {
      grid.passageCells.push(here);
      if (doubling.flat.edgeDoors.length > 0) pieceAt.set(here, pieceIds.length);
    }
  }
  pieceIds.push(doubling.flat.rooms[room].id);
  return kept;
}
