import { type Dungeon, MAX_ROOMS, plainRoom, type Room } from "../base/dungeon.ts";
import type { Cell } from "../base/geometry.ts";
import { boxAround, cellAt, positionOf, type Rect, rectanglesOf, stepsAround, stepsTaken } from "../base/geometry.ts";
import { InputError, type int, wholes } from "../runtime.ts";
import { addAlcoves } from "./alcoves.ts";
import { type Chamber, chambersAmong } from "./chambers.ts";
import { type FloorPlan, type FoundRoom, floorPlanOf, listCells, ROCK, UNCLAIMED } from "./floor-plan.ts";

/** The rooms in bare tiles, in reading order. None is narrower than `narrowest`. The `stairs` lead to other storeys. */
export function findRooms(dungeon: Dungeon, narrowest: int, stairs: Cell[]): Room[] {
  const plan = floorPlanOf(dungeon);
  const { squares } = plan;
  const found: FoundRoom[] = [];
  const narrowPlaces: Chamber[] = [];
  const seen = wholes(squares.length, 0);
  // Most rooms are plain rectangles, which have no neck to look for.
  const ragged: int[] = [];
  for (const first of plan.floor) {
    if (squares[first] < 2 || seen[first] !== 0) continue;
    const rows = squares[first - 1] < 2 && squares[first - plan.width] < 2 ? rowsOfRectangle(plan, first) : 0;
    if (rows === 0) {
      ragged.push(first);
      continue;
    }
    const columns = runFrom(squares, first);
    for (let row = first; row < first + rows * plan.width; row += plan.width)
      for (let here = row; here < row + columns; here++) seen[here] = 1;
    const widest = 1 + Math.min(columns, rows);
    if (widest < narrowest) continue;
    const { x, y } = cellAt(plan, first);
    if (widest === 2) narrowPlaces.push({ seed: first, widest, side: 2 });
    else claimRectangle(plan, { x: x - 1, y: y - 1, width: columns + 1, height: rows + 1 }, found);
  }
  for (const chamber of chambersAmong(plan, ragged, narrowest)) {
    if (chamber.widest === 2) narrowPlaces.push(chamber);
    else claimChamber(plan, chamber, seen, found);
  }
  for (const closet of narrowPlaces) claimChamber(plan, closet, seen, found);
  if (found.length > MAX_ROOMS) throw new InputError("the tiles hold more rooms than the limit of 10,000.");
  if (plan.posts.size === 0) addAlcoves(plan, dungeon, stairs, found);
  return inOrderOfCells(plan, found);
}

/** How many squares of side 2 or more lie in a row from `first` eastward. */
function runFrom(squares: Int32Array, first: int): int {
  let length = 0;
  while (squares[first + length] >= 2) length++;
  return length;
}

/** The rows of those squares, if they make a rectangle from this north-west corner and touch no others. Otherwise 0. */
function rowsOfRectangle(plan: FloorPlan, first: int): int {
  const { squares } = plan;
  const rowStep = plan.width;
  const columns = runFrom(squares, first);
  let rows = 1;
  while (squares[first + rows * rowStep] >= 2) {
    if (squares[first + rows * rowStep - 1] >= 2 || runFrom(squares, first + rows * rowStep) !== columns) return 0;
    rows++;
  }
  for (let top = first; top < first + columns; top++)
    if (squares[top - rowStep] >= 2 || squares[top + rows * rowStep] >= 2) return 0;
  return rows;
}

/** The squares of a side that hang together with the one at `first`. It gives each the `mark`. */
function squaresFrom(plan: FloorPlan, first: int, side: int, marks: Int32Array, mark: int): int[] {
  const { squares } = plan;
  const rowStep = plan.width;
  const corners: int[] = [first];
  const steps = stepsTaken(rowStep, side >= 3);
  marks[first] = mark;
  for (const from of corners) {
    for (const step of steps) {
      const next = from + step;
      if (squares[next] < side || marks[next] === mark) continue;
      marks[next] = mark;
      corners.push(next);
    }
  }
  return corners;
}

function claimRectangle(plan: FloorPlan, box: Rect, found: FoundRoom[]): void {
  const { cells } = plan;
  const label = found.length + 1;
  let isFilled = true;
  for (let y = box.y; y < box.y + box.height; y++) {
    const first = positionOf(plan, box.x, y);
    for (let here = first; here < first + box.width; here++) {
      if (cells[here] === UNCLAIMED) cells[here] = label;
      else isFilled = false;
    }
  }
  const room: FoundRoom = { box, cells: [] };
  found.push(room);
  if (!isFilled) listCells(plan, room, label);
}

/** Labels a chamber's cells as a room. A cell that two rooms cover goes to the wider. */
function claimChamber(plan: FloorPlan, chamber: Chamber, marks: Int32Array, found: FoundRoom[]): void {
  const { cells, squares } = plan;
  const rowStep = plan.width;
  const { seed, side } = chamber;
  const mark = -1 - seed;
  const label = found.length + 1;
  const claimed: int[] = [];
  for (const corner of squaresFrom(plan, seed, side, marks, mark)) {
    // The squares to the west and to the north cover all of this one but an edge.
    const columns = squares[corner - 1] >= side ? 1 : side;
    const rows = squares[corner - rowStep] >= side ? 1 : side;
    for (let row = 0; row < rows; row++) {
      const last = corner - row * rowStep;
      for (let here = last - columns + 1; here <= last; here++) {
        if (cells[here] !== UNCLAIMED) continue;
        cells[here] = label;
        claimed.push(here);
      }
    }
  }
  // Between thin walls, what lies beside a place says nothing of what it opens onto.
  const whose = chamber.widest === 2 && plan.posts.size === 0 ? ownerOfNarrow(plan, claimed, label) : label;
  if (whose === label) {
    if (claimed.length > 0) found.push({ box: boxAround(plan, claimed), cells: claimed });
    return;
  }
  if (whose > 0 && found[whose - 1].cells.length === 0) listCells(plan, found[whose - 1], whose);
  for (const cell of claimed) {
    cells[cell] = whose;
    if (whose > 0) found[whose - 1].cells.push(cell);
  }
}

/**
 * Whose a place two cells wide is. Beside one room it is that room's ragged edge. Between several it is passage, and so it
 * is where two corridors run side by side: those go on from its corners, while a room has corners to stand in. With no way
 * in it is a pocket in the rock.
 */
function ownerOfNarrow(plan: FloorPlan, narrowCells: int[], label: int): int {
  let beside = 0;
  const { cells } = plan;
  const rowStep = plan.width;
  const steps = stepsAround(rowStep);
  let blindCorners = 0;
  let hasSideDoor = false;
  let hasWayIn = false;
  for (const here of narrowCells) {
    let goesOn = false;
    for (const step of steps) {
      const next = here + step;
      if (cells[next] === ROCK || cells[next] === label) continue;
      if (cells[next] > 0) beside = beside === 0 || beside === cells[next] ? cells[next] : UNCLAIMED;
      goesOn = true;
      hasWayIn = true;
    }
    const isInRow = cells[here - 1] === label && cells[here + 1] === label;
    if (isInRow || (cells[here - rowStep] === label && cells[here + rowStep] === label))
      hasSideDoor = hasSideDoor || goesOn;
    else if (!goesOn) blindCorners++;
  }
  if (!hasWayIn) return UNCLAIMED;
  if (beside !== 0) return beside;
  return hasSideDoor || blindCorners >= (narrowCells.length === 4 ? 1 : 2) ? label : UNCLAIMED;
}

function inOrderOfCells(plan: FloorPlan, found: FoundRoom[]): Room[] {
  const labels = plan.cells;
  const isMet = wholes(found.length + 1, 0);
  const inOrder: FoundRoom[] = [];
  // A whole rectangle lists no cells, and the others get theirs anew in reading order.
  let isListed = false;
  let last = 0;
  let listed: int[] = [];
  for (const here of plan.floor) {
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
  for (const foundRoom of inOrder) {
    const { box, cells } = foundRoom;
    const { x, y, width, height } = cells.length > 0 ? boxAround(plan, cells) : box;
    const room = plainRoom(rooms.length, x, y, width, height);
    if (cells.length > 0 && cells.length < width * height) room.parts = rectanglesOf(plan, cells);
    rooms.push(room);
  }
  return rooms;
}
