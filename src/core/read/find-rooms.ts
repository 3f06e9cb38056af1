import {
  boxAround,
  cellAt,
  type Dungeon,
  MAX_ROOMS,
  plainRoom,
  positionOf,
  type Rect,
  type Room,
  rectanglesOf,
  stepsAround,
  stepsTaken,
} from "../base/dungeon.ts";
import { InputError, type int, wholes } from "../runtime.ts";
import { type Found, type Ground, groundOfTiles, listCells, ROCK, UNCLAIMED } from "./ground.ts";
import { type Chamber, chambersAmong } from "./necks.ts";
import { addNooks } from "./nooks.ts";

/** The rooms in bare tiles, in reading order. None is narrower than `narrowest`. */
export function findRooms(dungeon: Dungeon, narrowest: int): Room[] {
  const ground = groundOfTiles(dungeon);
  const { squares } = ground;
  const found: Found[] = [];
  const narrowPlaces: Chamber[] = [];
  const seen = wholes(squares.length, 0);
  // Most rooms are plain rectangles, which have no neck to look for.
  const ragged: int[] = [];
  for (const first of ground.floor) {
    if (squares[first] < 2 || seen[first] !== 0) continue;
    const rows = squares[first - 1] < 2 && squares[first - ground.width] < 2 ? rowsOfRectangle(ground, first) : 0;
    if (rows === 0) {
      ragged.push(first);
      continue;
    }
    const columns = runFrom(squares, first);
    for (let row = first; row < first + rows * ground.width; row += ground.width)
      for (let here = row; here < row + columns; here++) seen[here] = 1;
    const widest = 1 + Math.min(columns, rows);
    if (widest < narrowest) continue;
    const { x, y } = cellAt(ground, first);
    if (widest === 2) narrowPlaces.push({ seed: first, widest, side: 2 });
    else claimRectangle(ground, { x: x - 1, y: y - 1, width: columns + 1, height: rows + 1 }, found);
  }
  for (const chamber of chambersAmong(ground, ragged, narrowest)) {
    if (chamber.widest === 2) narrowPlaces.push(chamber);
    else claimChamber(ground, chamber, seen, found);
  }
  for (const closet of narrowPlaces) claimChamber(ground, closet, seen, found);
  if (found.length > MAX_ROOMS) throw new InputError("the tiles hold more rooms than the limit of 10,000.");
  addNooks(ground, dungeon, found);
  return inOrderOfCells(ground, found);
}

/** How many squares of side 2 or more lie in a row from `first` eastward. */
function runFrom(squares: Int32Array, first: int): int {
  let length = 0;
  while (squares[first + length] >= 2) length++;
  return length;
}

/** The rows of those squares, if they make a rectangle from this north-west corner and touch no others. Otherwise 0. */
function rowsOfRectangle(ground: Ground, first: int): int {
  const { squares } = ground;
  const stride = ground.width;
  const columns = runFrom(squares, first);
  let rows = 1;
  while (squares[first + rows * stride] >= 2) {
    if (squares[first + rows * stride - 1] >= 2 || runFrom(squares, first + rows * stride) !== columns) return 0;
    rows++;
  }
  for (let top = first; top < first + columns; top++)
    if (squares[top - stride] >= 2 || squares[top + rows * stride] >= 2) return 0;
  return rows;
}

/** The squares of a side that hang together with the one at `first`. It gives each the `mark`. */
function squaresFrom(ground: Ground, first: int, side: int, marks: Int32Array, mark: int): int[] {
  const { squares } = ground;
  const stride = ground.width;
  const corners: int[] = [first];
  const steps = stepsTaken(stride, side >= 3);
  marks[first] = mark;
  let done = 0;
  while (done < corners.length) {
    const from = corners[done];
    done++;
    for (const own of steps) {
      const next = from + own;
      if (squares[next] < side || marks[next] === mark) continue;
      marks[next] = mark;
      corners.push(next);
    }
  }
  return corners;
}

function claimRectangle(ground: Ground, box: Rect, found: Found[]): void {
  const { cells } = ground;
  const label = found.length + 1;
  let isFilled = true;
  for (let y = box.y; y < box.y + box.height; y++) {
    const first = positionOf(ground, box.x, y);
    for (let here = first; here < first + box.width; here++) {
      if (cells[here] === UNCLAIMED) cells[here] = label;
      else isFilled = false;
    }
  }
  const own: Found = { box, cells: [] };
  found.push(own);
  if (!isFilled) listCells(ground, own, label);
}

/** A cell that two rooms cover goes to the wider. */
function claimChamber(ground: Ground, chamber: Chamber, marks: Int32Array, found: Found[]): void {
  const { cells, squares } = ground;
  const stride = ground.width;
  const { seed, side } = chamber;
  const mark = -1 - seed;
  const label = found.length + 1;
  const own: int[] = [];
  for (const corner of squaresFrom(ground, seed, side, marks, mark)) {
    // The squares to the west and to the north cover all of this one but an edge.
    const columns = squares[corner - 1] >= side ? 1 : side;
    const rows = squares[corner - stride] >= side ? 1 : side;
    for (let row = 0; row < rows; row++) {
      const last = corner - row * stride;
      for (let here = last - columns + 1; here <= last; here++) {
        if (cells[here] !== UNCLAIMED) continue;
        cells[here] = label;
        own.push(here);
      }
    }
  }
  const whose = chamber.widest === 2 ? ownerOfNarrow(ground, own, label) : label;
  if (whose === label) {
    if (own.length > 0) found.push({ box: boxAround(ground, own), cells: own });
    return;
  }
  if (whose > 0 && found[whose - 1].cells.length === 0) listCells(ground, found[whose - 1], whose);
  for (const cell of own) {
    cells[cell] = whose;
    if (whose > 0) found[whose - 1].cells.push(cell);
  }
}

/**
 * Whose a place two cells wide is. Beside one room it is that room's ragged edge. Between several it is passage, and so it
 * is where two corridors run side by side: those go on from its corners, while a room has corners to stand in. With no way
 * in it is a pocket in the rock.
 */
function ownerOfNarrow(ground: Ground, own: int[], label: int): int {
  let beside = 0;
  const { cells } = ground;
  const stride = ground.width;
  const steps = stepsAround(stride);
  let blindCorners = 0;
  let hasSideDoor = false;
  let hasWayIn = false;
  for (const here of own) {
    let goesOn = false;
    for (const step of steps) {
      const next = here + step;
      if (cells[next] === ROCK || cells[next] === label) continue;
      if (cells[next] > 0) beside = beside === 0 || beside === cells[next] ? cells[next] : UNCLAIMED;
      goesOn = true;
      hasWayIn = true;
    }
    const isInRow = cells[here - 1] === label && cells[here + 1] === label;
    if (isInRow || (cells[here - stride] === label && cells[here + stride] === label))
      hasSideDoor = hasSideDoor || goesOn;
    else if (!goesOn) blindCorners++;
  }
  if (!hasWayIn) return UNCLAIMED;
  if (beside !== 0) return beside;
  return hasSideDoor || blindCorners >= (own.length === 4 ? 1 : 2) ? label : UNCLAIMED;
}

function inOrderOfCells(ground: Ground, found: Found[]): Room[] {
  const labels = ground.cells;
  const isMet = wholes(found.length + 1, 0);
  const inOrder: Found[] = [];
  // A whole rectangle lists no cells, and the others get theirs anew in reading order.
  let isListed = false;
  let last = 0;
  let listed: int[] = [];
  for (const here of ground.floor) {
    const label = labels[here];
    if (label <= 0) continue;
    if (label !== last) {
      const met = found[label - 1];
      isListed = met.cells.length > 0;
      if (isMet[label] === 0) {
        inOrder.push(met);
        if (isListed) met.cells = [];
      }
      isMet[label] = 1;
      listed = met.cells;
      last = label;
    }
    if (isListed) listed.push(here);
  }
  const rooms: Room[] = [];
  for (const own of inOrder) {
    const { box, cells } = own;
    const { x, y, width, height } = cells.length > 0 ? boxAround(ground, cells) : box;
    const room = plainRoom(rooms.length, x, y, width, height);
    if (cells.length > 0 && cells.length < width * height) room.parts = rectanglesOf(ground, cells);
    rooms.push(room);
  }
  return rooms;
}
