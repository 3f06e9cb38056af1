export type RoomId = string | number;

/** Whole cells of floor; x grows east and y south. */
export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A dungeon as a game writes it. */
export interface DungeonFile {
  start: RoomId;
  rooms: (Partial<Rect> & { id: RoomId; type?: string; values?: Record<string, number> })[];
  corridors?: { from?: RoomId; to?: RoomId; segments?: Rect[] }[];
  tiles?: string[];
}

/** Its rectangle is all zeros in a map without geometry. Its type and the names of its values are in lower case. */
export interface Room extends Rect {
  id: RoomId;
  type: string | undefined;
  values: Record<string, number> | undefined;
}

/** With no segments it is a link taken on trust. */
export interface Corridor {
  from: number | undefined;
  to: number | undefined;
  segments: Rect[];
}

/** A checked dungeon. Here and in all that is derived from it, a room is named by its position in `rooms`. */
export interface Dungeon {
  start: number;
  rooms: Room[];
  corridors: Corridor[];
  tiles: string[] | undefined;
}

export const MAX_ROOMS = 10_000;

export const hasGeometry = (dungeon: Dungeon): boolean => dungeon.rooms[0].width > 0;

export function toFile(dungeon: Dungeon): DungeonFile {
  const { start, rooms, corridors, tiles } = dungeon;
  const idOf = (room: number | undefined) => (room === undefined ? undefined : rooms[room].id);
  return {
    start: rooms[start].id,
    rooms: hasGeometry(dungeon) ? rooms : rooms.map(({ id, type, values }) => ({ id, type, values })),
    corridors: corridors.map(({ from, to, segments }) => ({ from: idOf(from), to: idOf(to), segments })),
    tiles,
  };
}

/** One number for each room. */
export function perRoom(count: number, value: number): number[] {
  const column = new Array<number>(count);
  for (let room = 0; room < count; room++) column[room] = value;
  return column;
}
