import type { UpperStorey } from "../base/dungeon.ts";
import { type Dungeon, type Gated, pairKey } from "../base/dungeon.ts";
import { positionOf, positionsOver, type Rect } from "../base/geometry.ts";
import { NONE } from "../base/numbers.ts";
import type { Json } from "../runtime.ts";
import { divide, type int, wholes } from "../runtime.ts";

// What a cell holds. A room's cells hold its node plus one, and a way's the negative of its node plus two.
export const SOLID = 0;
/** Floor outside all rooms that has not been given to a way yet. */
export const LOOSE = -1;

export function roomCell(room: int): int {
  return room + 1;
}

export function wayCell(way: int): int {
  return -2 - way;
}

/** The node of a cell that is a room's or a way's. */
export function nodeIn(cell: int): int {
  return cell > 0 ? cell - 1 : -2 - cell;
}

/** A room that is not its whole rectangle. */
export interface Shape {
  /** Positions, in reading order. With thin walls, those of edges are left out. */
  cells: int[];
  box: Rect;
}

/** A listed door that opens onto nothing, so that the game must put a wall there. */
export interface UnusedSocket {
  /** The id of the room, or of the piece of passage, that has it. */
  owner: Json;
  /** The position of its first edge, how many edges it has, and the side on which its owner lies. */
  position: int;
  edges: int;
  side: int;
}

/** Two rooms that are joined with no passage between. */
export interface RoomPair {
  one: int;
  other: int;
}

/** A map as cells, with a solid rim. A map without geometry has none. */
export interface Grid extends Rect {
  cells: Int32Array;
  /** Positions from which a flood reaches all loose floor. */
  seeds: int[];
  /** Where rooms' floors run into each other, each pair once. */
  openings: RoomPair[];
  opened: Set<int>;
  /** By room, for those that are not their whole rectangle. */
  shapes: Map<int, Shape>;
  /** By position: the cells of secret doors, locks and one-way doors, and the node of each. A shut one's cells are solid. */
  gated: Map<int, Gated>;
  gateNodes: Map<int, int>;
  /** The positions of the map's own plain doors. */
  doors: Set<int>;
  /** The steps that one-way doors and corridors forbid. */
  forbidden: Set<int>;
  /** The steps from one of the map's own cells to the next: 2 with thin walls, where an edge lies between them. */
  stride: int;
  /** With thin walls: the positions of the own cells outside all rooms, and the doors that stay shut. */
  passageCells: int[];
  unusedSockets: UnusedSocket[];
}

const NONE_FORBIDDEN: Set<int> = new Set();

export function blankGrid(extent: Rect, stride: int): Grid {
  const { x, y, width, height } = extent;
  return {
    x,
    y,
    width,
    height,
    cells: wholes(width * height, SOLID),
    seeds: [],
    openings: [],
    opened: new Set(),
    shapes: new Map(),
    gated: new Map(),
    gateNodes: new Map(),
    doors: new Set(),
    forbidden: NONE_FORBIDDEN,
    stride,
    passageCells: [],
    unusedSockets: [],
  };
}

/** Whether a position is that of a cell's edge. A doubled grid has an odd width, so those are the odd ones. */
export function isEdge(grid: Grid, position: int): boolean {
  return grid.stride > 1 && (position & 1) === 1;
}

/** Whether a position is one of the map's own cells, and neither an edge nor a post, where four edges meet. */
export function isOwnCell(grid: Grid, position: int): boolean {
  return grid.stride === 1 || ((position | divide(position, grid.width)) & 1) === 0;
}

/** The step along a wall that stands on this side of a cell. */
export function stepAlong(grid: Grid, side: int): int {
  return (side & 1) === 0 ? 1 : grid.width;
}

export function edgesOfUnusedSocket(grid: Grid, socket: UnusedSocket): int[] {
  const edges: int[] = [];
  for (let at = 0; at < socket.edges; at++) edges.push(socket.position + 2 * at * stepAlong(grid, socket.side));
  return edges;
}

/** The positions of the cells that a room has on one of its upper storeys. */
export function cellsOfStorey(grid: Grid, upper: UpperStorey): int[] {
  const cells: int[] = [];
  for (const here of positionsOver(grid, upper.rects, grid.stride))
    if (grid.cells[here] === roomCell(upper.room)) cells.push(here);
  return cells;
}

/** The room, passage or gate at a position. NONE in rock. */
export function nodeAt(grid: Grid, position: int): int {
  const cell = grid.cells[position];
  return cell === SOLID ? (grid.gateNodes.get(position) ?? NONE) : nodeIn(cell);
}

export function isShutGate(grid: Grid, position: int): boolean {
  return grid.cells[position] === SOLID && grid.gateNodes.has(position);
}

/** Whether two cells that touch belong to rooms with a wall between them, as they may on a map without tiles. */
export function areWalledApart(grid: Grid, cell: int, otherCell: int): boolean {
  return cell > 0 && otherCell > 0 && cell !== otherCell && !grid.opened.has(pairKey(cell - 1, otherCell - 1));
}

/** The node in which each of a map's exits lies. */
export function nodesOfExits(grid: Grid, dungeon: Dungeon): int[] {
  const nodes: int[] = [];
  for (const exit of dungeon.exits) nodes.push(nodeAt(grid, positionOf(grid, exit.x, exit.y)));
  return nodes;
}

/** Adds the pair of rooms whose cells these are, unless it has been `seen`. */
export function addPair(pairs: RoomPair[], seen: Set<int>, cell: int, otherCell: int): void {
  const key = pairKey(nodeIn(cell), nodeIn(otherCell));
  if (seen.has(key)) return;
  seen.add(key);
  pairs.push({ one: nodeIn(cell), other: nodeIn(otherCell) });
}

/** Adds the pairs of rooms that share an edge. */
export function addTouchingRooms(grid: Grid, dungeon: Dungeon, pairs: RoomPair[], seen: Set<int>): void {
  const { cells, shapes } = grid;
  const { rooms } = dungeon;
  const rowStep = grid.width;
  for (let room = 0; room < rooms.length; room++) {
    if (shapes.size > 0 && shapes.has(room)) {
      addRoomsBeside(grid, (shapes.get(room) as Shape).cells, pairs, seen);
      continue;
    }
    const label = roomCell(room);
    const { x, y, width, height } = rooms[room];
    const corner = positionOf(grid, x, y);
    for (let above = corner - rowStep; above < corner - rowStep + width; above++)
      if (cells[above] > 0) addPair(pairs, seen, cells[above], label);
    for (let beside = corner - 1; beside < corner - 1 + height * rowStep; beside += rowStep)
      if (cells[beside] > 0) addPair(pairs, seen, cells[beside], label);
  }
  for (const upper of dungeon.upperStoreys) addRoomsBeside(grid, cellsOfStorey(grid, upper), pairs, seen);
}

/** Adds a pair for each other room to the north or the west of some cells of a room. */
function addRoomsBeside(grid: Grid, positions: int[], pairs: RoomPair[], seen: Set<int>): void {
  const { cells, width } = grid;
  for (const here of positions) {
    if (cells[here - width] > 0 && cells[here - width] !== cells[here])
      addPair(pairs, seen, cells[here - width], cells[here]);
    if (cells[here - 1] > 0 && cells[here - 1] !== cells[here]) addPair(pairs, seen, cells[here - 1], cells[here]);
  }
}
