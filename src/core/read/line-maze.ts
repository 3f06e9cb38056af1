import { oneOrMore } from "../base/fields.ts";
import { remainder } from "../base/numbers.ts";
import { trimmed, trimmedEnd } from "../base/text.ts";
import { BLANK_TILE } from "../base/tileset.ts";
import type { int, Json } from "../runtime.ts";
import { InputError, isText } from "../runtime.ts";
import { isBarOrBoxLine } from "./legend.ts";

// A maze that is drawn with lines has its walls on the edges of cells. Read as tiles, its blanks would pass for rooms.

/** The most rows from one line of walls to the next, and the fewest such lines. */
const TALLEST_CELL = 3;
const FEWEST_LINES = 3;
/** Where every row has walls along it, they are at least this share of a maze's characters. */
const DENSEST_PLAN = 0.35;

function isStroke(code: int): boolean {
  return code === 43 || code === 45 || code === 95 || isBarOrBoxLine(code);
}

/** Whether a row has a wall along it: one of - _ or their like among the box-drawing characters. */
function hasWallAlong(row: string): boolean {
  return (
    row.includes("-") || row.includes("_") || row.includes("\u2500") || row.includes("\u2501") || row.includes("\u2550")
  );
}

export function refuseLineMaze(given: Json): void {
  const rows: string[] = [];
  for (const row of oneOrMore(given)) {
    if (!isText(row)) return;
    if (trimmed(row as string) === "") continue;
    if (rows.length === 0 && !hasWallAlong(row as string)) return;
    rows.push(trimmedEnd(row as string));
  }
  let isMaze = rows.length >= FEWEST_LINES && isDenseWithLines(rows);
  for (let period = 2; period <= TALLEST_CELL; period++) if (hasLinesEvery(rows, period)) isMaze = true;
  if (isMaze)
    throw new InputError(
      'this is a maze drawn with lines, whose walls are thin. Give the open sides of each cell as "screens", or its floor as "tiles" with its "walls".',
    );
}

/** Whether walls run along the first row, the last, nearly every one so many rows apart, and no other. */
function hasLinesEvery(rows: string[], period: int): boolean {
  if (remainder(rows.length - 1, period) !== 0) return false;
  let lines = 0;
  for (let y = 0; y < rows.length; y++) {
    if (!hasWallAlong(rows[y])) continue;
    if (remainder(y, period) !== 0) return false;
    lines++;
  }
  return lines >= FEWEST_LINES && 4 * lines * period >= 3 * rows.length;
}

/** Whether every row has walls along it, and there is little else than lines and blanks. */
function isDenseWithLines(rows: string[]): boolean {
  let strokes = 0;
  let others = 0;
  let all = 0;
  for (const row of rows) {
    if (!hasWallAlong(row)) return false;
    all += row.length;
    for (let x = 0; x < row.length; x++) {
      if (isStroke(row.charCodeAt(x))) strokes++;
      else if (row.charCodeAt(x) !== BLANK_TILE) others++;
    }
  }
  return strokes >= DENSEST_PLAN * all && 4 * others <= strokes;
}
