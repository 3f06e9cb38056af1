import type { Dungeon, Room, UpperStorey } from "../base/dungeon.ts";
import { isFloorTile, isGated, NO_RECTS, plainCorridor, plainRoom, rectsOf, setParts } from "../base/dungeon.ts";
import type { Cell, Rect } from "../base/geometry.ts";
import { cellAt, holdsCell, positionsIn } from "../base/geometry.ts";
import { NONE } from "../base/numbers.ts";
import { quote, textOf } from "../base/text.ts";
import type { int, Json } from "../runtime.ts";
import { InputError, real, wholes } from "../runtime.ts";

// Rooms whose type is among a map's "passages" are no rooms.

/** Takes those out of a map that is otherwise read, and leaves their cells as floor. */
export function takeOutPassages(dungeon: Dungeon, types: Json[]): void {
  const listed = dungeon.rooms;
  const names: string[] = [];
  for (const type of types) names.push(type as string);
  const rooms: Room[] = [];
  // By a room's position in the list: its position among those that stay, or NONE.
  const kept = wholes(listed.length, NONE);
  const count = listed.length;
  for (let at = 0; at < count; at++) {
    if (names.includes(listed[at].type)) addPiece(dungeon, listed[at]);
    else {
      kept[at] = rooms.length;
      rooms.push(listed[at]);
    }
  }
  if (rooms.length === listed.length) return;
  if (rooms.length === 0)
    throw new InputError('the type of every room is among the "passages", so the map has no room.');
  for (let at = 0; at < dungeon.corridors.length; at++) renumberEnds(dungeon, at, kept);
  if (dungeon.start >= 0) {
    dungeon.startCell = firstCellOf(listed[dungeon.start]);
    dungeon.start = kept[dungeon.start];
  }
  const upperStoreys: UpperStorey[] = [];
  for (const upper of dungeon.upperStoreys) {
    if (kept[upper.room] === NONE) addUpperPiece(dungeon, listed[upper.room], upper);
    else upperStoreys.push({ room: kept[upper.room], rects: upper.rects, down: upper.down });
  }
  dungeon.rooms = rooms;
  dungeon.upperStoreys = upperStoreys;
  // Tiles have the floor already.
  if (dungeon.tiles.length > 0) return;
  const segments: Rect[] = [];
  for (const piece of dungeon.passagePieces) for (const rect of rectsOf(piece)) segments.push(rect);
  dungeon.corridors.push(plainCorridor(NONE, NONE, segments));
}

function addPiece(dungeon: Dungeon, piece: Room): void {
  if (piece.width > 0 && piece.keys.length === 0) {
    dungeon.passagePieces.push(piece);
    return;
  }
  const lack = piece.width === 0 ? "so it needs x, y, width and height" : "so it cannot hold a key";
  throw new InputError(`room ${quote(piece.id)} has a type that is among the "passages", ${lack}.`);
}

function firstCellOf(piece: Room): Cell {
  const { x, y } = rectsOf(piece)[0];
  return { x, y };
}

/** A tall piece is a staircase, with a link from each of its cells to the one below. */
function addUpperPiece(dungeon: Dungeon, piece: Room, upper: UpperStorey): void {
  const storey = plainRoom(piece.id, 0, 0, 0, 0);
  setParts(storey, upper.rects);
  const under = pieceBelow(dungeon, piece);
  dungeon.passagePieces.push(storey);
  const before = dungeon.corridors.length;
  for (const here of positionsIn(storey, upper.rects)) {
    const cell = cellAt(storey, here);
    const below: Cell = { x: cell.x + upper.down.x, y: cell.y + upper.down.y };
    if (isFloorOf(dungeon, storey, cell) && isFloorOf(dungeon, under, below)) addStairs(dungeon, below, cell);
  }
  if (dungeon.corridors.length === before) addStairs(dungeon, firstCellOf(under), firstCellOf(storey));
}

/** The highest storey so far of a tall piece. */
function pieceBelow(dungeon: Dungeon, piece: Room): Room {
  const last = dungeon.passagePieces[dungeon.passagePieces.length - 1];
  return textOf(last.id) === textOf(piece.id) ? last : piece;
}

function isFloorOf(dungeon: Dungeon, piece: Room, cell: Cell): boolean {
  return (
    holdsCell(rectsOf(piece), cell.x, cell.y) && (dungeon.tiles.length === 0 || isFloorTile(dungeon, cell.x, cell.y))
  );
}

function addStairs(dungeon: Dungeon, foot: Cell, head: Cell): void {
  const stairs = plainCorridor(NONE, NONE, NO_RECTS);
  stairs.ends = [foot, head];
  dungeon.corridors.push(stairs);
}

/** Whether at most one step leads from some rectangles to others. */
function areSideBySide(some: Rect[], others: Rect[]): boolean {
  for (const one of some) {
    for (const other of others) {
      const across = Math.max(one.x - other.x - other.width, other.x - one.x - one.width) + 1;
      const down = Math.max(one.y - other.y - other.height, other.y - one.y - one.height) + 1;
      if (real(Math.max(0, across)) + Math.max(0, down) <= 1) return true;
    }
  }
  return false;
}

/** Where a link names a piece, it ends on a cell of that. One to a piece that it touches adds nothing to the floor and the doors. */
function renumberEnds(dungeon: Dungeon, at: int, kept: Int32Array): void {
  const { rooms, corridors } = dungeon;
  const corridor = corridors[at];
  const { from, to, segments } = corridor;
  if (from !== NONE) corridor.from = kept[from];
  if (to !== NONE) corridor.to = kept[to];
  const isFromPiece = from !== NONE && kept[from] === NONE;
  const isToPiece = to !== NONE && kept[to] === NONE;
  if (!isFromPiece && !isToPiece) return;
  const touches =
    segments.length === 0 && from !== NONE && to !== NONE && areSideBySide(rectsOf(rooms[from]), rectsOf(rooms[to]));
  if (touches ? isGated(corridor) : segments.length > 0 && corridor.oneWay !== NONE) {
    const wayOut = 'Give its "type", "lock" or "oneWay" to a door.';
    throw new InputError(`corridor ${at + 1} cannot be shut, as it ends in one of the "passages". ${wayOut}`);
  }
  if (touches) corridors[at] = plainCorridor(NONE, NONE, NO_RECTS);
  if (touches || segments.length > 0) return;
  const ends: Cell[] = [];
  if (isFromPiece) ends.push(firstCellOf(rooms[from]));
  for (const end of corridor.ends) ends.push(end);
  if (isToPiece) ends.push(firstCellOf(rooms[to]));
  corridor.ends = ends;
}
