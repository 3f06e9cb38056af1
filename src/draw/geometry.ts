import { boundsAt, cover, FACINGS, type Rect } from "../core/base/geometry.ts";
import type { PlacedDoorway } from "../core/base/output.ts";
import { liesEastward } from "../dungeon/compass.ts";

export interface Vec2 {
  x: number;
  y: number;
}

export const centreOf = ({ x, y, width, height }: Rect) => ({ x: x + width / 2, y: y + height / 2 });

export function cellsOf({ x, y, width, facing }: Pick<PlacedDoorway, "x" | "y" | "width" | "facing">): Rect {
  return liesEastward(facing) ? { x, y, width, height: 1 } : { x, y, width: 1, height: width };
}

/** The box around at least one rectangle. */
export function boundingBox(rects: Rect[]): Rect {
  const bounds = boundsAt(rects[0].x, rects[0].y);
  for (const { x, y, width, height } of rects) cover(bounds, x, y, width, height);
  return { x: bounds.west, y: bounds.north, width: bounds.east - bounds.west, height: bounds.south - bounds.north };
}

export const yawOf = ({ facing }: Pick<PlacedDoorway, "facing">): number => 90 * FACINGS.indexOf(facing);
