import { type Corridor, isGated } from "../base/dungeon.ts";
import { positionOf } from "../base/geometry.ts";
import { NONE } from "../base/numbers.ts";
import { LOOSE, nodeIn, SOLID } from "../layout/grid.ts";
import type { Layout } from "../layout/layout.ts";
import { type int, wholes } from "../runtime.ts";

// What corridors say of themselves, against what the floor shows.

/**
 * Gives the `stamp` to each room and junction that a corridor's floor lies in, and adds those that lacked it to `crossed`.
 * Returns whether no shut gate lies in it.
 */
export function stampCrossed(
  layout: Layout,
  corridor: Corridor,
  stamps: Int32Array,
  stamp: int,
  crossed: int[],
): boolean {
  const { grid, junctionOf } = layout;
  const { cells } = grid;
  const rowStep = grid.width;
  let isOpen = true;
  let last = LOOSE;
  for (const segment of corridor.segments) {
    const { width, height } = segment;
    const corner = positionOf(grid, segment.x, segment.y);
    for (let first = corner; first < corner + height * rowStep; first += rowStep) {
      for (let here = first; here < first + width; here++) {
        if (cells[here] === last) continue;
        last = cells[here];
        const junction = last === SOLID ? NONE : junctionOf[nodeIn(last)];
        if (junction === NONE) isOpen = false;
        else if (stamps[junction] !== stamp) {
          stamps[junction] = stamp;
          crossed.push(junction);
        }
      }
    }
  }
  return isOpen;
}

/** The corridors whose floor does not lead from the one room that they name to the other. */
export function unwalkableCorridors(layout: Layout): Corridor[] {
  const unwalkable: Corridor[] = [];
  // By node: the last corridor that lay in it, and that lay beside its goal.
  const usable = wholes(layout.graph.nodes, NONE);
  const arriving = wholes(layout.graph.nodes, NONE);
  const crossed: int[] = [];
  const { grid, junctionOf } = layout;
  const { cells } = grid;
  const { first, items } = layout.meetings;
  const { corridors } = layout.dungeon;
  for (let index = 0; index < corridors.length; index++) {
    const corridor = corridors[index];
    const { from, to, segments } = corridor;
    if (segments.length === 0 || from === NONE || to === NONE || from === to) continue;
    // Most begin in a passage that joins just their two rooms.
    const { x, y } = segments[0];
    const cell = cells[positionOf(grid, x, y)];
    if (cell < 0) {
      const junction = junctionOf[nodeIn(cell)];
      const at = first[junction];
      if (
        first[junction + 1] === at + 2 &&
        items[at] + items[at + 1] === from + to &&
        (items[at] === from || items[at] === to)
      )
        continue;
    }
    if (isGated(corridor)) continue;
    if (stampCrossed(layout, corridor, usable, index, crossed) && !leadsThere(layout, index, usable, arriving))
      unwalkable.push(corridor);
  }
  return unwalkable;
}

/** Whether a corridor's rooms are joined through openings, and the passages and rooms that are `usable` to it. It uses those rooms up. */
function leadsThere(layout: Layout, index: int, usable: Int32Array, arriving: Int32Array): boolean {
  const { firstOpening, firstLink } = layout;
  const { first, items } = layout.meetings;
  const { from, to } = layout.dungeon.corridors[index];
  const endOfArrivals = first[to + 1];
  for (let at = first[to]; at < endOfArrivals; at++) arriving[items[at]] = index;
  const reached: int[] = [from];
  for (const room of reached) {
    const endOfJunctions = first[room + 1];
    for (let at = first[room]; at < endOfJunctions; at++) {
      const junction = items[at];
      if (usable[junction] !== index && (junction < firstOpening || junction >= firstLink)) continue;
      if (arriving[junction] === index) return true;
      const endOfRooms = first[junction + 1];
      for (let arc = first[junction]; arc < endOfRooms; arc++) {
        if (usable[items[arc]] === index) reached.push(items[arc]);
        usable[items[arc]] = NONE;
      }
    }
  }
  return false;
}
