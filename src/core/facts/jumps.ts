import type { Cell } from "../base/geometry.ts";
import { cellAt, isWithin, positionOf } from "../base/geometry.ts";
import { cellsOfStorey, roomCell } from "../layout/grid.ts";
import type { Layout } from "../layout/layout.ts";
import { cellsOfRoom, isOneWay } from "../layout/layout.ts";
import type { TrustedLink } from "../layout/links.ts";
import type { int } from "../runtime.ts";

// A jump is a move between two cells that do not touch: by a link, or from one storey of a tall room to the next.

/**
 * By position: where the jumps from there lead, but for the links that are shut or whose nodes are `dropped`.
 * The flags say in which directions a one-way link counts.
 */
export function jumpsOn(layout: Layout, dropped: Set<int>, forward: boolean, backward: boolean): Map<int, int[]> {
  const jumps = climbsOn(layout);
  const allLinks: TrustedLink[][] = [layout.links, layout.passageLinks];
  for (const links of allLinks) {
    for (const link of links) {
      const { cells, node } = link;
      if (cells.length < 2 || layout.graph.shut[node] === 1 || dropped.has(node)) continue;
      if (forward || !isOneWay(layout, node)) addJump(jumps, cells[0], cells[1]);
      if (backward || !isOneWay(layout, node)) addJump(jumps, cells[1], cells[0]);
    }
  }
  return jumps;
}

/** The jumps within tall rooms. A map does not say where their stairs are, so each cell leads to the one right below it. */
export function climbsOn(layout: Layout): Map<int, int[]> {
  const { grid } = layout;
  const jumps: Map<int, int[]> = new Map();
  for (const upper of layout.dungeon.upperStoreys) {
    const cells = cellsOfStorey(grid, upper);
    let hasClimb = false;
    for (const here of cells) {
      const { x, y } = cellAt(grid, here);
      const below: Cell = { x: x + upper.down.x, y: y + upper.down.y };
      if (!isWithin(grid, below) || grid.cells[positionOf(grid, below.x, below.y)] !== roomCell(upper.room)) continue;
      addClimb(jumps, here, positionOf(grid, below.x, below.y));
      hasClimb = true;
    }
    if (!hasClimb && cells.length > 0) addClimb(jumps, cells[0], cellsOfRoom(layout, upper.room)[0]);
  }
  return jumps;
}

function addClimb(jumps: Map<int, int[]>, above: int, below: int): void {
  addJump(jumps, above, below);
  addJump(jumps, below, above);
}

function addJump(jumps: Map<int, int[]>, from: int, to: int): void {
  if (!jumps.has(from)) jumps.set(from, []);
  (jumps.get(from) as int[]).push(to);
}
