import type { Corridor, Dungeon, Gated } from "../base/dungeon.ts";
import { hasFoundRooms, isGated, isGatedAlike, NO_RECTS, pairKey, plainCorridor, UNGATED } from "../base/dungeon.ts";
import { NONE } from "../base/numbers.ts";
import { nodeIn, roomCell, SOLID, stepAlong } from "../layout/grid.ts";
import { joinsTouchingRooms } from "../layout/links.ts";
import { isOptionOn } from "../read/map-options.ts";
import type { int } from "../runtime.ts";
import { divide } from "../runtime.ts";
import type { Doubling } from "./doubling.ts";
import { openDoor, UNLISTED_DOOR } from "./open-door.ts";
import { rimsOfRooms } from "./rims.ts";

// Where a map does not say which edges are open, the picker does.

/** A longest straight run of edges between a room and one other room or one corridor. */
interface WallStretch {
  /** The room's first cell, the side of it on which the edges lie, and how many they are. */
  first: int;
  side: int;
  edges: int;
}

/**
 * Gives a door to each stretch of corridor along a room, unless the map lists its doors, and to the links between rooms that
 * touch. Those links are then dropped from the `doubled` map.
 */
export function openUnlistedDoors(doubling: Doubling, doubled: Dungeon): void {
  const { flat, own, grid, steps } = doubling;
  const { cells } = grid;
  const isFound = hasFoundRooms(flat);
  const listsDoors = flat.edgeDoors.length > 0 && !isFound;
  let hasLinks = false;
  for (const corridor of doubled.corridors) if (isBetweenRooms(corridor)) hasLinks = true;
  if (listsDoors && !hasLinks) return;

  const joinsAll = !listsDoors && flat.gates.length + flat.doors.length === 0 && joinsTouchingRooms(flat);
  const shared: Map<int, WallStretch[]> = new Map();
  const rim = rimsOfRooms(grid, doubled);
  const hasNoOtherWalls = listsEveryWall(doubling, rim);
  for (const stretch of stretchesAlong(doubling, rim)) {
    const label = cells[stretch.first];
    const beyond = cells[stretch.first + 2 * steps[stretch.side]];
    if (hasNoOtherWalls) openAll(doubling, stretch);
    else if (beyond < 0 ? !listsDoors : isFound) openMiddle(doubling, [stretch]);
    if (beyond < 0) continue;
    const pair = pairKey(nodeIn(label), nodeIn(beyond));
    if (!shared.has(pair)) shared.set(pair, []);
    (shared.get(pair) as WallStretch[]).push(stretch);
  }
  // A corridor that crosses from one room straight into another joins them too.
  for (const touching of shared.keys())
    if (joinsAll || (!listsDoors && own.opened.has(touching)))
      openMiddle(doubling, shared.get(touching) as WallStretch[]);
  if (hasLinks) turnLinksIntoDoors(doubling, doubled.corridors, shared);
}

/**
 * Whether a map's `walls` are all that it has, as in a maze. Rooms that were found have none of their own. Nor have listed ones
 * if walls are spelt out along their `rim`, unless the map lists its doors or says that rooms are walled in.
 */
function listsEveryWall(doubling: Doubling, rim: int[]): boolean {
  const { flat, walls, steps } = doubling;
  if (flat.walls.length === 0) return false;
  if (hasFoundRooms(flat)) return true;
  if (flat.edgeDoors.length > 0 || isOptionOn(flat.options, "thinWalls")) return false;
  for (const place of rim) if (walls.has(divide(place, 4) + steps[place & 3])) return true;
  return false;
}

function isBetweenRooms(link: Corridor): boolean {
  return link.from !== NONE && link.to !== NONE;
}

/** The stretches at which there is floor beyond a room's `rim`. One between two rooms comes once. */
function stretchesAlong(doubling: Doubling, rim: int[]): WallStretch[] {
  const { grid, steps, walls } = doubling;
  const { cells } = grid;
  const stretches: WallStretch[] = [];
  for (const place of rim) {
    const first = divide(place, 4);
    const side = place & 3;
    const outward = steps[side];
    const beyond = cells[first + 2 * outward];
    if (beyond === SOLID || beyond >= cells[first] || walls.has(first + outward)) continue;
    // A door in the middle of a corridor is not one into the room as well.
    if (grid.gated.has(first + 2 * outward) && !doubling.corridorGates.has(first + 2 * outward)) continue;
    const along = stepAlong(grid, side);
    if (isUnbroken(doubling, first, 0 - along, outward)) continue;
    let edges = 1;
    while (isUnbroken(doubling, first + 2 * (edges - 1) * along, along, outward)) edges++;
    stretches.push({ first, side, edges });
  }
  return stretches;
}

/** Whether a stretch goes on from a room's cell to the next one `along`: no wall or gate parts the cells on either side of it. */
function isUnbroken(doubling: Doubling, here: int, along: int, outward: int): boolean {
  const { cells, gated } = doubling.grid;
  const outside = here + 2 * outward;
  if (cells[here + along] !== cells[here] || cells[outside + along] !== cells[outside]) return false;
  if (doubling.walls.has(here + 2 * along + outward) || doubling.doorAt.has(outside + along)) return false;
  return gated.size === 0 || isGatedAlike(gated.get(outside) ?? UNGATED, gated.get(outside + 2 * along) ?? UNGATED);
}

function edgeOf(doubling: Doubling, stretch: WallStretch, at: int): int {
  return stretch.first + doubling.steps[stretch.side] + 2 * at * stepAlong(doubling.grid, stretch.side);
}

function openAll(doubling: Doubling, stretch: WallStretch): void {
  for (let at = 0; at < stretch.edges; at++)
    openDoor(doubling, edgeOf(doubling, stretch, at), stretch.side, UNLISTED_DOOR, UNGATED);
}

/** Opens the middle of the longest of some stretches, and of the first on a tie, unless one of them has a door. */
function openMiddle(doubling: Doubling, stretches: WallStretch[]): void {
  let longest = stretches[0];
  for (const stretch of stretches) {
    for (let at = 0; at < stretch.edges; at++) if (doubling.doorAt.has(edgeOf(doubling, stretch, at))) return;
    if (stretch.edges > longest.edges) longest = stretch;
  }
  openDoor(doubling, edgeOf(doubling, longest, divide(longest.edges, 2)), longest.side, UNLISTED_DOOR, UNGATED);
}

/** The first link between two rooms gives their doors its gate. A later one that is not like it stays a link. */
function turnLinksIntoDoors(doubling: Doubling, links: Corridor[], shared: Map<int, WallStretch[]>): void {
  const firstOfPair: Map<int, Corridor> = new Map();
  for (let at = 0; at < links.length; at++) {
    const link = links[at];
    if (!isBetweenRooms(link) || !shared.has(pairKey(link.from, link.to))) continue;
    const pair = pairKey(link.from, link.to);
    const first = firstOfPair.get(pair) ?? link;
    if (!isGatedAlike(first, link) || (link.oneWay !== NONE && link.from !== first.from)) continue;
    firstOfPair.set(pair, first);
    const stretches = shared.get(pair) as WallStretch[];
    openMiddle(doubling, stretches);
    if (isGated(link)) for (const stretch of stretches) gateDoorsIn(doubling, stretch, link);
    links[at] = plainCorridor(NONE, NONE, NO_RECTS);
  }
}

function gateDoorsIn(doubling: Doubling, stretch: WallStretch, link: Corridor): void {
  const { side } = stretch;
  const forward = doubling.grid.cells[stretch.first] === roomCell(link.from) ? side : side ^ 2;
  const gate: Gated = { secret: link.secret, lock: link.lock, oneWay: link.oneWay === NONE ? NONE : forward };
  for (let at = 0; at < stretch.edges; at++) {
    const edge = edgeOf(doubling, stretch, at);
    if (doubling.doorAt.has(edge)) openDoor(doubling, edge, side, UNLISTED_DOOR, gate);
  }
}
