import { cellAt, positionOf } from "../base/geometry.ts";
import type { Level, LevelCell } from "../base/output.ts";
import { undoubled } from "../base/own-cells.ts";
import type { Tileset } from "../base/tileset.ts";
import { positionsOf } from "../layout/doorway.ts";
import { isOwnCell } from "../layout/grid.ts";
import type { Layout } from "../layout/layout.ts";
import { splitAt, symbolOf } from "../read/symbols.ts";
import { asTileRow, charactersOf, type int, isAbsent, isList, type Json, type TileRow } from "../runtime.ts";
import type { Sealing } from "../sealing/sealing.ts";

/** The map's rows while they are changed. */
interface DraftRows {
  layout: Layout;
  /** Plain wall and plain floor, as the rows spell them. */
  wall: Json;
  floor: Json;
  /** By row, for those that have changed: its cells. */
  changed: Map<int, Json[]>;
}

/** Gives a level the map's own rows, with its edits made and its `dead` cells walled. So are its sealed doorways, unless walls are thin. */
export function finishTiles(layout: Layout, sealing: Sealing, dead: int[], level: Level): void {
  const { dungeon } = layout;
  const { stack, origin } = dungeon;
  const rows = finishedRows(layout, sealing, dead);
  const first: LevelCell = { x: origin.x, y: origin.y };
  if (stack.hasStoreys) first.z = stack.panels[0].z;
  if (isAbsent(dungeon.written.layers)) level.tiles = rows;
  else {
    const layers: TileRow[][] = [];
    for (const panel of stack.panels) layers.push(rows.slice(panel.shiftY, panel.shiftY + panel.height));
    level.layers = layers;
  }
  level.origin = first;
}

function finishedRows(layout: Layout, sealing: Sealing, dead: int[]): TileRow[] {
  const { dungeon, grid } = layout;
  const { tileset } = dungeon;
  const draft: DraftRows = {
    layout,
    wall: spelt(tileset, tileset.wall),
    floor: spelt(tileset, tileset.floor),
    changed: new Map(),
  };
  for (const edit of dungeon.edits)
    setTile(draft, positionOf(grid, edit.x, edit.y), edit.to === "wall" ? draft.wall : draft.floor);
  for (const index of sealing.doorways)
    for (const sealed of positionsOf(layout.doorways[index])) setTile(draft, sealed, draft.wall);
  if (grid.stride === 1) for (const secret of sealing.secretDoors) setTile(draft, secret.position, draft.wall);
  for (const here of dead) setTile(draft, here, draft.wall);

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

/** Changes one tile. A row that is too short is filled up with wall. Edges, and floor that lies outside the tiles, are left to the game. */
function setTile(draft: DraftRows, position: int, tile: Json): void {
  const { dungeon, grid } = draft.layout;
  if (!isOwnCell(grid, position)) return;
  const { tileset, origin } = dungeon;
  const { x, y } = cellAt(grid, position);
  const column = undoubled(dungeon, x) - origin.x;
  const row = undoubled(dungeon, y) - origin.y;
  if (column < 0 || row < 0 || row >= tileset.rows.length) return;
  if (!draft.changed.has(row)) draft.changed.set(row, cellsOfRow(tileset, tileset.rows[row]));
  const cells = draft.changed.get(row) as Json[];
  while (cells.length <= column) cells.push(draft.wall);
  cells[column] = tile;
}
