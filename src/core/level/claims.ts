import { type Corridor, isGated, NONE, positionOf } from "../base/dungeon.ts";
import { LOOSE, nodeIn, SOLID } from "../layout/grid.ts";
import type { Layout } from "../layout/layout.ts";
import { type int, wholes } from "../runtime.ts";

// What corridors say of themselves, against what the floor shows.

/** The rooms and junctions that a corridor's floor lies in, each once. NONE stands for a shut gate. */
export function crossedBy(layout: Layout, corridor: Corridor): int[] {
  const { grid, junctionOf } = layout;
  const { cells } = grid;
  const stride = grid.width;
  const crossed: int[] = [];
  const seen: Set<int> = new Set();
  let last = LOOSE;
  for (const segment of corridor.segments) {
    const { width, height } = segment;
    const corner = positionOf(grid, segment.x, segment.y);
    for (let first = corner; first < corner + height * stride; first += stride) {
      for (let here = first; here < first + width; here++) {
        if (cells[here] === last) continue;
        last = cells[here];
        const junction = last === SOLID ? NONE : junctionOf[nodeIn(last)];
        if (!seen.has(junction)) crossed.push(junction);
        seen.add(junction);
      }
    }
  }
  return crossed;
}

/** The corridors whose floor does not lead from the one room that they name to the other. */
export function unwalkableCorridors(layout: Layout): Corridor[] {
  const unwalkable: Corridor[] = [];
  // By node: the last corridor that lay in it, and that lay beside its goal.
  const usable = wholes(layout.graph.nodes, NONE);
  const arriving = wholes(layout.graph.nodes, NONE);
  const { corridors } = layout.dungeon;
  for (let index = 0; index < corridors.length; index++) {
    const corridor = corridors[index];
    const { from, to } = corridor;
    if (corridor.segments.length === 0 || from === NONE || to === NONE || from === to || isGated(corridor)) continue;
    const crossed = crossedBy(layout, corridor);
    if (crossed.includes(NONE)) continue;
    for (const node of crossed) usable[node] = index;
    if (!leadsThere(layout, index, usable, arriving)) unwalkable.push(corridor);
  }
  return unwalkable;
}

/** Through openings, and the passages and rooms that are `usable` to this corridor. It uses those rooms up. */
function leadsThere(layout: Layout, index: int, usable: Int32Array, arriving: Int32Array): boolean {
  const { firstOpening, firstLink } = layout;
  const { first, items } = layout.meetings;
  const { from, to } = layout.dungeon.corridors[index];
  for (let at = first[to]; at < first[to + 1]; at++) arriving[items[at]] = index;
  const reached: int[] = [from];
  let done = 0;
  while (done < reached.length) {
    const room = reached[done];
    done++;
    for (let at = first[room]; at < first[room + 1]; at++) {
      const junction = items[at];
      if (usable[junction] !== index && (junction < firstOpening || junction >= firstLink)) continue;
      if (arriving[junction] === index) return true;
      for (let own = first[junction]; own < first[junction + 1]; own++) {
        if (usable[items[own]] === index) reached.push(items[own]);
        usable[items[own]] = NONE;
      }
    }
  }
  return false;
}
