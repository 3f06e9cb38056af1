import { type Cell, type Gated, NONE, pairKey, positionOf, type Rect, type Room } from "../base/dungeon.ts";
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
export interface Pair {
  one: int;
  other: int;
}

/** A map as cells, with a solid rim. A map without geometry has none. */
export interface Grid extends Rect {
  cells: Int32Array;
  /** Positions from which a flood reaches all loose floor. */
  seeds: int[];
  /** Where rooms' floors run into each other, each pair once. */
  openings: Pair[];
  opened: Set<int>;
  /** By room. */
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

/** Inside the rim. */
export function isWithin(frame: Rect, cell: Cell): boolean {
  const { x, y } = cell;
  return x > frame.x && y > frame.y && x < frame.x + frame.width - 1 && y < frame.y + frame.height - 1;
}

export function isShutGate(grid: Grid, position: int): boolean {
  return grid.cells[position] === SOLID && grid.gateNodes.has(position);
}

/** Of the cells of some rectangles. A cell that two of them share comes twice. */
export function positionsIn(frame: Rect, rects: Rect[]): int[] {
  const positions: int[] = [];
  for (const rect of rects) {
    for (let row = 0; row < rect.height; row++) {
      const first = positionOf(frame, rect.x, rect.y + row);
      for (let here = first; here < first + rect.width; here++) positions.push(here);
    }
  }
  return positions;
}

export function rectsOf(room: Room): Rect[] {
  if (room.parts.length > 0) return room.parts;
  return [room];
}

/** Adds the pair of rooms whose cells these are, unless it has been `seen`. */
export function addPair(pairs: Pair[], seen: Set<int>, cell: int, otherCell: int): void {
  const key = pairKey(nodeIn(cell), nodeIn(otherCell));
  if (seen.has(key)) return;
  seen.add(key);
  pairs.push({ one: nodeIn(cell), other: nodeIn(otherCell) });
}

/** Adds the pairs of rooms that share an edge. */
export function addTouchingRooms(grid: Grid, rooms: Room[], pairs: Pair[], seen: Set<int>): void {
  const { cells, shapes } = grid;
  const stride = grid.width;
  for (let room = 0; room < rooms.length; room++) {
    const own = roomCell(room);
    if (shapes.size > 0 && shapes.has(room)) {
      for (const here of (shapes.get(room) as Shape).cells) {
        if (cells[here - stride] > 0 && cells[here - stride] !== own) addPair(pairs, seen, cells[here - stride], own);
        if (cells[here - 1] > 0 && cells[here - 1] !== own) addPair(pairs, seen, cells[here - 1], own);
      }
      continue;
    }
    const { x, y, width, height } = rooms[room];
    const corner = positionOf(grid, x, y);
    for (let above = corner - stride; above < corner - stride + width; above++)
      if (cells[above] > 0) addPair(pairs, seen, cells[above], own);
    for (let beside = corner - 1; beside < corner - 1 + height * stride; beside += stride)
      if (cells[beside] > 0) addPair(pairs, seen, cells[beside], own);
  }
}
