import type { int } from "../runtime.ts";
import { divide } from "../runtime.ts";
import type { Dungeon } from "./dungeon.ts";
import type { Rect } from "./geometry.ts";
import type { LevelCell, LevelRect } from "./output.ts";
import { panelOfRow } from "./panels.ts";

// From the cells that the phases know back to the map's own. See panels.ts for storeys, and thin-walls/ for the stride.

/** Whether the phases' cells are not simply the map's own. */
export function isReshaped(dungeon: Dungeon): boolean {
  return dungeon.stride > 1 || dungeon.stack.panels.length > 0;
}

/** A flat coordinate. That of an edge is the one of the cell to its west or north. */
export function undoubled(dungeon: Dungeon, coordinate: int): int {
  return dungeon.stride === 1 ? coordinate : divide(coordinate - (coordinate & 1), 2);
}

/** How many of the map's own cells lie along a length that begins and ends with one. */
export function ownLength(stride: int, length: int): int {
  return stride === 1 ? length : divide(length + 1, 2);
}

export function ownCell(dungeon: Dungeon, x: int, y: int): LevelCell {
  const cell: LevelCell = { x: undoubled(dungeon, x), y: undoubled(dungeon, y) };
  const { stack } = dungeon;
  if (stack.panels.length === 0) return cell;
  const panel = panelOfRow(stack, cell.y);
  cell.x -= panel.shiftX;
  cell.y -= panel.shiftY;
  if (stack.hasStoreys) cell.z = panel.z;
  return cell;
}

/** The `z` of a row's cells, which is 0 on a map without storeys. */
export function storeyOfRow(dungeon: Dungeon, y: int): int {
  return dungeon.stack.hasStoreys ? panelOfRow(dungeon.stack, undoubled(dungeon, y)).z : 0;
}

export function ownRect(dungeon: Dungeon, rect: Rect): LevelRect {
  if (!isReshaped(dungeon)) return { x: rect.x, y: rect.y, width: rect.width, height: rect.height };
  const { x, y } = ownCell(dungeon, rect.x, rect.y);
  const { stride } = dungeon;
  const own: LevelRect = { x, y, width: ownLength(stride, rect.width), height: ownLength(stride, rect.height) };
  if (dungeon.stack.hasStoreys) own.z = storeyOfRow(dungeon, rect.y);
  return own;
}

/** A cell for a message, in the map's own numbers. */
export function cellText(dungeon: Dungeon, x: int, y: int): string {
  const own = ownCell(dungeon, x, y);
  return ownCellText(dungeon.stack.hasStoreys, own.x, own.y, storeyOfRow(dungeon, y));
}

export function ownCellText(hasStoreys: boolean, x: int, y: int, z: int): string {
  return hasStoreys ? `(${x}, ${y}, ${z})` : `(${x}, ${y})`;
}

/** The own cell at a position in a frame. */
export function ownCellAt(dungeon: Dungeon, frame: Rect, position: int): LevelCell {
  const row = divide(position, frame.width);
  return ownCell(dungeon, frame.x + position - row * frame.width, frame.y + row);
}

export function storeyAt(dungeon: Dungeon, frame: Rect, position: int): int {
  return storeyOfRow(dungeon, frame.y + divide(position, frame.width));
}
