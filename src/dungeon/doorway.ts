import { type Floor, positionOf } from "./floor.ts";

export const FACINGS = ["north", "east", "south", "west"] as const;
export type Facing = (typeof FACINGS)[number];

export const STEP: Record<Facing, { x: number; y: number }> = {
  north: { x: 0, y: -1 },
  east: { x: 1, y: 0 },
  south: { x: 0, y: 1 },
  west: { x: -1, y: 0 },
};

/** A longest straight run of passage cells along one side of a room, from its north-west cell. */
export interface Doorway {
  room: number;
  passage: number;
  x: number;
  y: number;
  width: number;
  /** Into the room. */
  facing: Facing;
  /** Solid beyond both ends. */
  sound: boolean;
  /** Two ways meet in its cells, or an exit on the way to another room lies there, so a wall could cut something off. */
  thoroughfare: boolean;
  /** The position on the floor of the room's cell next to (x, y). */
  inside: number;
  /** Where its passage is just the shortest way to one other doorway: that one's position in the list. Otherwise -1. */
  opposite: number;
}

/** By room, and then from north-west to south-east: an order that does not depend on how the map was written. */
export const inReadingOrder = (doorways: Doorway[]): Doorway[] =>
  doorways.toSorted((a, b) => a.room - b.room || a.y - b.y || a.x - b.x);

export const runsEastward = ({ facing }: { facing: Facing }): boolean => facing === "north" || facing === "south";

/** The positions of a doorway's cells. */
export function positionsOf(doorway: Doorway, floor: Floor): number[] {
  const first = positionOf(floor, doorway.x, doorway.y);
  const along = runsEastward(doorway) ? 1 : floor.width;
  const positions: number[] = [];
  for (let at = 0; at < doorway.width; at++) positions.push(first + at * along);
  return positions;
}
