import type { Areas } from "./areas.ts";
import { areasOf, explore } from "./areas.ts";
import type { Dungeon } from "./dungeon.ts";
import type { Routes } from "./graph.ts";
import type { Doorway, Layout } from "./layout.ts";
import { positionsOf } from "./layout.ts";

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
    const sides = areas.neighbours[area].map((next) => secret.reached.has(next));
    return lock !== undefined && !secret.reached.has(area) && sides.includes(true) && sides.includes(false)
      ? { lock, area }
      : [];
  });
  const hidden = new Set([...secret.reached].filter((area) => area < dungeon.rooms.length && !plain.reached.has(area)));
  return { areas, keys: plain.keys, secretKeys: secret.keys, hidden, unsolvable };
}

/**
 * Whether every room can still be reached, keys and all, if this one is entered from its parent alone. A way round it
 * may be locked, with the key on the far side.
 */
export function staysSolvable(
  dungeon: Dungeon,
  { areas }: Gating,
  layout: Layout,
  routes: Routes,
  room: number,
  entrance: Doorway | undefined,
): boolean {
  const { neighbours, gates } = areas;
  const parent = routes.parent[room];
  // With no doorway it is entered through an opening or a link, which may have a lock.
  const ways = new Set(
    entrance && layout.floor
      ? positionsOf(entrance, layout.floor).map(areas.at)
      : neighbours[room].filter((area) => neighbours[area].includes(parent) && !gates.get(area)?.secret),
  );
  const walled = (from: number, to: number) => (from === room && !ways.has(to)) || (to === room && !ways.has(from));
  const { reached } = explore(dungeon, areas, { walled });
  return routes.order.every((other) => reached.has(other));
}
