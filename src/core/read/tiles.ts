import type { Dungeon } from "../base/dungeon.ts";
import { keysOf, listOf } from "../base/fields.ts";
import type { Cell } from "../base/geometry.ts";
import { NO_LOCK } from "../base/lock.ts";
import { NONE } from "../base/numbers.ts";
import { cellText } from "../base/own-cells.ts";
import { isBlank, trimmedEnd } from "../base/text.ts";
import { NO_TILES, SOLID_TILE, type Tileset, widthOf } from "../base/tileset.ts";
import {
  charactersOf,
  type Fields,
  holdsOnly,
  InputError,
  type int,
  isAbsent,
  isText,
  type Json,
  onePositionEach,
} from "../runtime.ts";
import { guessSolid } from "./guess-solid.ts";
import { hasLineWalls, solidSymbols } from "./legend.ts";
import { addMark, addUnknownTile, NO_UNKNOWN_TILES, type UnknownTiles, unknownTilesFor } from "./marks.ts";
import { addCount, commonest, isNumeral, separateRows } from "./symbols.ts";

/** What is solid in the tiles that we write ourselves. */
export const USUAL_SOLID = "# ";
const USUAL_SOLID_SYMBOLS: string[] = ["#", " "];

/** Plain wall, plain floor, a blank, a door and an exit. */
const USUAL_TILES = "#. +>";

/**
 * Gives the dungeon its tiles, a character to a cell, and the secret doors and marks that the legend names. In
 * those tiles `#` and space are solid, `+` is a door and `>` an exit, whatever the map's own symbols. `mapOptions` has the checked
 * `MAP_OPTIONS`.
 */
export function readTiles(given: Json, mapOptions: Fields, dungeon: Dungeon): UnknownTiles {
  const listed = listOf(given, '"tiles"');
  if (listed.length === 0) return NO_UNKNOWN_TILES;
  const { symbols, separator } = separateRows(listed);
  const isSeparated = symbols.length > 0;
  const rows: Json[] = [];
  for (const row of listed) rows.push(isText(row) ? withoutLineEnd(row as string) : row);
  const legend: Fields = isAbsent(mapOptions.legend) ? NO_TILES.legend : (mapOptions.legend as Fields);
  const tileset = usualTileset(rows, separator, legend);
  dungeon.tileset = tileset;
  if (!isSeparated) {
    const oddRows: int[] = [];
    if (readUsualTiles(mapOptions.solid, dungeon, oddRows)) return unknownTilesIn(oddRows, dungeon);
    for (const row of rows)
      symbols.push(charactersOf(isAbsent(mapOptions.solid) ? trimmedEnd(row as string) : (row as string)));
  }
  tileset.solid = solidSymbols(mapOptions.solid, isSeparated);
  if (tileset.solid.length === 0 && namesSolid(legend)) tileset.solid = USUAL_SOLID_SYMBOLS;
  if (tileset.solid.length === 0) tileset.solid = guessSolid(symbols);
  const meanings = meaningsIn(tileset);
  findPlainSymbols(symbols, meanings, dungeon);
  return readSymbols(symbols, meanings, dungeon);
}

function usualTileset(rows: Json[], separator: string, legend: Fields): Tileset {
  return {
    rows,
    separator,
    solid: USUAL_SOLID_SYMBOLS,
    legend,
    wall: "#",
    floor: ".",
    takenForFloor: [],
    wallKinds: [],
    terrain: [],
    rowStep: 0,
  };
}

function namesSolid(legend: Fields): boolean {
  for (const symbol in legend) if ((legend[symbol] as string) === "solid") return true;
  return false;
}

function withoutLineEnd(row: string): string {
  let end = row.length;
  while (end > 0 && "\r\n".includes(row.charAt(end - 1))) end--;
  return end === row.length ? row : row.slice(0, end);
}

/** The fast path, for a map whose walls are "#", as most are. It notes the `oddRows`, which have more than the usual tiles. */
function readUsualTiles(solid: Json, dungeon: Dungeon, oddRows: int[]): boolean {
  const { tileset } = dungeon;
  const isStated = isText(solid) && (solid as string) === USUAL_SOLID;
  if ((!isStated && !isAbsent(solid)) || keysOf(tileset.legend).length > 0) return false;
  const tiles: string[] = [];
  let hasRock = false;
  let hasFloor = false;
  for (const given of tileset.rows) {
    const row = trimmedEnd(given as string);
    const isUsual = holdsOnly(row, USUAL_TILES);
    if (!isUsual) oddRows.push(tiles.length);
    tiles.push(isUsual ? row : onePositionEach(row));
    hasRock = hasRock || row.includes("#");
    hasFloor = hasFloor || row.includes(".");
  }
  if (!isStated && (!hasRock || hasLineWalls(tiles))) return false;
  dungeon.tiles = tiles;
  tileset.wallKinds = tiles;
  if (!hasRock) tileset.wall = " ";
  if (hasFloor) tileset.takenForFloor.push(".");
  return true;
}

function unknownTilesIn(oddRows: int[], dungeon: Dungeon): UnknownTiles {
  if (oddRows.length === 0) return NO_UNKNOWN_TILES;
  const { tiles, tileset } = dungeon;
  if (!tileset.takenForFloor.includes(".")) {
    const symbols: string[][] = [];
    for (const y of oddRows) symbols.push(charactersOf(trimmedEnd(tileset.rows[y] as string)));
    tileset.floor = commonestOpen(symbols, meaningsIn(tileset));
    tileset.takenForFloor.push(tileset.floor);
  }
  const unknownTiles = unknownTilesFor(dungeon.origin, widthOf(tiles), tiles.length);
  for (const y of oddRows) addOddRow(unknownTiles, y, dungeon);
  return unknownTiles;
}

const DOT_TILE = 46;

function addOddRow(unknownTiles: UnknownTiles, y: int, dungeon: Dungeon): void {
  const { rows, floor } = dungeon.tileset;
  const row = dungeon.tiles[y];
  const written = trimmedEnd(rows[y] as string);
  // An emoji may have become a dot.
  const symbols: string[] = written === row ? [] : charactersOf(written);
  const isAsWritten = symbols.length === 0;
  for (let x = 0; x < row.length; x++) {
    const tile = row.charCodeAt(x);
    if (tile === SOLID_TILE || (tile === DOT_TILE && isAsWritten)) continue;
    const symbol = isAsWritten ? row.charAt(x) : symbols[x];
    if (!USUAL_TILES.includes(symbol) && (floor === "." || !isPlainSymbol(symbol, floor)))
      addUnknownTile(unknownTiles, x, y, symbol);
  }
}

/** Whether an open symbol is plain floor. In a grid of numbers all are. */
function isPlainSymbol(symbol: string, floor: string): boolean {
  return symbol === floor || (isNumeral(floor) && isNumeral(symbol));
}

/** By symbol, its meaning, for those that have one. */
function meaningsIn(tileset: Tileset): Map<string, string> {
  const { solid, legend } = tileset;
  const meanings: Map<string, string> = new Map();
  meanings.set("+", "door");
  meanings.set(">", "exit");
  for (const wall of solid) meanings.set(wall, "solid");
  for (const symbol in legend) meanings.set(symbol, legend[symbol] as string);
  return meanings;
}

/** Plain floor is "." or, without one, the commonest open symbol. */
function commonestOpen(symbols: string[][], meanings: Map<string, string>): string {
  const counts: Map<string, int> = new Map();
  for (const row of symbols) {
    for (const symbol of row) {
      if ((meanings.get(symbol) ?? "floor") !== "floor") continue;
      if (symbol === ".") return symbol;
      addCount(counts, symbol);
    }
  }
  return counts.size > 0 ? commonest(counts) : ".";
}

/** Plain wall is "#" or, without one, the solid symbol that most often stands beside floor. It is a blank only if all are. */
function findPlainSymbols(symbols: string[][], meanings: Map<string, string>, dungeon: Dungeon): void {
  const { tileset } = dungeon;
  tileset.floor = commonestOpen(symbols, meanings);
  const walls: Map<string, int> = new Map();
  for (const row of symbols) {
    let wasSolid = true;
    for (let x = 0; x < row.length; x++) {
      const isSolid = (meanings.get(row[x]) ?? "") === "solid";
      if (isSolid && row[x] === "#") return;
      if (isSolid !== wasSolid && x > 0) {
        const wall = isSolid ? row[x] : row[x - 1];
        if (wall !== " ") addCount(walls, wall);
      }
      wasSolid = isSolid;
    }
  }
  if (walls.size > 0) tileset.wall = commonest(walls);
  else for (const symbol of meanings.keys()) if ((meanings.get(symbol) as string) === "solid") tileset.wall = symbol;
}

const TILE_OF: Fields = { solid: "#", floor: ".", door: "+", secret: ".", exit: ">", start: "@", mark: "." };

function readSymbols(symbols: string[][], meanings: Map<string, string>, dungeon: Dungeon): UnknownTiles {
  const { tiles, tileset, origin } = dungeon;
  const { wall, floor } = tileset;
  let width = 0;
  for (const row of symbols) width = Math.max(width, row.length);
  const unknownTiles = unknownTilesFor(origin, width, symbols.length);
  // By symbol: its tile, and whether it is unknown.
  const tileOf: Map<string, string> = new Map();
  const odd: Set<string> = new Set();
  for (let y = 0; y < symbols.length; y++) {
    const row = symbols[y];
    const line: string[] = [];
    const kinds: string[] = [];
    const columns = row.length;
    for (let x = 0; x < columns; x++) {
      const symbol = row[x];
      const meaning = meanings.get(symbol) ?? "";
      if (!tileOf.has(symbol)) {
        tileOf.set(symbol, meaning === "" ? usualTile(symbol) : (TILE_OF[meaning] as string));
        if (meaning === "" && isPlainSymbol(symbol, floor)) tileset.takenForFloor.push(symbol);
        else if (meaning === "") odd.add(symbol);
      }
      line.push(tileOf.get(symbol) as string);
      kinds.push(meaning !== "solid" || symbol === wall ? "#" : symbol === " " ? " " : "~");
      if (meaning === "") {
        if (odd.has(symbol)) addUnknownTile(unknownTiles, x, y, symbol);
      } else if (meaning === "mark" || meaning === "start") addMark(dungeon, { x: origin.x + x, y: origin.y + y });
      else if (meaning === "secret")
        dungeon.gates.push({ secret: true, lock: NO_LOCK, oneWay: NONE, x: origin.x + x, y: origin.y + y });
    }
    tiles.push(line.join(""));
    tileset.wallKinds.push(kinds.join(""));
  }
  return unknownTiles;
}

/** A symbol without a meaning is floor, and stays as it is if it can. */
function usualTile(symbol: string): string {
  return symbol.length === 1 && symbol !== "#" && !isBlank(symbol.charCodeAt(0)) ? onePositionEach(symbol) : ".";
}

/** Adds the cells that have this tile. */
export function addCellsWith(dungeon: Dungeon, tile: string, cells: Cell[]): void {
  const { tiles, origin } = dungeon;
  const code = tile.charCodeAt(0);
  for (let y = 0; y < tiles.length; y++) {
    const row = tiles[y];
    if (!row.includes(tile)) continue;
    for (let x = row.indexOf(tile); x < row.length; x++)
      if (row.charCodeAt(x) === code) cells.push({ x: origin.x + x, y: origin.y + y });
  }
}

/** Takes the one cell that has this tile for the start, if there is one. */
export function startAtTile(dungeon: Dungeon, tile: string): boolean {
  const { tiles, origin } = dungeon;
  let first = NONE;
  let last = NONE;
  for (let y = 0; y < tiles.length; y++) {
    if (!tiles[y].includes(tile)) continue;
    if (first === NONE) first = y;
    last = y;
  }
  if (first === NONE) return false;
  const x = origin.x + tiles[first].indexOf(tile);
  const otherX = origin.x + tiles[last].lastIndexOf(tile);
  if (last !== first || otherX !== x) {
    const both = `${cellText(dungeon, x, origin.y + first)} and at ${cellText(dungeon, otherX, origin.y + last)}`;
    throw new InputError(`the tiles have "${tile}" at ${both}. Mark one start.`);
  }
  dungeon.startCell = { x, y: origin.y + first };
  return true;
}
