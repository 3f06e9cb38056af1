import { Bitmap } from "./bitmap.ts";
import type { Rect } from "./dungeon.ts";
import type { Workspace } from "./workspace.ts";

const HASH = "#".charCodeAt(0);
const SPACE = " ".charCodeAt(0);

/** For a character's code, or NaN beyond the end of a row. */
export const isFloorTile = (tile: number): boolean => tile !== HASH && tile !== SPACE && tile >= 0;

/** The tiles that are floor, counted from the corner of `ground`. */
export function floorTiles(tiles: string[], ground: Rect, workspace: Workspace): Bitmap {
  const floor = new Bitmap(ground.width, ground.height, workspace);
  const { words, wordsPerRow } = floor;
  for (let y = 0; y < tiles.length; y++) {
    const row = tiles[y];
    for (let x = 0; x < row.length; ) {
      const column = x - ground.x;
      const end = Math.min(row.length, x + 32 - (column & 31));
      let bits = 0;
      for (let at = end - 1; at >= x; at--) {
        const tile = row.charCodeAt(at);
        bits = (bits << 1) | (+(tile !== HASH) & +(tile !== SPACE));
      }
      words[(y - ground.y) * wordsPerRow + (column >> 5)] = bits << column;
      x = end;
    }
  }
  return floor;
}
