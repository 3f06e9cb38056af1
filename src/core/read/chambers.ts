import { NONE } from "../base/numbers.ts";
import { type int, wholes } from "../runtime.ts";
import type { FloorPlan } from "./floor-plan.ts";

// A room is a wide place that a narrower neck parts from the next. A square is known by its south-east corner.

/** A room as the squares of one side that hang together with the one at `seed`. */
export interface Chamber {
  seed: int;
  /** The side of its largest square. */
  widest: int;
  /** NONE while it may still grow, and 0 once it has become part of another. */
  side: int;
}

/** Squares that hang together, as a forest: by position, the next square toward the root. */
interface SquareGroups {
  toward: Int32Array;
  /** By root: its widest chamber, if it has any. */
  chamberOf: Map<int, Chamber>;
}

/**
 * The rooms among some squares of side 2 or more. From the widest down, each side's squares join their
 * neighbours' groups, and a group without a room becomes one.
 */
export function chambersAmong(plan: FloorPlan, corners: int[], narrowest: int): Chamber[] {
  const { squares } = plan;
  const toward = wholes(corners.length > 0 ? squares.length : 0, 0);
  const rowStep = plan.width;
  const bySide: int[][] = [];
  for (const corner of corners) {
    while (bySide.length <= squares[corner]) bySide.push([]);
    bySide[squares[corner]].push(corner);
  }
  const groups: SquareGroups = { toward, chamberOf: new Map() };
  const chambers: Chamber[] = [];
  const around: int[] = [-1, 0 - rowStep, 1, rowStep, -1 - rowStep, 1 - rowStep, rowStep - 1, rowStep + 1];
  for (let side = bySide.length - 1; side >= narrowest; side--) {
    const ways = side >= 3 ? 8 : 4;
    for (const here of bySide[side]) {
      let root = here;
      toward[here] = here;
      for (let way = 0; way < ways; way++) {
        const next = toward[here + around[way]];
        if (next === 0 || next === root) continue;
        const other = rootOf(toward, next);
        toward[here + around[way]] = other;
        if (root === here) toward[here] = other;
        else if (other !== root) meet(groups, root, other, side);
        root = other;
      }
    }
    for (const seed of bySide[side]) {
      if (toward[seed] !== seed || groups.chamberOf.has(seed)) continue;
      const chamber: Chamber = { seed, widest: side, side: NONE };
      groups.chamberOf.set(seed, chamber);
      chambers.push(chamber);
    }
  }
  const rooms: Chamber[] = [];
  for (const grown of chambers) {
    if (grown.side === NONE) grown.side = narrowest;
    if (grown.side > 0) rooms.push(grown);
  }
  return rooms;
}

function rootOf(toward: Int32Array, first: int): int {
  let root = first;
  while (toward[root] !== root) {
    toward[root] = toward[toward[root]];
    root = toward[root];
  }
  return root;
}

/** At a neck of at most three quarters of the narrower room, both stay as they were just before. Otherwise they are one. */
function meet(groups: SquareGroups, root: int, into: int, side: int): void {
  const { chamberOf } = groups;
  groups.toward[root] = into;
  if (!chamberOf.has(root)) return;
  let wider = chamberOf.get(root) as Chamber;
  if (chamberOf.has(into)) {
    let narrower = chamberOf.get(into) as Chamber;
    if (narrower.widest > wider.widest) {
      narrower = wider;
      wider = chamberOf.get(into) as Chamber;
    }
    if (4 * side > 3 * narrower.widest) narrower.side = 0;
    else {
      if (narrower.side === NONE) narrower.side = side + 1;
      if (wider.side === NONE) wider.side = side + 1;
    }
  }
  chamberOf.set(into, wider);
}
