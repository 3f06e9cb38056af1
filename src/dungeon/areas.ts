import type { Dungeon, Gate } from "./dungeon.ts";
import { type Floor, passageAt, positionOf, roomAt, stepsAround } from "./floor.ts";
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

export function areasOf({ rooms, exits = [] }: Dungeon, { floor, junctions, shutLinks }: Layout): Areas {
  const neighbours = rooms.map((): number[] => []);
  const gates: Areas["gates"] = new Map();
  const addArea = (around: Iterable<number>) => {
    const area = neighbours.push([...around]) - 1;
    for (const other of neighbours[area]) neighbours[other].push(area);
    return area;
  };
  for (const joined of junctions) addArea(joined);
  for (const { rooms: pair, gate } of shutLinks) gates.set(addArea(pair), { ...gate, cells: [] });

  const gateAreas = new Map<number, number>();
  const at = (here: number) => {
    const cell = (floor as Floor).cells[here];
    return cell > 0 ? roomAt(cell) : cell < 0 ? rooms.length + passageAt(cell) : gateAreas.get(here);
  };
  if (!floor) return { neighbours, gates, exits: new Set(), at };
  const around = stepsAround(floor);
  for (const [first, { secret, lock }] of floor.gates) {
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
    gates.set(area, { secret, lock, cells: [...cells] });
  }
  return { neighbours, gates, exits: new Set(exits.flatMap(({ x, y }) => at(positionOf(floor, x, y)) ?? [])), at };
}

export interface Explorer {
  /** Whether secret doors are found. */
  secrets?: boolean;
  /** Keys in hand from the outset. */
  keys?: ReadonlySet<string>;
  /** Whether the way from one area to the next is walled up. */
  walled?(from: number, to: number): boolean;
}

/** All that can be reached from the start, picking up keys on the way. Keys are not used up. */
export function explore(
  { rooms, start }: Dungeon,
  { neighbours, gates }: Areas,
  how: Explorer = {},
): { reached: Set<number>; keys: Set<string> } {
  const reached = new Set([start]);
  const keys = new Set(how.keys);
  const waiting = new Map<string, number[]>();
  for (const area of reached) {
    for (const key of rooms[area]?.keys ?? []) {
      keys.add(key);
      for (const gate of waiting.get(key) ?? []) reached.add(gate);
      waiting.delete(key);
    }
    for (const next of neighbours[area]) {
      const gate = gates.get(next);
      if ((gate?.secret && !how.secrets) || how.walled?.(area, next)) continue;
      if (gate?.lock === undefined || keys.has(gate.lock)) reached.add(next);
      else if (waiting.get(gate.lock)?.push(next) === undefined) waiting.set(gate.lock, [next]);
    }
  }
  return { reached, keys };
}
