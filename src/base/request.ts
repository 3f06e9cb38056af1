// A request for a map is one number, which is also the id of the map that answers it.
const ROOM_SPAN = 2 ** 14;
export const requestOf = (seed: number, rooms: number): number => seed * ROOM_SPAN + rooms;
export const seedOf = (request: number): number => Math.floor(request / ROOM_SPAN);
export const roomsOf = (request: number): number => request % ROOM_SPAN;
export const describeRequest = (request: number): string => `seed ${seedOf(request)}, ${roomsOf(request)} rooms`;
