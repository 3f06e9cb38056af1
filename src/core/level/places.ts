import { NONE, type Rect, rectanglesOf } from "../base/dungeon.ts";
import type { Shape } from "../layout/grid.ts";
import { largestSquare } from "../layout/shapes.ts";
import { FINAL_ROLE, START_ROLE } from "../preset/roles.ts";
import { asRoomId, divide, type int, type RoomId } from "../runtime.ts";
import type { Survey } from "../survey/survey.ts";
import type { LevelCell, LevelRect, LevelRoom } from "./answer.ts";
import type { Choice } from "./choose.ts";
import { hasSpot, spotNear } from "./spots.ts";

export function idOf(survey: Survey, room: int): RoomId {
  return asRoomId(survey.dungeon.rooms[room].id);
}

export function idsOf(survey: Survey, rooms: int[]): RoomId[] {
  const ids: RoomId[] = [];
  for (const room of rooms) ids.push(idOf(survey, room));
  return ids;
}

/** Where each room is, and what it is for. */
export function placeRooms(choice: Choice): LevelRoom[] {
  const { survey, rules, final, placement } = choice;
  const { geometry, grid, marked } = survey.layout;
  const { rooms } = survey.dungeon;
  const { hops } = survey.routes;
  const hasTerrain = survey.layout.terrain.length > 0;
  const placed: LevelRoom[] = [];
  for (let room = 0; room < rooms.length; room++) {
    const given = rooms[room];
    const own: LevelRoom = { id: asRoomId(given.id), depth: hops[room], role: null };
    placed.push(own);
    if (!geometry) continue;
    let widest: Rect = given;
    if (grid.shapes.has(room)) {
      const shape = grid.shapes.get(room) as Shape;
      const parts: LevelRect[] = [];
      for (const part of rectanglesOf(grid, shape.cells))
        parts.push({ x: part.x, y: part.y, width: part.width, height: part.height });
      own.parts = parts;
      widest = largestSquare(grid, shape);
    } else own.parts = [{ x: given.x, y: given.y, width: given.width, height: given.height }];
    const middle: LevelCell = { x: widest.x + divide(widest.width, 2), y: widest.y + divide(widest.height, 2) };
    if (!hasTerrain && !marked.has(room)) own.spot = middle;
    else if (hasSpot(survey, room)) own.spot = spotNear(survey.layout, room, middle);
  }
  placed[survey.start].role = START_ROLE;
  if (final !== NONE) placed[final].role = FINAL_ROLE;
  for (let at = 0; at < rules.roles.length; at++)
    for (const holder of placement.rooms[1 + at]) placed[holder].role = rules.roles[at].name;
  return placed;
}
