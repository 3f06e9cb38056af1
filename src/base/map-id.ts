// A request for a map is one number, which is also the id of the map that answers it.
const ROOM_SPAN = 2 ** 14;
export const requestOf = (seed: number, rooms: number): number => seed * ROOM_SPAN + rooms;
export const seedOf = (request: number): number => Math.floor(request / ROOM_SPAN);
export const roomsOf = (request: number): number => request - seedOf(request) * ROOM_SPAN;
export const describeRequest = (request: number): string => `seed ${seedOf(request)}, ${roomsOf(request)} rooms`;

// The id of a map in a file: the file's position in its source, and the map's number in the file, from 1.
const MAP_SPAN = 2 ** 32;
export const idInFile = (file: number, map: number): number => file * MAP_SPAN + map;
export const fileOf = (id: number): number => Math.floor(id / MAP_SPAN);
export const numberInFile = (id: number): number => id % MAP_SPAN;
