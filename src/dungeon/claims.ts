import type { Doorway } from "./doorway.ts";
import type { Corridor, Dungeon } from "./dungeon.ts";
import { type Floor, passageAt, positionOf, roomAt } from "./floor.ts";
import { roomsOn } from "./graph.ts";
import type { Layout } from "./layout.ts";

export interface BrokenClaims {
  /** Corridors, by position in the file, whose floor does not lead from `from` to `to`. */
  unwalkable: number[];
  /** Doorways onto a passage none of whose corridors names that room. */
  undeclared: Doorway[];
}

/** Compares what the corridors say of themselves with what the floor shows. */
export function checkClaims({ corridors }: Dungeon, layout: Layout): BrokenClaims {
  const { floor, doorways } = layout;
  const unwalkable: number[] = [];
  if (!floor) return { unwalkable, undeclared: [] };
  const ways = waysOnFloor(layout);
  const named = new Map<number, Set<number | undefined>>();
  corridors.forEach((corridor, index) => {
    if (corridor.segments.length === 0 || corridor.gate) return;
    const { from, to } = corridor;
    const crossed = crossedBy(corridor, floor);
    for (const passage of crossed.passages) named.set(passage, (named.get(passage) ?? new Set()).add(from).add(to));
    if (from !== undefined && to !== undefined && !crossed.gated && !leads(from, to, crossed, ways, layout))
      unwalkable.push(index);
  });
  const undeclared = doorways.filter(({ room, passage }) => {
    const rooms = named.get(passage);
    return rooms !== undefined && !rooms.has(undefined) && !rooms.has(room);
  });
  return { unwalkable, undeclared };
}

interface Crossed {
  passages: Set<number>;
  rooms: Set<number>;
  /** A secret or locked door lies in it. */
  gated?: true;
}

function crossedBy({ segments }: Corridor, floor: Floor): Crossed {
  const crossed: Crossed = { passages: new Set(), rooms: new Set() };
  for (const { x, y, width, height } of segments) {
    for (let row = y; row < y + height; row++) {
      const first = positionOf(floor, x, row);
      for (let here = first; here < first + width; here++) {
        const cell = floor.cells[here];
        if (cell > 0) crossed.rooms.add(roomAt(cell));
        else if (cell < 0) crossed.passages.add(passageAt(cell));
        else crossed.gated = true;
      }
    }
  }
  return crossed;
}

/** For each room, the passages and openings that it lies on. */
function waysOnFloor({ graph, links }: Layout): number[][] {
  const ways = Array.from({ length: graph.rooms }, (): number[] => []);
  for (let junction = 0; junction < graph.junctions - links.length; junction++)
    for (const room of roomsOn(graph, junction)) ways[room].push(junction);
  return ways;
}

/** Whether `to` can be reached through only the passages and rooms that the corridor lies in. */
function leads(
  from: number,
  to: number,
  crossed: Crossed,
  waysOf: number[][],
  { graph, links, floor }: Layout,
): boolean {
  const firstOpening = graph.junctions - links.length - (floor?.openings.length ?? 0);
  const usable = (junction: number) => junction >= firstOpening || crossed.passages.has(junction);
  const goals = new Set(waysOf[to].filter(usable));
  const reached = new Set([from]);
  for (const room of reached) {
    const ways = waysOf[room].filter(usable);
    if (room === to || ways.some((junction) => goals.has(junction))) return true;
    for (const junction of ways)
      for (const next of roomsOn(graph, junction)) if (crossed.rooms.has(next)) reached.add(next);
  }
  return false;
}
