import {
  type Corridor,
  type Dungeon,
  type Gated,
  hasCorridors,
  hasGeometry,
  isGated,
  pairKey,
} from "../base/dungeon.ts";
import { isWithin, positionOf } from "../base/geometry.ts";
import { NONE } from "../base/numbers.ts";
import { cellText } from "../base/own-cells.ts";
import { InputError, type int, sortedWholes } from "../runtime.ts";
import type { Gate } from "./gates.ts";
import { addWay, allowMove, type GraphBuilder, joinNodes } from "./graph-builder.ts";
import { addTouchingRooms, type Grid, nodeAt, type RoomPair } from "./grid.ts";

/** A way that is taken on trust. Its ends are two rooms or, for a link from a cell in a corridor, any two nodes. */
export interface TrustedLink extends RoomPair {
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
export function linkPassages(dungeon: Dungeon, grid: Grid, builder: GraphBuilder): Links {
  const links: Links = { betweenRooms: [], inPassages: [], gates: [] };
  const { corridors } = dungeon;
  const seen: Set<string> = new Set();
  for (let at = 0; at < corridors.length; at++) {
    const corridor = corridors[at];
    if (corridor.ends.length === 0) continue;
    for (const end of corridor.ends) {
      if (!isWithin(grid, end) || nodeAt(grid, positionOf(grid, end.x, end.y)) === NONE)
        throw new InputError(
          `corridor ${at + 1} ends at ${cellText(dungeon, end.x, end.y)}, which is not on the floor.`,
        );
      if (grid.gateNodes.has(positionOf(grid, end.x, end.y)))
        throw new InputError(
          `corridor ${at + 1} ends on the door at ${cellText(dungeon, end.x, end.y)}. Give the link itself that type, lock or direction.`,
        );
    }
    const link = linkOf(grid, corridor);
    if (
      (Math.max(link.one, link.other) < dungeon.rooms.length && link.one !== link.other) ||
      !isNew(link, corridor, seen)
    )
      continue;
    addLink(builder, link, corridor, links.gates);
    links.inPassages.push(link);
  }
  return links;
}

/** Whether a map is only rooms, like a grid of screens, so that each leads to those that it touches. */
export function joinsTouchingRooms(dungeon: Dungeon): boolean {
  return hasGeometry(dungeon) && dungeon.tiles.length === 0 && !hasCorridors(dungeon);
}

/** Adds the links between two rooms. A link counts once, however often it is listed. */
export function linkRooms(dungeon: Dungeon, grid: Grid, builder: GraphBuilder, links: Links): void {
  const plain: Set<int> = new Set();
  const seen: Set<string> = new Set();
  if (!dungeon.thinWalls && joinsTouchingRooms(dungeon)) {
    const touching: RoomPair[] = [];
    addTouchingRooms(grid, dungeon, touching, plain);
    for (const pair of touching) {
      const { one, other } = pair;
      links.betweenRooms.push({ one, other, node: wayBetween(builder, one, other, false), cells: NO_POSITIONS });
    }
  }
  for (const corridor of dungeon.corridors) {
    if (corridor.segments.length > 0) continue;
    const link = linkOf(grid, corridor);
    if (Math.max(link.one, link.other) >= dungeon.rooms.length || link.one === link.other) continue;
    const isPlain = !isGated(corridor) && link.cells.length === 0;
    if (isPlain ? plain.has(pairKey(link.one, link.other)) : !isNew(link, corridor, seen)) continue;
    if (isPlain) plain.add(pairKey(link.one, link.other));
    addLink(builder, link, corridor, links.gates);
    links.betweenRooms.push(link);
  }
}

/** A corridor without segments as a link, which has no node yet. */
function linkOf(grid: Grid, corridor: Corridor): TrustedLink {
  const { from, to, ends } = corridor;
  if (ends.length === 0) return { one: from, other: to, node: NONE, cells: NO_POSITIONS };
  const cells: int[] = [];
  for (const end of ends) cells.push(positionOf(grid, end.x, end.y));
  const one = from === NONE ? nodeAt(grid, cells[0]) : from;
  return { one, other: to === NONE ? nodeAt(grid, cells[cells.length - 1]) : to, node: NONE, cells };
}

/** Whether a link has not been `seen` yet. Generators often list one from both of its ends. */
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

function addLink(builder: GraphBuilder, link: TrustedLink, way: Gated, gates: Gate[]): void {
  const { secret, lock, oneWay } = way;
  link.node = wayBetween(builder, link.one, link.other, oneWay !== NONE);
  if (isGated(way)) gates.push({ secret, lock, oneWay, node: link.node, cells: [], sides: [] });
}

export function wayBetween(builder: GraphBuilder, one: int, other: int, goesOneWay: boolean): int {
  const node = addWay(builder, goesOneWay);
  joinNodes(builder, one, node);
  joinNodes(builder, other, node);
  if (!goesOneWay) return node;
  allowMove(builder, one, node);
  allowMove(builder, node, other);
  return node;
}
