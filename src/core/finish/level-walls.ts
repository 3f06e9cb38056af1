import { FACINGS, stepsAround } from "../base/geometry.ts";
import { NONE } from "../base/numbers.ts";
import type { LevelWall } from "../base/output.ts";
import { ownCellAt, storeyAt } from "../base/own-cells.ts";
import { positionsOf } from "../layout/doorway.ts";
import type { Grid } from "../layout/grid.ts";
import { isEdge, isOwnCell, nodeAt, SOLID } from "../layout/grid.ts";
import type { Layout } from "../layout/layout.ts";
import { placeKey } from "../layout/layout.ts";
import type { int } from "../runtime.ts";
import { divide, sortedWholes } from "../runtime.ts";
import type { Sealing } from "../sealing/sealing.ts";
import { addRimOfCells, rimsOfRooms } from "../thin-walls/rims.ts";

/** For a map with thin walls: each edge of its floor that nobody can pass in the finished level, in reading order. */
export function levelWalls(layout: Layout, sealing: Sealing, dead: int[]): LevelWall[] {
  const { grid, dungeon } = layout;
  const { cells, gateNodes } = grid;
  const steps = stepsAround(grid.width);
  const rim = rimsOfRooms(grid, dungeon);
  addRimOfCells(grid, grid.passageCells, rim);
  const places: int[] = [];
  for (const place of rim) {
    const edge = divide(place, 4) + steps[place & 3];
    if (cells[edge] === SOLID && !gateNodes.has(edge)) places.push(placeOfEdge(grid, edge));
  }
  for (const edge of closedEdges(layout, sealing, dead)) places.push(placeOfEdge(grid, edge));

  const walls: LevelWall[] = [];
  let last = NONE;
  for (const sorted of sortedWholes(places)) {
    if (sorted === last) continue;
    last = sorted;
    const { x, y } = ownCellAt(dungeon, grid, divide(sorted, 4));
    const wall: LevelWall = { x, y, side: FACINGS[sorted & 3] };
    if (dungeon.stack.hasStoreys) wall.z = storeyAt(dungeon, grid, divide(sorted, 4));
    walls.push(wall);
  }
  return walls;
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
