import type { Dungeon } from "../base/dungeon.ts";
import { isWithin, positionOf } from "../base/geometry.ts";
import { NONE, NOT_YET } from "../base/numbers.ts";
import { cellText } from "../base/own-cells.ts";
import { divide, InputError, type int, wholes } from "../runtime.ts";
import { type Grid, nodeAt } from "./grid.ts";

/** The positions of all marks: the map's own, its exits, the ends of its links, and the start's cell. */
export function findMarks(grid: Grid, dungeon: Dungeon): int[] {
  const marks: int[] = [];
  for (const mark of dungeon.marks) {
    if (!isWithin(grid, mark))
      throw new InputError(`the mark at ${cellText(dungeon, mark.x, mark.y)} lies outside the map.`);
    marks.push(positionOf(grid, mark.x, mark.y));
  }
  for (const exit of dungeon.exits) marks.push(positionOf(grid, exit.x, exit.y));
  for (const corridor of dungeon.corridors) {
    if (corridor.ends.length === 0) continue;
    for (const end of corridor.ends) marks.push(positionOf(grid, end.x, end.y));
  }
  const { start, startCell } = dungeon;
  if (start === NONE && isWithin(grid, startCell)) marks.push(positionOf(grid, startCell.x, startCell.y));
  return marks;
}

/** The nodes on whose floor some marks lie. */
export function nodesUnder(grid: Grid, marks: int[]): int[] {
  const nodes: int[] = [];
  for (const here of marks) if (nodeAt(grid, here) !== NONE) nodes.push(nodeAt(grid, here));
  return nodes;
}

export function terrainPositions(grid: Grid, dungeon: Dungeon): int[] {
  const { terrain, rowStep } = dungeon.tileset;
  const { stride } = grid;
  const first = positionOf(grid, stride * dungeon.origin.x, stride * dungeon.origin.y);
  const positions: int[] = [];
  for (const cell of terrain) positions.push(first + stride * (cell + divide(cell, rowStep) * (grid.width - rowStep)));
  return positions;
}

/** By position, 1 for terrain. Empty if there is none. */
export function paintTerrain(grid: Grid, dungeon: Dungeon): Int32Array {
  if (dungeon.tileset.terrain.length === 0) return NOT_YET;
  const painted = wholes(grid.cells.length, 0);
  for (const here of terrainPositions(grid, dungeon)) painted[here] = 1;
  return painted;
}
