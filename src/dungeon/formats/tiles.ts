import { InputError, quote } from "../../base/errors.ts";
import type { Cell } from "../dungeon.ts";
import { listOf } from "./keys.ts";

const WIDE_CHARACTER = /[\u{10000}-\u{10ffff}]/gu;

/** The rows, a character to a cell, with `#` and space for what is solid and for nothing else. */
export function readTiles(value: unknown, solid: unknown): string[] | undefined {
  if (solid !== undefined && typeof solid !== "string")
    throw new InputError(`"solid" lists characters, such as "#~ ", not ${quote(solid)}.`);
  const blocking = solid ? new Set(solid) : undefined;
  const rows = listOf(value, '"tiles"').map((row, index) => {
    if (typeof row !== "string") throw new InputError(`row ${index + 1} of "tiles" must be text, such as "##..#".`);
    const own = blocking
      ? row.replace(/[^\r\n]/gu, (tile) => (blocking.has(tile) ? "#" : tile === "#" || tile.trim() === "" ? "." : tile))
      : row;
    // A row split off a Windows text keeps its carriage return, and an emoji takes two string positions but one cell.
    return own.trimEnd().replace(WIDE_CHARACTER, ".");
  });
  return rows.length > 0 ? rows : undefined;
}

/** The cell that the tiles mark with `@` or, failing that, with `<`. */
export function markedStart(tiles: string[]): Cell | undefined {
  for (const mark of "@<") {
    const rows = [...tiles.keys()].filter((y) => tiles[y].includes(mark));
    if (rows.length === 0) continue;
    const first = { x: tiles[rows[0]].indexOf(mark), y: rows[0] };
    const y = rows[rows.length - 1];
    const x = tiles[y].lastIndexOf(mark);
    if (x === first.x && y === first.y) return first;
    throw new InputError(`the tiles have "${mark}" at (${first.x}, ${first.y}) and at (${x}, ${y}). Mark one start.`);
  }
  return undefined;
}
