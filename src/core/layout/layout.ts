import { type Dungeon, NONE, type Rect, stepsAround } from "../base/dungeon.ts";
import { type Lock, NO_LOCK } from "../base/lock.ts";
import { type int, sortedWholes, wholes } from "../runtime.ts";
import type { Diagonal } from "./diagonals.ts";
import type { Gate } from "./gates.ts";
import { type Graph, type Lists, listFor } from "./graph.ts";
import { type Grid, nodeAt } from "./grid.ts";
import type { TrustedLink } from "./links.ts";
import { positionsOf } from "./passages.ts";
import type { Doorway } from "./wiring.ts";

/**
 * What a map's rooms and corridors come to, wherever play starts.
 *
 * A junction is what a designer would call one passage or one link: ways that only open locks part, or that link the
 * same two rooms. It is known by one of its nodes. A room and a shut gate are each their own.
 */
export interface Layout {
  dungeon: Dungeon;
  geometry: boolean;
  grid: Grid;
  /** Around each room's true cells. */
  boxes: Rect[];
  doorways: Doorway[];
  /** By room: where the chain of its doorways begins. */
  firstDoorway: Int32Array;
  graph: Graph;
  /** The gates of links, and then those on the grid, in reading order. */
  gates: Gate[];
  /** Their nodes, and each by its node. */
  gateSet: Set<int>;
  gateAt: Map<int, Gate>;
  shutGates: Gate[];
  /** By key: the nodes of its locks. */
  locksOf: Map<string, int[]>;
  /** Whether a move may be past undoing: something is one-way, or spends a key. */
  hasHazards: boolean;
  /** Where the nodes of each kind begin, after the rooms and the ways on the grid. */
  firstPassageLink: int;
  firstOpening: int;
  firstLink: int;
  /** Those between two rooms, in the order of their nodes. */
  links: TrustedLink[];
  /** One link for each pair of rooms that has any which is not shut. */
  openLinks: TrustedLink[];
  /** Those that end in a corridor. They are never dropped or locked. */
  passageLinks: TrustedLink[];
  /** By node. */
  junctionOf: Int32Array;
  /** The junctions that each room lies on, and the rooms on each junction. */
  meetings: Lists;
  /** By position, 1 for terrain. Empty if there is none. */
  terrain: Int32Array;
  /** The positions of the marks, which exits are too, and the nodes in which those lie. */
  marks: Set<int>;
  markedNodes: int[];
  /** The doorways in which one lies. */
  markedDoorways: Set<int>;
  /** The rooms and junctions that hold a mark, that hold an exit, and that lie beside a shut gate. */
  marked: Set<int>;
  exits: Set<int>;
  besideShutGate: Set<int>;
  /** By node. Whether or not they connect floor, a player may use them to slip past a door. */
  diagonals: Map<int, Diagonal[]>;
  /** By room: the ways that meet it where no door can stand, at a diagonal step or as a link from a corridor. */
  gaps: Map<int, int[]>;
  /** The junctions that no wall can close, as they have such a gap or link. */
  lasting: Set<int>;
  /** Empty until `drawbacksOf` is called. */
  drawbacks: Int32Array;
  /** Shared by all the searches of one pick, from whatever start. */
  work: Work;
}

/** How much has been tried. */
export interface Work {
  situations: int;
  /** The sets of keys that `journey` has gone through. Each of its searches has a limit of its own. */
  keySets: int;
}

export const MOST_SITUATIONS = 100_000;

export function isPlainFloor(layout: Layout, here: int): boolean {
  return !layout.marks.has(here) && (layout.terrain.length === 0 || layout.terrain[here] === 0);
}

/** Or a wall. */
export function canHoldDoor(layout: Layout, doorway: int): boolean {
  return layout.doorways[doorway].sound && !layout.markedDoorways.has(doorway);
}

/** Positions in the layout's doorways. */
export function doorwaysOf(layout: Layout, room: int): int[] {
  const own: int[] = [];
  let index = layout.firstDoorway[room];
  while (index !== NONE) {
    own.push(index);
    index = layout.doorways[index].sibling;
  }
  return own;
}

/** One number for a doorway's first cell and its side, which rises in reading order. */
export function placeKey(position: int, side: int): int {
  return 4 * position + side;
}

/** By room, and then from north-west to south-east: an order that does not depend on how the map was written. */
export function inReadingOrder(layout: Layout, some: int[]): int[] {
  if (some.length < 2) return some;
  const { doorways } = layout;
  const keys: int[] = [];
  const byKey: Map<int, int> = new Map();
  // Where each room's doorways will begin.
  const next = wholes(layout.graph.rooms + 1, 0);
  for (const index of some) {
    const doorway = doorways[index];
    const key = placeKey(doorway.position, doorway.side);
    keys.push(key);
    byKey.set(key, index);
    next[doorway.room + 1]++;
  }
  for (let room = 1; room < next.length; room++) next[room] += next[room - 1];
  const ordered = some.slice();
  for (const sorted of sortedWholes(keys)) {
    const own = byKey.get(sorted) as int;
    const owner = doorways[own].room;
    ordered[next[owner]] = own;
    next[owner]++;
  }
  return ordered;
}

const NO_WAYS: int[] = [];

export function gapsOf(layout: Layout, room: int): int[] {
  return layout.gaps.get(room) ?? NO_WAYS;
}

/** The map's own. */
export function lockAt(layout: Layout, node: int): Lock {
  return layout.gateAt.has(node) ? (layout.gateAt.get(node) as Gate).lock : NO_LOCK;
}

/** Whether some doorway of a room has a cell in this node that is no wall. */
export function opensOnto(layout: Layout, room: int, node: int, walls: Set<int>): boolean {
  for (const index of doorwaysOf(layout, room)) {
    for (const here of positionsOf(layout.doorways[index]))
      if (!walls.has(here) && nodeAt(layout.grid, here) === node) return true;
  }
  return false;
}

export function isOneWay(layout: Layout, node: int): boolean {
  return layout.gateAt.has(node) && (layout.gateAt.get(node) as Gate).oneWay !== NONE;
}

/** Those between a room and another. */
export function linksOf(layout: Layout, room: int): TrustedLink[] {
  const own: TrustedLink[] = [];
  for (const way of listFor(layout.graph.beside, room))
    if (way >= layout.firstLink) own.push(layout.links[way - layout.firstLink]);
  return own;
}

/** The ways that have no cells but those of these doorways. */
export function waysWithin(layout: Layout, some: int[]): int[] {
  const { grid } = layout;
  const cells: int[] = [];
  for (const index of some) for (const here of positionsOf(layout.doorways[index])) cells.push(here);
  const isTaken: Set<int> = new Set();
  for (const cell of cells) isTaken.add(cell);
  const larger: Set<int> = new Set();
  for (const own of cells) {
    for (const step of stepsAround(grid.width))
      if (nodeAt(grid, own + step) === nodeAt(grid, own) && !isTaken.has(own + step)) larger.add(nodeAt(grid, own));
  }
  const ways: int[] = [];
  for (const position of cells) if (!larger.has(nodeAt(grid, position))) ways.push(nodeAt(grid, position));
  return ways;
}
