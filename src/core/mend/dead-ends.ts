import { countFor } from "../layout/graph.ts";
import { SOLID } from "../layout/grid.ts";
import type { int } from "../runtime.ts";
import { changeCell, type DraftGrid } from "./draft-grid.ts";
import { fillPassages, fixedPassages } from "./fill-passages.ts";
import { addSuspects } from "./unsound-doorways.ts";

// A cap is the last row of a corridor that leads nowhere: a short run of cells with rock at its ends and along one side,
// and floor all along the other. Filling it cuts nothing off, and leaves the next row as the cap.

const WIDEST_CAP = 4;

/** The passages that meet only one room, and need not stay. */
function blindPassages(draft: DraftGrid): Set<int> {
  const { doorways, meetings } = draft.layout;
  const fixed = fixedPassages(draft);
  const blind: Set<int> = new Set();
  for (const doorway of doorways)
    if (countFor(meetings, doorway.passage) === 1 && !fixed.has(doorway.passage)) blind.add(doorway.passage);
  return blind;
}

export function fillDeadEnds(draft: DraftGrid): void {
  const { cells, rowStep } = draft;
  fillPassages(draft, blindPassages(draft));
  const suspects: int[] = [];
  for (let here = 0; here < cells.length; here++) if (cells[here] < 0) suspects.push(here);
  for (const first of suspects) {
    const before = draft.changes.length;
    for (let side = -1; side <= 1; side += 2) {
      fillCap(draft, first, 1, side * rowStep);
      fillCap(draft, first, rowStep, side);
    }
    addSuspects(draft, before, suspects);
  }
}

/** Fills the cap that begins at the `first` cell, runs `along` from it and has rock `ahead`, if there is one. */
function fillCap(draft: DraftGrid, first: int, along: int, ahead: int): void {
  const { cells, fixed } = draft;
  if (cells[first] >= 0 || cells[first - along] !== SOLID || cells[first - ahead] === SOLID) return;
  let width = 0;
  let end = first;
  while (cells[end] !== SOLID) {
    const isCap =
      cells[end] < 0 && fixed[end] === 0 && cells[end + ahead] === SOLID && cells[end - ahead] === cells[first - ahead];
    if (!isCap || width === WIDEST_CAP) return;
    width++;
    end += along;
  }
  const leadsOnDiagonally = cells[first - along + ahead] !== SOLID || cells[end + ahead] !== SOLID;
  if (leadsOnDiagonally && draft.layout.dungeon.diagonals) return;
  for (let at = 0; at < width; at++) changeCell(draft, first + at * along, SOLID);
}
