import { FACINGS, stepsAround } from "../base/geometry.ts";
import { NONE } from "../base/numbers.ts";
import type { LevelWall } from "../base/output.ts";
import { ownCell, storeyOfRow } from "../base/own-cells.ts";
import { positionsOf } from "../layout/doorway.ts";
import type { Grid } from "../layout/grid.ts";
import { isEdge, isOwnCell, nodeAt, SOLID } from "../layout/grid.ts";
import type { Layout } from "../layout/layout.ts";
import { placeKey } from "../layout/layout.ts";
import type { int } from "../runtime.ts";
import { divide } from "../runtime.ts";
import type { Sealing } from "../sealing/sealing.ts";
import { addRimOfCells, rimsOfRooms } from "../thin-walls/rims.ts";

/** For a map with thin walls: each edge of its floor that nobody can pass in the finished level. */
export function levelWalls(layout: Layout, sealing: Sealing, dead: int[]): LevelWall[] {
  const { grid, dungeon } = layout;
  const { cells, gateNodes } = grid;
  const steps = stepsAround(grid.width);
  const hasGates = gateNodes.size > 0;
  const rim = rimsOfRooms(grid, dungeon);
  addRimOfCells(grid, grid.passageCells, rim);
  const walls: LevelWall[] = [];
  for (const place of rim) {
    const side = place & 3;
    const edge = divide(place, 4) + steps[side];
    if (cells[edge] !== SOLID || (hasGates && gateNodes.has(edge))) continue;
    // One with floor on both sides is listed from the west or the north.
    const beyond = edge + steps[side];
    if ((side === 0 || side === 3) && (cells[beyond] !== SOLID || (hasGates && gateNodes.has(beyond)))) continue;
    walls.push(wallAt(layout, place));
  }
  const listed: Set<int> = new Set();
  for (const closed of closedEdges(layout, sealing, dead)) {
    if (!listed.has(closed) && nodeAt(grid, closed) !== NONE) walls.push(wallAt(layout, placeOfEdge(grid, closed)));
    listed.add(closed);
  }
  return walls;
}

/** Walls are most of such a level, so this spares a map of one panel the way through `ownCell`. */
function wallAt(layout: Layout, place: int): LevelWall {
  const { grid, dungeon } = layout;
  const position = divide(place, 4);
  const row = divide(position, grid.width);
  const x = grid.x + position - row * grid.width;
  const y = grid.y + row;
  const side = FACINGS[place & 3];
  if (dungeon.stack.panels.length === 0) return { x: divide(x, 2), y: divide(y, 2), side };
  const own = ownCell(dungeon, x, y);
  const wall: LevelWall = { x: own.x, y: own.y, side };
  if (dungeon.stack.hasStoreys) wall.z = storeyOfRow(dungeon, y);
  return wall;
}

/** An edge as a `placeKey`: the side of the cell to its west or north, unless only the other is floor. */
export function placeOfEdge(grid: Grid, edge: int): int {
  const isSouthward = (divide(edge, grid.width) & 1) === 1;
  const step = isSouthward ? grid.width : 1;
  const side = isSouthward ? 2 : 1;
  return nodeAt(grid, edge - step) === NONE ? placeKey(edge + step, side ^ 2) : placeKey(edge - step, side);
}

/** The edges that the level closes: those that are sealed, the gates that nobody passes, and those around dead floor. */
function closedEdges(layout: Layout, sealing: Sealing, dead: int[]): int[] {
  const { grid } = layout;
  const steps = stepsAround(grid.width);
  const closed: int[] = [];
  for (const index of sealing.doorways) for (const sealed of positionsOf(layout.doorways[index])) closed.push(sealed);
  for (const secret of sealing.secretDoors)
    closed.push(isOwnCell(grid, secret.position) ? secret.position + steps[secret.side] : secret.position);
  const isDead: Set<int> = new Set();
  for (const unreached of dead) isDead.add(unreached);
  for (const here of dead) {
    if (!isOwnCell(grid, here)) {
      if (grid.gateNodes.has(here)) closed.push(here);
      continue;
    }
    for (const step of steps)
      if (!isDead.has(here + 2 * step) && !layout.marks.has(here + 2 * step)) closed.push(here + step);
  }
  const edges: int[] = [];
  for (const position of closed) if (isEdge(grid, position)) edges.push(position);
  return edges;
}
