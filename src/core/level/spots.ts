import { positionOf } from "../base/dungeon.ts";
import { isPlainFloor, type Layout } from "../layout/layout.ts";
import { divide, type int, real } from "../runtime.ts";
import { cellsOfRoom, drawbacksOf, NO_FREE_CELL, NO_PLAIN_FLOOR } from "../survey/drawbacks.ts";
import type { Survey } from "../survey/survey.ts";
import type { LevelCell } from "./answer.ts";

/** The start needs one even where marks cover its room. */
export function hasSpot(survey: Survey, room: int): boolean {
  return room === survey.start || (drawbacksOf(survey.layout)[room] & NO_FREE_CELL) === 0;
}

/** A room's `middle` or, if that is taken, the nearest cell of plain floor, or else of terrain. */
export function spotNear(layout: Layout, room: int, middle: LevelCell): LevelCell {
  const { grid, marks } = layout;
  if (isPlainFloor(layout, positionOf(grid, middle.x, middle.y))) return middle;
  const takesTerrain = (drawbacksOf(layout)[room] & NO_PLAIN_FLOOR) !== 0;
  let nearest = middle;
  let least = Infinity;
  for (const here of cellsOfRoom(layout, room)) {
    const row = divide(here, grid.width);
    const x = grid.x + here - row * grid.width;
    const y = grid.y + row;
    const distance = real(x - middle.x) * (x - middle.x) + real(y - middle.y) * (y - middle.y);
    if (distance >= least || (takesTerrain ? marks.has(here) : !isPlainFloor(layout, here))) continue;
    least = distance;
    nearest = { x, y };
  }
  return nearest;
}
