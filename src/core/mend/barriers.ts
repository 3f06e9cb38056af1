import { isFloorTile } from "../base/dungeon.ts";
import type { Rect } from "../base/geometry.ts";
import { isWithin, positionOf, stepsAround } from "../base/geometry.ts";
import { ownCell, storeyOfRow } from "../base/own-cells.ts";
import { BLANK_TILE, SOLID_TILE, widthOf } from "../base/tileset.ts";
import type { Grid } from "../layout/grid.ts";
import { SOLID } from "../layout/grid.ts";
import type { Layout } from "../layout/layout.ts";
import { holdsOnly, real, wholes } from "../runtime.ts";

/**
 * Sets `fixed` to 1 for the solid tiles that are no plain wall, such as lava. A blank counts as wall, but not in a row or a
 * column that is blank throughout, since that parts two maps that are laid side by side.
 */
export function fixBarriers(layout: Layout, fixed: Int32Array): void {
  const { grid, dungeon } = layout;
  const { origin } = dungeon;
  const { wallKinds, wall } = dungeon.tileset;
  if (wall === " ") return;
  const { cells, stride } = grid;
  const width = widthOf(wallKinds);
  const isDrawn = wholes(width, 0);
  let hasFullRow = false;
  for (let y = 0; y < wallKinds.length; y++) {
    const row = wallKinds[y];
    const first = positionOf(grid, stride * origin.x, stride * (origin.y + y));
    const isBlankRow = holdsOnly(row, " ");
    if (isBlankRow)
      for (let here = first; here < first + stride * width; here++) if (cells[here] === SOLID) fixed[here] = 1;
    // Most rows are plain wall and floor from end to end.
    const isFull = row.length === width && holdsOnly(row, "#.");
    hasFullRow = hasFullRow || isFull;
    if (isBlankRow || isFull) continue;
    for (let x = 0; x < row.length; x++) {
      const tile = row.charCodeAt(x);
      if (tile === BLANK_TILE) continue;
      isDrawn[x] = 1;
      // Floor that an earlier round walled may be dug again.
      if (
        tile !== SOLID_TILE &&
        !isFloorTile(dungeon, origin.x + x, origin.y + y) &&
        cells[first + stride * x] === SOLID
      )
        fixed[first + stride * x] = 1;
    }
  }
  if (hasFullRow) return;
  for (let column = 0; column < width; column++) {
    if (isDrawn[column] === 1) continue;
    for (let line = 0; line < wallKinds.length; line++) {
      const blank = positionOf(grid, stride * (origin.x + column), stride * (origin.y + line));
      if (cells[blank] === SOLID) fixed[blank] = 1;
    }
  }
}

/** Sets `fixed` to 1 for the rock between storeys, and for what a staircase may take up: the straight line between its ends, on both of theirs. */
export function fixStoreys(layout: Layout, fixed: Int32Array): void {
  const { grid, dungeon } = layout;
  const { stride } = grid;
  const { panels, tops } = dungeon.stack;
  for (let at = 1; at < panels.length; at++) {
    fixRock(grid, { x: grid.x, y: stride * (tops[at] - 1), width: grid.width, height: stride + 1 }, fixed);
  }
  for (const corridor of dungeon.corridors) {
    const { ends } = corridor;
    if (ends.length < 2 || storeyOfRow(dungeon, ends[0].y) === storeyOfRow(dungeon, ends[1].y)) continue;
    for (let end = 0; end < 2; end++) {
      const { x, y } = ends[end];
      const near = ownCell(dungeon, x, y);
      const far = ownCell(dungeon, ends[1 - end].x, ends[1 - end].y);
      if ((near.x !== far.x && near.y !== far.y) || Math.abs(real(far.x) - near.x + far.y - near.y) > LONGEST_STAIRS)
        continue;
      const east = stride * (far.x - near.x);
      const south = stride * (far.y - near.y);
      fixRock(
        grid,
        { x: Math.min(x, x + east), y: Math.min(y, y + south), width: Math.abs(east) + 1, height: Math.abs(south) + 1 },
        fixed,
      );
    }
  }
}

/** A link whose ends lie farther apart is taken for a teleporter. */
const LONGEST_STAIRS = 32;

function fixRock(grid: Grid, rect: Rect, fixed: Int32Array): void {
  for (let y = rect.y; y < rect.y + rect.height; y++)
    for (let x = rect.x; x < rect.x + rect.width; x++)
      if (isWithin(grid, { x, y }) && grid.cells[positionOf(grid, x, y)] === SOLID) fixed[positionOf(grid, x, y)] = 1;
}

/**
 * With thin walls, sets `fixed` to 1 for the solid posts, which are never dug, and for the floor on both sides of a door. A map
 * that is all rooms is from a game that cannot build a corridor, so only its walls may open.
 */
export function fixPosts(layout: Layout, fixed: Int32Array): void {
  const { grid, dungeon } = layout;
  const { cells, width } = grid;
  const isAllRooms = dungeon.tiles.length + grid.passageCells.length === 0;
  for (let row = 0; row < grid.height; row++) {
    if ((row & 1) === 0 && !isAllRooms) continue;
    const first = row * width + (row & 1);
    for (let here = first; here < (row + 1) * width; here += 2) if (cells[here] === SOLID) fixed[here] = 1;
  }
  const steps = stepsAround(width);
  for (const door of dungeon.doors) {
    const edge = positionOf(grid, door.x, door.y);
    for (const step of steps) if (cells[edge + step] !== SOLID) fixed[edge + step] = 1;
  }
}
