import type { Dungeon, Gate } from "./dungeon.ts";
import { perRoom } from "./dungeon.ts";
import { type Floor, passageAt, positionOf, roomAt, stepsAround } from "./floor.ts";
import { roomsOn } from "./graph.ts";
import type { Layout } from "./layout.ts";

/**
 * A layout as a plain graph, for the questions that keys and secret doors raise. Its first areas are the rooms, then
 * come the junctions, and then the gates that the layout has shut.
 */
export interface Areas {
  neighbours: number[][];
  /** By area, for those that are gates. */
  gates: Map<number, Gate & { cells: number[] }>;
  /** The areas that hold an exit. */
  exits: Set<number>;
  /** The area of a cell that is not solid, by its position. */
  at(position: number): number | undefined;
}

export function areasOf({ rooms, exits = [] }: Dungeon, { floor, graph, shutLinks }: Layout): Areas {
  const neighbours = rooms.map((): number[] => []);
  const gates: Areas["gates"] = new Map();
  const addArea = (around: Iterable<number>) => {
    const area = neighbours.push([...around]) - 1;
    for (const other of neighbours[area]) neighbours[other].push(area);
    return area;
  };
  for (let junction = 0; junction < graph.junctions; junction++) addArea(roomsOn(graph, junction));
  for (const { rooms: pair, gate } of shutLinks) gates.set(addArea(pair), { ...gate, cells: [] });

  const gateAreas = new Map<number, number>();
  const at = (here: number) => {
    const cell = (floor as Floor).cells[here];
    return cell > 0 ? roomAt(cell) : cell < 0 ? rooms.length + passageAt(cell) : gateAreas.get(here);
  };
  if (!floor) return { neighbours, gates, exits: new Set(), at };
  const around = stepsAround(floor);
  for (const [first, { secret, lock }] of [...floor.gates].sort(([a], [b]) => a - b)) {
    if (gateAreas.has(first)) continue;
    // Cells side by side that open alike are one wide door.
    const cells = new Set([first]);
    const touched = new Set<number>();
    for (const here of cells) {
      for (const next of around.map((step) => here + step)) {
        const [gate, area] = [floor.gates.get(next), at(next)];
        if (gate?.secret === secret && gate.lock === lock) cells.add(next);
        else if (area !== undefined) touched.add(area);
      }
    }
    const area = addArea(touched);
    for (const here of cells) gateAreas.set(here, area);
    gates.set(area, { secret, lock, cells: [...cells].sort((a, b) => a - b) });
  }
  return { neighbours, gates, exits: new Set(exits.flatMap(({ x, y }) => at(positionOf(floor, x, y)) ?? [])), at };
}

export interface Explorer {
  /** Whether secret doors are found. */
  secrets?: boolean;
  /** Whether the way from one area to the next is walled up. */
  walled?(from: number, to: number): boolean;
  /** By room, beyond the map's own: the key that it takes to enter, and the key that lies in it. */
  needs?: (string | undefined)[];
  holds?: (string | undefined)[];
}

/** For each area, 1 if it can be reached from the start, picking up keys on the way. Keys are not used up. */
export function explore(
  { rooms, start }: Dungeon,
  { neighbours, gates }: Areas,
  { secrets, walled, needs, holds }: Explorer = {},
): { reached: number[]; keys: Set<string> } {
  const reached = perRoom(neighbours.length, 0);
  const keys = new Set<string>();
  const locked: { area: number; lock: string }[] = [];
  const open: number[] = [];
  const enter = (area: number) => {
    if (reached[area] === 0) open.push(area);
    reached[area] = 1;
  };
  const take = (key: string) => {
    if (keys.size < keys.add(key).size) for (const { area, lock } of locked) if (lock === key) enter(area);
  };
  enter(start);
  while (open.length > 0) {
    const area = open.pop() as number;
    if (area < rooms.length) {
      rooms[area].keys?.forEach(take);
      if (holds?.[area] !== undefined) take(holds[area]);
    }
    for (const next of neighbours[area]) {
      if (reached[next] === 1) continue;
      const gate = gates.size > 0 ? gates.get(next) : undefined;
      if ((gate?.secret && !secrets) || walled?.(area, next)) continue;
      const lock = next < rooms.length ? needs?.[next] : gate?.lock;
      if (lock === undefined || keys.has(lock)) enter(next);
      else locked.push({ area: next, lock });
    }
  }
  return { reached, keys };
}

/** The areas that can be reached from `origin` without entering a `barred` one. */
export function flood({ neighbours }: Areas, origin: number, barred: (area: number) => boolean): Set<number> {
  const reached = new Set([origin]);
  for (const area of reached) for (const next of neighbours[area]) if (!barred(next)) reached.add(next);
  return reached;
}
