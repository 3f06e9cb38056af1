import { nodeIn, SOLID } from "../layout/grid.ts";
import type { int } from "../runtime.ts";
import { changeCell, type DraftGrid } from "./draft-grid.ts";

/** The passages that must stay whole: those with a mark, terrain, a door of the map's own or a link in them, or a gate in or beside them. */
export function fixedPassages(draft: DraftGrid): Set<int> {
  const { fixed } = draft;
  const { grid, junctionOf, unwallable } = draft.layout;
  const { cells } = grid;
  const passages: Set<int> = new Set();
  for (let here = 0; here < cells.length; here++) {
    if (cells[here] >= 0) continue;
    const passage = junctionOf[nodeIn(cells[here])];
    if (fixed[here] === 1 || unwallable.has(passage)) passages.add(passage);
  }
  return passages;
}

export function fillPassages(draft: DraftGrid, passages: Set<int>): void {
  if (passages.size === 0) return;
  const { cells } = draft;
  const { junctionOf } = draft.layout;
  for (let here = 0; here < cells.length; here++)
    if (cells[here] < 0 && passages.has(junctionOf[nodeIn(cells[here])])) changeCell(draft, here, SOLID);
}
