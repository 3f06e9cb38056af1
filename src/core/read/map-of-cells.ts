import { boundsAt, cover, positionOf, rectWithin } from "../base/geometry.ts";
import { type Fields, InputError, type int, isAbsent, type Json, wholes } from "../runtime.ts";
import { USUAL_SOLID } from "./tiles.ts";

/** A map of tiles, from the x and the y of each cell of floor in turn. It keeps their numbers. */
export function mapOfCells(cells: int[], start: Json): Fields {
  if (cells.length === 0) throw new InputError("the grid has no cell of floor.");
  const bounds = boundsAt(cells[0], cells[1]);
  for (let at = 0; at < cells.length; at += 2) cover(bounds, cells[at], cells[at + 1], 1, 1);
  const frame = rectWithin(bounds);
  const isFloor = wholes(frame.width * frame.height, 0);
  for (let at = 0; at < cells.length; at += 2) isFloor[positionOf(frame, cells[at], cells[at + 1])] = 1;
  const tiles: Json[] = [];
  for (let y = 0; y < frame.height; y++) {
    const row: string[] = [];
    for (let here = y * frame.width; here < (y + 1) * frame.width; here++) row.push(isFloor[here] === 1 ? "." : "#");
    tiles.push(row.join(""));
  }
  const map: Fields = { tiles, solid: USUAL_SOLID, origin: { x: frame.x, y: frame.y } };
  if (!isAbsent(start)) map.start = start;
  return map;
}
