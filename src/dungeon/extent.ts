import { InputError, quote } from "../base/errors.ts";
import { Bounds, type Dungeon, type Rect } from "./dungeon.ts";

const MAX_CELLS = 16_000_000;
const MAX_PAINTED = 4 * MAX_CELLS;

export function requireWithinLimit(width: number, height: number): void {
  if (width * height > MAX_CELLS)
    throw new InputError(`the map spans ${width} by ${height} cells; the limit is 16 million cells.`);
}

export const widthOf = (tiles: string[]): number => tiles.reduce((widest, row) => Math.max(widest, row.length), 0);

/** The ground that a map covers, with a rim of one cell. Refuses a map that is past the limits. */
export function extentOf({ rooms, corridors, tiles, gates, exits }: Dungeon): Rect {
  const bounds = new Bounds(rooms[0].x, rooms[0].y);
  let segmentCells = 0;
  let roomCells = 0;
  for (const room of rooms) {
    bounds.cover(room.x, room.y, room.width, room.height);
    if (room.parts) for (const part of room.parts) roomCells += part.width * part.height;
    else roomCells += room.width * room.height;
  }
  for (const { segments } of corridors) {
    for (let at = 0; at < segments.length; at++) {
      const { x, y, width, height } = segments[at];
      bounds.cover(x, y, width, height);
      segmentCells += width * height;
    }
  }
  if (gates || exits) for (const { x, y } of [...(gates ?? []), ...(exits ?? [])]) bounds.cover(x, y, 1, 1);
  if (tiles) {
    const width = widthOf(tiles);
    const stray = rooms.find((r) => r.x < 0 || r.y < 0 || r.x + r.width > width || r.y + r.height > tiles.length);
    if (stray) {
      throw new InputError(
        `room ${quote(stray.id)} lies outside the ${width} by ${tiles.length} tiles, whose first cell is (0, 0).`,
      );
    }
    bounds.cover(0, 0, width, tiles.length);
  }
  const { west, north, east, south } = bounds;
  requireWithinLimit(east - west, south - north);
  if (Math.max(segmentCells, roomCells) > MAX_PAINTED) {
    const what = segmentCells > roomCells ? "segments" : "rooms";
    throw new InputError(
      `the map's ${what} add up to ${Math.max(segmentCells, roomCells)} cells; the limit is 64 million.`,
    );
  }
  return { x: west - 1, y: north - 1, width: east - west + 2, height: south - north + 2 };
}
