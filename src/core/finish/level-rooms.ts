import { nearestCell, positionOf, type Rect, rectanglesOf } from "../base/geometry.ts";
import { NONE } from "../base/numbers.ts";
import type { LevelCell, LevelRect, LevelRoom } from "../base/output.ts";
import type { Choice } from "../final-room/choose.ts";
import type { Shape } from "../layout/grid.ts";
import { cellsOfRoom, isPlainFloor, type Layout } from "../layout/layout.ts";
import { largestSquare } from "../layout/shapes.ts";
import { FINAL_ROLE, START_ROLE } from "../preset/roles.ts";
import { asRoomId, divide, type int } from "../runtime.ts";
import { drawbacksOf, NO_FREE_CELL, NO_PLAIN_FLOOR } from "../survey/room-drawbacks.ts";
import type { Survey } from "../survey/survey.ts";

/** Where each room is, and what it is for. */
export function levelRoomsOf(choice: Choice): LevelRoom[] {
  const { survey, rules, final, placement } = choice;
  const { geometry, grid, marked } = survey.layout;
  const { rooms } = survey.dungeon;
  const { hops } = survey.routes;
  const hasTerrain = survey.layout.terrain.length > 0;
  const placed: LevelRoom[] = [];
  for (let room = 0; room < rooms.length; room++) {
    const given = rooms[room];
    const levelRoom: LevelRoom = { id: asRoomId(given.id), depth: hops[room], role: null };
    placed.push(levelRoom);
    if (!geometry) continue;
    if (grid.shapes.has(room)) {
      const parts: LevelRect[] = [];
      for (const part of rectanglesOf(grid, (grid.shapes.get(room) as Shape).cells))
        parts.push({ x: part.x, y: part.y, width: part.width, height: part.height });
      levelRoom.parts = parts;
    } else levelRoom.parts = [{ x: given.x, y: given.y, width: given.width, height: given.height }];
    const middle = middleOfWidest(survey.layout, room);
    if (!hasTerrain && !marked.has(room)) levelRoom.spot = middle;
    else if (hasSpot(survey, room)) levelRoom.spot = spotNear(survey.layout, room, middle);
  }
  placed[survey.start].role = START_ROLE;
  if (final !== NONE) placed[final].role = FINAL_ROLE;
  for (let at = 0; at < rules.roles.length; at++)
    for (const holder of placement.rooms[1 + at]) placed[holder].role = rules.roles[at].name;
  return placed;
}

/** The middle of the largest square that fits in a room. */
function middleOfWidest(layout: Layout, room: int): LevelCell {
  const { grid } = layout;
  let widest: Rect = layout.dungeon.rooms[room];
  if (grid.shapes.has(room)) widest = largestSquare(grid, grid.shapes.get(room) as Shape);
  return { x: widest.x + divide(widest.width, 2), y: widest.y + divide(widest.height, 2) };
}

/** The position of a room's spot or, if marks cover the room, of its middle. */
export function spotPosition(layout: Layout, room: int): int {
  const { x, y } = spotNear(layout, room, middleOfWidest(layout, room));
  return positionOf(layout.grid, x, y);
}

/** Whether a room has a free cell. The start needs a spot even where marks cover its room. */
function hasSpot(survey: Survey, room: int): boolean {
  return room === survey.start || (drawbacksOf(survey.layout)[room] & NO_FREE_CELL) === 0;
}

/** A room's `middle` or, if that is taken, the nearest cell of plain floor, or else of terrain. */
function spotNear(layout: Layout, room: int, middle: LevelCell): LevelCell {
  const { grid, marks } = layout;
  if (isPlainFloor(layout, positionOf(grid, middle.x, middle.y))) return middle;
  const takesTerrain = (drawbacksOf(layout)[room] & NO_PLAIN_FLOOR) !== 0;
  const free: int[] = [];
  for (const here of cellsOfRoom(layout, room))
    if (takesTerrain ? !marks.has(here) : isPlainFloor(layout, here)) free.push(here);
  const { x, y } = nearestCell(grid, free, { x: middle.x, y: middle.y });
  return { x, y };
}
