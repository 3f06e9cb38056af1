import { type Dungeon, NONE } from "../base/dungeon.ts";
import { listOf } from "../base/fields.ts";
import { isBlank, quote, trimmedEnd } from "../base/text.ts";
import { charactersOf, InputError, isAbsent, isText, type Json, onePositionEach } from "../runtime.ts";

/** The rows, a character to a cell, with `#` and space for what is solid and for nothing else. */
export function readTiles(given: Json, solid: Json): string[] {
  if (!isAbsent(solid) && !isText(solid))
    throw new InputError(`"solid" lists characters, such as "#~ ", not ${quote(solid)}.`);
  const blocking = charactersOf(isAbsent(solid) ? "" : (solid as string));
  const rows: string[] = [];
  for (const row of listOf(given, '"tiles"')) {
    if (!isText(row)) throw new InputError(`row ${rows.length + 1} of "tiles" must be text, such as "##..#".`);
    const own = blocking.length > 0 ? inUsualTiles(row as string, blocking) : (row as string);
    // A row split off a Windows text keeps its carriage return.
    rows.push(onePositionEach(trimmedEnd(own)));
  }
  return rows;
}

function inUsualTiles(row: string, blocking: string[]): string {
  const tiles: string[] = [];
  for (const tile of charactersOf(row)) {
    if (tile === "\r" || tile === "\n") tiles.push(tile);
    else if (blocking.includes(tile)) tiles.push("#");
    else tiles.push(tile === "#" || isBlank(tile.charCodeAt(0)) ? "." : tile);
  }
  return tiles.join("");
}

/** Takes the one cell that the tiles mark so for the start, if there is one. */
export function startAtMark(dungeon: Dungeon, mark: string): boolean {
  const { tiles, origin } = dungeon;
  let first = NONE;
  let last = NONE;
  for (let y = 0; y < tiles.length; y++) {
    if (!tiles[y].includes(mark)) continue;
    if (first === NONE) first = y;
    last = y;
  }
  if (first === NONE) return false;
  const x = origin.x + tiles[first].indexOf(mark);
  const otherX = origin.x + tiles[last].lastIndexOf(mark);
  if (last !== first || otherX !== x) {
    const both = `(${x}, ${origin.y + first}) and at (${otherX}, ${origin.y + last})`;
    throw new InputError(`the tiles have "${mark}" at ${both}. Mark one start.`);
  }
  dungeon.startCell = { x, y: origin.y + first };
  return true;
}
