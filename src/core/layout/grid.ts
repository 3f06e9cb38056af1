import { type Dungeon, type Gated, pairKey, type Room } from "../base/dungeon.ts";
import { positionOf, type Rect } from "../base/geometry.ts";
import { NONE } from "../base/numbers.ts";
import { type int, wholes } from "../runtime.ts";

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
  /** Positions, in reading order. */
  cells: int[];
  box: Rect;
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
}

const NONE_FORBIDDEN: Set<int> = new Set();

export function blankGrid(extent: Rect): Grid {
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
  };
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

export function rectsOf(room: Room): Rect[] {
  if (room.parts.length > 0) return room.parts;
  return [room];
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
export function addTouchingRooms(grid: Grid, rooms: Room[], pairs: RoomPair[], seen: Set<int>): void {
  const { cells, shapes } = grid;
  const rowStep = grid.width;
  for (let room = 0; room < rooms.length; room++) {
    const label = roomCell(room);
    if (shapes.size > 0 && shapes.has(room)) {
      for (const here of (shapes.get(room) as Shape).cells) {
        if (cells[here - rowStep] > 0 && cells[here - rowStep] !== label)
          addPair(pairs, seen, cells[here - rowStep], label);
        if (cells[here - 1] > 0 && cells[here - 1] !== label) addPair(pairs, seen, cells[here - 1], label);
      }
      continue;
    }
    const { x, y, width, height } = rooms[room];
    const corner = positionOf(grid, x, y);
    for (let above = corner - rowStep; above < corner - rowStep + width; above++)
      if (cells[above] > 0) addPair(pairs, seen, cells[above], label);
    for (let beside = corner - 1; beside < corner - 1 + height * rowStep; beside += rowStep)
      if (cells[beside] > 0) addPair(pairs, seen, cells[beside], label);
  }
}
