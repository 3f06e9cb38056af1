import { positionOf } from "../base/geometry.ts";
import { BLANK_TILE, SOLID_TILE, widthOf } from "../base/tileset.ts";
import { SOLID } from "../layout/grid.ts";
import type { Layout } from "../layout/layout.ts";
import { isFloorTile } from "../layout/shapes.ts";
import { holdsOnly, wholes } from "../runtime.ts";

/**
 * Sets `fixed` to 1 for the solid tiles that are no plain wall, such as lava. A blank counts as wall, but not in a row or a
 * column that is blank throughout, since that is how two floors are laid side by side.
 */
export function fixBarriers(layout: Layout, fixed: Int32Array): void {
  const { grid, dungeon } = layout;
  const { origin } = dungeon;
  const { wallKinds, wall } = dungeon.tileset;
  if (wall === " ") return;
  const { cells } = grid;
  const width = widthOf(wallKinds);
  const isDrawn = wholes(width, 0);
  let hasFullRow = false;
  for (let y = 0; y < wallKinds.length; y++) {
    const row = wallKinds[y];
    const first = positionOf(grid, origin.x, origin.y + y);
    const isBlankRow = holdsOnly(row, " ");
    if (isBlankRow) for (let here = first; here < first + width; here++) if (cells[here] === SOLID) fixed[here] = 1;
    // Most rows are plain wall and floor from end to end.
    const isFull = row.length === width && holdsOnly(row, "#.");
    hasFullRow = hasFullRow || isFull;
    if (isBlankRow || isFull) continue;
    for (let x = 0; x < row.length; x++) {
      const tile = row.charCodeAt(x);
      if (tile === BLANK_TILE) continue;
      isDrawn[x] = 1;
      // Floor that an earlier round walled may be dug again.
      if (tile !== SOLID_TILE && !isFloorTile(dungeon, origin.x + x, origin.y + y) && cells[first + x] === SOLID)
        fixed[first + x] = 1;
    }
  }
  if (hasFullRow) return;
  for (let column = 0; column < width; column++) {
    if (isDrawn[column] === 1) continue;
    for (let line = 0; line < wallKinds.length; line++) {
      const blank = positionOf(grid, origin.x + column, origin.y + line);
      if (cells[blank] === SOLID) fixed[blank] = 1;
    }
  }
}
