import type { Gated } from "../base/dungeon.ts";
import { isGated, isGatedAlike, UNGATED } from "../base/dungeon.ts";
import { lowerCase } from "../base/letter-case.ts";
import { withKey } from "../base/lock.ts";
import { NONE } from "../base/numbers.ts";
import { LOOSE, SOLID, stepAlong } from "../layout/grid.ts";
import type { int } from "../runtime.ts";
import { divide, InputError } from "../runtime.ts";
import type { Doubling } from "./doubling.ts";
import { doubledText } from "./doubling.ts";

// Opening edges on the doubled grid.

/** The number of the doors that the map does not list on an edge. Those that stand side by side are one wide door. */
export const UNLISTED_DOOR = -2;

/** Opens an edge that lies on this `side` of a cell. Where it is a door already, it takes both gates. */
export function openDoor(doubling: Doubling, edge: int, side: int, door: int, gate: Gated): void {
  const { grid, doorAt } = doubling;
  const { cells, gated } = grid;
  if (!doorAt.has(edge)) {
    const along = stepAlong(grid, side);
    doorAt.set(edge, door);
    doubling.doorEdges.push(edge);
    cells[edge] = LOOSE;
    cells[edge - along] = SOLID;
    cells[edge + along] = SOLID;
    grid.seeds.push(edge);
  }
  if (!isGated(gate)) return;
  const both = bothGates(gated.get(edge) ?? UNGATED, gate, doubling, edge);
  gated.set(edge, both);
}

/** The rooms on both sides of a door may each list it. */
function bothGates(one: Gated, other: Gated, doubling: Doubling, edge: int): Gated {
  if (one.oneWay !== NONE && other.oneWay !== NONE && one.oneWay !== other.oneWay)
    throw new InputError(`the door at ${doubledText(doubling, edge)} is one-way in both directions. Keep one of them.`);
  let { lock } = one;
  if (lock.id === "") lock = other.lock;
  else for (const name of other.lock.names) if (!one.lock.keys.includes(lowerCase(name))) lock = withKey(lock, name);
  return { secret: one.secret || other.secret, lock, oneWay: Math.max(one.oneWay, other.oneWay) };
}

/** Opens the posts within each wide door, so that it is one doorway. A wall that ends at a post parts the door there. */
export function openWideDoors(doubling: Doubling): void {
  const { grid, doorAt } = doubling;
  const { cells, gated, width } = grid;
  for (const edge of doubling.doorEdges) {
    const along = (divide(edge, width) & 1) === 1 ? 1 : width;
    const next = edge + 2 * along;
    if ((doorAt.get(next) ?? NONE) !== (doorAt.get(edge) as int)) continue;
    const post = edge + along;
    const across = width + 1 - along;
    const gate = gated.get(edge) ?? UNGATED;
    if (!isGatedAlike(gate, gated.get(next) ?? UNGATED)) continue;
    if (!isUnparted(doubling, post - across, along) || !isUnparted(doubling, post + across, along)) continue;
    cells[post] = LOOSE;
    if (isGated(gate)) gated.set(post, gate);
  }
}

/** Whether an edge that ends at a wide door is open floor, or has no floor on either side, as outside an exit. */
function isUnparted(doubling: Doubling, edge: int, along: int): boolean {
  const { cells } = doubling.grid;
  if (cells[edge] !== SOLID) return !doubling.doorAt.has(edge);
  return cells[edge - along] === SOLID && cells[edge + along] === SOLID;
}
