import type { Cell, Facing } from "../core/base/geometry.ts";

export const STEP: Record<Facing, Cell> = {
  north: { x: 0, y: -1 },
  east: { x: 1, y: 0 },
  south: { x: 0, y: 1 },
  west: { x: -1, y: 0 },
};

/** Whether a wall or a doorway that faces this way runs from west to east. */
export const liesEastward = (facing: Facing): boolean => STEP[facing].x === 0;
