import type { Dungeon } from "../base/dungeon.ts";
import type { Level } from "../base/output.ts";
import type { Tileset } from "../base/tileset.ts";
import { splitAt, symbolOf } from "../read/symbols.ts";
import { asTileRow, charactersOf, type int, isList, type Json, type TileRow } from "../runtime.ts";

/** The map's rows while they are changed. */
interface DraftRows {
  dungeon: Dungeon;
  /** Plain wall and plain floor, as the rows spell them. */
  wall: Json;
  floor: Json;
  /** By row, for those that have changed: its cells. */
  changed: Map<int, Json[]>;
}

/** The map's own rows, with a level's edits made, and its sealed doorways and dead cells walled. */
export function finishTiles(dungeon: Dungeon, level: Level): TileRow[] {
  const { tileset } = dungeon;
  const draft: DraftRows = {
    dungeon,
    wall: spelt(tileset, tileset.wall),
    floor: spelt(tileset, tileset.floor),
    changed: new Map(),
  };
  for (const edit of level.edits) setTile(draft, edit.x, edit.y, edit.to === "wall" ? draft.wall : draft.floor);
  for (const doorway of level.doorways)
    if (doorway.state === "sealed") for (const cell of doorway.cells) setTile(draft, cell.x, cell.y, draft.wall);
  for (const dead of level.deadCells) setTile(draft, dead.x, dead.y, draft.wall);

  const rows: TileRow[] = [];
  for (let y = 0; y < tileset.rows.length; y++) {
    const row = tileset.rows[y];
    if (isList(row)) rows.push(asTileRow(draft.changed.get(y) ?? cellsOfRow(tileset, row)));
    else if (!draft.changed.has(y)) rows.push(asTileRow(row));
    else {
      const texts: string[] = [];
      for (const tile of draft.changed.get(y) as Json[]) texts.push(tile as string);
      rows.push(asTileRow(texts.join(tileset.separator)));
    }
  }
  return rows;
}

/** A row's cells, as a new list. */
function cellsOfRow(tileset: Tileset, row: Json): Json[] {
  if (isList(row)) return (row as Json[]).slice();
  const cells: Json[] = [];
  const { separator } = tileset;
  for (const text of separator === "" ? charactersOf(row as string) : splitAt(row as string, separator))
    cells.push(text);
  return cells;
}

/** A symbol as its first cell has it, which may be a number, a flag or text. */
function spelt(tileset: Tileset, symbol: string): Json {
  if (tileset.separator === "" && !isList(tileset.rows[0])) return symbol;
  for (const row of tileset.rows)
    for (const cell of cellsOfRow(tileset, row)) if (symbolOf(cell) === symbol) return cell;
  return symbol;
}

/** Changes one tile. A row that is too short is filled up with wall. Floor that lies outside the tiles is left to the game. */
function setTile(draft: DraftRows, x: int, y: int, tile: Json): void {
  const { tileset, origin } = draft.dungeon;
  const column = x - origin.x;
  const row = y - origin.y;
  if (column < 0 || row < 0 || row >= tileset.rows.length) return;
  if (!draft.changed.has(row)) draft.changed.set(row, cellsOfRow(tileset, tileset.rows[row]));
  const cells = draft.changed.get(row) as Json[];
  while (cells.length <= column) cells.push(draft.wall);
  cells[column] = tile;
}
