import type { int } from "../runtime.ts";

/** A longest straight run of passage cells along one side of a room, from its north-west cell. */
export interface Doorway {
  room: int;
  /** The junction that it opens onto. */
  passage: int;
  x: int;
  y: int;
  width: int;
  /** Into the room, as a position in FACINGS. */
  side: int;
  /** Solid beyond both ends. */
  sound: boolean;
  /** Two ways meet in its cells, or a mark lies there with more floor beyond, so a wall could cut something off. */
  thoroughfare: boolean;
  /** The position of its first cell, and how a position changes along the doorway and into the room. */
  position: int;
  along: int;
  inward: int;
  /** Where its passage is just the shortest way to one other doorway: that one. Otherwise NONE. */
  opposite: int;
  /** Another doorway of the same room. NONE ends the chain. */
  sibling: int;
}

/** The positions of a doorway's cells. */
export function positionsOf(doorway: Doorway): int[] {
  const positions: int[] = [];
  for (let at = 0; at < doorway.width; at++) positions.push(doorway.position + at * doorway.along);
  return positions;
}
