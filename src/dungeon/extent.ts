import { InputError, quote } from "../base/errors.ts";
import type { Dungeon, Rect } from "./dungeon.ts";

const MAX_CELLS = 16_000_000;
const MAX_PAINTED = 4 * MAX_CELLS;

export function requireWithinLimit(width: number, height: number): void {
  if (width * height > MAX_CELLS)
    throw new InputError(`the map spans ${width} by ${height} cells; the limit is 16 million cells.`);
}

export const widthOf = (tiles: string[]): number => tiles.reduce((widest, row) => Math.max(widest, row.length), 0);

/** The ground that a map covers, with a rim of one cell. Refuses a map that is past the limits. */
export function extentOf({ rooms, corridors, tiles, gates, exits }: Dungeon): Rect {
  let { x: west, y: north } = rooms[0];
  let east = west;
  let south = north;
  const cover = (rect: Rect) => {
    if (rect.x < west) west = rect.x;
    if (rect.y < north) north = rect.y;
    if (rect.x + rect.width > east) east = rect.x + rect.width;
    if (rect.y + rect.height > south) south = rect.y + rect.height;
  };
  let segmentCells = 0;
  let roomCells = 0;
  for (const room of rooms) {
    cover(room);
    if (room.parts) for (const part of room.parts) roomCells += part.width * part.height;
    else roomCells += room.width * room.height;
  }
  for (const corridor of corridors) {
    for (const segment of corridor.segments) {
      cover(segment);
      segmentCells += segment.width * segment.height;
    }
  }
  if (gates || exits) for (const { x, y } of [...(gates ?? []), ...(exits ?? [])]) cover({ x, y, width: 1, height: 1 });
  if (tiles) {
    const width = widthOf(tiles);
    const stray = rooms.find((r) => r.x < 0 || r.y < 0 || r.x + r.width > width || r.y + r.height > tiles.length);
    if (stray) {
      throw new InputError(
        `room ${quote(stray.id)} lies outside the ${width} by ${tiles.length} tiles, whose first cell is (0, 0).`,
      );
    }
    cover({ x: 0, y: 0, width, height: tiles.length });
  }
  requireWithinLimit(east - west, south - north);
  if (Math.max(segmentCells, roomCells) > MAX_PAINTED) {
    const what = segmentCells > roomCells ? "segments" : "rooms";
    throw new InputError(
      `the map's ${what} add up to ${Math.max(segmentCells, roomCells)} cells; the limit is 64 million.`,
    );
  }
  return { x: west - 1, y: north - 1, width: east - west + 2, height: south - north + 2 };
}
