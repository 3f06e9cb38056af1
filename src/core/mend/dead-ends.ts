import { countFor } from "../layout/graph.ts";
import { SOLID } from "../layout/grid.ts";
import type { int } from "../runtime.ts";
import { addSuspects } from "./doorways.ts";
import { fillPassages, fixedPassages } from "./fill.ts";
import { change, type Works } from "./works.ts";

// A cap is the last row of a corridor that leads nowhere: a short run of cells with rock at its ends and along one side,
// and floor all along the other. Filling it cuts nothing off, and leaves the next row as the cap.

const WIDEST_CAP = 4;

/** The passages that meet only one room, and need not stay. */
function blindPassages(works: Works): Set<int> {
  const { doorways, meetings } = works.layout;
  const fixed = fixedPassages(works);
  const blind: Set<int> = new Set();
  for (const doorway of doorways)
    if (countFor(meetings, doorway.passage) === 1 && !fixed.has(doorway.passage)) blind.add(doorway.passage);
  return blind;
}

export function fillDeadEnds(works: Works): void {
  const { cells, stride } = works;
  fillPassages(works, blindPassages(works));
  const suspects: int[] = [];
  for (let here = 0; here < cells.length; here++) if (cells[here] < 0) suspects.push(here);
  for (const first of suspects) {
    const before = works.changes.length;
    for (let side = -1; side <= 1; side += 2) {
      fillCap(works, first, 1, side * stride);
      fillCap(works, first, stride, side);
    }
    addSuspects(works, before, suspects);
  }
}

/** If one begins at the `first` cell, runs `along` from it, and has rock `ahead`. */
function fillCap(works: Works, first: int, along: int, ahead: int): void {
  const { cells, fixed } = works;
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
  if (leadsOnDiagonally && works.layout.dungeon.diagonals) return;
  for (let at = 0; at < width; at++) change(works, first + at * along, SOLID);
}
