import type { Areas } from "./areas.ts";
import { areasOf, explore } from "./areas.ts";
import type { Dungeon } from "./dungeon.ts";
import type { Layout } from "./layout.ts";

/** What a map's secret doors and locks come to. */
export interface Gating {
  /** With every gate shut, and so an area of its own. */
  areas: Areas;
  /** The keys that can be fetched, and those that can be if secret doors are found. */
  keys: ReadonlySet<string>;
  secretKeys: ReadonlySet<string>;
  /** The rooms that only secret doors reach. */
  hidden: Set<number>;
  /** The locks whose keys cannot be fetched, and that shut something off: each with a room or a cell beside it. */
  unsolvable: { lock: string; area: number }[];
}

export const hasGates = ({ gates, corridors }: Dungeon): boolean =>
  gates !== undefined || corridors.some(({ gate }) => gate);

/** `shut` is the layout with no key in hand. */
export function readGating(dungeon: Dungeon, shut: Layout): Gating {
  const areas = areasOf(dungeon, shut);
  const plain = explore(dungeon, areas);
  const secret = explore(dungeon, areas, { secrets: true });
  const unsolvable = [...areas.gates].flatMap(([area, { lock }]) => {
    const sides = areas.neighbours[area].map((next) => secret.reached[next] === 1);
    return lock !== undefined && secret.reached[area] === 0 && sides.includes(true) && sides.includes(false)
      ? { lock, area }
      : [];
  });
  const hidden = new Set([...dungeon.rooms.keys()].filter((room) => secret.reached[room] > plain.reached[room]));
  return { areas, keys: plain.keys, secretKeys: secret.keys, hidden, unsolvable };
}
