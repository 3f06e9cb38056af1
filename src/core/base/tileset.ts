import type { Fields, int, Json } from "../runtime.ts";

/** A map's tiles as its game wrote them. A symbol is what stands for one cell: a character, or a number or a flag as text. */
export interface Tileset {
  /** Text or lists, without their line ends. */
  rows: Json[];
  /** What stands between the cells in a row of text, if anything does. */
  separator: string;
  /** The solid symbols, stated or guessed, and the legend by which they were read. */
  solid: string[];
  legend: Fields;
  /** The symbols of plain wall and of plain floor. */
  wall: string;
  floor: string;
  /** The symbols that are open only because nothing says otherwise. */
  takenForFloor: string[];
  /** A character for each cell. In a solid one it is `#` for plain wall, a space for a blank, and another for the rest. */
  wallKinds: string[];
  /** The cells of terrain, counted from the first tile in reading order, with `rowStep` cells to a row. */
  terrain: int[];
  rowStep: int;
}

export const NO_TILES: Tileset = {
  rows: [],
  separator: "",
  solid: [],
  legend: {},
  wall: "",
  floor: "",
  takenForFloor: [],
  wallKinds: [],
  terrain: [],
  rowStep: 0,
};

// The character codes of the two solid tiles: `#` and space.
export const SOLID_TILE = 35;
export const BLANK_TILE = 32;

export function widthOf(tiles: string[]): int {
  let widest = 0;
  for (const row of tiles) widest = Math.max(widest, row.length);
  return widest;
}
