import {
  type Corridor,
  type Dungeon,
  type Gated,
  hasCorridors,
  hasGeometry,
  isGated,
  NONE,
  pairKey,
  positionOf,
} from "../base/dungeon.ts";
import { InputError, type int, sortedWholes } from "../runtime.ts";
import type { Gate } from "./gates.ts";
import { addTouchingRooms, type Grid, isWithin, nodeAt, type Pair } from "./grid.ts";
import { addWay, allowMove, joinNodes, type Wiring } from "./wiring.ts";

/** A way that is taken on trust. Its ends are two rooms or, for a link from a cell in a corridor, any two nodes. */
export interface TrustedLink extends Pair {
  node: int;
  /** The positions of those ends that are given as cells. */
  cells: int[];
}

/** A map's links, those between two rooms apart from the others. */
export interface Links {
  betweenRooms: TrustedLink[];
  inPassages: TrustedLink[];
  gates: Gate[];
}

const NO_POSITIONS: int[] = [];

/** Adds the links that end in a corridor or stay within one room, which are ways like any other there. */
export function linkPassages(dungeon: Dungeon, grid: Grid, wiring: Wiring): Links {
  const links: Links = { betweenRooms: [], inPassages: [], gates: [] };
  const { corridors } = dungeon;
  const seen: Set<string> = new Set();
  for (let at = 0; at < corridors.length; at++) {
    const corridor = corridors[at];
    if (corridor.ends.length === 0) continue;
    for (const end of corridor.ends) {
      if (!isWithin(grid, end) || nodeAt(grid, positionOf(grid, end.x, end.y)) === NONE)
        throw new InputError(`corridor ${at + 1} ends at (${end.x}, ${end.y}), which is not on the floor.`);
      if (grid.gateNodes.has(positionOf(grid, end.x, end.y)))
        throw new InputError(
          `corridor ${at + 1} ends on the door at (${end.x}, ${end.y}). Give the link itself that type, lock or direction.`,
        );
    }
    const link = linkOf(grid, corridor);
    if (
      (Math.max(link.one, link.other) < dungeon.rooms.length && link.one !== link.other) ||
      !isNew(link, corridor, seen)
    )
      continue;
    addLink(wiring, link, corridor, links.gates);
    links.inPassages.push(link);
  }
  return links;
}

/** Adds the others. A link counts once, however often it is listed. */
export function linkRooms(dungeon: Dungeon, grid: Grid, wiring: Wiring, links: Links): void {
  const plain: Set<int> = new Set();
  const seen: Set<string> = new Set();
  // A grid of screens.
  if (hasGeometry(dungeon) && dungeon.tiles.length === 0 && !hasCorridors(dungeon)) {
    const touching: Pair[] = [];
    addTouchingRooms(grid, dungeon.rooms, touching, plain);
    for (const pair of touching) {
      const { one, other } = pair;
      links.betweenRooms.push({ one, other, node: wayBetween(wiring, one, other, false), cells: NO_POSITIONS });
    }
  }
  for (const corridor of dungeon.corridors) {
    if (corridor.segments.length > 0) continue;
    const link = linkOf(grid, corridor);
    if (Math.max(link.one, link.other) >= dungeon.rooms.length || link.one === link.other) continue;
    const isPlain = !isGated(corridor) && link.cells.length === 0;
    if (isPlain ? plain.has(pairKey(link.one, link.other)) : !isNew(link, corridor, seen)) continue;
    if (isPlain) plain.add(pairKey(link.one, link.other));
    addLink(wiring, link, corridor, links.gates);
    links.betweenRooms.push(link);
  }
}

/** It has no node yet. */
function linkOf(grid: Grid, corridor: Corridor): TrustedLink {
  const { from, to, ends } = corridor;
  if (ends.length === 0) return { one: from, other: to, node: NONE, cells: NO_POSITIONS };
  const cells: int[] = [];
  for (const end of ends) cells.push(positionOf(grid, end.x, end.y));
  const one = from === NONE ? nodeAt(grid, cells[0]) : from;
  return { one, other: to === NONE ? nodeAt(grid, cells[cells.length - 1]) : to, node: NONE, cells };
}

/** Generators often list a link from both of its ends. */
function isNew(link: TrustedLink, way: Gated, seen: Set<string>): boolean {
  const { one, other, cells } = link;
  const ends: int[] = way.oneWay === NONE ? sortedWholes([one, other]) : [one, other];
  let key = `${way.secret ? 1 : 0} ${way.oneWay} ${ends[0]} ${ends[1]}`;
  for (const cell of sortedWholes(cells)) key += ` ${cell}`;
  key += `:${way.lock.id}`;
  if (seen.has(key)) return false;
  seen.add(key);
  return true;
}

function addLink(wiring: Wiring, link: TrustedLink, way: Gated, gates: Gate[]): void {
  const { secret, lock, oneWay } = way;
  link.node = wayBetween(wiring, link.one, link.other, oneWay !== NONE);
  if (isGated(way)) gates.push({ secret, lock, oneWay, node: link.node, cells: [], sides: [] });
}

export function wayBetween(wiring: Wiring, one: int, other: int, goesOneWay: boolean): int {
  const node = addWay(wiring, goesOneWay);
  joinNodes(wiring, one, node);
  joinNodes(wiring, other, node);
  if (!goesOneWay) return node;
  allowMove(wiring, one, node);
  allowMove(wiring, node, other);
  return node;
}
