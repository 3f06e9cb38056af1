import type { Dungeon } from "../base/dungeon.ts";
import { positionsOver, type Rect, stepsAround } from "../base/geometry.ts";
import { type Lock, NO_LOCK } from "../base/lock.ts";
import { NONE } from "../base/numbers.ts";
import { ownLength } from "../base/own-cells.ts";
import { type int, numbers, sortedWholes, wholes } from "../runtime.ts";
import type { Diagonal } from "./diagonals.ts";
import { type Doorway, positionsOf } from "./doorway.ts";
import type { Gate } from "./gates.ts";
import { type Adjacency, type Graph, listFor } from "./graph.ts";
import { type Grid, nodeAt, type Shape } from "./grid.ts";
import type { TrustedLink } from "./links.ts";
import { largestSquare } from "./shapes.ts";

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
  /** By room: the box around the cells that it really has. */
  boxes: Rect[];
  doorways: Doorway[];
  /** By room: where the chain of its doorways begins. */
  firstDoorway: Int32Array;
  graph: Graph;
  /** The gates of links, and then those on the grid, in reading order. */
  gates: Gate[];
  /** The gates' nodes, and each gate by its node. */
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
  /** The links between two rooms, in the order of their nodes. */
  links: TrustedLink[];
  /** One link for each pair of rooms that has any which is not shut. */
  openLinks: TrustedLink[];
  /** The links that end in a corridor. They are never dropped or locked. */
  passageLinks: TrustedLink[];
  /** By node: the node by which its junction is known. */
  junctionOf: Int32Array;
  /** The junctions that each room lies on, and the rooms on each junction. */
  meetings: Adjacency;
  /** By position, 1 for terrain. Empty if there is none. */
  terrain: Int32Array;
  /** The positions of the marks, which exits are too, and the nodes in which those lie. */
  marks: Set<int>;
  markedNodes: int[];
  /** The doorways in which a mark lies. */
  markedDoorways: Set<int>;
  /** The rooms and junctions that hold a mark, that hold an exit, and that lie beside a shut gate. */
  marked: Set<int>;
  exits: Set<int>;
  besideShutGate: Set<int>;
  /** The diagonal steps from each node. Whether or not they connect floor, a player may use them to slip past a door. */
  diagonals: Map<int, Diagonal[]>;
  /** By room: the ways that meet it where no door can stand, at a diagonal step or as a link from a corridor. */
  gaps: Map<int, int[]>;
  /** The junctions that no wall can close, as they have such a gap or link. */
  unwallable: Set<int>;
  /** Empty until `drawbacksOf` is called. */
  drawbacks: Int32Array;
  /** All the searches of one pick share this, from whatever start. */
  effort: SolverEffort;
}

/** How much the searches for keys have tried, which is held to a limit. */
export interface SolverEffort {
  situations: int;
  /** The sets of keys that `journey` has gone through. Each of its searches has a limit of its own. */
  keySets: int;
}

export const MOST_SITUATIONS = 100_000;

/** Whether a map says where on its floor a player goes. A graph does not, and nor do screens, which are one cell each or only linked. */
export function hasCells(layout: Layout): boolean {
  if (!layout.geometry || areScreens(layout)) return false;
  if (layout.dungeon.tiles.length + layout.doorways.length + layout.grid.openings.length > 0) return true;
  for (const link of layout.links) if (link.cells.length < 2) return false;
  return true;
}

function areScreens(layout: Layout): boolean {
  if (layout.grid.stride === 1 || layout.grid.passageCells.length > 0) return false;
  for (const box of layout.boxes) if (box.width + box.height > 2) return false;
  return true;
}

export function isPlainFloor(layout: Layout, here: int): boolean {
  return !layout.marks.has(here) && (layout.terrain.length === 0 || layout.terrain[here] === 0);
}

/** Whether a doorway can take a door or a wall. */
export function canHoldDoor(layout: Layout, doorway: int): boolean {
  return layout.doorways[doorway].sound && !layout.markedDoorways.has(doorway);
}

/** A room's doorways, as positions in the layout's list of them. */
export function doorwaysOf(layout: Layout, room: int): int[] {
  const indices: int[] = [];
  let index = layout.firstDoorway[room];
  while (index !== NONE) {
    indices.push(index);
    index = layout.doorways[index].sibling;
  }
  return indices;
}

/** One number for a doorway's first cell and its side, which rises in reading order. */
export function placeKey(position: int, side: int): int {
  return 4 * position + side;
}

/** Sorts doorways by room, and then from north-west to south-east: an order that does not depend on how the map was written. */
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
    const doorwayIndex = byKey.get(sorted) as int;
    const owner = doorways[doorwayIndex].room;
    ordered[next[owner]] = doorwayIndex;
    next[owner]++;
  }
  return ordered;
}

const NO_WAYS: int[] = [];

export function gapsOf(layout: Layout, room: int): int[] {
  return layout.gaps.get(room) ?? NO_WAYS;
}

/** The lock that the map itself has at a node, or NO_LOCK. */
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

/** The trusted links between a room and other rooms. */
export function linksOf(layout: Layout, room: int): TrustedLink[] {
  const links: TrustedLink[] = [];
  for (const way of listFor(layout.graph.beside, room))
    if (way >= layout.firstLink) links.push(layout.links[way - layout.firstLink]);
  return links;
}

/** The ways that have no cells but those of these doorways. */
export function waysWithin(layout: Layout, some: int[]): int[] {
  const { grid } = layout;
  const cells: int[] = [];
  for (const index of some) for (const here of positionsOf(layout.doorways[index])) cells.push(here);
  const isTaken: Set<int> = new Set();
  for (const cell of cells) isTaken.add(cell);
  const larger: Set<int> = new Set();
  for (const inDoorway of cells) {
    for (const step of stepsAround(grid.width))
      if (nodeAt(grid, inDoorway + step) === nodeAt(grid, inDoorway) && !isTaken.has(inDoorway + step))
        larger.add(nodeAt(grid, inDoorway));
  }
  const ways: int[] = [];
  for (const position of cells) if (!larger.has(nodeAt(grid, position))) ways.push(nodeAt(grid, position));
  return ways;
}

export function roomAreas(layout: Layout): Float64Array {
  const { rooms } = layout.dungeon;
  const { shapes, stride } = layout.grid;
  const column = numbers(rooms.length, 0);
  for (let room = 0; room < column.length; room++)
    column[room] = ownLength(stride, rooms[room].width) * ownLength(stride, rooms[room].height);
  for (const shaped of shapes.keys()) column[shaped] = (shapes.get(shaped) as Shape).cells.length;
  return column;
}

/** The positions of a room's cells on its lowest storey, in reading order. */
export function cellsOfRoom(layout: Layout, room: int): int[] {
  const { grid } = layout;
  return grid.shapes.has(room)
    ? (grid.shapes.get(room) as Shape).cells
    : positionsOver(grid, [layout.boxes[room]], grid.stride);
}

/** The largest square in a room that is not its whole rectangle, and otherwise that rectangle. */
export function widestPartOf(layout: Layout, room: int): Rect {
  const { grid } = layout;
  return grid.shapes.has(room) ? largestSquare(grid, grid.shapes.get(room) as Shape) : layout.boxes[room];
}

export function hasOpenGates(layout: Layout): boolean {
  return layout.gates.length > layout.shutGates.length;
}
