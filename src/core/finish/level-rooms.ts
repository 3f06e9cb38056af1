import type { Cell } from "../base/geometry.ts";
import { nearestCell, positionOf, rectanglesOver } from "../base/geometry.ts";
import { NONE } from "../base/numbers.ts";
import type { LevelRect, LevelRoom } from "../base/output.ts";
import { ownCell, ownRect } from "../base/own-cells.ts";
import type { Choice } from "../final-room/choose.ts";
import { cellsOfStorey } from "../layout/grid.ts";
import { cellsOfRoom, isPlainFloor, type Layout, widestPartOf } from "../layout/layout.ts";
import { middleOfRect } from "../layout/shapes.ts";
import { FINAL_ROLE, START_ROLE } from "../preset/roles.ts";
import { asRoomId, type int, sortedWholes } from "../runtime.ts";
import { drawbacksOf, NO_FREE_CELL, NO_PLAIN_FLOOR } from "../survey/room-drawbacks.ts";
import type { Survey } from "../survey/survey.ts";

/** Where each room is, and what it is for. */
export function levelRoomsOf(choice: Choice): LevelRoom[] {
  const { survey, rules, final, placement } = choice;
  const { dungeon, layout } = survey;
  const { geometry, grid, marked } = layout;
  const { rooms } = dungeon;
  const { hops } = survey.routes;
  const hasTerrain = survey.layout.terrain.length > 0;
  const placed: LevelRoom[] = [];
  const partsOfRooms: LevelRect[][] = [];
  for (let room = 0; room < rooms.length; room++) {
    const given = rooms[room];
    const levelRoom: LevelRoom = { id: asRoomId(given.id), depth: hops[room], role: null };
    placed.push(levelRoom);
    if (!geometry) continue;
    const parts: LevelRect[] = grid.shapes.has(room) ? [] : [ownRect(dungeon, given)];
    if (grid.shapes.has(room)) addParts(layout, cellsOfRoom(layout, room), parts);
    levelRoom.parts = parts;
    partsOfRooms.push(parts);
    const isPlain = !hasTerrain && !marked.has(room);
    if (!isPlain && !hasSpot(survey, room)) continue;
    const middle = middleOfWidest(layout, room);
    const { x, y } = isPlain ? middle : spotNear(layout, room, middle);
    levelRoom.spot = ownCell(dungeon, x, y);
  }
  for (const upper of dungeon.upperStoreys)
    addParts(layout, sortedWholes(cellsOfStorey(grid, upper)), partsOfRooms[upper.room]);
  placed[survey.start].role = START_ROLE;
  if (final !== NONE) placed[final].role = FINAL_ROLE;
  for (let at = 0; at < rules.roles.length; at++)
    for (const holder of placement.rooms[1 + at]) placed[holder].role = rules.roles[at].name;
  return placed;
}

/** Adds the rectangles that some cells make, which come in reading order. */
function addParts(layout: Layout, positions: int[], parts: LevelRect[]): void {
  for (const part of rectanglesOver(layout.grid, positions, layout.grid.stride))
    parts.push(ownRect(layout.dungeon, part));
}

/** The middle of the largest square that fits in a room. */
function middleOfWidest(layout: Layout, room: int): Cell {
  return middleOfRect(layout.grid, widestPartOf(layout, room));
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
function spotNear(layout: Layout, room: int, middle: Cell): Cell {
  const { grid, marks } = layout;
  if (isPlainFloor(layout, positionOf(grid, middle.x, middle.y))) return middle;
  const takesTerrain = (drawbacksOf(layout)[room] & NO_PLAIN_FLOOR) !== 0;
  const free: int[] = [];
  for (const here of cellsOfRoom(layout, room))
    if (takesTerrain ? !marks.has(here) : isPlainFloor(layout, here)) free.push(here);
  return nearestCell(grid, free, middle);
}
