import { nodeIn, SOLID } from "../layout/grid.ts";
import type { int } from "../runtime.ts";
import { change, type Works } from "./works.ts";

/** The passages that must stay whole: those with a mark, terrain, a door of the map's own or a link in them, or a gate in or beside them. */
export function fixedPassages(works: Works): Set<int> {
  const { fixed } = works;
  const { grid, junctionOf, lasting } = works.layout;
  const { cells } = grid;
  const passages: Set<int> = new Set();
  for (let here = 0; here < cells.length; here++) {
    if (cells[here] >= 0) continue;
    const passage = junctionOf[nodeIn(cells[here])];
    if (fixed[here] === 1 || lasting.has(passage)) passages.add(passage);
  }
  return passages;
}

export function fillPassages(works: Works, passages: Set<int>): void {
  if (passages.size === 0) return;
  const { cells } = works;
  const { junctionOf } = works.layout;
  for (let here = 0; here < cells.length; here++)
    if (cells[here] < 0 && passages.has(junctionOf[nodeIn(cells[here])])) change(works, here, SOLID);
}
