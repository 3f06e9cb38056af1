import { cellAt, positionOf } from "../base/dungeon.ts";
import type { Layout } from "../layout/layout.ts";
import { isPlainFloor } from "../layout/way-ranks.ts";
import { type int, real } from "../runtime.ts";
import { cellsOfRoom, drawbacksOf, NO_FREE_CELL } from "../survey/drawbacks.ts";
import type { Survey } from "../survey/survey.ts";
import type { LevelCell } from "./answer.ts";

/** The start needs one even where marks cover its room. */
export function hasSpot(survey: Survey, room: int): boolean {
  return room === survey.start || (drawbacksOf(survey.layout)[room] & NO_FREE_CELL) === 0;
}

/** A room's `middle` or, if that is taken, the nearest cell of plain floor, or else of terrain. */
export function spotNear(layout: Layout, room: int, middle: LevelCell): LevelCell {
  const { grid } = layout;
  if (isPlainFloor(layout, positionOf(grid, middle.x, middle.y))) return middle;
  const plain: int[] = [];
  const unmarked: int[] = [];
  for (const here of cellsOfRoom(layout, room)) {
    if (isPlainFloor(layout, here)) plain.push(here);
    else if (!layout.marks.has(here)) unmarked.push(here);
  }
  let nearest = middle;
  let least = Infinity;
  for (const here of plain.length > 0 ? plain : unmarked) {
    const { x, y } = cellAt(grid, here);
    const distance = real(x - middle.x) * (x - middle.x) + real(y - middle.y) * (y - middle.y);
    if (distance >= least) continue;
    least = distance;
    nearest = { x, y };
  }
  return nearest;
}
