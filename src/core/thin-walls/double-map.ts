import type { Corridor, Dungeon, Edit, GateCell, Gated, Room, UpperStorey } from "../base/dungeon.ts";
import { NO_CELLS, NO_RECTS, plainCorridor } from "../base/dungeon.ts";
import type { Cell, Rect } from "../base/geometry.ts";
import { MAX_CELLS, positionOf, requireCountable, stepsAround, stepsTaken } from "../base/geometry.ts";
import { NONE } from "../base/numbers.ts";
import type { Grid, UnusedSocket } from "../layout/grid.ts";
import { blankGrid, edgesOfUnusedSocket, isOwnCell, SOLID } from "../layout/grid.ts";
import { applyEdit, paintGrid } from "../layout/paint.ts";
import type { int } from "../runtime.ts";
import { InputError, real } from "../runtime.ts";
import type { Doubling } from "./doubling.ts";
import { doubledCell, doubledPosition, doubledRect } from "./doubling.ts";
import { finishGates } from "./finish-gates.ts";
import { openListedDoors } from "./listed-doors.ts";
import { openWideDoors } from "./open-door.ts";
import { paintFloor } from "./paint-floor.ts";
import { openUnlistedDoors } from "./unlisted-doors.ts";

/** A map with thin walls as the phases know it. */
export interface DoubledMap {
  dungeon: Dungeon;
  grid: Grid;
}

/** Doubles a map as it was read. The `edits` are mending's, in doubled cells. */
export function doubleMap(flat: Dungeon, edits: Edit[]): DoubledMap {
  const own = paintOwnCells(flat);
  const grid = blankGrid(doubledExtent(own), 2);
  const doubling: Doubling = {
    flat,
    own,
    grid,
    steps: stepsAround(grid.width),
    ownGates: [],
    corridorGates: new Set(),
    walls: new Set(),
    pieceAt: new Map(),
    pieceIds: [],
    doorAt: new Map(),
    doorEdges: [],
    doors: [],
    exits: doubledCells(flat.exits),
  };
  const dungeon = doubledDungeon(doubling, edits);
  for (const ownGate of own.gated.keys()) doubling.ownGates.push(ownGate);
  paintFloor(doubling);
  for (const gated of doubling.ownGates) {
    const here = doubledPosition(doubling, gated);
    doubling.corridorGates.add(here);
    grid.gated.set(here, own.gated.get(gated) as Gated);
  }
  openListedDoors(doubling);
  openUnlistedDoors(doubling, dungeon);
  openWideDoors(doubling);
  if (grid.gated.size > 0) finishGates(doubling, dungeon);
  if (edits.length > 0) applyEdits(grid, edits);
  return { dungeon, grid };
}

/** A door that is a cell is floor, and takes nothing from a room. */
function paintOwnCells(flat: Dungeon): Grid {
  const exits = flat.exits.slice();
  for (const door of flat.doors) exits.push(door);
  for (const gate of flat.gates) exits.push({ x: gate.x, y: gate.y });
  const gates: GateCell[] = [];
  const doors = NO_CELLS;
  return paintGrid({ ...flat, gates, doors, exits });
}

function doubledExtent(own: Grid): Rect {
  if (4 * real(own.width - 2) * (own.height - 2) > MAX_CELLS)
    throw new InputError(
      `the map spans ${own.width - 2} by ${own.height - 2} cells; with thin walls the limit is 4 million cells.`,
    );
  const extent = doubledRect(own);
  requireCountable(extent);
  return extent;
}

function doubledCells(cells: Cell[]): Cell[] {
  const doubled: Cell[] = [];
  for (const cell of cells) doubled.push(doubledCell(cell));
  return doubled;
}

/** Its gates, doors and exits are added as their edges are opened. A diagonal step joins nothing that straight ones do not, since it passes no post. */
function doubledDungeon(doubling: Doubling, edits: Edit[]): Dungeon {
  const { flat, doors, exits } = doubling;
  const rooms: Room[] = [];
  const parts = NO_RECTS;
  for (const room of flat.rooms) {
    const { x, y, width, height } = doubledRect(room);
    rooms.push({ ...room, x, y, width, height, parts });
  }
  const corridors: Corridor[] = [];
  for (const corridor of flat.corridors) {
    const ends = doubledCells(corridor.ends);
    // The floor of segments is painted already. Each corridor keeps its place in the list, by which messages name it.
    corridors.push(corridor.segments.length > 0 ? plainCorridor(NONE, NONE, NO_RECTS) : { ...corridor, ends });
  }
  const upperStoreys: UpperStorey[] = [];
  for (const upper of flat.upperStoreys) {
    const rects: Rect[] = [];
    for (const rect of upper.rects) rects.push(doubledRect(rect));
    upperStoreys.push({ room: upper.room, rects, down: doubledCell(upper.down) });
  }
  const startCell = doubledCell(flat.startCell);
  const marks = doubledCells(flat.marks);
  const gates: GateCell[] = [];
  const diagonals = false;
  const stride = 2;
  const beforeDoubling: Dungeon[] = [flat];
  return {
    ...flat,
    startCell,
    rooms,
    corridors,
    gates,
    doors,
    exits,
    marks,
    edits,
    diagonals,
    upperStoreys,
    stride,
    beforeDoubling,
  };
}

/** A cell that is walled up takes its edges and posts with it. */
function applyEdits(grid: Grid, edits: Edit[]): void {
  const { cells } = grid;
  const around = stepsTaken(grid.width, true);
  for (const edit of edits) {
    const here = positionOf(grid, edit.x, edit.y);
    applyEdit(grid, edit);
    if (edit.to === "floor") {
      if (isOwnCell(grid, here)) grid.passageCells.push(here);
    } else if (isOwnCell(grid, here)) for (const step of around) cells[here + step] = SOLID;
  }
  const passageCells: int[] = [];
  for (const cell of grid.passageCells) if (cells[cell] !== SOLID) passageCells.push(cell);
  grid.passageCells = passageCells;
  grid.unusedSockets = socketsStillUnused(grid);
  for (const seed of passageCells) grid.seeds.push(seed);
}

/** Mending may have dug through a socket, or filled the cell that had it. What is left of a wide one is listed edge by edge. */
function socketsStillUnused(grid: Grid): UnusedSocket[] {
  const steps = stepsAround(grid.width);
  const left: UnusedSocket[] = [];
  for (const socket of grid.unusedSockets) {
    const { owner, side } = socket;
    const shut: UnusedSocket[] = [];
    for (const position of edgesOfUnusedSocket(grid, socket)) {
      if (grid.cells[position] === SOLID && grid.cells[position + steps[side]] !== SOLID)
        shut.push({ owner, position, edges: 1, side });
    }
    if (shut.length === socket.edges) left.push(socket);
    else for (const part of shut) left.push(part);
  }
  return left;
}
