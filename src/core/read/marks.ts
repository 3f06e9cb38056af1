import {
  type Cell,
  cellAt,
  type Dungeon,
  NOT_YET,
  positionOf,
  type Rect,
  requireWithinLimit,
  stepsAround,
} from "../base/dungeon.ts";
import { field, oneOrMore } from "../base/fields.ts";
import { quote } from "../base/text.ts";
import { isWithin, positionsIn } from "../layout/grid.ts";
import { type Fields, InputError, type int, isObject, type Json, whole, wholes } from "../runtime.ts";
import { isCoordinate, writtenName } from "./rooms.ts";

// A mark is a cell on which the generator put something, such as a chest. Terrain is floor of another kind, such as water.

/** More cells of one symbol than this, side by side, are terrain. */
const LARGEST_MARK = 4;

/** The open cells that are not plain floor, and whose symbols the legend does not explain. */
export interface Oddments {
  /** The tiles, with a rim of one cell that no flood gets past. */
  frame: Rect;
  positions: int[];
  /** By position: a number for its symbol, from 1. */
  symbolAt: Int32Array;
  symbolNumbers: Map<string, int>;
}

export const NO_ODDMENTS: Oddments = {
  frame: { x: 0, y: 0, width: 0, height: 0 },
  positions: [],
  symbolAt: NOT_YET,
  symbolNumbers: new Map(),
};

/** None as yet, for tiles of this size. */
export function oddmentsFor(origin: Cell, width: int, height: int): Oddments {
  requireWithinLimit(width, height);
  const frame: Rect = { x: origin.x - 1, y: origin.y - 1, width: width + 2, height: height + 2 };
  return { frame, positions: [], symbolAt: wholes(frame.width * frame.height, 0), symbolNumbers: new Map() };
}

/** `x` and `y` count from the first tile. */
export function addOddment(oddments: Oddments, x: int, y: int, symbol: string): void {
  const { frame, symbolNumbers } = oddments;
  if (!symbolNumbers.has(symbol)) symbolNumbers.set(symbol, symbolNumbers.size + 1);
  const here = (y + 1) * frame.width + x + 1;
  oddments.symbolAt[here] = symbolNumbers.get(symbol) as int;
  oddments.positions.push(here);
}

/** A symbol on a door that the map lists is only that door's picture, and a room's id within the room is only its label. */
function dropPictures(oddments: Oddments, dungeon: Dungeon): void {
  const { frame, symbolAt, symbolNumbers } = oddments;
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
export function sortOddments(oddments: Oddments, dungeon: Dungeon): void {
  if (oddments.positions.length === 0) return;
  dropPictures(oddments, dungeon);
  const { frame, symbolAt } = oddments;
  const { tileset } = dungeon;
  for (const name of oddments.symbolNumbers.keys()) if (name !== "@" && name !== "<") tileset.takenForFloor.push(name);
  tileset.stride = frame.width;
  const steps = stepsAround(frame.width);
  for (const first of oddments.positions) {
    const symbol = symbolAt[first];
    if (symbol === 0) continue;
    symbolAt[first] = 0;
    const patch: int[] = [first];
    for (const here of patch) {
      for (const step of steps) {
        if (symbolAt[here + step] !== symbol) continue;
        symbolAt[here + step] = 0;
        patch.push(here + step);
      }
    }
    if (patch.length > LARGEST_MARK) {
      for (const position of patch) tileset.terrain.push(position - frame.width - 1);
      continue;
    }
    for (const position of patch) {
      const { x, y } = cellAt(frame, position);
      addMark(dungeon, x, y);
    }
  }
}

export function addMark(dungeon: Dungeon, x: int, y: int): void {
  if (dungeon.marks.length === 0) dungeon.marks = [];
  dungeon.marks.push({ x, y });
}

/** A map's own list of them. */
export function readMarks(given: Json, dungeon: Dungeon): void {
  for (const entry of oneOrMore(given)) {
    const fields: Fields = isObject(entry) ? (entry as Fields) : {};
    const x = field(fields, "x");
    const y = field(fields, "y");
    if (!isCoordinate(x) || !isCoordinate(y))
      throw new InputError(`"marks" lists cells, like [{ "x": 4, "y": 2 }], not ${quote(entry)}.`);
    addMark(dungeon, whole(x as number), whole(y as number));
  }
}
