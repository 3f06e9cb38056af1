import type { Edit } from "../base/dungeon.ts";
import { FACINGS, positionOf, stepsAround } from "../base/geometry.ts";
import { NONE } from "../base/numbers.ts";
import { isReshaped, ownCellAt, storeyAt } from "../base/own-cells.ts";
import { isEdge, isOwnCell } from "../layout/grid.ts";
import type { Layout } from "../layout/layout.ts";
import type { int } from "../runtime.ts";
import { divide } from "../runtime.ts";
import { placeOfEdge } from "./level-walls.ts";

/** What mending changed, in the map's own cells. An edge is listed only where neither of its cells is, since it goes with those. */
export function levelEdits(layout: Layout): Edit[] {
  const { dungeon, grid } = layout;
  if (dungeon.edits.length === 0 || !isReshaped(dungeon)) return dungeon.edits;
  const steps = stepsAround(grid.width);
  const changed: Set<int> = new Set();
  for (const change of dungeon.edits) changed.add(positionOf(grid, change.x, change.y));
  const edits: Edit[] = [];
  for (const edit of dungeon.edits) {
    let here = positionOf(grid, edit.x, edit.y);
    let side = NONE;
    if (isEdge(grid, here)) {
      const place = placeOfEdge(grid, here);
      side = place & 3;
      here = divide(place, 4);
      if (changed.has(here) || changed.has(here + 2 * steps[side])) continue;
    } else if (!isOwnCell(grid, here)) continue;
    const { x, y } = ownCellAt(dungeon, grid, here);
    const own: Edit = { x, y, to: edit.to };
    if (dungeon.stack.hasStoreys) own.z = storeyAt(dungeon, grid, here);
    if (side !== NONE) own.side = FACINGS[side];
    edits.push(own);
  }
  return edits;
}
