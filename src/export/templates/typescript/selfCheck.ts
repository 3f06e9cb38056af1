// Run this file once in your own build. It throws if a pick differs from dungeon-tuner's.
import { pickFinalRoom } from "./finalRoom.js";
import { SAMPLES } from "./samples.js";

SAMPLES.forEach(({ rooms, start, expected }, index) => {
  const [got, wanted] = [pickFinalRoom(rooms, start), expected].map((pick) => JSON.stringify(pick));
  if (got !== wanted) throw new Error(`Sample ${index + 1}: expected ${wanted}, got ${got}.`);
});
console.log(`All ${SAMPLES.length} picks agree.`);
