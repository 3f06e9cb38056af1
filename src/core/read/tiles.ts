import { type Cell, type Dungeon, NONE } from "../base/dungeon.ts";
import { type Ignored, keysOf, listOf } from "../base/fields.ts";
import { isBlank, trimmedEnd } from "../base/text.ts";
import { charactersOf, type Fields, InputError, isAbsent, isText, type Json, onePositionEach } from "../runtime.ts";
import { guessSolid, hasLineWalls, solidSymbols } from "./legend.ts";
import { separatedRows } from "./symbols.ts";

/** What is solid in the tiles that we write ourselves. */
export const OWN_SOLID = "# ";

/**
 * Gives the dungeon its tiles, a character to a cell, and its secret doors. There `#` and space are solid, `+` is a door
 * and `>` an exit, whatever the map's own symbols. `how` has the checked `TILE_KEYS`.
 */
export function readTiles(given: Json, how: Fields, dungeon: Dungeon, ignored: Ignored[]): void {
  const rows = listOf(given, '"tiles"');
  if (rows.length === 0) return;
  const { tiles } = dungeon;
  const grid = separatedRows(rows);
  const isSeparated = grid.length > 0;
  const isStated = isText(how.solid) && (how.solid as string) === OWN_SOLID;
  const hasLegend = !isAbsent(how.legend) && keysOf(how.legend as Fields).length > 0;
  if (!isSeparated && !hasLegend && (isStated || isAbsent(how.solid))) {
    // Most maps are written in those very characters. A row split off a Windows text keeps its carriage return.
    const plain: string[] = [];
    let hasRock = false;
    for (const row of rows) {
      plain.push(onePositionEach(trimmedEnd(row as string)));
      hasRock = hasRock || (row as string).includes("#");
    }
    if (isStated || (hasRock && !hasLineWalls(plain))) {
      dungeon.tiles = plain;
      return;
    }
  }
  if (!isSeparated) {
    for (const line of rows) {
      const text = line as string;
      grid.push(charactersOf(isAbsent(how.solid) ? trimmedEnd(text) : withoutLineEnd(text)));
    }
  }
  const meanings = meaningsIn(grid, how, isSeparated);
  for (const symbols of grid) {
    const own: string[] = [];
    for (const symbol of symbols) {
      if (!meanings.has(symbol)) meanings.set(symbol, usualTile(symbol, ignored));
      const tile = meanings.get(symbol) as string;
      if (tile === SECRET)
        dungeon.gates.push({
          secret: true,
          lock: "",
          oneWay: NONE,
          x: dungeon.origin.x + own.length,
          y: dungeon.origin.y + tiles.length,
        });
      own.push(tile === SECRET ? "." : tile);
    }
    tiles.push(own.join(""));
  }
}

function withoutLineEnd(row: string): string {
  let end = row.length;
  while (end > 0 && "\r\n".includes(row.charAt(end - 1))) end--;
  return row.slice(0, end);
}

const SECRET = "secret";
const TILE_OF: Fields = { solid: "#", floor: ".", door: "+", secret: "secret", exit: ">", start: "@" };

/** By symbol, its tile. */
function meaningsIn(grid: string[][], how: Fields, isSeparated: boolean): Map<string, string> {
  const legend: Fields = isAbsent(how.legend) ? {} : (how.legend as Fields);
  const meanings: Map<string, string> = new Map();
  let solid = solidSymbols(how.solid, isSeparated);
  if (solid.length === 0) {
    for (const key in legend) if ((legend[key] as string) === "solid") solid = ["#", " "];
    if (solid.length === 0) solid = guessSolid(grid);
  }
  for (const wall of solid) meanings.set(wall, "#");
  for (const symbol in legend) meanings.set(symbol, TILE_OF[legend[symbol] as string] as string);
  return meanings;
}

/** A symbol without a meaning is floor, and stays as it is if it can. */
function usualTile(symbol: string, ignored: Ignored[]): string {
  if (symbol.length === 1 && symbol !== "#" && !isBlank(symbol.charCodeAt(0))) return onePositionEach(symbol);
  ignored.push({ what: symbol, where: TAKEN_FOR_FLOOR });
  return ".";
}

/** Stands for the place of a symbol that is floor, and that the tiles do not keep. */
export const TAKEN_FOR_FLOOR = "floor";

/** Adds the cells that the tiles mark so. */
export function addMarked(dungeon: Dungeon, mark: string, cells: Cell[]): void {
  const { tiles, origin } = dungeon;
  const code = mark.charCodeAt(0);
  for (let y = 0; y < tiles.length; y++) {
    const row = tiles[y];
    if (!row.includes(mark)) continue;
    for (let x = row.indexOf(mark); x < row.length; x++)
      if (row.charCodeAt(x) === code) cells.push({ x: origin.x + x, y: origin.y + y });
  }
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
