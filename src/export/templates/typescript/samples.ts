// Sample maps, each with what "dungeon-tuner pick" chose on it. The game does not need this file.
import type { FinalRoom, Room } from "./finalRoom.js";

export interface Sample {
  start: string;
  expected: FinalRoom;
  rooms: Room[];
}

// <samples>
export const SAMPLES: Sample[] = [];
// </samples>
