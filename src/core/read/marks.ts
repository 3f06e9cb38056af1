import type { Dungeon } from "../base/dungeon.ts";
import { oneOrMore } from "../base/fields.ts";
import {
  type Cell,
  cellAt,
  floodCells,
  isWithin,
  positionOf,
  positionsIn,
  type Rect,
  requireWithinLimit,
  stepsAround,
} from "../base/geometry.ts";
import { NOT_YET } from "../base/numbers.ts";
import { quote } from "../base/text.ts";
import { InputError, type int, type Json, wholes } from "../runtime.ts";
import { flatCell } from "../storeys/flatten.ts";
import { readCell, writtenName } from "./room-entries.ts";

// A mark is a cell on which the generator put something, such as a chest. Terrain is floor of another kind, such as water.

/** More cells of one symbol than this, side by side, are terrain. */
const LARGEST_MARK = 4;

/** The open cells that are not plain floor, and whose symbols the legend does not explain. */
export interface UnknownTiles {
  /** The tiles, with a rim of one cell that no flood gets past. */
  frame: Rect;
  positions: int[];
  /** By position: a number for its symbol, from 1. */
  symbolAt: Int32Array;
  symbolNumbers: Map<string, int>;
}

export const NO_UNKNOWN_TILES: UnknownTiles = {
  frame: { x: 0, y: 0, width: 0, height: 0 },
  positions: [],
  symbolAt: NOT_YET,
  symbolNumbers: new Map(),
};

/** An empty record for tiles of this size. */
export function unknownTilesFor(origin: Cell, width: int, height: int): UnknownTiles {
  requireWithinLimit(width, height);
  const frame: Rect = { x: origin.x - 1, y: origin.y - 1, width: width + 2, height: height + 2 };
  return { frame, positions: [], symbolAt: wholes(frame.width * frame.height, 0), symbolNumbers: new Map() };
}

/** Notes one unknown tile. `x` and `y` count from the first tile. */
export function addUnknownTile(unknownTiles: UnknownTiles, x: int, y: int, symbol: string): void {
  const { frame, symbolNumbers } = unknownTiles;
  if (!symbolNumbers.has(symbol)) symbolNumbers.set(symbol, symbolNumbers.size + 1);
  const here = (y + 1) * frame.width + x + 1;
  unknownTiles.symbolAt[here] = symbolNumbers.get(symbol) as int;
  unknownTiles.positions.push(here);
}

/** A symbol on a door that the map lists is only that door's picture, and a room's id within the room is only its label. */
function dropPictures(unknownTiles: UnknownTiles, dungeon: Dungeon): void {
  const { frame, symbolAt, symbolNumbers } = unknownTiles;
  const doors = dungeon.doors.slice();
  for (const gate of dungeon.gates) doors.push({ x: gate.x, y: gate.y });
  for (const door of doors) if (isWithin(frame, door)) symbolAt[positionOf(frame, door.x, door.y)] = 0;
  for (const room of dungeon.rooms) {
    const { x, y, width, height } = room;
    const label = symbolNumbers.get(writtenName(room.id)) ?? 0;
    if (label === 0 || !isWithin(frame, { x, y }) || !isWithin(frame, { x: x + width - 1, y: y + height - 1 }))
      continue;
    for (const here of positionsIn(frame, [room])) if (symbolAt[here] === label) symbolAt[here] = 0;
  }
}

/** Makes each patch of one symbol terrain or marks, by its size, once the map's rooms and doors are read. */
export function classifyUnknownTiles(unknownTiles: UnknownTiles, dungeon: Dungeon): void {
  if (unknownTiles.positions.length === 0) return;
  dropPictures(unknownTiles, dungeon);
  const { frame, symbolAt } = unknownTiles;
  const { tileset } = dungeon;
  for (const name of unknownTiles.symbolNumbers.keys())
    if (name !== "@" && name !== "<") tileset.takenForFloor.push(name);
  tileset.rowStep = frame.width;
  const steps = stepsAround(frame.width);
  for (const first of unknownTiles.positions) {
    if (symbolAt[first] === 0) continue;
    const patch = floodCells(symbolAt, steps, first, 0);
    if (patch.length > LARGEST_MARK) for (const position of patch) tileset.terrain.push(position - frame.width - 1);
    else for (const position of patch) addMark(dungeon, cellAt(frame, position));
  }
}

export function addMark(dungeon: Dungeon, cell: Cell): void {
  // Until then it has the empty list that all maps share.
  if (dungeon.marks.length === 0) dungeon.marks = [];
  dungeon.marks.push(cell);
}

/** Reads a map's list of "marks". */
export function readMarks(given: Json, dungeon: Dungeon): void {
  for (const entry of oneOrMore(given)) {
    const cell = readCell(entry);
    if (cell.length === 0) throw new InputError(`"marks" lists cells, like [{ "x": 4, "y": 2 }], not ${quote(entry)}.`);
    addMark(dungeon, flatCell(dungeon.stack, cell[0], entry, 0, "the mark"));
  }
}
