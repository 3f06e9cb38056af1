import type { Dungeon } from "../base/dungeon.ts";
import { boundsAt, cover, type Rect, rectWithin, requireCountable } from "../base/geometry.ts";
import { storeyOfRow } from "../base/own-cells.ts";
import { quote } from "../base/text.ts";
import { widthOf } from "../base/tileset.ts";
import { InputError, numberText, real } from "../runtime.ts";

const MAX_PAINTED = 64_000_000;

/** The rectangle that a map covers, with a rim of one cell. Refuses a map that is past the limits. */
export function extentOf(dungeon: Dungeon): Rect {
  const { rooms, tiles, origin } = dungeon;
  const bounds = boundsAt(rooms[0].x, rooms[0].y);
  const columns = widthOf(tiles);
  const east = origin.x + columns;
  const south = origin.y + tiles.length;
  let roomCells: number = 0;
  for (const room of rooms) {
    const { x, y, width, height } = room;
    if (tiles.length > 0 && (x < origin.x || y < origin.y || x + width > east || y + height > south)) {
      const size = `${columns} by ${tiles.length} tiles, whose first cell is (${origin.x}, ${origin.y})`;
      const where = dungeon.stack.hasStoreys ? `tiles of storey ${storeyOfRow(dungeon, y)}` : size;
      throw new InputError(`room ${quote(room.id)} lies outside the ${where}.`);
    }
    cover(bounds, x, y, width, height);
    if (room.parts.length === 0) roomCells += real(width) * height;
    else for (const part of room.parts) roomCells += real(part.width) * part.height;
  }
  for (const upper of dungeon.upperStoreys) {
    for (const rect of upper.rects) {
      cover(bounds, rect.x, rect.y, rect.width, rect.height);
      roomCells += real(rect.width) * rect.height;
    }
  }
  let segmentCells: number = 0;
  for (const corridor of dungeon.corridors) {
    for (const segment of corridor.segments) {
      const { width, height } = segment;
      cover(bounds, segment.x, segment.y, width, height);
      segmentCells += real(width) * height;
    }
  }
  for (const gate of dungeon.gates) cover(bounds, gate.x, gate.y, 1, 1);
  for (const door of dungeon.doors) cover(bounds, door.x, door.y, 1, 1);
  for (const exit of dungeon.exits) cover(bounds, exit.x, exit.y, 1, 1);
  if (tiles.length > 0) cover(bounds, origin.x, origin.y, columns, tiles.length);
  const ground = rectWithin(bounds);
  const painted = Math.max(segmentCells, roomCells);
  if (painted > MAX_PAINTED) {
    const what = segmentCells > roomCells ? "segments" : "rooms";
    throw new InputError(`the map's ${what} add up to ${numberText(painted)} cells; the limit is 64 million.`);
  }
  const extent: Rect = { x: ground.x - 1, y: ground.y - 1, width: ground.width + 2, height: ground.height + 2 };
  requireCountable(extent);
  return extent;
}
