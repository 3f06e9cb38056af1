import type { Cell, Rect } from "../base/geometry.ts";
import { boundsAt, cover, EAST_OF, positionOf, rectWithin, requireWithinLimit, SOUTH_OF } from "../base/geometry.ts";
import { ownCellText } from "../base/own-cells.ts";
import { USUAL_SOLID } from "../read/tiles.ts";
import type { Fields, int, Json } from "../runtime.ts";
import { divide, InputError, isAbsent, real, wholes } from "../runtime.ts";

// Maps from an engine's cells of floor. They keep the engine's numbers.

/** A map of tiles, from the x and the y of each cell of floor in turn. */
export function mapOfCells(cells: int[], start: Json): Fields {
  const frame = frameAround(cells, 2);
  const positions: int[] = [];
  for (let at = 0; at < cells.length; at += 2) positions.push(positionOf(frame, cells[at], cells[at + 1]));
  const map: Fields = {
    tiles: rowsWithFloor(frame, positions),
    solid: USUAL_SOLID,
    origin: { x: frame.x, y: frame.y },
  };
  if (!isAbsent(start)) map.start = start;
  return map;
}

/**
 * A map of layers, from the x, the y and the storey of each cell of `floor` in turn, and of `stairs`. A cell of stairs is floor
 * too, and leads up to the floor right above it, or else to the floor beside that place.
 */
export function mapOfStoreys(floor: int[], stairs: int[], start: Json): Fields {
  const cells = floor.slice();
  for (const coordinate of stairs) cells.push(coordinate);
  const frame = frameAround(cells, 3);
  let lowest = cells[2];
  let highest = cells[2];
  for (let at = 2; at < cells.length; at += 3) {
    lowest = Math.min(lowest, cells[at]);
    highest = Math.max(highest, cells[at]);
  }
  requireWithinLimit(frame.width, real(frame.height) * (real(highest) - lowest + 1));
  const floorOn: int[][] = [];
  for (let z = lowest; z <= highest; z++) floorOn.push([]);
  const count = cells.length;
  for (let at = 0; at < count; at += 3)
    floorOn[cells[at + 2] - lowest].push(positionOf(frame, cells[at], cells[at + 1]));
  const layers: Json[] = [];
  for (const positions of floorOn) layers.push(positions.length > 0 ? rowsWithFloor(frame, positions) : []);

  const corridors: Json[] = [];
  for (let at = 0; at < stairs.length; at += 3) {
    const from: Fields = { x: stairs[at], y: stairs[at + 1], z: stairs[at + 2] };
    const z = stairs[at + 2] + 1;
    if (z > highest) continue;
    for (const cell of floorNear(frame, layers[z - lowest] as Json[], stairs[at], stairs[at + 1]))
      corridors.push({ from, to: { x: cell.x, y: cell.y, z } });
  }
  if (stairs.length > 0 && corridors.length === 0) {
    const first = ownCellText(true, stairs[0], stairs[1], stairs[2]);
    throw new InputError(
      `no stairs lead to any floor. Those at ${first} need it one storey up, right above them or one cell aside.`,
    );
  }
  const map: Fields = { layers, solid: USUAL_SOLID, origin: { x: frame.x, y: frame.y, z: lowest }, corridors };
  if (!isAbsent(start)) map.start = start;
  return map;
}

/** The box around some cells, each of which takes so many `coordinates`. */
function frameAround(cells: int[], coordinates: int): Rect {
  if (cells.length === 0) throw new InputError("the grid has no cell of floor.");
  const bounds = boundsAt(cells[0], cells[1]);
  for (let cell = 0; cell < divide(cells.length, coordinates); cell++)
    cover(bounds, cells[cell * coordinates], cells[cell * coordinates + 1], 1, 1);
  return rectWithin(bounds);
}

function rowsWithFloor(frame: Rect, positions: int[]): Json[] {
  const isFloor = wholes(frame.width * frame.height, 0);
  for (const position of positions) isFloor[position] = 1;
  const rows: Json[] = [];
  for (let y = 0; y < frame.height; y++) {
    const row: string[] = [];
    for (let here = y * frame.width; here < (y + 1) * frame.width; here++) row.push(isFloor[here] === 1 ? "." : "#");
    rows.push(row.join(""));
  }
  return rows;
}

/** A cell, if some rows have floor there, and otherwise those beside it that do. */
function floorNear(frame: Rect, rows: Json[], x: int, y: int): Cell[] {
  if (hasFloorAt(rows, x - frame.x, y - frame.y)) return [{ x, y }];
  const beside: Cell[] = [];
  for (let side = 0; side < 4; side++) {
    const cell: Cell = { x: x + EAST_OF[side], y: y + SOUTH_OF[side] };
    if (hasFloorAt(rows, cell.x - frame.x, cell.y - frame.y)) beside.push(cell);
  }
  return beside;
}

function hasFloorAt(rows: Json[], column: int, row: int): boolean {
  if (row < 0 || row >= rows.length || column < 0) return false;
  return column < (rows[row] as string).length && (rows[row] as string).charAt(column) === ".";
}
