export type RoomId = string | number;

/** Whole cells of floor; x grows east and y south. */
export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Cell {
  x: number;
  y: number;
}

/** A dungeon as a game writes it. */
export interface DungeonFile {
  /** A room or a cell. Without it, the tiles mark the cell with `@` or `<`. */
  start?: RoomId | Cell;
  /** Without them, they are found in the tiles. */
  rooms?: (Partial<Rect> & {
    id: RoomId;
    parts?: Rect[];
    type?: string | number;
    values?: Record<string, number>;
    keys?: string[];
  })[];
  corridors?: { from?: RoomId; to?: RoomId; segments?: Rect[]; type?: string; lock?: string }[];
  tiles?: string[];
  solid?: string;
  minRoomSide?: number;
  doors?: (Cell & { type?: string; lock?: string })[];
}

/**
 * Its rectangle bounds its parts, if it has any, and is all zeros in a map without geometry. Its type, its keys and the
 * names of its values are in lower case.
 */
export interface Room extends Rect {
  id: RoomId;
  type: string | undefined;
  values: Record<string, number> | undefined;
  parts?: Rect[];
  keys?: string[];
}

/** A way that is not simply open: it is secret, or needs a key, or both. */
export interface Gate {
  secret: boolean;
  lock: string | undefined;
}

/** With no segments it is a link taken on trust. */
export interface Corridor {
  from: number | undefined;
  to: number | undefined;
  segments: Rect[];
  gate?: Gate;
}

/** A checked dungeon. Here and in all that is derived from it, a room is named by its position in `rooms`. */
export interface Dungeon {
  start: number;
  rooms: Room[];
  corridors: Corridor[];
  /** `#` and space are solid, whatever the file's own characters. */
  tiles: string[] | undefined;
  /** Secret and locked doors. */
  gates?: (Cell & Gate)[];
  /** Stairs and ways out. */
  exits?: Cell[];
}

export const MAX_ROOMS = 10_000;

export const hasGeometry = (dungeon: Dungeon): boolean => dungeon.rooms[0].width > 0;

export function toFile(dungeon: Dungeon): DungeonFile {
  const { start, rooms, corridors, tiles, gates = [], exits = [] } = dungeon;
  const idOf = (room: number | undefined) => (room === undefined ? undefined : rooms[room].id);
  const marks = (gate?: Gate) => gate && { type: gate.secret ? "secret" : undefined, lock: gate.lock };
  const doors = [
    ...gates.map((gate) => ({ x: gate.x, y: gate.y, ...marks(gate) })),
    ...exits.map((exit) => ({ ...exit, type: "exit" })),
  ];
  return {
    start: rooms[start].id,
    rooms: hasGeometry(dungeon) ? rooms : rooms.map(({ id, type, values, keys }) => ({ id, type, values, keys })),
    corridors: corridors.map(({ from, to, segments, gate }) => ({
      from: idOf(from),
      to: idOf(to),
      segments,
      ...marks(gate),
    })),
    tiles,
    doors: doors.length > 0 ? doors : undefined,
  };
}

/** A box that grows from a point. */
export class Bounds {
  west: number;
  north: number;
  east: number;
  south: number;

  constructor(x: number, y: number) {
    this.west = this.east = x;
    this.north = this.south = y;
  }

  cover(x: number, y: number, width: number, height: number): void {
    this.west = Math.min(this.west, x);
    this.north = Math.min(this.north, y);
    this.east = Math.max(this.east, x + width);
    this.south = Math.max(this.south, y + height);
  }

  get rect(): Rect {
    return { x: this.west, y: this.north, width: this.east - this.west, height: this.south - this.north };
  }
}

/** Of at least one rectangle. */
export function boundingBox(rects: Rect[]): Rect {
  const bounds = new Bounds(rects[0].x, rects[0].y);
  for (const { x, y, width, height } of rects) bounds.cover(x, y, width, height);
  return bounds.rect;
}

/** One number for each room. */
export function perRoom(count: number, value: number): number[] {
  const column = new Array<number>(count);
  for (let room = 0; room < count; room++) column[room] = value;
  return column;
}
