import { remainder } from "../base/numbers.ts";
import { countFor } from "../layout/graph.ts";
import type { Layout } from "../layout/layout.ts";
import { type int, numbers, real } from "../runtime.ts";

/** Both are below 2^26, so a double holds the product of two numbers that are smaller. */
const LUCK_PRIME = 67_108_859;
const LUCK_MULTIPLIER = 41_475_557;
const LOW_BITS = 0xffffff;

/** For each room a hash of the map and the room, from 0 to 1. */
export function luckOfRooms(layout: Layout): Float64Array {
  const mapHash = hashOfLayout(layout);
  const column = numbers(layout.graph.rooms, 0);
  for (let room = 0; room < column.length; room++) {
    const linear = real(remainder(real(room + 1) * LUCK_MULTIPLIER + real(mapHash) * LUCK_MULTIPLIER, LUCK_PRIME));
    const squared = real(remainder(linear * linear + mapHash, LUCK_PRIME));
    column[room] = remainder(squared * squared, LUCK_PRIME) / LUCK_PRIME;
  }
  return column;
}

/** A hash of a map that its rooms' ids, its position and the order of its corridors do not enter. */
export function hashOfLayout(layout: Layout): int {
  const { grid, boxes, graph } = layout;
  let hash = 0;
  // A sum, since the doorways come in the order of the corridors.
  for (const doorway of layout.doorways) hash = (hash + (doorway.position & LOW_BITS)) & LOW_BITS;
  for (let room = 0; room < boxes.length; room++) {
    const box = boxes[room];
    const shape = box.x - grid.x + 7 * (box.y - grid.y) + 13 * box.width + 29 * box.height;
    hash = (31 * hash + shape + 101 * countFor(graph.beside, room)) & LOW_BITS;
  }
  return hash;
}
